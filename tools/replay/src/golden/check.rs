//! Checking this build against the goldens.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use ph_cli::{Verdict, name_of, unless_closed};
use ph_content::{Settings, plain, read_text};
use ph_lockstep::{Tick, differences};
use ph_record::Recording;
use ph_recording::{MatchFormat, Summary, Track, event_of};
use serde_json::Value;

use super::folder::{self, DEFAULTS, Folder, HASHES};
use crate::fault::{describe, describe_parting, list};

pub(super) fn check(folder: &Folder, out: &mut impl Write) -> Result<Verdict> {
    ensure!(
        !folder.names.is_empty(),
        "{}: there are no scenes or recordings here",
        name_of(&folder.path)
    );
    let defaults = folder.path.join(DEFAULTS);
    let mut results = vec![(check_defaults(&defaults), defaults)];
    results.extend(
        folder.names.iter().map(|name| (check_golden(folder, name), folder.recording(name))),
    );
    results.extend(folder.archive()?.into_iter().map(|path| (check_archived(&path), path)));

    let mut failed = 0;
    for (result, path) in &results {
        if let Err(error) = result {
            failed += 1;
            let lines: Vec<String> = format!("{error:#}").lines().map(plain).collect();
            unless_closed(writeln!(out, "{}: {}", name_of(path), lines.join("\n")))?;
        }
    }
    unless_closed(writeln!(out, "{} passed, {failed} failed", results.len() - failed))?;
    Ok(if failed == 0 { Verdict::Fine } else { Verdict::Failed })
}

fn check_defaults(path: &Path) -> Result<()> {
    let kept: Value = serde_json::from_str(&read_text(path, 1)?)?;
    let fields = differences(&kept, &serde_json::json!(Settings::default()));
    ensure!(
        fields.is_empty(),
        "a default has changed{}",
        list("the file against this build", &fields)
    );
    Ok(())
}

fn check_golden(folder: &Folder, name: &str) -> Result<()> {
    let recording = ph_recording::open(&folder.recording(name))?;
    folder::verify_whole(&recording).map_err(|fault| anyhow!(describe(&recording, &fault)))?;
    let hash = folder::final_hash(&recording)?;
    let listed = folder.hashes.get(name).with_context(|| format!("{HASHES} does not list it"))?;
    ensure!(hash == *listed, "it ends on {hash}, but {HASHES} has {listed}");

    let Some(bytes) = folder.play_scene(name)? else { return Ok(()) };
    let played = folder::from_bytes(&bytes)?;
    if folder::final_hash(&played)? != hash {
        bail!("its scene now plays differently: {}", parting(recording, played)?);
    }
    Ok(())
}

fn parting(kept: Recording, played: Recording) -> Result<String> {
    let (kept, played) = (Arc::new(kept), Arc::new(played));
    let last = kept.last_tick().min(played.last_tick());
    let parting = ph_record::diff::<MatchFormat>([&kept, &played], Tick(1)..=last, Tick(1))?;
    let lines = describe_parting(&kept, &parting, "the recording against the scene");
    Ok(if lines.is_empty() { format!("one of them ends at tick {last}") } else { lines.join("\n") })
}

/// Whatever its rules, all that does not need them must still be readable.
fn check_archived(path: &Path) -> Result<()> {
    let recording = ph_recording::open(path)?;
    let summary = Summary::read(&recording)?;
    ensure!(recording.is_complete() && summary.damage.is_empty(), "it is incomplete or damaged");
    ensure!(
        !summary.players.is_empty() && !summary.rounds.is_empty(),
        "its players and rounds cannot be read"
    );
    Track::new(&recording)?;
    for entry in recording.chunks() {
        recording.track(entry)?;
        for note in recording.notes(entry)? {
            ensure!(event_of(&note).is_some(), "this event can no longer be shown: {}", note.event);
        }
    }
    Ok(())
}
