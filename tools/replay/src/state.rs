//! `ph-replay state`

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use ph_cli::Verdict;
use ph_lockstep::Tick;
use ph_record::Error;
use serde_json::json;

use crate::opened::Opened;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("which").required(true))]
pub(crate) struct Args {
    file: PathBuf,
    /// One tick; 0 is the state before any input
    #[arg(long, value_name = "N", group = "which")]
    tick: Option<u32>,
    /// The ticks from A to B, both included
    #[arg(long, value_name = "A..B", group = "which", value_parser = parse_range)]
    ticks: Option<RangeInclusive<u32>>,
}

fn parse_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let range = text
        .split_once("..")
        .and_then(|(first, last)| Some(first.parse().ok()?..=last.parse().ok()?));
    range.filter(|range| !range.is_empty()).ok_or("give two ticks in order, such as 600..660")
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let opened = Opened::new(&args.file)?;
    let ticks = args.ticks.clone().or(args.tick.map(|tick| tick..=tick)).unwrap_or(0..=0);
    let asked = Tick(*ticks.end());
    let first = opened.recording.first_tick();
    let last = opened.recording.last_tick();
    if asked > last {
        return opened.named(Err(Error::NoSuchTick { asked, first, last }));
    }
    let mut playback = opened.play_from(Tick(*ticks.start()))?;
    for tick in ticks {
        opened.named(playback.seek(Tick(tick)))?;
        let now = playback.runner().now();
        let mut line = json!(now.state);
        line["hash"] = now.hash.to_string().into();
        writeln!(out, "{line}")?;
    }
    Ok(Verdict::Fine)
}
