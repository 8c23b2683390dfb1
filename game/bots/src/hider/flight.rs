//! Running from a hunter.

use ph_math::{Angle, Fx, Rotation, Vec3};
use ph_rules::{TICK_RATE, What};

use super::{Hider, Plan, SHIFT, has_had};
use crate::bot::Senses;
use crate::walker::can_step;

/// How far it flees.
const FLIGHT: [Fx; 2] = [Fx::int(9), Fx::int(22)];
/// Under the beacon it runs from a hunter this near. Otherwise it keeps still while one is.
pub(super) const BOLT_WITHIN: Fx = Fx::int(13);
/// Fleeing is slower if it stops to think again at every hit.
const TICKS_BETWEEN_FRIGHTS: u32 = 2 * TICK_RATE;
/// For so long after a fright it runs on even if it is watched.
const PANIC_TICKS: u32 = 5 * TICK_RATE;

impl Hider {
    pub(super) fn takes_fright(&mut self, senses: &Senses) -> bool {
        let (now, feet) = (senses.view.tick, senses.feet());
        if has_had(senses, |what| matches!(what, What::Hurt { .. })) {
            self.flinch_at.get_or_insert(now + senses.knack.reaction_ticks / 2);
        }
        let is_hit = self.flinch_at.take_if(|then| now >= *then).is_some();
        // Once the beacon gives it away, keeping still is no use against a hunter who is closing in.
        let is_exposed = senses.view.is_beacon_lit && self.danger.is_within(BOLT_WITHIN, feet);
        let is_bound_for_safety = match &self.plan {
            Plan::Go(trip) => !self.danger.is_within(BOLT_WITHIN, trip.place()),
            _ => false,
        };
        let is_getting_away = self.is_fleeing && is_bound_for_safety;
        let is_calm = self.fled_at.is_none_or(|then| now.since(then) > TICKS_BETWEEN_FRIGHTS);
        is_calm && (is_hit || (is_exposed && !is_getting_away))
    }

    pub(super) fn bolt(&mut self, senses: &mut Senses) {
        self.fled_at = Some(senses.view.tick);
        self.failures = 0;
        self.danger.look(senses);
        self.choose(senses, FLIGHT);
        self.is_fleeing = true;
    }

    pub(super) fn is_panicked(&self, senses: &Senses) -> bool {
        self.fled_at.is_some_and(|then| senses.view.tick.since(then) < PANIC_TICKS)
    }

    /// Hides where it has run to, unless it has been followed.
    pub(super) fn arrive(&mut self, senses: &mut Senses) {
        let is_followed =
            self.danger.is_watched && self.danger.is_within(BOLT_WITHIN, senses.feet());
        self.is_fleeing = is_followed;
        self.choose(senses, if is_followed { FLIGHT } else { [Fx::ZERO, SHIFT] });
    }

    /// Straight away from the nearest hunter, for the moment that it takes to think of somewhere.
    pub(super) fn away(&self, senses: &Senses) -> Vec3 {
        let (feet, hull) = (senses.feet(), senses.body.hull(senses.arena));
        let Some(hunter) = self.danger.nearest(feet) else { return Vec3::ZERO };
        let away = (feet - hunter).flat().normalized();
        let space = senses.arena.for_bodies();
        let ways =
            [0, 50, -50, 90, -90].map(|turn| Rotation::from_yaw(Angle::degrees(turn)).apply(away));
        ways.into_iter().find(|way| can_step(&space, &hull, feet, *way)).unwrap_or(Vec3::ZERO)
    }
}
