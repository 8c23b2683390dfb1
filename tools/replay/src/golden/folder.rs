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
        let mut folder =
            Self { path: path.into(), names: BTreeSet::new(), hashes: BTreeMap::new() };
        let files = files_in(path, &["rec", "scene"])?;
        folder
            .names
            .extend(files.iter().filter_map(|file| Some(file.file_stem()?.to_str()?.to_owned())));

        let list = path.join(HASHES);
        if list.exists() {
            let text = read_text(&list, 1).with_context(|| name_of(&list))?;
            for (number, line) in
                (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty())
            {
                let entry = line.trim().split_once(char::is_whitespace);
                let entry = entry.and_then(|(hash, file)| {
                    Some((hash, Path::new(file.trim()).file_stem()?.to_str()?))
                });
                let (hash, name) = entry.with_context(|| {
                    format!("{}, line {number}: expected a hash and a file's name", name_of(&list))
                })?;
                folder.hashes.insert(name.into(), hash.to_lowercase());
            }
        }
        folder.names.extend(folder.hashes.keys().cloned());
        Ok(folder)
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

    pub(super) fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        fs::write(path, bytes).with_context(|| name_of(path))
    }

    pub(super) fn write_hashes(&self) -> Result<()> {
        let text: String =
            self.hashes.iter().map(|(name, hash)| format!("{hash}  {name}.rec\n")).collect();
        self.write(&self.path.join(HASHES), text.as_bytes())
    }
}

fn files_in(folder: &Path, extensions: &[&str]) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| name_of(folder))?;
    let mut paths: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| {
        extensions
            .iter()
            .any(|wanted| path.extension().is_some_and(|extension| extension == *wanted))
    });
    paths.sort();
    Ok(paths)
}

pub(super) fn encode(
    header: &Header,
    batches: impl IntoIterator<Item = Batch<MatchFormat>>,
) -> Result<Vec<u8>> {
    let mut writer = Writer::new(Vec::new(), header)?;
    batches.into_iter().try_for_each(|batch| writer.append(&batch))?;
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
