//! `ph-replay info`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use ph_cli::Verdict;
use ph_lockstep::{Simulation, Tick};
use ph_record::FORMAT_VERSION;
use ph_recording::Time;
use ph_rules::PropHunt;
use serde_json::json;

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
    let Opened { recording, summary, .. } = &opened;
    let header = recording.header();
    let ticks = recording.last_tick().since(recording.first_tick());
    // If the last chunk is damaged, the summary has that to report.
    let final_hash = recording.final_hash().ok().flatten().map(|hash| hash.to_string());

    if args.json {
        let info = json!({
            "format": FORMAT_VERSION,
            "rules": header.rules,
            "map": summary.map,
            "first_tick": summary.first_tick,
            "ticks": ticks,
            "tick_rate": header.tick_rate,
            "complete": recording.is_complete(),
            "final_hash": final_hash,
            "players": summary.players.values().collect::<Vec<_>>(),
            "rounds": summary.rounds,
        });
        writeln!(out, "{info}")?;
        return Ok(opened.report_damage(&summary.damage));
    }

    let ending = if recording.is_complete() { "" } else { ", incomplete" };
    let ours = if header.rules == PropHunt::RULES {
        String::new()
    } else {
        format!(" (this build has {})", PropHunt::RULES)
    };
    writeln!(out, "map         {} ({})", summary.map_name, summary.map)?;
    writeln!(out, "length      {} ({ticks} ticks{ending})", Time(Tick(ticks)))?;
    writeln!(out, "version     format {FORMAT_VERSION}, rules {}{ours}", header.rules)?;
    writeln!(out, "final hash  {}", final_hash.as_deref().unwrap_or("none"))?;

    writeln!(out, "\nround   starts     ends  winner")?;
    for round in &summary.rounds {
        let (starts, ends) = (
            summary.time_of(round.first_tick),
            summary.time_of(round.result_tick.unwrap_or(round.last_tick)),
        );
        let winner = round.winner.map_or("unfinished".into(), |winner| winner.to_string());
        writeln!(out, "{:>5} {starts:>8} {ends:>8}  {winner}", round.round)?;
    }
    writeln!(out, "\npoints  player")?;
    for player in summary.players.values() {
        let points = player.points.map_or("left".into(), |points| points.to_string());
        writeln!(out, "{points:>6}  {}{}", player.name, if player.is_bot { " (bot)" } else { "" })?;
    }
    Ok(opened.report_damage(&summary.damage))
}
