//! Finding the way. Maps carry no hints: the ground is explored with the real motor as it is needed.

mod detour;
mod graph;
mod pockets;
mod search;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Arena, PlayerId, Shuffle, Surface};

use crate::atlas::Atlas;
use crate::hunter::Searched;
pub(crate) use detour::{DETOUR_WITHIN, detour};
use graph::{Graph, NodeId};
use pockets::Pockets;
use search::{Ending, Search};

/// The work that one tick may spend on searches, in visits to known ground.
const WORK_PER_TICK: u32 = 800;
/// A search is tried with each of these many visits in turn, and short ones go first, so that a prop
/// on the run never waits behind a long one. The last is about 7,500 square metres.
const VISITS_BY_LANE: [u32; 4] = [400, 1_500, 6_000, 30_000];

/// A goal is measured from about the height of a person's chest.
const CHEST: Vec3 = Vec3::Y;

/// Anywhere near enough to a point, with no wall between.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub point: Vec3,
    pub within: Fx,
    /// A place to keep clear of on the way.
    pub shun: Option<Vec3>,
}

/// Points to run through, the last one first. It may stop short of a goal that cannot be reached.
pub(crate) type Route = Vec<Vec3>;

/// What the bots on one map share. It plans their routes a little each tick, so that no tick runs long.
pub struct Navigator {
    graph: Graph,
    lanes: [Lane; VISITS_BY_LANE.len()],
    found: BTreeMap<PlayerId, Route>,
    /// The cubic metres that the longest search has failed to get to.
    out_of_reach: BTreeSet<[i32; 3]>,
    pockets: Pockets,
    pub(crate) atlas: Atlas,
    /// Only hunters read this.
    pub(crate) searched: Searched,
}

#[derive(Default)]
struct Lane {
    search: Search,
    /// The first is being searched for.
    waiting: VecDeque<(PlayerId, Vec3, Goal)>,
    is_searching: bool,
}

impl Goal {
    pub(crate) fn near(point: Vec3, within: Fx) -> Self {
        Self { point, within, shun: None }
    }

    fn is_seen_from(&self, arena: &Arena, chest: Vec3) -> bool {
        arena.world().only(Surface::is_wall).cast(&Ray::between(chest, self.point)).is_none()
    }
}

impl Navigator {
    pub fn new(arena: &Arena) -> Self {
        let (lanes, found, out_of_reach, pockets) = Default::default();
        let atlas = Atlas::new(arena);
        let searched = Searched::new(&atlas);
        Self { graph: Graph::new(arena), lanes, found, out_of_reach, pockets, atlas, searched }
    }

    /// Does one tick's share of the searching.
    pub fn work(&mut self, arena: &Arena) {
        let mut budget = WORK_PER_TICK;
        for (index, visits) in VISITS_BY_LANE.into_iter().enumerate() {
            while let Some(&(bot, from, goal)) = self.lanes[index].waiting.front() {
                let Lane { search, is_searching, .. } = &mut self.lanes[index];
                if !std::mem::replace(is_searching, true) {
                    search.begin(self.graph.node_near(arena, from), visits);
                }
                let ended = search.advance(arena, &mut self.graph, goal, &mut budget);
                let Some((route, ending)) = ended else { return };
                self.forget(bot);
                match ending {
                    Ending::Arrived => {}
                    _ if index + 1 == self.lanes.len() => self.give_up_on(arena, goal),
                    // A search that ends soon says more about where the bot is than about the goal.
                    Ending::ShutIn => {}
                    Ending::OutOfVisits if self.is_sealed_off(arena, from, goal) => {
                        self.out_of_reach.insert(cube_of(goal.point));
                    }
                    Ending::OutOfVisits => {
                        self.lanes[index + 1].waiting.push_back((bot, from, goal));
                        continue;
                    }
                }
                self.found.insert(bot, route);
            }
        }
        let [.., longest] = &self.lanes;
        self.pockets.work(arena, &mut self.graph, &longest.search, budget);
    }

    fn give_up_on(&mut self, arena: &Arena, goal: Goal) {
        self.out_of_reach.insert(cube_of(goal.point));
        if let Some(ground) = self.ground_at(arena, goal) {
            self.pockets.suspect(ground);
        }
    }

    fn is_sealed_off(&mut self, arena: &Arena, from: Vec3, goal: Goal) -> bool {
        self.pockets.are_known()
            && self.ground_at(arena, goal).is_some_and(|ground| self.pockets.hold(ground))
            && self.graph.node_near(arena, from).is_some_and(|start| !self.pockets.hold(start))
    }

    /// On the goal's own side of any wall.
    fn ground_at(&mut self, arena: &Arena, goal: Goal) -> Option<NodeId> {
        let near = self.graph.node_near(arena, goal.point - CHEST * Fx::HALF);
        near.filter(|node| goal.is_seen_from(arena, self.graph.feet(*node) + CHEST))
    }

    /// Drops whatever a bot has asked for.
    pub fn forget(&mut self, bot: PlayerId) {
        for lane in &mut self.lanes {
            lane.is_searching &= lane.waiting.front().is_some_and(|(first, ..)| *first != bot);
            lane.waiting.retain(|(asker, ..)| *asker != bot);
        }
        self.found.remove(&bot);
    }

    pub(crate) fn ask(&mut self, bot: PlayerId, from: Vec3, goal: Goal) {
        self.forget(bot);
        self.lanes[0].waiting.push_back((bot, from, goal));
    }

    /// Learns that a bot could not get to this point of its route.
    pub(crate) fn report_setback(&mut self, arena: &Arena, point: Vec3) {
        // Routes outlast a round, so they go round all the furniture, absent or not.
        self.graph.add_setback(&arena.under(Shuffle::default()), point);
    }

    pub(crate) fn answer(&mut self, bot: PlayerId) -> Option<Route> {
        self.found.remove(&bot)
    }

    pub(crate) fn is_out_of_reach(&self, point: Vec3) -> bool {
        self.out_of_reach.contains(&cube_of(point))
    }
}

fn cube_of(point: Vec3) -> [i32; 3] {
    point.to_array().map(Fx::floor)
}
