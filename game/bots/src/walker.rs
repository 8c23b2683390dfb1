//! Following a route.

use ph_math::{Angle, Fx, Rotation, Vec3};
use ph_physics::{Hull, Space};
use ph_rules::{Side, Surface};

use crate::bot::{Intention, Senses};
use crate::nav::{DETOUR_WITHIN, Goal, Route, detour};

const REACHED: Fx = Fx::milli(300);
/// It may be crossing a disguise, which the route knows nothing of.
const REACHED_FROM_ABOVE: Fx = Fx::int(-2);
const TICKS_BETWEEN_SHORT_CUTS: u32 = 10;
const LONGEST_SHORT_CUT_METRES: i32 = 7;
/// So many ticks without getting on, and the bot steps aside; then it jumps; then it gives up.
const TICKS_TO_STEP_ASIDE: u32 = 12;
const TICKS_TO_JUMP: u32 = 36;
const TICKS_TO_GIVE_UP: u32 = 80;
/// How far ahead it looks for a way round what holds it up.
const SIDESTEP: Fx = Fx::milli(600);
/// Hulls are tried a little above the floor, so that a rug is not in the way.
const LIFT: Vec3 = Vec3::milli(0, 100, 0);

#[derive(Default)]
pub(crate) enum Walker {
    #[default]
    Idle,
    Waiting,
    /// `left` is the least that has remained of the way, in points and then in metres to the next.
    Walking {
        route: Route,
        left: (usize, Fx),
        ticks_held_up: u32,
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

    /// Whether it cannot get on, even by stepping aside.
    pub(crate) fn is_blocked(&self) -> bool {
        matches!(self, Self::Walking { ticks_held_up, .. } if *ticks_held_up > TICKS_TO_JUMP)
    }

    pub(crate) fn is_waiting(&self) -> bool {
        matches!(self, Self::Waiting)
    }

    /// The next step, looking the way that the route goes.
    pub(crate) fn step(&mut self, senses: &mut Senses) -> Intention {
        if let Self::Waiting = self
            && let Some(route) = senses.navigator.answer(senses.me)
        {
            *self = Self::Walking { route, left: (usize::MAX, Fx::ZERO), ticks_held_up: 0 };
        }
        let Self::Walking { route, left, ticks_held_up } = self else {
            return Intention::default();
        };
        let feet = senses.body.motion.position;

        while route.last().is_some_and(|point| has_reached(feet, *point)) {
            route.pop();
        }
        if senses.every(TICKS_BETWEEN_SHORT_CUTS) {
            let before = route.len();
            go_round_disguises(senses, route);
            // A longer route is not a lack of progress.
            left.0 = left.0.saturating_add(route.len().saturating_sub(before));
            take_short_cut(senses, route);
        }

        let Some(&next) = route.last().filter(|_| *ticks_held_up < TICKS_TO_GIVE_UP) else {
            if let Some(&point) = route.last() {
                senses.navigator.report_setback(senses.arena, point);
            }
            *self = Self::Idle;
            return Intention::default();
        };
        let way = next - feet;
        let distance = way.flat().length();
        *ticks_held_up += 1;
        if (route.len(), distance + REACHED) < *left {
            *left = (route.len(), distance);
            *ticks_held_up = 0;
        }
        let is_a_climb = way.y > senses.body.hull(senses.arena).step + Fx::milli(150)
            && distance < Fx::milli(900);
        let mut go = way.flat().normalized();
        if *ticks_held_up > TICKS_TO_STEP_ASIDE && !is_a_climb {
            go = step_aside(senses, go);
        }
        let further_on = route[route.len().saturating_sub(4)] - feet;
        Intention {
            go,
            look: Some(further_on.flat()).filter(|way| !way.is_within(Fx::ONE, Vec3::ZERO)),
            jump: is_a_climb || *ticks_held_up > TICKS_TO_JUMP,
            ..Intention::default()
        }
    }
}

fn has_reached(feet: Vec3, point: Vec3) -> bool {
    point.flat().is_within(REACHED, feet.flat())
        && (REACHED_FROM_ABOVE..Fx::ONE).contains(&(point.y - feet.y))
}

fn go_round_disguises(senses: &Senses, route: &mut Route) {
    if senses.body.side() == Side::Hunters && senses.body.motion.floor.is_some() {
        let loose = senses.disguises_near(senses.feet(), DETOUR_WITHIN);
        detour(&senses.arena.for_bodies().with_loose(&loose), senses.feet(), route);
    }
}

/// Gets round something that the route knows nothing of.
fn step_aside(senses: &Senses, go: Vec3) -> Vec3 {
    let (hull, feet) = (senses.body.hull(senses.arena), senses.feet() + LIFT);
    let loose = senses.obstacles_near(feet, Fx::int(3));
    let space = senses.arena.for_bodies().with_loose(&loose);
    let ways = [0, 35, -35, 70, -70, 100, -100].into_iter();
    ways.map(|turn| Rotation::from_yaw(Angle::degrees(turn)).apply(go))
        .find(|way| can_step(&space, &hull, feet, *way * SIDESTEP))
        .unwrap_or(go)
}

/// Whether nothing is in the way, and there is floor at its end.
pub(crate) fn can_step(
    space: &Space<Surface, impl Fn(&Surface) -> bool>,
    hull: &Hull,
    feet: Vec3,
    way: Vec3,
) -> bool {
    space.sweep(hull, feet, way) == Fx::ONE && space.land(hull, feet + way, Fx::HALF).is_some()
}

/// Skips the points that a straight run over level ground makes needless.
fn take_short_cut(senses: &Senses, route: &mut Route) {
    let (hull, feet) = (senses.body.hull(senses.arena), senses.feet());
    if route.last().is_none_or(|next| !next.is_within(Fx::int(2), feet)) {
        return;
    }
    let loose = senses.obstacles_near(feet, Fx::int(LONGEST_SHORT_CUT_METRES));
    let space = senses.arena.for_bodies().with_loose(&loose);
    let is_level = |point: &&Vec3| (point.y - feet.y).abs() < LIFT.y;
    let level_points = route.iter().rev().take(9).take_while(is_level).count();
    let is_clear = |skip: &usize| {
        let way = (route[route.len() - 1 - skip] - feet).flat();
        let metres = way.length().ceil();
        let has_floor = |metre| {
            space.land(&hull, feet + LIFT + way * Fx::ratio(metre, metres), LIFT.y * 2).is_some()
        };
        metres <= LONGEST_SHORT_CUT_METRES
            && space.sweep(&hull, feet + LIFT, way) == Fx::ONE
            && (1..metres).all(has_floor)
    };
    if let Some(skip) = [8, 4, 2].into_iter().filter(|skip| *skip < level_points).find(is_clear) {
        route.truncate(route.len() - skip);
    }
}
