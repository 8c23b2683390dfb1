//! Finding what is near a place. Unlike the game's own index, a search here can stop part of the way.

use super::Extent;
use crate::ration::Ration;

/// Each that is found has to be sorted, and then looked at.
const STEPS_FOR_A_FIND: usize = 12;

struct Node {
    place: usize,
    own: Extent,
    /// Holds its own extent, and all that are below it.
    all: Extent,
    /// What is before it in the list is lower along this axis.
    axis: usize,
}

/// The middle node of the list is the root, and the halves on either side are trees too.
pub(crate) struct Tree(Vec<Node>);

impl Tree {
    pub(crate) fn new(extents: impl Iterator<Item = Extent>) -> Self {
        let nodes = extents.enumerate().map(|(place, own)| Node { place, own, all: own, axis: 0 });
        let mut nodes: Vec<Node> = nodes.collect();
        arrange(&mut nodes);
        Self(nodes)
    }

    /// The places of the extents that touch a region, in order. If the ration runs short, it gives
    /// some from about the region's middle.
    pub(crate) fn near(&self, region: Extent, ration: &mut Ration) -> Vec<usize> {
        let (mut found, mut steps_left) = (Vec::new(), ration.most());
        search(&self.0, &region, &mut steps_left, &mut found);
        ration.spend(ration.most() - steps_left);
        found.sort_unstable();
        found
    }
}

fn arrange(nodes: &mut [Node]) {
    let Some(first) = nodes.first() else { return };
    let middles = nodes.iter().map(|node| node.own.middle());
    let spread = middles.fold(Extent::at(first.own.middle()), Extent::with);
    let all = nodes.iter().fold(first.own, |all, node| all.with(node.own.min).with(node.own.max));
    let axis = (spread.max - spread.min).max_position();
    let (lower, root, higher) = nodes.select_nth_unstable_by(nodes.len() / 2, |a, b| {
        a.own.middle()[axis].total_cmp(&b.own.middle()[axis])
    });
    (root.all, root.axis) = (all, axis);
    arrange(lower);
    arrange(higher);
}

fn search(nodes: &[Node], region: &Extent, steps_left: &mut usize, found: &mut Vec<usize>) {
    let middle = nodes.len() / 2;
    let Some(root) = nodes.get(middle).filter(|_| *steps_left > 0) else { return };
    *steps_left -= 1;
    if !root.all.touches(region) {
        return;
    }
    if root.own.touches(region) {
        found.push(root.place);
        *steps_left = steps_left.saturating_sub(STEPS_FOR_A_FIND);
    }
    let (lower, higher) = (&nodes[..middle], &nodes[middle + 1..]);
    let is_lower = region.middle()[root.axis] < root.own.middle()[root.axis];
    let (nearer, further) = if is_lower { (lower, higher) } else { (higher, lower) };
    search(nearer, region, steps_left, found);
    search(further, region, steps_left, found);
}

#[cfg(test)]
mod tests {
    use glam::Vec3A;
    use ph_math::{Fx, Rng};

    use super::*;

    #[test]
    fn a_search_finds_all_that_touch_and_no_more_than_it_can_pay_for() {
        let mut rng = Rng::from_number(1);
        let mut point = |most| Vec3A::ZERO.to_array().map(|_| rng.between(Fx::ZERO, most).to_f32());
        let extents: Vec<Extent> = (0..1000)
            .map(|_| Extent::around(point(Fx::int(40)).into(), point(Fx::int(8)).into()))
            .collect();
        let tree = Tree::new(extents.iter().copied());
        for region in &extents {
            let touching: Vec<usize> = (0..1000).filter(|n| extents[*n].touches(region)).collect();
            assert_eq!(tree.near(*region, &mut Ration::new(100_000, 1)), touching);
            let some = tree.near(*region, &mut Ration::new(400, 1));
            assert!(some.len() <= 10 && some.iter().all(|place| touching.contains(place)));
        }
    }
}
