//! The files of a golden folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ph_cli::name_of;
use ph_content::read_text;
use ph_lockstep::Tick;
use ph_record::{Batch, Error, Header, Recording, Writer};
use ph_recording::MatchFormat;

use crate::scene::Scene;
use crate::verify::all_cores;

pub(super) const HASHES: &str = "hashes.txt";
pub(super) const DEFAULTS: &str = "defaults.json";

pub(super) struct Folder {
    pub path: PathBuf,
    /// Every golden that a scene, a recording or the list of hashes speaks of.
    pub names: BTreeSet<String>,
    pub hashes: BTreeMap<String, String>,
}

impl Folder {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let files = files_in(path, &["rec", "scene"])?;
        let hashes = read_hashes(&path.join(HASHES))?;
        let stems = files.iter().filter_map(|file| stem_of(file));
        let names = stems.chain(hashes.keys().cloned()).collect();
        Ok(Self { path: path.into(), names, hashes })
    }

    pub(super) fn recording(&self, name: &str) -> PathBuf {
        self.path.join(format!("{name}.rec"))
    }

    /// The recording that this golden's scene makes today, if it has a scene.
    pub(super) fn play_scene(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.path.join(format!("{name}.scene"));
        if !path.exists() {
            return Ok(None);
        }
        let mut host = Scene::read(&path)?.play()?;
        let batches: Vec<_> = host.take_last_batches().collect();
        encode(host.header(), batches).map(Some)
    }

    /// The recordings of every format version, which are never blessed.
    pub(super) fn archive(&self) -> Result<Vec<PathBuf>> {
        let archive = self.path.join("archive");
        if archive.exists() { files_in(&archive, &["rec"]) } else { Ok(Vec::new()) }
    }

    pub(super) fn write_hashes(&self) -> Result<()> {
        let text: String =
            self.hashes.iter().map(|(name, hash)| format!("{hash}  {name}.rec\n")).collect();
        write(&self.path.join(HASHES), text.as_bytes())
    }
}

pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    Ok(ph_store::write_whole(path, bytes)?)
}

fn read_hashes(list: &Path) -> Result<BTreeMap<String, String>> {
    if !list.exists() {
        return Ok(BTreeMap::new());
    }
    let entry = |line: &str| {
        let (hash, file) = line.trim().split_once(char::is_whitespace)?;
        Some((stem_of(Path::new(file.trim()))?, hash.to_lowercase()))
    };
    let text = read_text(list, 1).with_context(|| name_of(list))?;
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let entries = lines.map(|(number, line)| {
        entry(line).with_context(|| {
            format!("{}, line {number}: expected a hash and a file's name", name_of(list))
        })
    });
    entries.collect()
}

fn stem_of(file: &Path) -> Option<String> {
    Some(file.file_stem()?.to_str()?.into())
}

fn files_in(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| name_of(folder))?;
    let mut paths: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|own| extensions.iter().any(|it| own == *it)));
    paths.sort();
    Ok(paths)
}

pub(super) fn encode(
    header: &Header,
    batches: impl IntoIterator<Item = Batch<MatchFormat>>,
) -> Result<Vec<u8>> {
    let mut writer = Writer::new(Vec::new(), header)?;
    for batch in batches {
        writer.append(&batch)?;
    }
    Ok(writer.finish()?)
}

pub(super) fn from_bytes(bytes: &[u8]) -> Result<Recording, Error> {
    Recording::open(Cursor::new(bytes.to_vec()))
}

pub(super) fn verify_whole(recording: &Recording) -> Result<(), Error> {
    ph_record::verify::<MatchFormat>(recording, Tick(0)..=Tick(u32::MAX), all_cores())
}

pub(super) fn final_hash(recording: &Recording) -> Result<String> {
    Ok(recording.final_hash()?.context("it holds no ticks")?.to_string())
}
