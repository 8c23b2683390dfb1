//! `ph-replay view`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ph_cli::{Verdict, name_of};
use ph_recording::Time;
use ph_review::Review;

use crate::opened::Opened;
use crate::terminal;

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
    /// Draw a floor plan in this terminal, as happens anyway where there is no display
    #[arg(long)]
    terminal: bool,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let opened = Opened::new(&args.file.clone().map_or_else(latest_match, Ok)?)?;
    opened.report_damage(&opened.summary.damage);
    let start = match args.round {
        Some(_) => *opened.ticks_of(args.round)?.start(),
        None => opened.summary.first_tick,
    };
    let review = opened.review_at(start + args.at.map_or(0, |at| at.0.0))?;
    show(&opened.name, review, args.terminal, out)?;
    Ok(Verdict::Fine)
}

/// In a window if one is wanted and can be had, and else in the terminal.
pub(crate) fn show(
    name: &str,
    review: Review,
    wants_the_terminal: bool,
    out: &mut impl Write,
) -> Result<()> {
    match wants_the_terminal {
        #[cfg(feature = "window")]
        false if !ph_client::lacks_a_display() => {
            Ok(ph_client::run_viewer(&format!("{name} - Prop Hunt"), review, |notice| {
                ph_cli::say!("{notice}")
            })?)
        }
        _ => terminal::run(name, review, out),
    }
}

fn latest_match() -> Result<PathBuf> {
    let folder = ph_recording::replays_folder()?;
    let path = ph_recording::matches_in(&folder).unwrap_or_default().into_iter().next();
    let path = path.with_context(|| {
        format!("there is no match in {} yet; play one with `ph`, or name a file", name_of(&folder))
    })?;
    ph_cli::say!("Opening {}", name_of(&path));
    Ok(path)
}
