//! `ph-replay info`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use ph_cli::Verdict;
use ph_lockstep::{Simulation, Tick};
use ph_record::{FORMAT_VERSION, Recording};
use ph_recording::Time;
use ph_rules::PropHunt;
use serde_json::{Value, json};

use crate::opened::Opened;

#[derive(clap::Args)]
pub(crate) struct Args {
    file: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let opened = Opened::new(&args.file)?;
    opened.mention_other_rules();
    if args.json {
        writeln!(out, "{}", to_json(&opened))?;
    } else {
        print(&opened, out)?;
    }
    Ok(opened.report_damage(&opened.summary.damage))
}

fn to_json(Opened { recording, summary, .. }: &Opened) -> Value {
    json!({
        "format": FORMAT_VERSION,
        "rules": recording.header().rules,
        "map": summary.map,
        "first_tick": summary.first_tick,
        "ticks": length_of(recording),
        "tick_rate": recording.header().tick_rate,
        "complete": recording.is_complete(),
        "final_hash": final_hash(recording),
        "players": summary.players.values().collect::<Vec<_>>(),
        "rounds": summary.rounds,
    })
}

fn print(Opened { recording, summary, .. }: &Opened, out: &mut impl Write) -> Result<()> {
    let rules = recording.header().rules;
    let ticks = length_of(recording);
    let ending = if recording.is_complete() { "" } else { ", incomplete" };
    let ours = if rules == PropHunt::RULES {
        String::new()
    } else {
        format!(" (this build has {})", PropHunt::RULES)
    };
    writeln!(out, "map         {} ({})", summary.map_name, summary.map)?;
    writeln!(out, "length      {} ({ticks} ticks{ending})", Time(Tick(ticks)))?;
    writeln!(out, "version     format {FORMAT_VERSION}, rules {rules}{ours}")?;
    writeln!(out, "final hash  {}", final_hash(recording).as_deref().unwrap_or("none"))?;

    writeln!(out, "\nround   starts     ends  winner")?;
    for round in &summary.rounds {
        let starts = summary.time_of(round.first_tick);
        let ends = summary.time_of(round.result_tick.unwrap_or(round.last_tick));
        let winner = round.winner.map_or("unfinished".into(), |winner| winner.to_string());
        writeln!(out, "{:>5} {starts:>8} {ends:>8}  {winner}", round.round)?;
    }
    writeln!(out, "\npoints  player")?;
    for player in summary.players.values() {
        let points = player.points.map_or("left".into(), |points| points.to_string());
        writeln!(out, "{points:>6}  {}{}", player.name, if player.is_bot { " (bot)" } else { "" })?;
    }
    Ok(())
}

fn length_of(recording: &Recording) -> u32 {
    recording.last_tick().since(recording.first_tick())
}

/// If the last chunk is damaged, the summary has that to report.
fn final_hash(recording: &Recording) -> Option<String> {
    Some(recording.final_hash().ok()??.to_string())
}
