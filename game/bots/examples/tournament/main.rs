//! Plays seeded rounds between bots, and prints a table of how they went.

mod round;
mod tally;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Parser;
use ph_bots::{Navigator, Skill};
use ph_content::{Content, Override, built_in_maps, load_map};
use ph_rules::{Arena, TICK_RATE};
use serde_json::json;

use round::{Round, Teams};
use tally::{Spots, Tally};

const TICKS_BETWEEN_TRACES: u32 = 15;

/// Plays seeded rounds between bots, and prints a table of how they went.
#[derive(Parser)]
#[command(name = "tournament", args_override_self = true)]
struct Options {
    /// Maps, by id or file, and settings. `built-in`, or no map, means all the built-in maps
    #[arg(value_name = "MAP|KEY=VALUE")]
    words: Vec<String>,
    /// One round for each
    #[arg(long, value_name = "A..B", default_value = "0..100", value_parser = parse_seeds)]
    seeds: Range<u64>,
    #[arg(long, value_name = "N", default_value_t = 8)]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=64))]
    bots: u32,
    /// easy, normal or hard
    #[arg(long, value_name = "SKILL", default_value = "normal", value_parser = parse_skill)]
    props: Skill,
    #[arg(long, value_name = "SKILL", default_value = "normal", value_parser = parse_skill)]
    hunters: Skill,
    /// What the props do once the seek starts
    #[arg(long, value_name = "KIND", default_value = "played")]
    spots: Spots,
    /// Say where bots got stuck
    #[arg(long)]
    list_stuck: bool,
    /// Write where everybody was, and what happened, as lines of JSON
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
}

fn parse_seeds(text: &str) -> Result<Range<u64>, &'static str> {
    let seeds = text.split_once("..").and_then(|(a, b)| Some(a.parse().ok()?..b.parse().ok()?));
    seeds.filter(|seeds| !seeds.is_empty()).ok_or("seeds are A..B, with one or more between")
}

fn parse_skill(text: &str) -> serde_json::Result<Skill> {
    serde_json::from_value(text.into())
}

fn main() {
    if let Err(error) = run(&Options::parse()) {
        eprintln!("{error}");
        std::process::exit(2);
    }
}

fn maps_and_settings(words: &[String]) -> Result<(Vec<String>, Vec<Override>)> {
    let (mut maps, mut settings) = (Vec::new(), Vec::new());
    for word in words {
        match word.as_str() {
            "built-in" => maps.extend(built_in_maps().map(String::from)),
            _ if word.contains('=') => settings.push(word.parse()?),
            _ => maps.push(word.clone()),
        }
    }
    if maps.is_empty() {
        maps.extend(built_in_maps().map(String::from));
    }
    Ok((maps, settings))
}

fn run(options: &Options) -> Result<()> {
    let (maps, settings) = maps_and_settings(&options.words)?;
    let teams = Teams { bots: options.bots, props: options.props, hunters: options.hunters };
    let mut file = options.trace.as_ref().map(File::create).transpose()?.map(BufWriter::new);
    println!(
        "map           props win  at beacon  survive s  undressed  stuck  decoys  died of them  \
         ticks/s  think µs  opening µs  ready ms"
    );
    for name in &maps {
        let arena = Arena::new(Content::new(load_map(Path::new(name))?.map, &settings)?);
        let start = Instant::now();
        let mut navigator = Navigator::new(&arena);
        let (ready, mut tally) = (start.elapsed(), Tally::default());
        for seed in options.seeds.clone() {
            let stuck_before = tally.stuck.len();
            let (round, mut written) = (Round::new(&arena, teams, seed), Ok(()));
            tally.play(round, &mut navigator, options.spots, |round| {
                if let (Some(file), Ok(())) = (&mut file, &written) {
                    written = trace(file, seed, round);
                }
            });
            written?;
            for place in tally.stuck[stuck_before..].iter().filter(|_| options.list_stuck) {
                println!("  stuck with seed {seed}: {place}");
            }
        }
        print_row(&arena.content().map.id, &tally, ready, start.elapsed());
    }
    Ok(file.map_or(Ok(()), |mut file| file.flush())?)
}

fn trace(file: &mut impl Write, seed: u64, round: &Round) -> std::io::Result<()> {
    let (state, events) = (&round.state, &round.events);
    if events.is_empty() && !state.tick.0.is_multiple_of(TICKS_BETWEEN_TRACES) {
        return Ok(());
    }
    let bodies = state.players.iter().filter_map(|player| Some((player.id, player.body?)));
    let bodies: Vec<_> = bodies
        .map(|(id, body)| {
            let worn = body.worn().map(|worn| &round.arena.kind(worn.kind).prop.id);
            json!({"player": id, "side": body.side(), "figure": body.figure(), "worn": worn})
        })
        .collect();
    let line = json!({"seed": seed, "tick": state.tick, "bodies": bodies, "events": events});
    writeln!(file, "{line}")
}

fn print_row(map: &str, tally: &Tally, ready: Duration, took: Duration) {
    let each = |count: u32, of: u32| f64::from(count) / f64::from(of);
    let micros = |time: Duration, ticks: u32| time.as_secs_f64() * 1e6 / f64::from(ticks);
    println!(
        "{map:<13} {:>8.0}% {:>10.1} {:>10.0} {:>9.1}% {:>5.1}% {:>7.1} {:>12.1}% \
         {:>8.0} {:>9.1} {:>11.1} {:>9}",
        100.0 * each(tally.prop_wins, tally.rounds),
        each(tally.at_the_beacon, tally.rounds),
        tally.ticks_survived as f64 / f64::from(tally.props * TICK_RATE),
        100.0 * each(tally.undressed, tally.props),
        100.0 * each(tally.stuck.len() as u32, tally.props + tally.hunters),
        each(tally.decoys, tally.hunters),
        100.0 * each(tally.decoy_deaths, tally.hunters),
        f64::from(tally.ticks) / took.as_secs_f64(),
        micros(tally.thought, tally.ticks),
        micros(tally.opening_thought, tally.opening_ticks()),
        ready.as_millis(),
    );
}
