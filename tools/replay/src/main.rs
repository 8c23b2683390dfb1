//! `ph-replay`: record, view, verify, compare and share matches. Each subcommand has a file.
// The printing macros panic on a closed pipe.
#![deny(clippy::print_stderr, clippy::print_stdout)]

mod cut;
mod diff;
mod events;
#[cfg(feature = "window")]
mod export;
mod fault;
mod follow;
#[cfg(feature = "window")]
mod framing;
mod golden;
mod info;
mod opened;
mod progress;
mod record;
mod report;
mod scene;
#[cfg(feature = "window")]
mod shot;
mod span;
mod state;
mod terminal;
mod verify;
mod view;

use std::process::ExitCode;

use clap::Parser;
use ph_cli::Verdict;

/// Record, view, verify, compare and share Prop Hunt matches.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 fine; 1 a check failed, or two things differ; \
                  2 a wrong call or an unreadable file; 3 recorded under other rules."
)]
enum Command {
    /// Record a match between bots at full speed, or a scripted scene
    Record(record::Args),
    /// Watch a match in a window, or in this terminal
    View(view::Args),
    /// Show a match's map, players and rounds
    Info(info::Args),
    /// Play recordings again, and check every tick
    Verify(verify::Args),
    /// Find where two recordings part, or where one parts from this build
    Diff(diff::Args),
    /// Print the whole state as JSON, a line for each tick
    State(state::Args),
    /// Print what happened as JSON, a line for each event
    Events(events::Args),
    /// Make a round or a span of time into a recording of its own
    Cut(cut::Args),
    /// Draw one moment into a PNG file, with no window
    #[cfg(feature = "window")]
    Shot(shot::Args),
    /// Draw a clip into a GIF or an MP4, with no window
    #[cfg(feature = "window")]
    Export(export::Args),
    /// Write one web page about some matches: who wins, where props hid, and as what
    Report(report::Args),
    /// Run in lockstep with a live server, as one of its admins or observers
    Follow(follow::Args),
    /// Check this build against a folder of golden recordings
    Golden(golden::Args),
}

fn main() -> ExitCode {
    Verdict::of(|out| match ph_cli::arguments() {
        Command::Record(args) => record::run(&args, out).or_else(scene::as_a_failure),
        Command::View(args) => view::run(&args, out),
        Command::Info(args) => info::run(&args, out),
        Command::Verify(args) => verify::run(&args, out),
        Command::State(args) => state::run(&args, out),
        Command::Events(args) => events::run(&args, out),
        #[cfg(feature = "window")]
        Command::Shot(args) => shot::run(&args),
        Command::Diff(args) => diff::run(&args, out),
        Command::Cut(args) => cut::run(&args, out),
        #[cfg(feature = "window")]
        Command::Export(args) => export::run(&args, out),
        Command::Report(args) => report::run(&args, out),
        Command::Follow(args) => follow::run(&args, out),
        Command::Golden(args) => golden::run(&args, out).or_else(scene::as_a_failure),
    })
}
