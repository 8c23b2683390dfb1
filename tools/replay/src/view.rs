//! `ph-replay view`

use std::path::PathBuf;

use anyhow::{Context, Result};
use ph_client::run_viewer;
use ph_recording::Time;

use crate::Verdict;
use crate::opened::{Opened, name_of};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// [default: your latest match]
    file: Option<PathBuf>,
    /// Start at this round
    #[arg(long)]
    round: Option<u32>,
    /// Start at this time, as m:ss or seconds; with --round, counted from that round's start
    #[arg(long, value_name = "TIME")]
    at: Option<Time>,
}

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    let opened = Opened::new(&args.file.clone().map_or_else(latest_match, Ok)?)?;
    opened.report_damage(&opened.summary.damage);
    let start = *opened.ticks_of(args.round)?.start() + args.at.map_or(0, |at| at.0.0);
    let review = opened.review_at((args.round.is_some() || args.at.is_some()).then_some(start))?;
    run_viewer(&format!("{} - Prop Hunt", opened.name), review, opened.summary)?;
    Ok(Verdict::Fine)
}

fn latest_match() -> Result<PathBuf> {
    let folder = ph_recording::replays_folder()?;
    let path = ph_recording::latest_match(&folder);
    let path = path.with_context(|| {
        format!("there is no match in {} yet; play one with `ph`, or name a file", name_of(&folder))
    })?;
    eprintln!("Opening {}", name_of(&path));
    Ok(path)
}
