//! The last prop's weapon.

use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Aim, Side, Surface, WeaponSpec};

use crate::bot::Senses;

/// It keeps its secret until a hunter is this near.
const AMBUSH_WITHIN: Fx = Fx::int(6);
const CHEST: Vec3 = Vec3::milli(0, 1100, 0);
/// The cosine of how far off its aim may be.
const NEAR_ENOUGH: Fx = Fx::milli(996);

/// The way to a hunter that it has a clear shot at, and since when it has had one.
#[derive(Default)]
pub(super) struct Gun(Option<(Vec3, Tick)>);

impl Gun {
    /// Where to look, if it has a weapon and somebody to point it at.
    pub(super) fn point(&mut self, senses: &Senses) -> Option<Vec3> {
        let range = AMBUSH_WITHIN.min(WeaponSpec::of(senses.body.arms()?.held).range);
        let solids = senses.arena.world().only(Surface::stops_shots);
        let chests = senses.others(Side::Hunters).map(|hunter| hunter.figure.feet + CHEST);
        let open = chests.filter(|chest| {
            chest.is_within(range, senses.eye)
                && solids.cast(&Ray::between(senses.eye, *chest)).is_none()
        });
        let way = open.map(|chest| chest - senses.eye).min_by_key(|way| way.length_squared());
        self.0 = way.map(|way| (way, self.0.map_or(senses.view.tick, |(_, since)| since)));
        way
    }

    pub(super) fn pulls_trigger(&self, senses: &Senses, aim: Aim) -> bool {
        self.0.is_some_and(|(way, since)| {
            senses.view.tick.since(since) >= senses.knack.reaction_ticks
                && way.normalized().dot(aim.direction()) > NEAR_ENOUGH
        })
    }
}
