//! Emptying the taunt meter without giving up a good spot: a step out, and the same step back.

use ph_math::{Angle, Fx, Vec3};
use ph_rules::TICK_RATE;

use super::trip::{Progress, edge_towards};
use crate::bot::{Intention, Senses};

/// The shortest that will do is taken. The meter goes by a place that may be off to one side.
const STEPS: [Fx; 4] = [Fx::milli(500), Fx::milli(1100), Fx::milli(1800), Fx::milli(2600)];
const MARGIN: Fx = Fx::milli(150);
const LONGEST_TICKS: u32 = 4 * TICK_RATE;
const LIFT: Vec3 = Vec3::milli(0, 40, 0);

pub(super) struct Fidget {
    home: Vec3,
    /// Where it is stepping to, until it turns back.
    out: Option<Vec3>,
    ticks: u32,
}

impl Fidget {
    /// If there is room for it.
    pub(super) fn new(senses: &Senses) -> Option<Self> {
        let (space, hull) = (senses.arena.for_bodies(), senses.body.hull(senses.arena));
        let (home, anchor) = (senses.feet(), senses.body.hider()?.taunts.anchor);
        let far_enough = senses.arena.settings().auto_taunt_radius + MARGIN;
        let turns =
            [90, -90, 0, 45, -45, 180].map(|turn| senses.body.aim.yaw + Angle::degrees(turn));
        let ways =
            STEPS.iter().flat_map(|step| turns.map(|yaw| Vec3::looking(yaw, Angle::ZERO) * *step));
        let has_floor = |way: Vec3| space.land(&hull, home + LIFT + way, LIFT.y * 2).is_some();
        let way = ways.filter(|way| !anchor.is_within(far_enough, home + *way)).find(|way| {
            space.sweep(&hull, home + LIFT, *way) == Fx::ONE
                && has_floor(*way)
                && has_floor(*way * Fx::HALF)
        })?;
        Some(Self { home, out: Some(home + way), ticks: 0 })
    }

    pub(super) fn step(&mut self, senses: &Senses) -> Progress {
        self.ticks += 1;
        self.out.take_if(|out| edge_towards(senses, *out).is_none());
        match edge_towards(senses, self.out.unwrap_or(self.home)) {
            Some(_) if self.ticks > LONGEST_TICKS => Progress::Failed,
            Some(go) => Progress::Going(Intention { go, walk: true, ..Intention::default() }),
            None => Progress::Hidden,
        }
    }
}
