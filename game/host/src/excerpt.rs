//! Which blocks of a recording a round's reveal needs.

use std::collections::BTreeSet;

use ph_lockstep::Tick;
use ph_rules::{Cause, Event, TICK_RATE, What};

/// More than the reveal shows on either side of a find.
const AROUND_A_FIND: u32 = 3 * TICK_RATE;

/// Follows one match.
#[derive(Default)]
pub(crate) struct Excerpt {
    /// The tick that each chunk starts from, and whether it has a keyframe.
    chunks: Vec<(Tick, bool)>,
    round_began: Tick,
    last_find: Option<Tick>,
    /// Those for the last round that ended. The header is block 0, and the first chunk block 1.
    pub blocks: BTreeSet<usize>,
}

impl Excerpt {
    pub(crate) fn add_chunk(&mut self, start: Tick, has_keyframe: bool) {
        self.chunks.push((start, has_keyframe));
    }

    /// Call this with each tick's events. At a round's end, all of its chunks must have been added.
    pub(crate) fn follow(&mut self, tick: Tick, events: &[Event]) {
        for event in events {
            match event.what {
                What::RoundStarted { .. } => {
                    self.round_began = tick;
                    self.last_find = None;
                }
                What::Out { cause: Cause::Found, .. } => self.last_find = Some(tick),
                What::RoundEnded { .. } => self.choose(tick),
                _ => {}
            }
        }
    }

    fn choose(&mut self, end: Tick) {
        // A chunk holds the ticks after its start, so this counts the header too.
        let block_of = |tick: Tick| self.chunks.partition_point(|(start, _)| *start < tick);
        let playable = |(from, to): (Tick, Tick)| {
            let keyframe = self.chunks[..block_of(from)].iter().rposition(|(_, has_one)| *has_one);
            keyframe.unwrap_or(0) + 1..=block_of(to)
        };
        let find = self.last_find.map(|find| (find - AROUND_A_FIND, find + AROUND_A_FIND));
        let shown = find.into_iter().chain([(end, end)]).flat_map(playable);
        self.blocks = shown.chain([0, block_of(self.round_began)]).collect();
    }
}
