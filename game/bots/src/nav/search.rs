//! An A* search that can stop at any point and carry on next tick.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ph_math::{Fx, Vec3};
use ph_rules::Arena;

use super::graph::{CELLS_PER_METRE, Graph, NodeId};
use super::{CHEST, Goal, Route};

/// Once the goal is in sight and almost near enough, it is not worth searching the whole map.
const ALMOST: Fx = Fx::int(2);
const VISITS_WHEN_ALMOST: u32 = 200;
/// A place that bots fail to get to is avoided where there is another way.
const SETBACK_COST: u32 = 20;
/// So is the ground this near to what a bot is running from.
const SHUNNED_WITHIN: Fx = Fx::int(4);
const SHUNNED_COST: u32 = 6;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The search that made this mark. Older marks count as absent, so none needs clearing.
    search: u32,
    cost: u32,
    came_from: Option<NodeId>,
    is_visited: bool,
}

/// A node that waits to be visited, under its estimate. One word, because sifting the heap is most
/// of a search.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Open(u64);

impl Open {
    fn new(cost: u32, left: Vec3, node: NodeId) -> Self {
        const PARTS_OF_A_CELL: i32 = 16;
        let [x, y, z] = left.to_array().map(|part| {
            (part * (CELLS_PER_METRE * PARTS_OF_A_CELL)).floor().unsigned_abs().min(1 << 24)
        });
        // Each step nearer counts for a little more than it costs, so open ground is crossed without
        // searching it. The longer way counts for more, which keeps a route near the straight line.
        let estimate = cost * PARTS_OF_A_CELL as u32 + x.max(z) * 3 / 2 + (x.min(z) + y) * 9 / 8;
        Self(u64::from(estimate) << 32 | u64::from(node.0.get()))
    }

    fn node(&self) -> NodeId {
        NodeId((self.0 as u32).try_into().expect("it was made from a node"))
    }
}

/// How a search ended.
pub(super) enum Ending {
    /// At the goal, or within sight of it.
    Arrived,
    /// There is no more ground to try.
    ShutIn,
    OutOfVisits,
}

#[derive(Default)]
pub(super) struct Search {
    number: u32,
    marks: Vec<Mark>,
    open: BinaryHeap<Reverse<Open>>,
    visits_left: u32,
    has_sighted_goal: bool,
    nearest: Option<(Fx, NodeId)>,
}

impl Search {
    pub(super) fn begin(&mut self, start: Option<NodeId>, visits: u32) {
        self.number += 1;
        self.visits_left = visits;
        self.nearest = None;
        self.has_sighted_goal = false;
        self.open.clear();
        if let Some(start) = start {
            self.open.push(Reverse(Open::new(0, Vec3::ZERO, start)));
            self.mark(start).cost = 0;
        }
    }

    /// Searches until the route is known or `budget` is spent.
    pub(super) fn advance(
        &mut self,
        arena: &Arena,
        graph: &mut Graph,
        goal: Goal,
        budget: &mut u32,
    ) -> Option<(Route, Ending)> {
        let almost = goal.within + ALMOST;
        while self.visits_left > 0 {
            *budget = budget.checked_sub(1)?;
            let Some(node) = self.open.pop().map(|Reverse(open)| open.node()) else { break };
            if std::mem::replace(&mut self.mark(node).is_visited, true) {
                continue;
            }
            self.visits_left -= 1;
            let chest = graph.feet(node) + CHEST;
            let distance = (goal.point - chest).length_squared();
            if distance <= almost * almost && goal.is_seen_from(arena, chest) {
                if chest.is_within(goal.within, goal.point) {
                    return Some((self.route_to(graph, Some(node)), Ending::Arrived));
                }
                self.visits_left = self.visits_left.min(VISITS_WHEN_ALMOST);
                // The nearest ground so far may be behind a wall, or on another floor.
                if !self.has_sighted_goal {
                    self.nearest = None;
                }
                self.has_sighted_goal = true;
                self.note(distance, node);
            } else if !self.has_sighted_goal {
                self.note(distance, node);
            }
            self.open_neighbours(arena, graph, node, goal);
            *budget = budget.saturating_sub(graph.take_work());
        }
        let ending = match self.visits_left {
            _ if self.has_sighted_goal => Ending::Arrived,
            0 => Ending::OutOfVisits,
            _ => Ending::ShutIn,
        };
        Some((self.route_to(graph, self.nearest.map(|(_, node)| node)), ending))
    }

    /// In any search so far.
    pub(super) fn has_been_to(&self, node: NodeId) -> bool {
        self.marks.get(node.index()).is_some_and(|mark| mark.search > 0)
    }

    fn note(&mut self, distance: Fx, node: NodeId) {
        if self.nearest.is_none_or(|nearest| (distance, node) < nearest) {
            self.nearest = Some((distance, node));
        }
    }

    fn open_neighbours(&mut self, arena: &Arena, graph: &mut Graph, node: NodeId, goal: Goal) {
        let so_far = self.mark(node).cost;
        for edge in graph.edges(arena, node).into_iter().flatten() {
            let is_shunned =
                goal.shun.is_some_and(|shun| shun.is_within(SHUNNED_WITHIN, graph.feet(edge.to)));
            let cost = so_far
                + u32::from(edge.cost)
                + u32::from(graph.setbacks(edge.to)) * SETBACK_COST
                + u32::from(is_shunned) * SHUNNED_COST;
            let mark = self.mark(edge.to);
            if cost < mark.cost && !mark.is_visited {
                (mark.cost, mark.came_from) = (cost, Some(node));
                let left = goal.point - CHEST - graph.feet(edge.to);
                self.open.push(Reverse(Open::new(cost, left, edge.to)));
            }
        }
    }

    fn mark(&mut self, node: NodeId) -> &mut Mark {
        let index = node.index();
        if index >= self.marks.len() {
            self.marks.resize(index + 1, Mark::default());
        }
        let mark = &mut self.marks[index];
        if mark.search != self.number {
            *mark = Mark { search: self.number, cost: u32::MAX, ..Mark::default() };
        }
        mark
    }

    fn route_to(&self, graph: &Graph, end: Option<NodeId>) -> Route {
        std::iter::successors(end, |node| self.marks[node.index()].came_from)
            .map(|node| graph.feet(node))
            .collect()
    }
}
