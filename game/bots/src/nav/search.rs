//! An A* search that can stop at any point and carry on next tick.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Arena, Surface};

use super::graph::{CELLS_PER_METRE, Graph, NodeId};
use super::{Goal, Route};

/// About 7,500 square metres. Past that, the bot goes as near as it has found a way to.
const MAX_VISITS: u32 = 30_000;
/// Once the goal is in sight and almost near enough, it is not worth searching the whole map.
const ALMOST: Fx = Fx::int(2);
const VISITS_WHEN_ALMOST: u32 = 200;
/// A place that bots fail to get to is avoided where there is another way.
const SETBACK_COST: u32 = 20;

/// New ground takes the motor to explore, which is about this many times the work.
const EXPLORING_WORK: u32 = 10;
/// A goal is measured from about the height of a person's chest.
const CHEST: Vec3 = Vec3::Y;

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
        Self(u64::from(estimate) << 32 | u64::from(node.0))
    }

    fn node(&self) -> NodeId {
        NodeId(self.0 as u32)
    }
}

#[derive(Default)]
pub(super) struct Search {
    number: u32,
    marks: Vec<Mark>,
    open: BinaryHeap<Reverse<Open>>,
    visits_left: u32,
    nearest: Option<(Fx, NodeId)>,
}

impl Search {
    pub(super) fn begin(&mut self, start: Option<NodeId>) {
        (self.number, self.visits_left, self.nearest) = (self.number + 1, MAX_VISITS, None);
        self.open.clear();
        self.open.extend(start.map(|start| Reverse(Open::new(0, Vec3::ZERO, start))));
        if let Some(start) = start {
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
    ) -> Option<Route> {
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
            let walls = arena.world().only(Surface::is_wall);
            if distance <= almost * almost && walls.cast(&Ray::between(chest, goal.point)).is_none()
            {
                if chest.is_within(goal.within, goal.point) {
                    return Some(self.route_to(graph, Some(node)));
                }
                self.visits_left = self.visits_left.min(VISITS_WHEN_ALMOST);
            }
            self.nearest = self.nearest.min(Some((distance, node))).or(Some((distance, node)));

            if !graph.is_explored(node) {
                *budget = budget.saturating_sub(EXPLORING_WORK);
            }
            self.open_neighbours(arena, graph, node, goal);
        }
        Some(self.route_to(graph, self.nearest.map(|(_, node)| node)))
    }

    fn open_neighbours(&mut self, arena: &Arena, graph: &mut Graph, node: NodeId, goal: Goal) {
        let so_far = self.mark(node).cost;
        for edge in graph.edges(arena, node).into_iter().flatten() {
            let setbacks = graph.setbacks(edge.to);

            let (cost, mark) = (
                so_far + u32::from(edge.cost) + u32::from(setbacks) * SETBACK_COST,
                self.mark(edge.to),
            );
            if cost < mark.cost && !mark.is_visited {
                (mark.cost, mark.came_from) = (cost, Some(node));
                self.open.push(Reverse(Open::new(
                    cost,
                    goal.point - CHEST - graph.feet(edge.to),
                    edge.to,
                )));
            }
        }
    }

    fn mark(&mut self, node: NodeId) -> &mut Mark {
        let index = node.0 as usize;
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
        std::iter::successors(end, |node| self.marks[node.0 as usize].came_from)
            .map(|node| graph.feet(node))
            .collect()
    }
}
