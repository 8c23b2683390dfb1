//! A map's visible boxes, as light meets them.

use glam::{Mat3A, Vec3A};
use ph_content::Map;
use ph_math::Rotation;
use ph_physics::{Bounds, Solid};

use super::Tree;
use crate::materials::Finish;
use crate::ration::Ration;
use crate::{to_glam, to_matrix};

/// A post or a rail, with two sides thinner than this, would cast only a few ragged texels of shade.
const THINNEST_SHADE: f32 = 0.22;

/// Corners along the world's axes.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Extent {
    pub(crate) fn around(centre: Vec3A, half: Vec3A) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    pub(crate) fn at(point: Vec3A) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn middle(&self) -> Vec3A {
        self.min.midpoint(self.max)
    }

    pub(crate) fn with(self, point: Vec3A) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn touches(&self, other: &Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    pub(crate) fn distance_to(&self, point: Vec3A) -> f32 {
        point.clamp(self.min, self.max).distance(point)
    }
}

pub(crate) struct Block {
    pub centre: Vec3A,
    pub half: Vec3A,
    pub axes: Mat3A,
    local_from_world: Mat3A,
    pub extent: Extent,
    pub finish: Finish,
    pub is_solid: bool,
}

impl Block {
    pub(crate) fn is_opaque(&self) -> bool {
        self.finish.opacity >= 1.0
    }

    pub(crate) fn shades_lamps(&self) -> bool {
        let thin_sides = self.half.cmplt(Vec3A::splat(THINNEST_SHADE / 2.0)).bitmask().count_ones();
        self.is_opaque() && self.finish.glow < 0.5 && thin_sides < 2
    }

    /// How far it reaches from its centre along a direction.
    pub(crate) fn reach(&self, direction: Vec3A) -> f32 {
        (self.local_from_world * direction).abs().dot(self.half)
    }

    /// Zero inside it.
    pub(crate) fn distance_to(&self, point: Vec3A) -> f32 {
        ((self.local_from_world * (point - self.centre)).abs() - self.half)
            .max(Vec3A::ZERO)
            .length()
    }

    pub(crate) fn is_between(&self, from: Vec3A, to: Vec3A) -> bool {
        let (from, way) =
            (self.local_from_world * (from - self.centre), self.local_from_world * (to - from));
        // The nudge keeps a line that runs along a face from dividing nothing by nothing.
        let pace = (way + 1e-12).recip();
        let (a, b) = ((-self.half - from) * pace, (self.half - from) * pace);
        a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
    }
}

pub(crate) struct Blocks {
    pub all: Vec<Block>,
    index: Tree,
}

impl Blocks {
    pub(crate) fn new(map: &Map) -> Self {
        let all = map.boxes.iter().filter(|each| each.visible).map(|each| {
            let solid = Solid::new(each.at, each.size, Rotation::from_yaw(each.yaw));
            let axes = to_matrix(solid.rotation());
            let Bounds { min, max } = solid.bounds();
            Block {
                centre: to_glam(each.at).into(),
                half: (to_glam(each.size) / 2.0).into(),
                axes,
                local_from_world: axes.transpose(),
                extent: Extent { min: to_glam(min).into(), max: to_glam(max).into() },
                finish: Finish::of(each),
                is_solid: each.solid,
            }
        });
        let all: Vec<Block> = all.collect();
        Self { index: Tree::new(all.iter().map(|block| block.extent)), all }
    }

    /// Those whose extents touch a region, as far as the ration goes, each with its place, in order.
    pub(crate) fn near<'a>(
        &'a self,
        region: Extent,
        ration: &mut Ration,
    ) -> impl Iterator<Item = (usize, &'a Block)> + use<'a> {
        self.index.near(region, ration).into_iter().map(|place| (place, &self.all[place]))
    }
}
