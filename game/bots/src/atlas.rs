//! The map as bots have learnt it before the match: its rooms, and what stands where.

use std::collections::BTreeMap;

use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Arena, KindId, Surface};

/// A room is the furniture within this of one place, with no wall between. A hall is several rooms.
const ROOM_RADIUS: Fx = Fx::int(5);
const ROOM_HEIGHT: Fx = Fx::milli(1600);
/// Places are filed in squares of this side. Nothing is looked up further off than this.
pub(crate) const NEIGHBOURHOOD: Fx = Fx::int(8);
/// A room is looked at from above its furniture's feet.
const WAIST: Vec3 = Vec3::milli(0, 900, 0);

type Square = (i32, i32);

pub(crate) struct Atlas {
    /// A place in each room.
    pub rooms: Vec<Vec3>,
    origins: BTreeMap<(KindId, Square), Vec<Vec3>>,
}

impl Atlas {
    pub(crate) fn new(arena: &Arena) -> Self {
        let pieces = arena.pieces().map(|(_, piece)| piece.placed);
        let wearable = pieces.filter(|placed| arena.kind(placed.kind).refusal.is_none());
        let mut origins = BTreeMap::<_, Vec<_>>::new();
        for placed in wearable {
            origins.entry((placed.kind, square_of(placed.origin))).or_default().push(placed.origin);
        }

        let spawns = &arena.content().map.spawns;
        let spawns = spawns.props.iter().chain(&spawns.hunters).map(|spawn| spawn.at);
        let mut places: Vec<Vec3> = origins.values().flatten().copied().chain(spawns).collect();
        // Lowest first, so that a room is named by what stands on its floor and not on a shelf.
        places.sort_by_key(|place| place.y);
        let mut rooms = BTreeMap::<Square, Vec<Vec3>>::new();
        for place in places.into_iter().map(|place| place + WAIST) {
            let mut near = squares_round(place).filter_map(|square| rooms.get(&square)).flatten();
            if !near.any(|room| is_in_room(arena, *room, place)) {
                rooms.entry(square_of(place)).or_default().push(place);
            }
        }
        Self { rooms: rooms.into_values().flatten().collect(), origins }
    }

    /// Where pieces of this kind stand, in the neighbourhood of a point.
    pub(crate) fn likes(&self, kind: KindId, point: Vec3) -> impl Iterator<Item = Vec3> {
        let near = squares_round(point).filter_map(move |square| self.origins.get(&(kind, square)));
        near.flatten().copied().filter(move |origin| origin.is_within(NEIGHBOURHOOD, point))
    }
}

pub(crate) fn is_in_room(arena: &Arena, room: Vec3, point: Vec3) -> bool {
    room.flat().is_within(ROOM_RADIUS, point.flat())
        && (room.y - point.y).abs() < ROOM_HEIGHT
        && arena.world().only(Surface::is_wall).cast(&Ray::between(room, point)).is_none()
}

fn square_of(point: Vec3) -> Square {
    ((point.x / NEIGHBOURHOOD).floor(), (point.z / NEIGHBOURHOOD).floor())
}

fn squares_round(point: Vec3) -> impl Iterator<Item = Square> {
    let (x, z) = square_of(point);
    (x - 1..=x + 1).flat_map(move |x| (z - 1..=z + 1).map(move |z| (x, z)))
}
