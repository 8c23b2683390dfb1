//! Finding the way. Maps carry no hints: the ground is explored with the real motor as it is needed.

mod graph;
mod search;

use std::collections::{BTreeMap, VecDeque};

use ph_math::{Fx, Vec3};
use ph_rules::{Arena, PlayerId};

use graph::Graph;
use search::Search;

/// The work that one tick may spend on searches, in visits to known ground.
const WORK_PER_TICK: u32 = 600;

/// Anywhere near enough to a point, with no wall between.
#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub point: Vec3,
    pub within: Fx,
}

/// Points to run through, the last one first. It may stop short of a goal that cannot be reached.
pub(crate) type Route = Vec<Vec3>;

/// Plans routes for all the bots on one map, a little each tick, so that no tick runs long.
pub struct Navigator {
    graph: Graph,
    search: Search,
    /// The first is being searched for.
    waiting: VecDeque<(PlayerId, Vec3, Goal)>,
    is_searching: bool,
    found: BTreeMap<PlayerId, Route>,
}

impl Navigator {
    pub fn new(arena: &Arena) -> Self {
        let (search, waiting, found) = Default::default();
        Self { graph: Graph::new(arena), search, waiting, is_searching: false, found }
    }

    /// Does one tick's share of the searching.
    pub fn work(&mut self, arena: &Arena) {
        let mut budget = WORK_PER_TICK;
        while let Some(&(bot, from, goal)) = self.waiting.front() {
            if !std::mem::replace(&mut self.is_searching, true) {
                self.search.begin(self.graph.node_near(arena, from));
            }
            let Some(route) = self.search.advance(arena, &mut self.graph, goal, &mut budget) else {
                return;
            };
            self.forget(bot);
            self.found.insert(bot, route);
        }
    }

    /// Drops whatever a bot has asked for.
    pub fn forget(&mut self, bot: PlayerId) {
        self.is_searching &= self.waiting.front().is_some_and(|(first, ..)| *first != bot);
        self.waiting.retain(|(asker, ..)| *asker != bot);
        self.found.remove(&bot);
    }

    pub(crate) fn ask(&mut self, bot: PlayerId, from: Vec3, goal: Goal) {
        self.forget(bot);
        self.waiting.push_back((bot, from, goal));
    }

    /// Learns that a bot could not get to this point of its route.
    pub(crate) fn report_setback(&mut self, arena: &Arena, point: Vec3) {
        self.graph.add_setback(arena, point);
    }

    pub(crate) fn answer(&mut self, bot: PlayerId) -> Option<Route> {
        self.found.remove(&bot)
    }
}
