//! What the crosshair is on.

use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, Ray, RayHit, Solid};
use ph_rules::{Arena, PieceId, Surface};

use crate::{Camera, to_fixed};

const FURTHEST: Fx = Fx::int(30);

/// The piece under the crosshair. It goes by the camera's own ray, not the player's eyes, so in
/// third person too it is the piece that the player sees there.
pub fn aimed_piece(arena: &Arena, camera: &Camera) -> Option<PieceId> {
    let mut ray = Ray {
        origin: to_fixed(camera.eye),
        direction: to_fixed(camera.look.direction()),
        length: FURTHEST,
    };
    let space = arena.world().only(Surface::stops_sight);
    match space.cast(&ray) {
        Some(RayHit { tag: Surface::Piece(piece), .. }) => return Some(*piece),
        Some(hit) => ray.length = hit.distance,
        None => {}
    }

    // Between a chair's legs is still at the chair, so failing a hit, try each piece's whole size.
    let mut nearest: Option<(Fx, PieceId)> = None;
    let region = Bounds::around(ray.origin, Vec3::splat(Fx::ONE)).swept(ray.direction * ray.length);
    space.visit(&region, |_, surface| {
        let Surface::Piece(id) = *surface else { return };
        let Some(placed) = arena.piece(id).map(|piece| piece.placed) else { return };
        let kind = arena.kind(placed.kind);
        let middle = placed.origin + placed.rotation.apply(Vec3::up(kind.prop.size.y.half()));
        let met = ray.meets(&Solid::new(middle, kind.prop.size, placed.rotation));
        let met = met.filter(|distance| *distance > Fx::ZERO && kind.refusal.is_none());
        nearest = nearest.into_iter().chain(met.map(|distance| (distance, id))).min();
    });
    nearest.map(|(_, id)| id)
}
