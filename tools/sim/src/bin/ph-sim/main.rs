//! `ph-sim`: the network, simulated or under load, and the soak.

mod net;
mod soak;
mod swarm;

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use ph_cli::{Verdict, unless_closed};
use serde::Serialize;

/// Try Prop Hunt with no people in it. It exits 1 if anything goes wrong in the game.
#[derive(Parser)]
#[command(name = "ph-sim", version)]
struct Args {
    #[command(subcommand)]
    command: Command,
    /// How long to play [default: 60, and 600 for each seed of a soak]
    #[arg(long, global = true, value_name = "S", value_parser = clap::value_parser!(u32).range(1..=86_400))]
    seconds: Option<u32>,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// The real server and real clients over a seeded bad network, on a virtual clock
    Net(net::Args),
    /// Wild matches from seeds, checked on every tick
    Soak(soak::Args),
    /// Real clients on real sockets, against a running server
    Swarm(swarm::Args),
}

fn main() -> ExitCode {
    let Args { command, seconds, json } = ph_cli::arguments();
    Verdict::of(|out| {
        let report = match command {
            Command::Net(args) => net::run(&args, seconds.unwrap_or(60))?,
            Command::Swarm(args) => swarm::run(&args, seconds.unwrap_or(60))?,
            Command::Soak(args) => {
                let report = soak::run(&args, seconds.unwrap_or(600))?;
                return print(out, &report, json, report.failed_seeds.is_empty());
            }
        };
        print(out, &report, json, report.is_sound())
    })
}

fn print(
    out: &mut impl Write,
    report: &(impl Serialize + Display),
    as_json: bool,
    is_sound: bool,
) -> Result<Verdict> {
    let text = if as_json { serde_json::to_string(report)? } else { report.to_string() };
    unless_closed(writeln!(out, "{text}"))?;
    Ok(if is_sound { Verdict::Fine } else { Verdict::Failed })
}
