//! The track: named whole numbers for each actor, kept only where a straight line would stray.

use serde::{Deserialize, Serialize};

/// A chunk's track may expand to no more values than this.
const MAX_VALUES: usize = 1 << 22;

/// One number that the track follows for each actor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Channel<Name> {
    /// Readers find a channel by this name, so channels can be added later.
    pub name: Name,
    /// How far the stored value may be from the true one. Zero keeps it exactly.
    pub tolerance: u32,
}

impl Channel<&str> {
    pub(crate) fn to_owned(&self) -> Channel<String> {
        Channel { name: self.name.into(), tolerance: self.tolerance }
    }
}

/// The values of every actor that is present at one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Samples {
    actors: Vec<u32>,
    values: Vec<i32>,
}

impl Samples {
    /// Adds an actor, with one value for each channel. Actors go in in ascending order.
    pub fn push(&mut self, actor: u32, values: &[i32]) {
        self.actors.push(actor);
        self.values.extend_from_slice(values);
    }

    /// Each actor with its values.
    pub fn iter(&self) -> impl Iterator<Item = (u32, &[i32])> {
        let width = self.values.len().checked_div(self.actors.len()).unwrap_or(1);
        self.actors.iter().copied().zip(self.values.chunks(width))
    }

    pub(crate) fn clear(&mut self) {
        self.actors.clear();
        self.values.clear();
    }

    /// Whether `recorded` has the same actors, with each value near enough. `columns` gives each of its
    /// channels' place among these, and its tolerance.
    pub(crate) fn agrees_with(&self, recorded: &Self, columns: &[(usize, u32)]) -> bool {
        self.actors == recorded.actors
            && self.iter().zip(recorded.iter()).all(|((_, ours), (_, theirs))| {
                theirs
                    .iter()
                    .zip(columns)
                    .all(|(value, &(place, tolerance))| value.abs_diff(ours[place]) <= tolerance)
            })
    }
}

/// One actor over ticks in a row.
#[derive(Serialize, Deserialize)]
struct Run {
    actor: u32,
    /// Its first tick, counted from the chunk's first.
    from: u16,
    ticks: u16,
    lines: Vec<Line>,
}

/// A value, then straight pieces as (ticks, change). After the last one the value holds.
#[derive(Serialize, Deserialize)]
struct Line(i32, Vec<(u16, i64)>);

pub(crate) fn encode(ticks: &[Samples], channels: &[Channel<&str>]) -> postcard::Result<Vec<u8>> {
    let mut rows: Vec<(u32, u16, &[i32])> = (0..)
        .zip(ticks)
        .flat_map(|(tick, samples)| {
            samples.iter().map(move |(actor, values)| (actor, tick, values))
        })
        .collect();
    rows.sort_unstable_by_key(|&(actor, tick, _)| (actor, tick));
    let runs = rows.chunk_by(|a, b| (a.0, a.1 + 1) == (b.0, b.1)).map(|rows| {
        let line = |(column, channel): (usize, &Channel<&str>)| {
            let values: Vec<i32> = rows.iter().map(|row| row.2[column]).collect();
            Line::fit(&values, channel.tolerance)
        };
        let lines = channels.iter().enumerate().map(line).collect();
        Run { actor: rows[0].0, from: rows[0].1, ticks: rows.len() as u16, lines }
    });
    postcard::to_allocvec(&runs.collect::<Vec<_>>())
}

pub(crate) fn decode(bytes: &[u8], ticks: u16, channels: usize) -> Option<Vec<Samples>> {
    let runs: Vec<Run> = postcard::from_bytes(bytes).ok()?;
    let rows: usize = runs.iter().map(|run| usize::from(run.ticks)).sum();
    if rows * channels > MAX_VALUES || runs.iter().any(|run| run.lines.len() != channels) {
        return None;
    }
    let mut samples = vec![Samples::default(); ticks.into()];
    let mut table = Vec::new();
    for run in runs {
        table.resize(usize::from(run.ticks) * channels, 0);
        for (column, line) in run.lines.iter().enumerate() {
            let cells = table.iter_mut().skip(column).step_by(channels);
            cells.zip(line.values()).for_each(|(cell, value)| *cell = value);
        }
        let covered = samples.get_mut(run.from.into()..)?.get_mut(..run.ticks.into())?;
        covered
            .iter_mut()
            .zip(table.chunks(channels))
            .for_each(|(at, row)| at.push(run.actor, row));
    }
    Some(samples)
}

impl Line {
    /// Makes each piece as long as it can be while it passes within `tolerance` of every value.
    fn fit(values: &[i32], tolerance: u32) -> Self {
        let mut pieces = Vec::new();
        let mut rest = values;
        while rest.iter().any(|value| value.abs_diff(rest[0]) > tolerance) {
            let ticks = longest_piece(rest, tolerance.into());
            pieces.push((ticks as u16, i64::from(rest[ticks]) - i64::from(rest[0])));
            rest = &rest[ticks..];
        }
        Self(values[0], pieces)
    }

    fn values(&self) -> impl Iterator<Item = i32> {
        let (mut from, mut pieces, mut elapsed) = (i64::from(self.0), self.1.as_slice(), 0);
        std::iter::repeat_with(move || {
            let Some(&(ticks, change)) = pieces.first() else { return from as i32 };
            let value = from.wrapping_add(change.wrapping_mul(elapsed) / i64::from(ticks.max(1)));
            elapsed += 1;
            if elapsed >= ticks.into() {
                (from, pieces, elapsed) = (from.wrapping_add(change), &pieces[1..], 0);
            }
            value as i32
        })
    }
}

/// Each value narrows the fan of slopes from the first one that pass near enough to all so far.
fn longest_piece(values: &[i32], tolerance: i64) -> usize {
    // A slope is (rise, run), compared without dividing.
    let steeper = |a: (i64, i64), b: (i64, i64)| a.0 * b.1 > b.0 * a.1;
    let (mut lowest, mut highest, mut longest) = ((-1 << 34, 1), (1 << 34, 1), 1);
    for (run, value) in (0..).zip(values).skip(1) {
        let rise = i64::from(*value) - i64::from(values[0]);
        if !steeper(lowest, (rise, run)) && !steeper((rise, run), highest) {
            longest = run as usize;
        }
        let (low, high) = ((rise - tolerance, run), (rise + tolerance, run));
        lowest = if steeper(low, lowest) { low } else { lowest };
        highest = if steeper(highest, high) { high } else { highest };
        if steeper(lowest, highest) {
            break;
        }
    }
    longest
}
