//! Recording, verifying, opening and seeking.

use std::fs::File;
use std::num::NonZeroUsize;
use std::sync::Arc;

use anyhow::Result;
use ph_benches::{Match, furthest_seeks, record, seek, verify};
use ph_content::Map;
use ph_lockstep::Tick;
use ph_record::{Playback, Recording};
use ph_recording::{MatchFormat, Summary};
use ph_rules::TICK_RATE;

use crate::table::{Aim, Table, seconds};

/// Rounds of 16 bots that come to a little over an hour.
const AN_HOUR: u32 = 12;
const SEEKS: usize = 20;

pub(crate) fn measure(map: &Map, table: &mut Table) -> Result<()> {
    let small = Match::play(map.clone(), 8, 2);
    let rate = small.inputs.len() as f64 / seconds(|| record(small.content.clone()));
    table.row("Recording 8 bots", rate, "ticks a second", Aim::AtLeast(20_000.0));

    let long = Match::play(map.clone(), 16, AN_HOUR);
    let (recording, ticks) = (Arc::new(long.open()), long.inputs.len() as f64);
    let [alone, shared] = [NonZeroUsize::MIN, NonZeroUsize::MIN.saturating_add(1)]
        .map(|jobs| seconds(|| verify(&recording, jobs)));
    table.row("Verifying", ticks / alone, "ticks a second", Aim::AtLeast(40_000.0));
    table.row("On two cores", alone / shared, "times as fast", Aim::AtLeast(1.8));

    let minutes = ticks / f64::from(60 * TICK_RATE);
    let size = long.bytes.len() as f64 / 1e3 / 16.0 / minutes;
    table.row("A recording", size, "kB for a player-minute", Aim::AtMost(8.0));

    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, &long.bytes)?;
    let open = || -> Result<_> {
        let recording = Arc::new(Recording::open(File::open(&file)?)?);
        Ok((Summary::read(&recording)?, Playback::<MatchFormat>::new(recording)?))
    };
    let (_, mut playback) = open()?;
    let work = format!("Opening one of {minutes:.0} minutes");
    table.row(&work, seconds(open) * 1e3, "ms", Aim::AtMost(50.0));

    let furthest = furthest_seeks(&recording);
    let seek = |tick: &Tick| seconds(|| seek(&mut playback, *tick));
    let longest = furthest.iter().step_by(furthest.len() / SEEKS).map(seek).fold(0.0, f64::max);
    table.row("The longest seek", longest * 1e3, "ms", Aim::AtMost(20.0));
    Ok(())
}
