//! The nearest points of a capsule and a box.

use ph_math::{Fx, Vec3};

use crate::solid::Turn;
use crate::{Hull, Solid};

/// A surface can be stood on when its normal rises at least this much: a slope of about 45°.
pub(crate) const WALKABLE: Fx = Fx::milli(700);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub gap: Fx,
    /// From the box towards the capsule. Zero when the capsule's spine is in the box.
    pub normal: Vec3,
    /// The height of the box's nearest point. Along a wall, the highest of them.
    pub height: Fx,
    /// Whether that point is on a face that can be stood on, or on its rim.
    pub on_top: bool,
    /// Whether it is within a face, and not on an edge or a corner.
    pub is_on_a_face: bool,
}

impl Contact {
    #[inline]
    pub(crate) fn between(hull: &Hull, feet: Vec3, solid: &Solid) -> Self {
        let (low, high) = hull.spine();
        let (low, high) = (feet.y + low, feet.y + high);
        let spine_y = match solid.turn {
            Turn::Square | Turn::Upright => solid.bounds.max.y.min(high).max(low),
            Turn::Tilted => low + nearest_along_spine(solid, Vec3 { y: low, ..feet }, high - low),
        };
        let point = Vec3 { y: spine_y, ..feet };
        let excess = match solid.turn {
            Turn::Square => {
                point - point.zip(solid.bounds.max, Fx::min).zip(solid.bounds.min, Fx::max)
            }
            Turn::Upright | Turn::Tilted => solid.excess(solid.local(point)),
        };
        let is_on_a_face =
            excess.to_array().into_iter().filter(|out| *out != Fx::ZERO).count() <= 1;
        // Most contacts are with a face, and those are exact and need no root.
        let (distance, direction) = if is_on_a_face {
            ((excess.x + excess.y + excess.z).abs(), excess.map(|out| Fx::int(out.signum())))
        } else {
            let distance = excess.length();
            (distance, excess * (Fx::ONE / distance))
        };
        let normal =
            if solid.turn == Turn::Square { direction } else { solid.rotation.apply(direction) };
        let (height, on_top) = if solid.turn == Turn::Tilted {
            let mut faces = solid.rotation.axes.iter().zip(excess.to_array());
            (
                spine_y - normal.y * distance,
                faces.any(|(axis, out)| axis.y * out.signum() >= WALKABLE),
            )
        } else {
            (spine_y - excess.y, excess.y > Fx::ZERO)
        };
        Self { gap: distance - hull.radius, normal, height, on_top, is_on_a_face }
    }
}

/// How far up a vertical segment its nearest point to a tilted box is.
///
/// The slope of the squared distance rises along the segment, in straight pieces that join where
/// the segment crosses the plane of a face. So find the piece that holds its zero, and solve it.
fn nearest_along_spine(solid: &Solid, bottom: Vec3, length: Fx) -> Fx {
    let (start, up) = (solid.local(bottom), solid.rotation.undo(Vec3::Y));
    let with_slope = |along: Fx| (along, solid.excess(start + up * along).dot(up));
    let (mut below, mut above) = (with_slope(Fx::ZERO), with_slope(length));
    if above.1 <= Fx::ZERO {
        return length;
    }
    if below.1 >= Fx::ZERO {
        return Fx::ZERO;
    }
    for axis in 0..3 {
        let [start, up, half] = [start, up, solid.half].map(|v| v.to_array()[axis]);
        for face in [-half, half] {
            let crossing = (face - start) / up;
            if below.0 < crossing && crossing < above.0 {
                let joint = with_slope(crossing);
                *(if joint.1 <= Fx::ZERO { &mut below } else { &mut above }) = joint;
            }
        }
    }
    below.0.lerp(above.0, below.1 / (below.1 - above.1))
}
