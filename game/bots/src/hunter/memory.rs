//! What a hunter remembers of the furniture. This alone tells a still disguise from a real piece.

use std::collections::{BTreeMap, BTreeSet};

use ph_lockstep::Tick;
use ph_math::{Fx, Rng, Vec3};
use ph_rules::{Placed, TICK_RATE};

use super::mood;
use crate::bot::Senses;
use crate::thing::{Pose, Thing};

/// Anything at all might be somebody.
const LEAST_ODDNESS: Fx = Fx::milli(100);
/// A thing this near to a remembered one of its kind is taken for it, and hardly doubted.
const SAME_PLACE: Fx = Fx::milli(300);
const DOUBT_IN_THE_SAME_PLACE: Fx = Fx::milli(40);
/// "Were there two of those?"
const MUCH_THE_SAME_PLACE: Fx = Fx::milli(2500);
const DOUBT_IN_MUCH_THE_SAME_PLACE: Fx = Fx::milli(600);
/// After so long, it looks at a thing afresh.
const JUDGED_TICKS: u32 = 30 * TICK_RATE;

pub(super) struct Memory {
    /// Decides which pieces this hunter has forgotten, for one life.
    gaps: u64,
    judged: BTreeMap<Pose, Tick>,
    /// What its side has paid to learn is real, and what it could get no shot at.
    cleared: BTreeSet<Pose>,
}

impl Memory {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self { gaps: rng.bits(), judged: BTreeMap::new(), cleared: BTreeSet::new() }
    }

    pub(super) fn clear(&mut self, placed: &Placed) {
        self.cleared.insert(Pose::of(placed));
    }

    pub(super) fn is_cleared(&self, thing: &Thing) -> bool {
        self.cleared.contains(&Pose::of(&thing.placed))
    }

    pub(super) fn is_due_a_look(&self, thing: &Thing, now: Tick) -> bool {
        let judged = self.judged.get(&Pose::of(&thing.placed));
        judged.is_none_or(|then| now.since(*then) > JUDGED_TICKS) && !self.is_cleared(thing)
    }

    pub(super) fn note_look(&mut self, thing: &Thing, now: Tick) {
        self.judged.insert(Pose::of(&thing.placed), now);
    }

    /// How much a thing looks like somebody: odd, and not as it remembers the room.
    pub(super) fn suspicion(&self, senses: &Senses, thing: &Thing) -> Fx {
        self.doubt(senses, thing) * (LEAST_ODDNESS + senses.oddness(&thing.placed, thing.surface))
    }

    /// From next to nothing for a thing that it remembers, to 1 for one like none that it does.
    pub(super) fn doubt(&self, senses: &Senses, thing: &Thing) -> Fx {
        let Placed { kind, origin, .. } = thing.placed;
        // A hunter who is behind racks its brains.
        let effort = mood::keenness(senses).max(Fx::ONE);
        let recall = Fx::ONE - (Fx::ONE - senses.knack.recall) / effort;
        let likes = senses.navigator.atlas.likes(kind, origin);
        let doubts = likes.filter(|at| self.recalls(*at, recall)).map(|at| match at {
            _ if at.is_within(SAME_PLACE, origin) => DOUBT_IN_THE_SAME_PLACE / effort,
            _ if at.is_within(MUCH_THE_SAME_PLACE, origin) => DOUBT_IN_MUCH_THE_SAME_PLACE,
            _ => Fx::ONE,
        });
        doubts.min().unwrap_or(Fx::ONE)
    }

    fn recalls(&self, at: Vec3, recall: Fx) -> bool {
        let mix = |sum: u64, part: Fx| sum.rotate_left(21) ^ part.to_bits() as u64;
        Rng::from_number(at.to_array().into_iter().fold(self.gaps, mix)).chance(recall)
    }
}
