//! Making goldens.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use ph_cli::{Verdict, name_of};
use ph_content::{Content, Settings};
use ph_lockstep::{Runner, Tick};
use ph_record::{Error, Header, Recorder, Recording};
use ph_recording::MatchFormat;
use ph_rules::Arena;
use serde_json::value::RawValue;

use super::folder::{self, DEFAULTS, Folder};
use crate::fault::describe;

/// Writes nothing unless every golden could be made again.
pub(super) fn bless(mut folder: Folder, out: &mut impl Write) -> Result<Verdict> {
    let mut blessed = Vec::new();
    for name in &folder.names {
        let path = folder.recording(name);
        let old = path.exists().then(|| ph_recording::open(&path));
        let old = old.transpose().with_context(|| name_of(&path))?;
        if let Some(old) = &old
            && let Err(fault) = folder::verify_whole(old)
            && !matches!(fault, Error::OtherRules { .. })
        {
            writeln!(out, "{}: {}", name_of(&path), describe(old, &fault))?;
            writeln!(
                out,
                "Nothing was blessed. \
                 If this change of behaviour is meant, raise the rules version first."
            )?;
            return Ok(Verdict::Failed);
        }
        let bytes = match (folder.play_scene(name)?, old) {
            (Some(bytes), _) => bytes,
            (None, Some(old)) => replay_inputs(&old).with_context(|| name_of(&path))?,
            (None, None) => continue,
        };
        blessed.push((name.clone(), bytes));
    }

    folder.hashes.clear();
    for (name, bytes) in &blessed {
        folder::write(&folder.recording(name), bytes)?;
        folder.hashes.insert(name.clone(), folder::final_hash(&folder::from_bytes(bytes)?)?);
    }
    folder.write_hashes()?;
    let defaults = serde_json::to_string_pretty(&Settings::default())? + "\n";
    folder::write(&folder.path.join(DEFAULTS), defaults.as_bytes())?;
    writeln!(out, "blessed {} recordings", blessed.len())?;
    Ok(Verdict::Fine)
}

pub(super) fn add(mut folder: Folder, file: &Path, out: &mut impl Write) -> Result<Verdict> {
    let check = || -> Result<(&str, String)> {
        let name =
            file.file_stem().and_then(|stem| stem.to_str()).context("its name is not text")?;
        ensure!(!folder.names.contains(name), "there is already a golden of this name");
        let recording = ph_recording::open(file)?;
        ensure!(recording.first_tick() == Tick(0), "a golden must start at tick 0");
        folder::verify_whole(&recording)?;
        Ok((name, folder::final_hash(&recording)?))
    };
    let (name, hash) = check().with_context(|| name_of(file))?;
    folder::write(&folder.recording(name), &std::fs::read(file)?)?;
    folder.hashes.insert(name.into(), hash);
    folder.write_hashes()?;
    writeln!(out, "added {}", name_of(&folder.recording(name)))?;
    Ok(Verdict::Fine)
}

/// The same content and inputs, under today's rules.
fn replay_inputs(old: &Recording) -> Result<Vec<u8>> {
    let content = Content::from_json(old.header().content.get())?;
    let source = RawValue::from_string(content.to_json())?;
    let runner = Runner::start(Arc::new(Arena::new(content)), source.get().as_bytes());
    let mut recorder = Recorder::<MatchFormat>::new(runner);
    for entry in old.chunks() {
        for input in old.inputs::<MatchFormat>(entry)? {
            recorder.step(input);
        }
    }
    recorder.end_batch();
    folder::encode(&Header::new::<MatchFormat>(source), recorder.take_batches())
}
