//! A place where a prop is thought to be: where a sound seemed to come from, or where one was last seen.

use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Side, Surface, TICK_RATE, What};

use super::mood;
use crate::bot::Senses;

/// Even a sound at arm's length is misplaced by up to this.
const LEAST_EAR_ERROR: Fx = Fx::ONE;
/// The beacon is made to be found, and is misplaced by this share of what a taunt is.
const CHIME_VAGUENESS: Fx = Fx::HALF;
/// However vague the sound, it searches no further round than this.
const WIDEST_SEARCH: Fx = Fx::int(7);
/// How soon it loses interest in getting there.
const LEAD_TICKS: u32 = 25 * TICK_RATE;
/// The guesses that a lead is worth to a hunter of ordinary keenness.
const GUESSES: Fx = Fx::milli(1500);
/// It goes to a taunt this far off when of ordinary keenness. The beacon draws it from anywhere.
const WORTH_THE_WALK: Fx = Fx::int(30);
/// A sound counts as this much further off for each team-mate who is nearer to it.
const LEFT_TO_A_TEAM_MATE: Fx = Fx::int(12);
/// A sound on another floor is further than it seems.
const STAIRS: i32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub point: Vec3,
    error: Fx,
    pub stage: Stage,
    pub until: Tick,
    pub guesses_left: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    New,
    Going,
    There,
}

impl Lead {
    pub(super) fn new(senses: &mut Senses, point: Vec3, error: Fx) -> Self {
        let guesses = GUESSES * mood::keenness(senses) + senses.rng.between(Fx::ZERO, Fx::ONE);
        let (until, guesses_left) = (senses.view.tick + LEAD_TICKS, guesses.floor() as u32);
        Self { point, error, stage: Stage::New, until, guesses_left }
    }

    /// How far from its point the prop may be.
    pub(super) fn radius(&self) -> Fx {
        (self.error + LEAST_EAR_ERROR * 2).min(WIDEST_SEARCH)
    }

    /// The best of this tick's sounds, if that is better than the `present` lead.
    pub(super) fn hear(senses: &mut Senses, present: Option<&Self>) -> Option<Self> {
        let mut heard = Vec::new();
        for event in &senses.view.events {
            let (at, range, vagueness) = match event.what {
                What::Taunted { at, .. } => (at, WORTH_THE_WALK * mood::keenness(senses), Fx::ONE),
                What::Beacon { at } => (at, Fx::MAX, CHIME_VAGUENESS / mood::focus(senses)),
                _ => continue,
            };
            let lead = Self::placed_by_ear(senses, at, vagueness);
            let far = effort(senses, lead.point);
            if far < range {
                heard.push((far, lead));
            }
        }
        let (far, lead) = heard.into_iter().min_by_key(|(far, _)| *far)?;
        let Some(present) = present else { return Some(lead) };
        let is_much_the_same = present.point.is_within(lead.error, lead.point);
        // The beacon will sound again, so the latest is best. A taunt's place has to be seen through.
        let is_better = senses.view.is_beacon_lit || far < effort(senses, present.point);
        (is_better && !is_much_the_same).then_some(lead)
    }

    fn placed_by_ear(senses: &mut Senses, at: Vec3, vagueness: Fx) -> Self {
        let error = LEAST_EAR_ERROR + (at - senses.eye).length() * senses.knack.ear_error;
        let error = error * vagueness;
        let mut astray = || senses.rng.between(-error, error);
        // An ear may mistake the spot, but it gets the room right.
        let source = at + Vec3::up(Fx::HALF);
        let way = Ray::between(source, source + Vec3::new(astray(), Fx::milli(300), astray()));
        let wall = senses.arena.world().only(Surface::is_wall).cast(&way);
        let point = way.at(wall.map_or(way.length, |hit| hit.distance.half()));
        Self::new(senses, point, error)
    }
}

/// How far off a place is, as a reason not to go.
fn effort(senses: &Senses, point: Vec3) -> Fx {
    let from = |feet: Vec3| (point - feet).length() + (point.y - feet.y).abs() * STAIRS;
    let mine = from(senses.feet());
    let nearer = senses.others(Side::Hunters).filter(|mate| from(mate.figure.feet) < mine);
    mine + LEFT_TO_A_TEAM_MATE * nearer.count() as i32
}
