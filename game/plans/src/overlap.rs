//! How two boxes meet. The builder and the checks both go by this.

use ph_content::{MapBox, Placement, PropKind};
use ph_math::{Fx, Rotation, Vec3};
use ph_physics::Solid;

/// Faces that are nearer to each other than this flicker.
const SAME_PLANE: Fx = Fx::ratio(3, 2000);
const PARALLEL: Fx = Fx::ratio(999_999, 1_000_000);

pub fn solid_of(each: &MapBox) -> Solid {
    Solid::new(each.at, each.size, Rotation::from_yaw(each.yaw))
}

/// The box that holds a whole piece.
pub fn outline_of(piece: &Placement, kind: &PropKind) -> Solid {
    part_of(piece, Vec3::up(kind.size.y.half()), kind.size)
}

pub fn solids_of(piece: &Placement, kind: &PropKind) -> impl Iterator<Item = Solid> {
    let parts = kind.solids.iter();
    parts.map(|part| part_of(piece, part.min.lerp(part.max, Fx::HALF), part.max - part.min))
}

/// A box that is given in a piece's own terms.
pub fn part_of(piece: &Placement, middle: Vec3, size: Vec3) -> Solid {
    let rotation = Rotation::new(piece.yaw, piece.pitch, piece.roll);
    Solid::new(piece.at + rotation.apply(middle), size, rotation)
}

/// How far the two reach into each other. Below zero it is the gap between them.
///
/// Only the faces' directions are tried, which is exact unless one of them is tilted.
pub fn depth(a: &Solid, b: &Solid) -> Fx {
    let apart = b.centre() - a.centre();
    let along = |axis: &Vec3| reach(a, *axis) + reach(b, *axis) - apart.dot(*axis).abs();
    a.rotation().axes.iter().chain(&b.rotation().axes).map(along).fold(Fx::MAX, Fx::min)
}

/// A face of `a` that lies in a face of `b` and looks the same way.
#[derive(Clone, Copy)]
pub struct SharedFace {
    /// Which of `a`'s own axes it is across.
    pub axis: usize,
    pub normal: Vec3,
    /// A point that is on both faces.
    pub point: Vec3,
}

pub fn shared_faces(a: &Solid, b: &Solid) -> Vec<SharedFace> {
    let mut faces = Vec::new();
    if !a.bounds().touches(&b.bounds()) {
        return faces;
    }
    let apart = b.centre() - a.centre();
    for (axis, direction) in a.rotation().axes.into_iter().enumerate() {
        if b.rotation().axes.iter().all(|other| other.dot(direction).abs() < PARALLEL) {
            continue;
        }
        let (own, other) = (a.size().to_array()[axis].half(), reach(b, direction));
        for normal in [direction, -direction] {
            // Few boxes have a face in one plane, so the dearer question comes second.
            if (apart.dot(normal) + other - own).abs() < SAME_PLANE && depth(a, b) >= SAME_PLANE {
                let middle =
                    a.nearest_point(b.centre()).lerp(b.nearest_point(a.centre()), Fx::HALF);
                let point = middle + normal * ((a.centre() - middle).dot(normal) + own);
                faces.push(SharedFace { axis, normal, point });
            }
        }
    }
    faces
}

pub fn holds(solid: &Solid, point: Vec3) -> bool {
    solid.nearest_point(point).is_within(Fx::ratio(1, 4000), point)
}

fn reach(solid: &Solid, along: Vec3) -> Fx {
    solid.rotation().undo(along).map(Fx::abs).dot(solid.size()).half()
}
