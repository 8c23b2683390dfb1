//! Furniture as an eye finds it. Here a real piece and a still disguise become the same thing.

use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, Solid};
use ph_rules::{Arena, KindId, PieceId, Placed, Side, Sighting, Surface};

use crate::bot::Senses;

#[derive(Clone, Copy)]
pub(crate) struct Thing {
    pub placed: Placed,
    /// Only for asking whether a ray has met this thing. No judgement may look inside it.
    pub surface: Surface,
}

/// What a thing is known by from one glance to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pose([Fx; 3], KindId);

impl Pose {
    pub(crate) fn of(placed: &Placed) -> Self {
        Self(placed.origin.to_array(), placed.kind)
    }
}

/// The wearable pieces that come within `distance` of a point along each level axis, and `height` of it.
pub(crate) fn pieces_near(arena: &Arena, point: Vec3, distance: Fx, height: Fx) -> Vec<PieceId> {
    let mut pieces = Vec::new();
    let region = Bounds::around(point, Vec3::new(distance, height, distance));
    arena.for_bodies().visit(&region, |_, surface| match surface {
        Surface::Piece(piece) if pieces.last() != Some(piece) => pieces.push(*piece),
        _ => {}
    });
    pieces.sort_unstable();
    pieces.dedup();
    let is_wearable = |kind| arena.kind(kind).refusal.is_none();
    pieces.retain(|id| arena.piece(*id).is_some_and(|piece| is_wearable(piece.placed.kind)));
    pieces
}

impl<'a> Senses<'a> {
    /// All that could be a player within `distance` of a point, nearest first.
    pub(crate) fn things_near(&self, point: Vec3, distance: Fx) -> Vec<Thing> {
        let arena = self.arena;
        // The margin is for a piece whose solids all lie off its origin.
        let reach = distance + Fx::ONE;
        let pieces = pieces_near(arena, point, reach, reach).into_iter().filter_map(|id| {
            Some(Thing { placed: arena.piece(id)?.placed, surface: Surface::Piece(id) })
        });
        let disguises = self.still_props().filter_map(|each| {
            Some(Thing {
                placed: each.figure.placed(arena)?,
                surface: Surface::Figure(each.handle),
            })
        });
        let mut things: Vec<Thing> = pieces.chain(disguises).collect();
        things.retain(|thing| thing.placed.origin.is_within(distance, point));
        things.sort_by_cached_key(|thing| {
            ((thing.placed.origin - point).length_squared(), Pose::of(&thing.placed))
        });
        things
    }

    /// The solids of other players' still disguises, to be counted among the map's own.
    pub(crate) fn disguises_near(&self, point: Vec3, distance: Fx) -> Vec<(Solid, Surface)> {
        let region = Bounds::around(point, Vec3::splat(distance));
        let mut solids = Vec::new();
        for each in self.still_props() {
            if each.figure.loose_bounds(self.arena).touches(&region)
                && let Some(placed) = each.figure.placed(self.arena)
            {
                let parts = placed.solids(self.arena.kind(placed.kind));
                solids.extend(parts.map(|solid| (solid, Surface::Figure(each.handle))));
            }
        }
        solids
    }

    /// Those of them that would stop this bot. Props pass through each other.
    pub(crate) fn obstacles_near(&self, point: Vec3, distance: Fx) -> Vec<(Solid, Surface)> {
        match self.body.side() {
            Side::Hunters => self.disguises_near(point, distance),
            Side::Props => Vec::new(),
        }
    }

    /// The others on a side.
    pub(crate) fn others(&self, side: Side) -> impl Iterator<Item = &'a Sighting> + use<'a> {
        let mine = self.body.handle;
        self.view.sightings.iter().filter(move |each| each.side == side && each.handle != mine)
    }

    fn still_props(&self) -> impl Iterator<Item = &'a Sighting> + use<'a> {
        self.others(Side::Props).filter(|each| each.is_at_rest)
    }
}
