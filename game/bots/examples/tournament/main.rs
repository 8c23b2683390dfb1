//! Plays seeded rounds between bots, and prints a table of how they went.

mod round;
mod tally;

use std::error::Error;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

use ph_bots::{Navigator, Skill};
use ph_content::{Content, Override, built_in_maps, load_map};
use ph_rules::{Arena, TICK_RATE};
use serde_json::json;

use round::{Round, Teams};
use tally::{Spots, Tally};

const USAGE: &str = "\
tournament [MAP...] [KEY=VALUE...] [options]

  MAP               an id or a file; `built-in`, or none, for all the built-in maps
  KEY=VALUE         a setting
  --seeds A..B      one round for each (0..100)
  --bots N          (8)
  --props SKILL     easy, normal or hard (normal)
  --hunters SKILL
  --spots KIND      clever or random: props keep still there, to compare spots
  --list-stuck      says where bots got stuck
  --trace FILE      writes where everybody was, and what happened, as lines of JSON";
const TICKS_BETWEEN_TRACES: u32 = 15;

type Outcome<T> = Result<T, Box<dyn Error>>;

struct Options {
    maps: Vec<String>,
    settings: Vec<Override>,
    seeds: Range<u64>,
    teams: Teams,
    spots: Spots,
    lists_stuck: bool,
    trace: Option<BufWriter<File>>,
}

fn main() {
    if let Err(error) = Options::parse().and_then(run) {
        eprintln!("{error}\n\n{USAGE}");
        std::process::exit(2);
    }
}

impl Options {
    fn parse() -> Outcome<Self> {
        let teams = Teams { bots: 8, props: Skill::Normal, hunters: Skill::Normal };
        let (maps, settings, lists_stuck, trace) = Default::default();
        let mut options =
            Self { maps, settings, seeds: 0..100, teams, spots: Spots::Played, lists_stuck, trace };
        let mut words = std::env::args().skip(1);
        while let Some(word) = words.next() {
            let mut value = || words.next().ok_or(format!("{word} needs a value"));
            match word.as_str() {
                "--seeds" => {
                    let value = value()?;
                    let (first, end) = value.split_once("..").ok_or("seeds are A..B")?;
                    options.seeds = first.parse()?..end.parse()?;
                }
                "--bots" => options.teams.bots = value()?.parse()?,
                "--props" => options.teams.props = serde_json::from_value(value()?.into())?,
                "--hunters" => options.teams.hunters = serde_json::from_value(value()?.into())?,
                "--spots" => {
                    options.spots = match value()?.as_str() {
                        "clever" => Spots::Clever,
                        "random" => Spots::Random,
                        _ => return Err("spots are clever or random".into()),
                    }
                }
                "--list-stuck" => options.lists_stuck = true,
                "--trace" => options.trace = Some(BufWriter::new(File::create(value()?)?)),
                "built-in" => options.maps.extend(built_in_maps().map(String::from)),
                _ if word.starts_with('-') => return Err(format!("no option {word}").into()),
                _ if word.contains('=') => options.settings.push(word.parse()?),
                _ => options.maps.push(word),
            }
        }
        if options.maps.is_empty() {
            options.maps.extend(built_in_maps().map(String::from));
        }
        if options.seeds.is_empty() || !(2..=64).contains(&options.teams.bots) {
            return Err("it takes a seed or more, and 2 to 64 bots".into());
        }
        Ok(options)
    }
}

fn run(mut options: Options) -> Outcome<()> {
    println!(
        "map           props win  at beacon  survive s  undressed  stuck  decoys  died of them  \
         ticks/s  think µs  opening µs  ready ms"
    );
    for name in &options.maps {
        let arena = Arena::new(Content::new(load_map(Path::new(name))?.map, &options.settings)?);
        let start = Instant::now();
        let mut navigator = Navigator::new(&arena);
        let (ready, mut tally) = (start.elapsed(), Tally::default());
        for seed in options.seeds.clone() {
            let stuck_before = tally.stuck.len();
            let (round, mut written) = (Round::new(&arena, options.teams, seed), Ok(()));
            tally.play(round, &mut navigator, options.spots, |round| {
                if let (Some(file), Ok(())) = (&mut options.trace, &written) {
                    written = trace(file, seed, round);
                }
            });
            written?;
            for place in tally.stuck[stuck_before..].iter().filter(|_| options.lists_stuck) {
                println!("  stuck with seed {seed}: {place}");
            }
        }
        print_row(&arena.content().map.id, &tally, ready, start.elapsed());
    }
    Ok(options.trace.map_or(Ok(()), |mut file| file.flush())?)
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
    writeln!(
        file,
        "{}",
        json!({"seed": seed, "tick": state.tick, "bodies": bodies, "events": events})
    )
}

fn print_row(map: &str, tally: &Tally, ready: Duration, took: Duration) {
    let each = |count: u32, of: u32| f64::from(count) / f64::from(of);
    let micros = |time: Duration, ticks: u32| time.as_secs_f64() * 1e6 / f64::from(ticks);
    println!(
        "{map:<13} {:>8.0}% {:>10.1} {:>10.0} {:>9.1}% {:>5.1}% {:>7.1} {:>12.1}% {:>8.0} {:>9.1} {:>11.1} {:>9}",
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
