//! Getting into a spot: go to the piece, become it, go to the place, turn square, and lock.

use ph_math::{Angle, Fx, Vec3};
use ph_rules::{Action, PERSON, TICK_RATE};

use super::spot::Spot;
use crate::bot::{Intention, Senses};
use crate::nav::Goal;
use crate::walker::Walker;

const BESIDE_THE_PIECE: Fx = Fx::milli(1800);
const BESIDE_THE_PLACE: Fx = Fx::milli(900);
const ABOVE_THE_PLACE: Vec3 = Vec3::milli(0, 600, 0);
/// From this near it goes straight in, if nothing is in the way.
const STRAIGHT_IN: Fx = Fx::milli(2500);
const TICKS_BETWEEN_TRIES: u32 = 6;
/// It looks at a piece for this long to become it, as a person has to.
const LOOKING_TICKS: u32 = 15;
const SETTLING_TICKS: u32 = 2 * TICK_RATE;
/// It thinks of somewhere else rather than stand for longer than this while a way is found.
const PATIENCE_TICKS: u32 = 2 * TICK_RATE;
const ON_THE_SPOT: Fx = Fx::milli(40);
const NEAR_ENOUGH: Fx = Fx::milli(250);
/// It eases off within this of the spot, or it would overshoot.
const EASING: Fx = Fx::milli(200);
const SQUARE: Angle = Angle::degrees(1);
const LIFT: Vec3 = Vec3::milli(0, 80, 0);

pub(super) struct Trip {
    spot: Spot,
    shun: Option<Vec3>,
    leg: Leg,
    ticks_on_leg: u32,
    walker: Walker,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Leg {
    Dash,
    ToThePiece,
    Wear,
    ToThePlace,
    Settle,
}

pub(super) enum Progress {
    Going(Intention),
    GotAway,
    Hidden,
    Failed,
}

impl Trip {
    /// If it `flees` it only gets near the spot, as whatever it is.
    pub(super) fn new(senses: &mut Senses, spot: Spot, shun: Option<Vec3>, flees: bool) -> Self {
        let mut trip = Self { spot, shun, leg: Leg::Wear, ticks_on_leg: 0, walker: Walker::Idle };
        let is_a_short_way = spot.placed.origin.is_within(STRAIGHT_IN * 2, senses.feet());
        let stays_on = trip.is_dressed(senses) && (is_a_short_way || !is_bulky(senses));
        let leg = if stays_on { Leg::ToThePlace } else { Leg::ToThePiece };
        trip.begin(senses, if flees { Leg::Dash } else { leg });
        trip
    }

    pub(super) fn place(&self) -> Vec3 {
        self.spot.placed.origin
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.walker.is_waiting()
    }

    pub(super) fn step(&mut self, senses: &mut Senses) -> Progress {
        self.ticks_on_leg += 1;
        if self.walker.is_waiting() && self.ticks_on_leg > PATIENCE_TICKS {
            return Progress::Failed;
        }
        let mut intention = self.walker.step(senses);
        let is_time_to_try = senses.every(TICKS_BETWEEN_TRIES);
        let is_locked = senses.body.worn().is_some_and(|worn| worn.locked_yaw.is_some());
        match self.leg {
            Leg::Dash if self.walker.is_done() => return Progress::GotAway,
            Leg::Dash => {
                let is_in_the_way = is_bulky(senses) && self.ticks_on_leg == 1;
                intention.action = is_in_the_way.then_some(Action::ToggleFace);
            }
            Leg::ToThePiece => {
                let is_near =
                    self.spot.piece_at.is_within(STRAIGHT_IN, senses.eye) && is_time_to_try;
                if (is_near || self.walker.is_done())
                    && senses.body.may_become(senses.arena, self.spot.piece).is_ok()
                {
                    self.begin(senses, Leg::Wear);
                } else if self.walker.is_done() {
                    return Progress::Failed;
                } else if is_bulky(senses) && is_time_to_try {
                    intention.action = Some(Action::ToggleFace);
                }
            }
            Leg::Wear if self.ticks_on_leg <= LOOKING_TICKS => {
                intention.look = Some(self.spot.piece_at - senses.eye);
                let is_time = self.ticks_on_leg == LOOKING_TICKS;
                intention.action = is_time.then_some(Action::Become(self.spot.piece));
            }
            // Over a network the change takes a while to come back.
            Leg::Wear if self.is_dressed(senses) => self.begin(senses, Leg::ToThePlace),
            Leg::Wear if self.ticks_on_leg > LOOKING_TICKS * 2 => return Progress::Failed,
            Leg::Wear => {}
            Leg::ToThePlace if is_locked => {
                intention.action = is_time_to_try.then_some(Action::ToggleLock);
            }
            Leg::ToThePlace => {
                if self.walker.is_done() || (is_time_to_try && self.is_straight_in(senses)) {
                    self.begin(senses, Leg::Settle);
                }
            }
            Leg::Settle if is_locked => return Progress::Hidden,
            Leg::Settle => return self.settle(senses),
        }
        Progress::Going(intention)
    }

