//! Where to search next.

use std::collections::BTreeMap;

use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_rules::{PieceId, TICK_RATE};

use crate::bot::Senses;
use crate::nav::Goal;

/// About a room across, and a storey high.
const AREA: Vec3 = Vec3::milli(6000, 3000, 6000);
const CANDIDATES: u32 = 12;
/// An area is worth as much as the seconds since it was searched, up to this, less a second a metre.
const STALE_SECONDS: u32 = 90;

/// When it was last in each area.
#[derive(Default)]
pub(super) struct Patrol(BTreeMap<[i32; 3], Tick>);

impl Patrol {
    pub(super) fn note_visit(&mut self, senses: &Senses) {
        self.0.insert(area_of(senses.eye), senses.view.tick);
    }

    /// Somewhere near that has furniture, and that it has not been to lately.
    pub(super) fn next_goal(&mut self, senses: &mut Senses) -> Goal {
        let (arena, now, eye) = (senses.arena, senses.view.tick, senses.eye);
        let mut candidate = || {
            let piece = arena.piece(PieceId(senses.rng.below(arena.pieces().len() as u32) as u16));
            let worn = piece.filter(|piece| arena.kind(piece.placed.kind).refusal.is_none());
            let near_a_spawn = || {
                let spawn = senses
                    .rng
                    .pick(&arena.content().map.spawns.props)
                    .map_or(eye, |spawn| spawn.at);
                let mut aside = || senses.rng.between(Fx::int(-15), Fx::int(15));
                spawn + Vec3::new(aside(), Fx::ZERO, aside())
            };
            worn.map(|piece| piece.placed.origin).unwrap_or_else(near_a_spawn) + Vec3::Y
        };
        let worth = |point: &Vec3| {
            let stale = self
                .0
                .get(&area_of(*point))
                .map_or(STALE_SECONDS, |visit| now.since(*visit) / TICK_RATE);
            Fx::int(stale.min(STALE_SECONDS) as i32) - (*point - eye).length()
        };
        let point = (0..CANDIDATES).map(|_| candidate()).max_by_key(worth).unwrap_or(eye);
        // Counting it as searched now keeps a place that cannot be reached from being chosen again.
        self.0.insert(area_of(point), now);
        Goal { point, within: Fx::int(3) }
    }
}

fn area_of(point: Vec3) -> [i32; 3] {
    point.zip(AREA, |part, side| part / side).to_array().map(Fx::floor)
}
