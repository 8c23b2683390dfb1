//! Where on a map the game is played.

use ph_math::{Fx, Vec3};

use crate::Content;

const MARGIN: Fx = Fx::int(2);
/// Things that stand less than this apart in height are on one storey.
const LEAST_STOREY_HEIGHT: Fx = Fx::milli(2300);
const SAME_FLOOR: Fx = Fx::milli(50);

/// What an overview or a floor plan has to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Corners round the spawns and all that can be worn.
    pub min: Vec3,
    pub max: Vec3,
    /// The height of each storey's floor, lowest first. There is at least one.
    pub floors: Vec<Fx>,
}

impl Layout {
    pub fn of(content: &Content) -> Self {
        let (map, most) = (&content.map, content.settings.prop_max_volume);
        let wearable = map.props.iter().filter(|piece| {
            let kind = content.kind_index(&piece.id).map(|index| &content.props[index]);
            kind.is_some_and(|kind| kind.wearable && kind.volume() <= most)
        });
        let spawns = map.spawns.props.iter().chain(&map.spawns.hunters).map(|spawn| spawn.at);
        let points: Vec<Vec3> = wearable.map(|piece| piece.at).chain(spawns).collect();
        let corner = |pick: fn(Fx, Fx) -> Fx| {
            points.iter().copied().reduce(|a, b| a.zip(b, pick)).unwrap_or_default()
        };
        Self {
            min: corner(Fx::min) - Vec3::splat(MARGIN),
            max: corner(Fx::max) + Vec3::splat(MARGIN),
            floors: floors(points.iter().map(|point| point.y).collect()),
        }
    }

    /// The storey of something whose base is at this height.
    pub fn storey_at(&self, height: Fx) -> usize {
        self.floors.partition_point(|floor| *floor <= height + Fx::milli(600)).saturating_sub(1)
    }
}

/// More stands on a floor than on the tables above it, so the commonest heights are the floors.
fn floors(mut heights: Vec<Fx>) -> Vec<Fx> {
    heights.sort_unstable();
    let mut levels: Vec<&[Fx]> = heights.chunk_by(|a, b| *b - *a < SAME_FLOOR).collect();
    levels.sort_by_key(|level| std::cmp::Reverse(level.len()));
    let least = (heights.len() / 40).max(3);
    let mut floors: Vec<Fx> = Vec::new();
    for level in levels {
        let height = level[level.len() / 2];
        let is_apart = floors.iter().all(|floor| (*floor - height).abs() >= LEAST_STOREY_HEIGHT);
        if floors.is_empty() || (is_apart && level.len() >= least) {
            floors.push(height);
        }
    }
    floors.resize(floors.len().max(1), Fx::ZERO);
    floors.sort_unstable();
    floors
}