    fn begin(&mut self, senses: &mut Senses, leg: Leg) {
        self.leg = leg;
        self.ticks_on_leg = 0;
        self.walker = Walker::Idle;
        let (point, within) = match leg {
            Leg::ToThePiece => (self.spot.piece_at, BESIDE_THE_PIECE),
            Leg::ToThePlace => (self.place() + ABOVE_THE_PLACE, BESIDE_THE_PLACE),
            Leg::Dash => (self.place() + ABOVE_THE_PLACE, STRAIGHT_IN),
            Leg::Wear | Leg::Settle => return,
        };
        self.walker.set_out(senses, Goal { point, within, shun: self.shun });
    }

    fn is_dressed(&self, senses: &Senses) -> bool {
        senses.body.worn().is_some_and(|worn| worn.kind == self.spot.placed.kind)
    }

    fn is_straight_in(&self, senses: &Senses) -> bool {
        let (way, hull) = (self.place() - senses.feet(), senses.body.hull(senses.arena));
        way.is_within(STRAIGHT_IN, Vec3::ZERO)
            && way.y.abs() < LIFT.y
            && senses.arena.for_bodies().sweep(&hull, senses.feet() + LIFT, way) == Fx::ONE
    }

    fn settle(&self, senses: &Senses) -> Progress {
        let (way, facing) = (self.place() - senses.feet(), self.spot.placed.rotation.axes[2]);
        let is_late = self.ticks_on_leg > SETTLING_TICKS;
        let go = edge_towards(senses, self.place()).filter(|_| !is_late);
        if !way.is_within(if is_late { NEAR_ENOUGH } else { STRAIGHT_IN * 2 }, Vec3::ZERO) {
            return Progress::Failed;
        }
        let is_square = (senses.body.aim.yaw - facing.yaw()).steps().abs() < SQUARE.steps();
        let is_ready = go.is_none() && is_square && senses.every(TICKS_BETWEEN_TRIES);
        Progress::Going(Intention {
            go: go.unwrap_or_default(),
            look: Some(facing),
            walk: true,
            jump: way.y > senses.body.hull(senses.arena).step,
            action: is_ready.then_some(Action::ToggleLock),
            ..Intention::default()
        })
    }
}

/// The push that brings it exactly to a place nearby, until it is there.
pub(super) fn edge_towards(senses: &Senses, place: Vec3) -> Option<Vec3> {
    let way = place - senses.feet();
    let is_there = way.flat().is_within(ON_THE_SPOT, Vec3::ZERO) && way.y.abs() < LIFT.y;
    (!is_there).then(|| (way.flat() * (Fx::ONE / EASING)).at_most(Fx::ONE))
}

/// Whether its shape would stick in a way that was found for a person.
fn is_bulky(senses: &Senses) -> bool {
    let hull = senses.body.hull(senses.arena);
    hull.radius > PERSON.radius || hull.height > PERSON.height
}
