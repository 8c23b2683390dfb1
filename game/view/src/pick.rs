//! What the crosshair is on.

use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, Ray, RayHit, Solid};
use ph_rules::{Aim, Arena, Body, PieceId, Refusal, Side, Surface};

use crate::{Camera, Frame, to_fixed};

const FURTHEST: Fx = Fx::int(30);
/// The cosine of how far from the crosshair a piece may be and still be meant: 30°.
const NEAR_THE_CROSSHAIR: Fx = Fx::milli(866);

/// The aim that takes a shot from `eye` to what is under the crosshair, wherever the camera is.
pub fn aim_at_crosshair(arena: &Arena, frame: &Frame, eye: Vec3, shooter: Side) -> Aim {
    let (origin, direction) = (to_fixed(frame.camera.eye), to_fixed(frame.camera.look.direction()));
    // What is between the camera and the player is behind the shot.
    let ray = Ray {
        origin: origin + direction * (eye - origin).dot(direction).max(Fx::ZERO),
        direction,
        length: FURTHEST * 7,
    };
    let foes = frame
        .subjects
        .iter()
        .map(|subject| &subject.sighting)
        .filter(|sighting| sighting.side != shooter);
    let hit = arena
        .under(frame.shuffle)
        .trace(&ray, foes.map(|sighting| (sighting.handle, &sighting.figure)));
    Aim::along(ray.at(hit.map_or(ray.length, |hit| hit.distance + Fx::milli(10))) - eye)
}

/// The piece under the crosshair if it is in reach, or else the wearable one in reach that is nearest to
/// the crosshair. From behind, what a player has walked up to is mostly below the crosshair.
pub fn piece_to_become(arena: &Arena, camera: &Camera, body: &Body) -> Option<PieceId> {
    let is_in_reach = |piece: &PieceId| body.may_become(arena, *piece) != Err(Refusal::OutOfReach);
    if let Some(piece) = aimed_piece(arena, camera).filter(is_in_reach) {
        return Some(piece);
    }
    let (lens, look) = (to_fixed(camera.eye), to_fixed(camera.look.direction()));
    let feet = body.motion.position;
    let reach = Bounds::around(body.eye(arena), Vec3::splat(arena.settings().disguise_reach));
    let mut best = (NEAR_THE_CROSSHAIR, None);
    arena.world().only(|_| true).visit(&reach, |solid, surface| {
        let Surface::Piece(piece) = *surface else { return };
        let closeness = (solid.centre() - lens).normalized().dot(look);
        let is_ahead = (solid.centre() - feet).flat().dot(look) > Fx::ZERO;
        if is_ahead && closeness > best.0 && body.may_become(arena, piece).is_ok() {
            best = (closeness, Some(piece));
        }
    });
    best.1
}

/// The piece under the crosshair. It goes by the camera's own ray, not the player's eyes, so in
/// third person too it is the piece that the player sees there.
pub fn aimed_piece(arena: &Arena, camera: &Camera) -> Option<PieceId> {
    let mut ray = Ray {
        origin: to_fixed(camera.eye),
        direction: to_fixed(camera.look.direction()),
        length: FURTHEST,
    };
    // A chase camera can be inside a piece, which is not drawn from there.
    let mut around_the_lens = Vec::new();
    arena.world().only(|_| true).visit(
        &Bounds::around(ray.origin, Vec3::ZERO),
        |solid, surface| {
            if matches!(surface, Surface::Piece(_)) && ray.meets(solid) == Some(Fx::ZERO) {
                around_the_lens.push(*surface);
            }
        },
    );
    let space =
        arena.world().only(|surface| surface.stops_sight() && !around_the_lens.contains(surface));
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
