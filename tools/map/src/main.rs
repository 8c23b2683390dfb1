//! `ph-map`: make and check maps. Each subcommand has a file.
//!
//! `plan` turns a text plan into a map, and `inspect` finds what is wrong with a map.

mod build;
mod check;
mod inspect;
mod new;
mod overlap;
mod plan;
mod source;
mod verdict;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use clap::Parser;

use verdict::Verdict;

/// Make and check Prop Hunt maps.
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
}

fn main() -> ExitCode {
    let out = &mut BufWriter::new(io::stdout().lock());
    let result = match Command::parse() {
        Command::New(args) => new::run(&args, out),
        Command::Build(args) => build::run(&args, out),
        Command::Check(args) => check::run(&args, out),
    };
    let flushed = verdict::unless_closed(out.flush());
    let verdict = result.and_then(|verdict| Ok(flushed.map(|()| verdict)?));
    verdict.unwrap_or_else(|error| Verdict::report(&error)).into()
}
