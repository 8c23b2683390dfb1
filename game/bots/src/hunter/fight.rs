//! Getting a shot at something.

use ph_content::Weapon;
use ph_lockstep::Tick;
use ph_math::{Angle, Fx, Vec3};
use ph_rules::{Action, Aim, Placed, Surface, TICK_RATE, WeaponSpec};

use super::mood;
use crate::bot::{Intention, Senses};
use crate::hand::TRAILS_BY_TICKS;
use crate::nav::Goal;
use crate::thing::Thing;
use crate::walker::Walker;

/// It gives up on a guess that it cannot get a shot at, and on a prop that it has lost sight of.
const GUESS_TICKS: u32 = 3 * TICK_RATE;
const UNSEEN_TICKS: u32 = TICK_RATE;
const FIRING_DISTANCE: Fx = Fx::int(7);
const SHOTGUN_DISTANCE: Fx = Fx::int(3);
/// A spread of pellets can hit furniture, so the shotgun is for a healthy hunter who is behind.
const SHOTGUN_HEALTH: Fx = Fx::milli(550);
/// The cosine of how far off a prop the aim may be for a burst at it to be worth the risk.
const NEAR_ENOUGH: Fx = Fx::milli(996);
/// In metres a tick. A faster change is another part of the thing coming into view.
const RUNNING_DRIFT: Fx = Fx::milli(40);
const FASTEST_DRIFT: Fx = Fx::milli(150);
const TICKS_BETWEEN_ROUTES: u32 = TICK_RATE * 2 / 3;
const CLOSE_ENOUGH: Fx = Fx::milli(1400);

/// What a hunter means to shoot.
#[derive(Clone, Copy)]
pub(super) struct Quarry {
    pub surface: Surface,
    /// What it is guessing at, until it has seen this to be a player.
    pub guess: Option<Placed>,
    noticed_at: Tick,
    seen_at: Tick,
    next_route_at: Tick,
    /// Where it last saw the thing, and how that was moving each tick.
    pub mark: Vec3,
    drift: Vec3,
}

impl Quarry {
    pub(super) fn sure(surface: Surface, mark: Vec3, now: Tick) -> Self {
        let (noticed_at, seen_at, next_route_at) = (now, now, now);
        Self { surface, guess: None, noticed_at, seen_at, next_route_at, mark, drift: Vec3::ZERO }
    }

    pub(super) fn guess(thing: Thing, mark: Vec3, now: Tick) -> Self {
        Self { guess: Some(thing.placed), ..Self::sure(thing.surface, mark, now) }
    }

    pub(super) fn is_sure(&self) -> bool {
        self.guess.is_none()
    }

    /// Keeps its eye on the thing. False once it has lost it, or given up.
    pub(super) fn track(&mut self, senses: &Senses) -> bool {
        let now = senses.view.tick;
        if let Some(mark) = senses.visible_mark(self.surface) {
            let moved = (mark - self.mark).at_most(FASTEST_DRIFT);
            self.drift = self.drift.lerp(moved, Fx::milli(150));
            self.mark = mark;
            self.seen_at = now;
        }
        let is_worth_it = now.since(self.noticed_at) <= GUESS_TICKS && mood::may_guess(senses);
        now.since(self.seen_at) <= UNSEEN_TICKS && (self.is_sure() || is_worth_it)
    }

    /// Aims, and closes in until it has a shot.
    pub(super) fn engage(&mut self, senses: &mut Senses, walker: &mut Walker) -> Intention {
        let Some(arms) = senses.body.arms() else { return Intention::default() };
        let now = senses.view.tick;
        let is_point_blank = self.is_sure() && self.mark.is_within(SHOTGUN_DISTANCE, senses.eye);
        let is_worth_it =
            || senses.body.health.0 > SHOTGUN_HEALTH && mood::keenness(senses) > Fx::ONE;
        let wanted = if is_point_blank && is_worth_it() { Weapon::Shotgun } else { Weapon::Smg };
        let is_carried = senses.arena.settings().hunter_weapons.contains(&wanted);
        let action = (wanted != arms.held && is_carried && now >= arms.ready_at)
            .then_some(Action::Hold(wanted));

        let way = self.mark - senses.eye;
        let range = FIRING_DISTANCE.min(WeaponSpec::of(arms.held).range * Fx::milli(900));
        let mut intention = Intention::default();
        if senses.in_line_of_fire(way.normalized(), range) == Some(self.surface) {
            *walker = Walker::Idle;
        } else {
            if now >= self.next_route_at && !walker.is_waiting() {
                walker.set_out(senses, Goal::near(self.mark, CLOSE_ENOUGH));
                self.next_route_at = now + TICKS_BETWEEN_ROUTES;
            }
            intention = walker.step(senses);
        }
        Intention {
            look: Some(way + self.drift * Fx::int(TRAILS_BY_TICKS)),
            hurried_error: (!self.drift.is_within(RUNNING_DRIFT, Vec3::ZERO))
                .then(|| Angle::from_degrees(senses.knack.hurried_degrees / mood::focus(senses))),
            action,
            ..intention
        }
    }

    /// Whether to fire, now that the hand has brought the aim to `aim`.
    pub(super) fn pulls_trigger(&self, senses: &Senses, aim: Aim) -> bool {
        let Some(arms) = senses.body.arms() else { return false };
        let now = senses.view.tick;
        if now.since(self.noticed_at) < senses.knack.reaction_ticks
            || self.seen_at != now
            || now + 1 < arms.ready_at
        {
            return false;
        }
        let (direction, range) = (aim.direction(), WeaponSpec::of(arms.held).range);
        let is_worth_a_burst = self.is_sure()
            && self.mark.is_within(range, senses.eye)
            && (self.mark - senses.eye).normalized().dot(direction) > NEAR_ENOUGH;
        match senses.in_line_of_fire(direction, range) {
            Some(surface) if surface == self.surface => true,
            Some(Surface::Glass) => false,
            Some(Surface::Piece(_) | Surface::Figure(_)) => {
                is_worth_a_burst && mood::has_health_to_spare(senses)
            }
            _ => is_worth_a_burst,
        }
    }
}
