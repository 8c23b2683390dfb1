//! Going round something that stands on a route and was not there when the ground was learnt.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, VecDeque};

use ph_math::{Fx, Vec3};
use ph_physics::Space;
use ph_rules::{PERSON, Surface};

use super::Route;

/// How many points of the route it looks ahead.
const POINTS_AHEAD: usize = 5;
/// The way round is sought in steps too short to cross a wall, over so many of them.
const STEP: Fx = Fx::milli(300);
const MOST_STEPS: usize = 250;
/// All that it tries lies within this of the bot.
pub(crate) const DETOUR_WITHIN: Fx = Fx::int(7);
const LIFT: Vec3 = Vec3::milli(0, 100, 0);

/// Mends the route if something is on it just ahead, and there is a level way round.
pub(crate) fn detour(
    space: &Space<Surface, impl Fn(&Surface) -> bool>,
    feet: Vec3,
    route: &mut Route,
) {
    let fits = |point: &Vec3| space.fits(&PERSON, *point + LIFT);
    let Some(blocked) = route.iter().rev().take(POINTS_AHEAD).position(|point| !fits(point)) else {
        return;
    };
    let blocked = route.len() - 1 - blocked;
    let Some(beyond) = route[..blocked].iter().rposition(fits) else {
        // The route ends in it, so here is as near as can be.
        route.drain(..=blocked);
        return;
    };
    let furthest = beyond.saturating_sub(POINTS_AHEAD);
    let rejoins = &route[furthest..=beyond];

    let point_of = |(x, z): (i32, i32)| feet + Vec3::new(STEP * x, Fx::ZERO, STEP * z);
    let (mut came_from, mut open) = (BTreeMap::from([((0, 0), None)]), VecDeque::from([(0, 0)]));
    for _ in 0..MOST_STEPS {
        let Some(step) = open.pop_front() else { return };
        if let Some(at) = rejoins.iter().position(|point| point.is_within(STEP, point_of(step))) {
            route.truncate(furthest + at + 1);
            route.extend(std::iter::successors(Some(step), |step| came_from[step]).map(point_of));
            return;
        }
        for next in [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, z)| (step.0 + x, step.1 + z)) {
            let Entry::Vacant(entry) = came_from.entry(next) else { continue };
            entry.insert(Some(step));
            let point = point_of(next);
            if point.is_within(DETOUR_WITHIN - Fx::ONE, feet)
                && fits(&point)
                && space.land(&PERSON, point + LIFT, LIFT.y * 2).is_some()
            {
                open.push_back(next);
            }
        }
    }
}
