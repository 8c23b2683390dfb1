//! `ph-map`: make, check and look at maps and props. Each subcommand has a file.
//!
//! `ph-plans` turns a text plan into a map, and `inspect` finds what is wrong with a map.
// The printing macros panic on a closed pipe.
#![deny(clippy::print_stderr, clippy::print_stdout)]

mod build;
mod check;
mod inspect;
mod measure;
mod new;
mod props;
#[cfg(feature = "pictures")]
mod sheet;
#[cfg(feature = "pictures")]
mod shot;
mod source;

use std::process::ExitCode;

use clap::Parser;
use ph_cli::Verdict;

/// Make, check and look at Prop Hunt maps and props.
#[derive(Parser)]
#[command(
    version,
    after_help = "Exit codes: 0 fine; 1 a check failed; 2 a wrong call or an unreadable file."
)]
enum Command {
    /// Write a small playable plan to start from
    New(new::Args),
    /// Turn a plan into a map
    Build(build::Args),
    /// Look for bad spawns, floating furniture and unfair hiding places
    Check(check::Args),
    /// Draw a map into a PNG file, with no window
    #[cfg(feature = "pictures")]
    Shot(shot::Args),
    /// List the props, or draw them all on one sheet
    Props(props::Args),
    /// Give a model's size and solids, and whether it fits them
    Measure(measure::Args),
}

fn main() -> ExitCode {
    Verdict::of(|out| match ph_cli::arguments() {
        Command::New(args) => new::run(&args, out),
        Command::Build(args) => build::run(&args, out),
        Command::Check(args) => check::run(&args, out),
        #[cfg(feature = "pictures")]
        Command::Shot(args) => shot::run(&args),
        Command::Props(args) => props::run(&args, out),
        Command::Measure(args) => measure::run(&args, out),
    })
}
