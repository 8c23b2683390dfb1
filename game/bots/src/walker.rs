//! Following a route.

use ph_math::{Fx, Vec3};
use ph_rules::PERSON;

use crate::bot::{Intention, Senses};
use crate::nav::{Goal, Route};

const REACHED: Fx = Fx::milli(300);
const TICKS_BETWEEN_SHORT_CUTS: u32 = 6;
/// So many ticks without reaching a point, and the bot tries a jump; so many more, and it gives up.
const TICKS_TO_JUMP: u32 = 50;
const TICKS_TO_GIVE_UP: u32 = 110;

#[derive(Default)]
pub(crate) enum Walker {
    #[default]
    Idle,
    Waiting,
    Walking {
        route: Route,
        ticks_on_leg: u32,
    },
}

impl Walker {
    pub(crate) fn set_out(&mut self, senses: &mut Senses, goal: Goal) {
        senses.navigator.ask(senses.me, senses.body.motion.position, goal);
        *self = Self::Waiting;
    }

    /// Whether it has arrived, or got as far as it can.
    pub(crate) fn is_done(&self) -> bool {
        matches!(self, Self::Idle)
    }

    /// The next step, looking the way that the route goes.
    pub(crate) fn step(&mut self, senses: &mut Senses) -> Intention {
        if let Self::Waiting = self
            && let Some(route) = senses.navigator.answer(senses.me)
        {
            *self = Self::Walking { route, ticks_on_leg: 0 };
        }
        let Self::Walking { route, ticks_on_leg } = self else { return Intention::default() };
        let feet = senses.body.motion.position;

        let points_before = route.len();
        while route
            .pop_if(|point| {
                point.flat().is_within(REACHED, feet.flat()) && (point.y - feet.y).abs() < Fx::ONE
            })
            .is_some()
        {}
        if *ticks_on_leg % TICKS_BETWEEN_SHORT_CUTS == 0 {
            take_short_cut(senses, route);
        }
        *ticks_on_leg = if route.len() < points_before { 1 } else { *ticks_on_leg + 1 };

        let Some(&next) = route.last().filter(|_| *ticks_on_leg < TICKS_TO_GIVE_UP) else {
            *self = Self::Idle;
            return Intention::default();
        };
        let way = next - feet;
        let is_a_climb = way.y > senses.body.hull(senses.arena).step + Fx::milli(150)
            && way.flat().is_within(Fx::milli(900), Vec3::ZERO);
        let further_on = route[route.len().saturating_sub(4)] - feet;
        Intention {
            go: way.flat().normalized(),
            look: Some(further_on.flat()).filter(|way| !way.is_within(Fx::ONE, Vec3::ZERO)),
            jump: is_a_climb || *ticks_on_leg > TICKS_TO_JUMP,
            ..Intention::default()
        }
    }
}

/// Skips the points that a straight run over level ground makes needless.
fn take_short_cut(senses: &Senses, route: &mut Route) {
    let (space, hull, feet) =
        (senses.arena.for_bodies(), senses.body.hull(senses.arena), senses.body.motion.position);
    // A little above the floor, so that a rug is not in the way.
    let lift = Vec3::up(Fx::milli(100));
    let is_level = |point: &&Vec3| (point.y - feet.y).abs() < lift.y;
    let level_points = route.iter().rev().take(9).take_while(is_level).count();
    let is_clear = |skip: &usize| {
        let way = (route[route.len() - 1 - skip] - feet).flat();
        let has_floor = |share| {
            space.land(&PERSON, feet + lift + way * Fx::ratio(share, 3), PERSON.step).is_some()
        };
        space.sweep(&hull, feet + lift, way) == Fx::ONE && has_floor(1) && has_floor(2)
    };
    if let Some(skip) = [8, 4, 2].into_iter().filter(|skip| *skip < level_points).find(is_clear) {
        route.truncate(route.len() - skip);
    }
}
