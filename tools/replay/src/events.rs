//! `ph-replay events`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use ph_cli::Verdict;
use ph_record::Note;
use ph_recording::Summary;
use ph_rules::PlayerId;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::opened::Opened;

#[derive(clap::Args)]
pub(crate) struct Args {
    file: PathBuf,
    /// Only this round
    #[arg(long)]
    round: Option<u32>,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let opened = Opened::new(&args.file)?;
    opened.mention_other_rules();
    let ticks = opened.ticks_of(args.round)?;
    let mut damage: Vec<_> = opened.recording.gaps().collect();
    for entry in opened.recording.chunks_of(&ticks) {
        match opened.recording.notes(entry) {
            Ok(notes) => {
                for note in notes.into_iter().filter(|note| ticks.contains(&note.tick)) {
                    writeln!(out, "{}", line(note, &opened.summary))?;
                }
            }
            Err(error) => damage.push(error),
        }
    }
    Ok(opened.report_damage(&damage))
}

fn line(Note { tick, event }: Note, summary: &Summary) -> Value {
    let name = PlayerId::deserialize(&event["player"]).ok().and_then(|id| summary.name_of(id));
    let mut line = Map::from_iter([
        ("tick".into(), tick.0.into()),
        ("time".into(), summary.time_of(tick).to_string().into()),
    ]);
    if let Value::Object(fields) = event {
        line.extend(fields);
    }
    if let Some(name) = name {
        line.entry("name").or_insert(name.into());
    }
    line.into()
}
