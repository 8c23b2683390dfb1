//! The sun, and the part of the world that its shadow map covers.

use glam::{Affine3A, Mat3A, Vec2, Vec3A, Vec3Swizzles};
use ph_content::{Content, Layout};
use ph_rules::Aim;

use crate::building::{Blocks, Extent, Patch, Rect};
use crate::ration::Ration;
use crate::{linear, rgb, to_glam};

const GAIN: f32 = 1.15;
/// Shadows fall this far round where the game is played, and are cast from this far towards the sun.
const MARGIN: Vec3A = Vec3A::new(9.0, 4.0, 9.0);
const FURTHEST_CASTER: f32 = 120.0;
/// A roof this near is looked for, to spare a patch the shadow map.
const FURTHEST_COVER: f32 = 10.0;

pub(crate) struct Sun {
    /// Towards it.
    pub direction: Vec3A,
    pub colour: Vec3A,
    /// Onto the shadow map: x and y from -1 to 1, and depth from 0 to 1.
    pub map_from_world: Affine3A,
    /// The longer side of what the map covers.
    pub metres_across: f32,
    pub metres_deep: f32,
}

impl Sun {
    pub(crate) fn new(content: &Content) -> Self {
        let (sky, layout) = (&content.map.environment, Layout::of(content));
        let direction =
            -Vec3A::from(to_glam(Aim { yaw: sky.sun_yaw, pitch: sky.sun_pitch }.direction()));
        let right = Vec3A::Y.cross(direction).normalize_or(Vec3A::X);
        let turn = Mat3A::from_cols(right, direction.cross(right), -direction).transpose();

        let (min, max) = (Vec3A::from(to_glam(layout.min)), Vec3A::from(to_glam(layout.max)));
        let ahead = Vec3A::Z * FURTHEST_CASTER / 2.0;
        let middle = turn * (min.midpoint(max) + Vec3A::Y * MARGIN.y) - ahead;
        let half = turn.abs() * ((max - min) / 2.0 + MARGIN) + ahead;
        let scale = half.recip() * Vec3A::new(1.0, 1.0, 0.5);
        // The ground has no underside to cast a shadow with.
        let energy = if sky.is_sun_down() { 0.0 } else { sky.sun_energy.to_f32() };
        Self {
            direction,
            colour: Vec3A::from(linear(rgb(sky.sun_colour))) * energy * GAIN,
            map_from_world: Affine3A {
                matrix3: Mat3A::from_diagonal(scale.into()) * turn,
                translation: Vec3A::Z * 0.5 - middle * scale,
            },
            metres_across: 2.0 * half.x.max(half.y),
            metres_deep: 2.0 * half.z,
        }
    }

    /// A rectangle of the shadow map that holds the shadow of all that is in `extent`, if any of
    /// that is on the map.
    pub(crate) fn place_of(&self, extent: Extent) -> Option<Rect> {
        let middle = self.map_from_world.transform_point3a(extent.middle()).xy();
        let half = (self.map_from_world.matrix3.abs() * (extent.max - extent.min) / 2.0).xy();
        // A few texels more, for those that an edge only touches.
        let place = Rect { min: middle - half, max: middle + half }.grown(0.003);
        place.overlaps(&Rect { min: -Vec2::ONE, max: Vec2::ONE }).then_some(place)
    }

    /// Whether one block is found that shades the whole of a patch.
    pub(crate) fn never_reaches(
        &self,
        patch: &Patch,
        blocks: &Blocks,
        ration: &mut Ration,
    ) -> bool {
        let (extent, way) = (patch.extent(), self.direction * FURTHEST_COVER);
        let corners = patch.rect.corners().map(|corner| patch.point(corner, 0.01));
        blocks.near(extent.with(extent.min + way).with(extent.max + way), ration).any(
            |(_, block)| {
                block.is_opaque()
                    && corners.iter().all(|corner| block.is_between(*corner, *corner + way))
            },
        )
    }
}
