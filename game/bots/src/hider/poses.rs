//! Where more of a piece of furniture might have been put: in a row, by a wall, or at its table.

use ph_math::{Angle, Fx, Rotation, Vec3};
use ph_physics::{Bounds, Ray};
use ph_rules::{Arena, PieceId, Placed, Surface};

use crate::bot::Senses;
use crate::thing::pieces_near;

/// The gap that it leaves to a wall, and the gaps that it may leave to its like.
const WALL_GAP: Fx = Fx::milli(40);
const ROW_GAPS: [Fx; 2] = [Fx::milli(120), Fx::milli(700)];
/// How far from the piece it looks for a wall, or a table to sit at.
const WALL_WITHIN: Fx = Fx::int(4);
const TABLE_WITHIN: Fx = Fx::milli(1200);
/// Walls are felt for at this height, above kerbs and skirting.
pub(super) const KNEE: Vec3 = Vec3::milli(0, 360, 0);

pub(super) fn poses_round(senses: &mut Senses, id: PieceId, like: &Placed) -> Vec<Placed> {
    let arena = senses.arena;
    let size = arena.kind(like.kind).prop.size;
    let front = like.rotation.axes[2].flat().yaw();
    let mut poses = Vec::new();

    for side in [front + Angle::QUARTER, front - Angle::QUARTER] {
        for gap in ROW_GAPS {
            poses.push(posed(like, like.origin + ahead(side) * (size.x + gap), front));
        }
    }
    for quarter in 0..4 {
        let turn = Angle::from_steps(senses.rng.below(Angle::QUARTER.steps() as u32) as i32);
        poses.extend(against_a_wall(arena, like, ahead(Angle::degrees(90 * quarter) + turn)));
    }
    if let Some(centre) = table_near(arena, id, like.origin + ahead(front) * size.z) {
        for turn in [Angle::QUARTER, Angle::HALF, -Angle::QUARTER] {
            let origin = centre + Rotation::from_yaw(turn).apply(like.origin - centre);
            poses.push(posed(like, origin, front + turn));
        }
    }
    poses
}

/// With its back to the first wall in a direction.
fn against_a_wall(arena: &Arena, like: &Placed, direction: Vec3) -> Option<Placed> {
    let walls = arena.world().only(Surface::is_wall);
    let ray = Ray { origin: like.origin + KNEE, direction, length: WALL_WITHIN };
    let distance = walls.cast(&ray)?.distance;
    let (point, before) = (ray.at(distance), ray.at(distance - WALL_GAP));
    let mut normal = Vec3::ZERO;
    walls.visit(&Bounds::around(point, Vec3::splat(WALL_GAP)), |solid, _| {
        if solid.nearest_point(point).is_within(Fx::milli(2), point) {
            normal = (before - solid.nearest_point(before)).flat().normalized();
        }
    });
    let kind = arena.kind(like.kind);
    let depth = kind.prop.size.z.half().max(kind.hull.radius) + WALL_GAP;
    Some(posed(like, Vec3 { y: like.origin.y, ..point + normal * depth }, normal.yaw()))
}

/// The origin of the largest piece by a point, other than the `seat`.
fn table_near(arena: &Arena, seat: PieceId, point: Vec3) -> Option<Vec3> {
    let near = pieces_near(arena, point, TABLE_WITHIN.half(), Fx::ONE).into_iter();
    let tables = near.filter(|other| *other != seat).filter_map(|other| arena.piece(other));
    Some(tables.max_by_key(|table| arena.kind(table.placed.kind).reach)?.placed.origin)
}

fn posed(like: &Placed, origin: Vec3, front: Angle) -> Placed {
    Placed { origin, rotation: Rotation::from_yaw(front + Angle::HALF), ..*like }
}

fn ahead(yaw: Angle) -> Vec3 {
    Vec3::looking(yaw, Angle::ZERO)
}
