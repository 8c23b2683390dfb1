//! `ph-replay`: record, inspect, verify and view matches. Each subcommand has a file.

mod events;
mod golden;
mod info;
mod opened;
mod record;
mod scene;
#[cfg(feature = "window")]
mod shot;
mod state;
mod verdict;
mod verify;
#[cfg(feature = "window")]
mod view;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use verdict::Verdict;

/// Record, inspect, verify and view Prop Hunt matches.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 fine; 1 a check failed; 2 a wrong call or an unreadable file; 3 recorded under other rules."
)]
enum Command {
    /// Record a match between bots at full speed, or a scripted scene
    Record(record::Args),
    /// Watch a match in a window
    #[cfg(feature = "window")]
    View(view::Args),
    /// Show a match's map, players and rounds
    Info(info::Args),
    /// Play recordings again, and check every tick
    Verify(verify::Args),
    /// Print the whole state as JSON, a line for each tick
    State(state::Args),
    /// Print what happened as JSON, a line for each event
    Events(events::Args),
    /// Draw one moment into a PNG file, with no window
    #[cfg(feature = "window")]
    Shot(shot::Args),
    /// Check this build against a folder of golden recordings
    Golden(golden::Args),
}

fn main() -> ExitCode {
    let out = &mut BufWriter::new(io::stdout().lock());
    let result = match Command::parse() {
        Command::Record(args) => record::run(&args, out),
        #[cfg(feature = "window")]
        Command::View(args) => view::run(&args),
        Command::Info(args) => info::run(&args, out),
        Command::Verify(args) => verify::run(&args, out),
        Command::State(args) => state::run(&args, out),
        Command::Events(args) => events::run(&args, out),
        #[cfg(feature = "window")]
        Command::Shot(args) => shot::run(&args),
        Command::Golden(args) => golden::run(&args, out),
    };
    let flushed = verdict::unless_closed(out.flush());
    let verdict = result.and_then(|verdict| Ok(flushed.map(|()| verdict)?));
    verdict.unwrap_or_else(|error| Verdict::report(&error)).into()
}
