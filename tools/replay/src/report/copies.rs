//! What a file holds of its match, so that copies and cuts are told from other matches.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;

use ph_lockstep::Tick;
use ph_record::Recording;

use crate::opened::Opened;

/// Only 16 bits of a tick's hash are recorded, so it takes several ticks to tell matches apart.
const TICKS_COMPARED: u32 = 4;

/// A tick with the hashes that lead up to it. It is the same in every copy and cut of a match.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint {
    tick: Tick,
    hashes: Vec<[u8; 2]>,
}

pub(super) struct Extent {
    /// By number, each round that can be read from its start to its result.
    pub whole_rounds: BTreeMap<u32, Fingerprint>,
    /// The runs of ticks that can be read. There are several only where there is damage.
    runs: Vec<RangeInclusive<Tick>>,
    ending: Option<Fingerprint>,
    /// A hash of the map, the props and the settings.
    content: u64,
    is_complete: bool,
}

impl Fingerprint {
    fn at_the_end_of(ticks: &RangeInclusive<Tick>, recording: &Recording) -> Option<Self> {
        let tick = *ticks.end();
        let count = tick.since(*ticks.start()).saturating_add(1).min(TICKS_COMPARED);
        let hashes = (0..count).map(|back| recording.short_hash(tick - back).ok());
        Some(Self { tick, hashes: hashes.collect::<Option<_>>()? })
    }

    fn is_in(&self, recording: &Recording) -> bool {
        (0..).zip(&self.hashes).all(|(back, hash)| {
            recording.short_hash(self.tick - back).is_ok_and(|theirs| theirs == *hash)
        })
    }
}

impl Extent {
    pub(super) fn of(Opened { recording, summary, .. }: &Opened) -> Self {
        let mut runs: Vec<RangeInclusive<Tick>> = Vec::new();
        let chunks = recording.chunks().iter();
        for chunk in chunks.filter(|chunk| recording.short_hash(chunk.last()).is_ok()) {
            let before = runs.pop_if(|run| *run.end() == chunk.start());
            runs.push(before.map_or(chunk.start() + 1, |run| *run.start())..=chunk.last());
        }
        let whole_rounds = summary.rounds.iter().filter_map(|round| {
            let ticks =
                Some(round.first_tick..=round.result_tick?).filter(|it| cover(&runs, it))?;
            Some((round.round, Fingerprint::at_the_end_of(&ticks, recording)?))
        });
        let mut content = DefaultHasher::new();
        recording.header().content.get().hash(&mut content);
        Self {
            whole_rounds: whole_rounds.collect(),
            ending: runs.last().and_then(|run| Fingerprint::at_the_end_of(run, recording)),
            runs,
            content: content.finish(),
            is_complete: recording.is_complete(),
        }
    }

    /// In this order, a file comes before any that it holds all of.
    pub(super) fn longest_first(&self) -> impl Ord + use<> {
        let lengths = self.runs.iter().map(|run| u64::from(run.end().since(*run.start())) + 1);
        Reverse((lengths.sum::<u64>(), self.is_complete))
    }

    /// Whether `recording`, whose extent this is, has every tick that can be read of `other`.
    pub(super) fn holds(&self, recording: &Recording, other: &Self) -> bool {
        // Only the last test reads the file, and few pairs get that far.
        self.content == other.content
            && other.runs.iter().all(|run| cover(&self.runs, run))
            && other.whole_rounds.iter().all(|(round, it)| self.whole_rounds.get(round) == Some(it))
            && other.ending.as_ref().is_some_and(|ending| ending.is_in(recording))
    }
}

fn cover(runs: &[RangeInclusive<Tick>], ticks: &RangeInclusive<Tick>) -> bool {
    let run = runs.get(runs.partition_point(|run| run.end() < ticks.end()));
    run.is_some_and(|run| run.start() <= ticks.start())
}
