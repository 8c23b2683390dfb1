//! Furniture that stands inside other furniture.

use ph_content::{Map, Placement, Problem};
use ph_math::Fx;
use ph_physics::World;
use ph_plans::overlap::{depth, solids_of};

use super::{Names, finding, kind_of};

/// A chair may be tucked in, or a cushion pressed into a sofa, by this much.
const DEEPEST: Fx = Fx::milli(120);
const TOUCHING: Fx = Fx::milli(5);

pub(super) fn inspect<'a>(map: &'a Map, names: Names<'a>) -> impl Iterator<Item = Problem> + 'a {
    // Plants and rocks are meant to grow through each other, and round what stands among them.
    let pieces =
        || map.props.iter().enumerate().filter(|(_, piece)| !piece.id.starts_with("nature_"));
    let solids = |piece: &'a Placement| solids_of(piece, kind_of(piece));
    let tagged = pieces().flat_map(|(index, piece)| solids(piece).map(move |solid| (solid, index)));
    let world = World::new(tagged.collect());
    pieces().filter_map(move |(index, piece)| {
        let mut first = usize::MAX;
        for solid in solids(piece) {
            world.only(|other| *other < index).visit(&solid.bounds(), |theirs, other| {
                // A piece that is placed twice may have only thin parts, which cannot cross by much.
                let twin = &map.props[*other];
                let is_twice = twin.id == piece.id && twin.at.is_within(DEEPEST, piece.at);
                let allowed = if is_twice { TOUCHING } else { DEEPEST };
                if *other < first && depth(&solid, theirs) > allowed {
                    first = *other;
                }
            });
        }
        let cause =
            format!("{} is inside {} ({})", piece.id, map.props.get(first)?.id, names.piece(first));
        Some(finding(names.piece(index), piece.at, cause))
    })
}
