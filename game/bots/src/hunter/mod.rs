//! A bot that is a hunter: search, follow sounds, and shoot at what it suspects.

mod notice;
mod patrol;

use ph_content::Weapon;
use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_rules::{Action, Aim, Health, Surface, TICK_RATE, WeaponSpec};

use crate::bot::{Intention, Senses};
use crate::hand::TRAILS_BY_TICKS;
use crate::nav::Goal;
use crate::walker::Walker;
use notice::Suspicions;
use patrol::Patrol;

/// With less health than this it makes no more guesses.
const CAUTIOUS_BELOW: Health = Health(Fx::milli(400));
const REACTION_TICKS: u32 = 30;
/// It gives up on a guess that it cannot get a shot at, and on a prop that it has lost sight of.
const GUESS_TICKS: u32 = 3 * TICK_RATE;
const UNSEEN_TICKS: u32 = TICK_RATE;
const FIRING_DISTANCE: Fx = Fx::int(7);
const SHOTGUN_DISTANCE: Fx = Fx::int(3);
/// The cosine of how far off a prop the aim may be for a burst at it to be worth the risk.
const NEAR_ENOUGH: Fx = Fx::milli(996);
const RUNNING_DRIFT: Fx = Fx::milli(40);
const TICKS_BETWEEN_CHASES: u32 = TICK_RATE;

#[derive(Default)]
pub(crate) struct Hunter {
    suspicions: Suspicions,
    quarry: Option<Quarry>,
    patrol: Patrol,
    walker: Walker,
    set_out_at: Tick,
}

/// What it means to shoot: a real piece or a figure.
#[derive(Clone, Copy)]
struct Quarry {
    thing: Surface,
    /// Whether it has seen this to be a player, or is only guessing.
    is_sure: bool,
    noticed_at: Tick,
    seen_at: Tick,
    /// Where it last saw the thing, and how that was moving each tick.
    mark: Vec3,
    drift: Vec3,
}

impl Hunter {
    pub(crate) fn think(&mut self, senses: &mut Senses) -> Intention {
        let now = senses.view.tick;
        let may_guess = senses.body.health >= CAUTIOUS_BELOW;
        if self.suspicions.listen(senses, &mut self.quarry) {
            self.walker = Walker::Idle;
        }
        self.track(senses, may_guess);
        if self.quarry.is_none_or(|quarry| !quarry.is_sure)
            && let Some((thing, is_sure, mark)) =
                self.suspicions.glance(senses, may_guess && self.quarry.is_none())
        {
            self.quarry = Some(Quarry {
                thing,
                is_sure,
                noticed_at: now,
                seen_at: now,
                mark,
                drift: Vec3::ZERO,
            });
        }
        match self.quarry {
            Some(quarry) => {
                self.suspicions.resume();
                self.engage(senses, quarry)
            }
            None => self.search(senses),
        }
    }

    /// Whether to fire, now that the hand has brought the aim to `aim`.
    pub(crate) fn pulls_trigger(&self, senses: &Senses, aim: Aim) -> bool {
        let (Some(quarry), Some(arms)) = (self.quarry, senses.body.arms()) else { return false };
        let now = senses.view.tick;
        if now.since(quarry.noticed_at) < REACTION_TICKS
            || quarry.seen_at != now
            || now + 1 < arms.ready_at
        {
            return false;
        }
        let (direction, range) = (aim.direction(), WeaponSpec::of(arms.held).range);
        match senses.in_line_of_fire(direction, range) {
            Some(thing) if thing == quarry.thing => true,
            Some(Surface::Piece(_) | Surface::Figure(_) | Surface::Glass) => false,
            _ => {
                quarry.is_sure
                    && quarry.mark.is_within(range, senses.eye)
                    && (quarry.mark - senses.eye).normalized().dot(direction) > NEAR_ENOUGH
            }
        }
    }

    fn track(&mut self, senses: &Senses, may_guess: bool) {
        let (now, Some(quarry)) = (senses.view.tick, &mut self.quarry) else { return };
        if let Some(mark) = senses.visible_mark(quarry.thing) {
            let moved = (mark - quarry.mark).at_most(Fx::milli(150));
            (quarry.drift, quarry.mark, quarry.seen_at) =
                (quarry.drift.lerp(moved, Fx::milli(150)), mark, now);
        }
        let is_gone = matches!(quarry.thing, Surface::Figure(handle) if senses.view.sighting(handle).is_none());
        let is_lost = now.since(quarry.seen_at) > UNSEEN_TICKS;
        let is_given_up =
            !quarry.is_sure && (!may_guess || now.since(quarry.noticed_at) > GUESS_TICKS);
        if is_lost && quarry.is_sure && !is_gone {
            self.suspicions.follow(quarry.mark, now);
        }
        if is_gone || is_lost || is_given_up {
            (self.quarry, self.walker) = (None, Walker::Idle);
        }
    }

    fn engage(&mut self, senses: &mut Senses, quarry: Quarry) -> Intention {
        let Some(arms) = senses.body.arms() else { return Intention::default() };
        let carried = &senses.arena.settings().hunter_weapons;
        let is_point_blank = quarry.is_sure && quarry.mark.is_within(SHOTGUN_DISTANCE, senses.eye);
        // A spread of pellets can hit furniture, so the shotgun is for the healthy.
        let wanted = if is_point_blank && senses.body.health.0 > Fx::milli(700) {
            Weapon::Shotgun
        } else {
            Weapon::Smg
        };
        let action =
            (wanted != arms.held && carried.contains(&wanted) && senses.view.tick >= arms.ready_at)
                .then_some(Action::Hold(wanted));

        let way = quarry.mark - senses.eye;
        let range = FIRING_DISTANCE.min(WeaponSpec::of(arms.held).range * Fx::milli(900));
        let has_a_shot = senses.in_line_of_fire(way.normalized(), range) == Some(quarry.thing);
        let mut intention = Intention::default();
        if has_a_shot {
            self.walker = Walker::Idle;
        } else {
            if senses.view.tick.since(self.set_out_at) > TICKS_BETWEEN_CHASES
                && !matches!(self.walker, Walker::Waiting)
            {
                self.set_out(senses, Goal { point: quarry.mark, within: Fx::milli(1400) });
            }
            intention = self.walker.step(senses);
        }
        Intention {
            look: Some(way + quarry.drift * Fx::int(TRAILS_BY_TICKS)),
            is_hurried: !quarry.drift.is_within(RUNNING_DRIFT, Vec3::ZERO),
            action,
            ..intention
        }
    }

    fn search(&mut self, senses: &mut Senses) -> Intention {
        self.patrol.note_visit(senses);
        if self.walker.is_done() {
            if let Some(look) = self.suspicions.linger(senses) {
                return Intention { look: Some(look), ..Intention::default() };
            }
            let goal = self.suspicions.next_goal().unwrap_or_else(|| self.patrol.next_goal(senses));
            self.set_out(senses, goal);
        }
        let is_low = senses.body.arms().is_some_and(|arms| {
            arms.loaded().is_some_and(|loaded| loaded < WeaponSpec::of(arms.held).magazine / 2)
                && arms.reloaded_at.is_none()
        });
        Intention { action: is_low.then_some(Action::Reload), ..self.walker.step(senses) }
    }

    fn set_out(&mut self, senses: &mut Senses, goal: Goal) {
        self.walker.set_out(senses, goal);
        self.set_out_at = senses.view.tick;
    }
}
