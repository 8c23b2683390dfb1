//! What a bot can see and shoot at.

use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, Ray};
use ph_rules::{Arena, PieceId, Side, Surface};

use crate::bot::Senses;

const SIGHT_RANGE: Fx = Fx::int(35);
/// The cosine of half of a 110° field of view.
const EDGE_OF_VIEW: Fx = Fx::milli(574);

/// The pieces of furniture that come within `distance` of a point along each axis.
pub(crate) fn pieces_near(arena: &Arena, point: Vec3, distance: Fx) -> Vec<PieceId> {
    let mut pieces = Vec::new();
    arena.for_bodies().visit(&Bounds::around(point, Vec3::splat(distance)), |_, surface| {
        if let Surface::Piece(piece) = surface {
            pieces.push(*piece);
        }
    });
    pieces.sort_unstable();
    pieces.dedup();
    pieces
}

impl Senses<'_> {
    /// The middle of each solid of a piece or a figure, largest first.
    pub(crate) fn marks_on(&self, thing: Surface) -> Vec<Vec3> {
        let mut solids = Vec::new();
        match thing {
            Surface::Piece(id) => solids.extend(
                self.arena.piece(id).into_iter().flat_map(|piece| self.arena.solids_of(piece)),
            ),
            Surface::Figure(handle) => {
                if let Some(sighting) = self.view.sighting(handle) {
                    sighting.figure.for_each_solid(self.arena, |solid| solids.push(solid));
                }
            }
            _ => {}
        }
        solids.sort_by_key(|solid| -(solid.size().x * solid.size().y * solid.size().z));
        solids.iter().map(|solid| solid.centre()).collect()
    }

    pub(crate) fn is_in_field_of_view(&self, point: Vec3) -> bool {
        let way = (point - self.eye).flat();
        // What is at one's feet is noticed whichever way one faces.
        way.is_within(Fx::milli(1500), Vec3::ZERO)
            || (point.is_within(SIGHT_RANGE, self.eye)
                && way.normalized().dot(Vec3::looking(self.body.aim.yaw, Default::default()))
                    >= EDGE_OF_VIEW)
    }

    /// A point of the thing that nothing opaque hides.
    pub(crate) fn visible_mark(&self, thing: Surface) -> Option<Vec3> {
        let opaque = self.arena.world().only(|surface| surface.stops_sight() && *surface != thing);
        self.marks_on(thing)
            .into_iter()
            .take(4)
            .find(|mark| opaque.cast(&Ray::between(self.eye, *mark)).is_none())
    }

    /// What a shot along `direction` would meet, as far as this bot can tell.
    pub(crate) fn in_line_of_fire(&self, direction: Vec3, range: Fx) -> Option<Surface> {
        let props = self.view.sightings.iter().filter(|sighting| sighting.side == Side::Props);
        let ray = Ray { origin: self.eye, direction, length: range };
        self.arena
            .trace(&ray, props.map(|sighting| (sighting.handle, &sighting.figure)))
            .map(|hit| hit.tag)
    }
}
