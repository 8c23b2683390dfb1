//! Rooms that are sealed off, as scenery often is.
//!
//! A search for a goal in one tries the whole map before it fails. So after one has, the ground round
//! that goal is flooded, and if the flood ends no other goal there gets a long search.

use std::collections::{BTreeSet, VecDeque};

use ph_rules::Arena;

use super::graph::{Graph, NodeId};
use super::search::Search;

/// A flood that gets this far is taken to have found the way out. It is about 1,500 square metres.
const LARGEST_POCKET: usize = 6_000;

#[derive(Default)]
pub(super) struct Pockets {
    sealed: BTreeSet<NodeId>,
    flood: Option<Flood>,
}

struct Flood {
    reached: BTreeSet<NodeId>,
    edge: VecDeque<NodeId>,
}

impl Pockets {
    pub(super) fn are_known(&self) -> bool {
        !self.sealed.is_empty()
    }

    pub(super) fn hold(&self, node: NodeId) -> bool {
        self.sealed.contains(&node)
    }

    /// Floods from ground that the longest search has not got to, unless it is busy with another.
    pub(super) fn suspect(&mut self, node: NodeId) {
        self.flood.get_or_insert_with(|| Flood { reached: [node].into(), edge: [node].into() });
    }

    /// Floods on until that is over, or `budget` is spent. Ground that `longest` has been to is a pit,
    /// which has a way in.
    pub(super) fn work(
        &mut self,
        arena: &Arena,
        graph: &mut Graph,
        longest: &Search,
        mut budget: u32,
    ) {
        let Some(Flood { reached, edge }) = &mut self.flood else { return };
        while reached.len() <= LARGEST_POCKET {
            if budget == 0 {
                return;
            }
            let Some(node) = edge.pop_front() else {
                self.sealed.append(reached);
                break;
            };
            if longest.has_been_to(node) {
                break;
            }
            let next = graph.edges(arena, node).into_iter().flatten().map(|edge| edge.to);
            edge.extend(next.filter(|node| reached.insert(*node)));
            budget = budget.saturating_sub(1 + graph.take_work());
        }
        self.flood = None;
    }
}

#[cfg(test)]
mod tests {
    use ph_math::{Fx, Vec3};
    use ph_rules::PlayerId;

    use super::*;
    use crate::nav::{Goal, Navigator};

    /// A field with a room 10 m square in its middle, whose east wall is `east_wall` long. The way
    /// starts beside it, on a stage of this height. The walls are 4 m high.
    fn field(east_wall: u32, stage: u32) -> Arena {
        let depth = 2 + 2 * stage;
        let map = format!(
            r#"{{"format": 1, "kind": "prophunt_map", "id": "field",
            "boxes": [{{"at": [0, -1, 0], "size": [300, 2, 300]}},
                {{"at": [0, 2, 5], "size": [11, 4, 1]}}, {{"at": [0, 2, -5], "size": [11, 4, 1]}},
                {{"at": [-5, 2, 0], "size": [1, 4, 11]}},
                {{"at": [-8, -1, 0], "size": [5, {depth}, 5]}},
                {{"at": [5, 2, 0], "size": [1, 4, {east_wall}]}}],
            "spawns": {{"props": [{{"at": [-9, 0, 0]}}], "hunters": [{{"at": [-9, 0, 2]}}]}}}}"#
        );
        let map = ph_content::parse_map(&map).unwrap().map;
        Arena::new(ph_content::Content::new(map, &[]).unwrap())
    }

    /// Until the search for a place in the room is over.
    fn ticks(arena: &Arena, navigator: &mut Navigator, [x, z]: [i32; 2]) -> u32 {
        let goal = Goal::near(Vec3::milli(x, 1000, z), Fx::ONE);
        navigator.ask(PlayerId(1), Vec3::milli(-9000, 0, 0), goal);
        let answer = (1..).find(|_| {
            navigator.work(arena);
            navigator.answer(PlayerId(1)).is_some()
        });
        (0..20).for_each(|_| navigator.work(arena));
        answer.unwrap()
    }

    #[test]
    fn only_the_first_goal_in_a_sealed_room_gets_a_long_search() {
        let arena = field(11, 0);
        let navigator = &mut Navigator::new(&arena);
        let [first, second] =
            [[2000, 2000], [-2000, -2000]].map(|place| ticks(&arena, navigator, place));
        assert!(first > 50 && second < 3, "{first} ticks, and then {second}");
        assert!(navigator.is_out_of_reach(Vec3::milli(-2000, 1000, -2000)));
    }

    #[test]
    fn a_room_that_can_be_dropped_into_is_not_sealed() {
        let arena = field(11, 4);
        let navigator = &mut Navigator::new(&arena);
        // Above the floor, and out of reach from it.
        let goal = Goal::near(Vec3::milli(0, 3900, 0), Fx::milli(100));
        navigator.ask(PlayerId(1), Vec3::milli(-9000, 4000, 0), goal);
        (0..2000).for_each(|_| navigator.work(&arena));
        assert!(navigator.is_out_of_reach(goal.point) && !navigator.pockets.are_known());
    }

    #[test]
    fn a_goal_out_of_reach_in_an_open_room_does_not_seal_it() {
        let arena = field(5, 0);
        let navigator = &mut Navigator::new(&arena);
        navigator.give_up_on(&arena, Goal::near(Vec3::milli(2000, 1000, 2000), Fx::ONE));
        assert!(navigator.pockets.flood.is_some());
        (0..200).for_each(|_| navigator.work(&arena));
        assert!(navigator.pockets.flood.is_none() && !navigator.pockets.are_known());
    }
}
