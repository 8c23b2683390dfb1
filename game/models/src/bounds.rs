//! Axis-aligned boxes.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub(crate) const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// The box of a model, whose origin is the middle of its base.
    pub(crate) fn standing(size: Vec3) -> Self {
        Self { min: size * Vec3::new(-0.5, 0.0, -0.5), max: size * Vec3::new(0.5, 1.0, 0.5) }
    }

    pub(crate) fn centred(centre: Vec3, size: Vec3) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::with)
    }

    pub(crate) fn with(self, point: Vec3) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub(crate) fn size(self) -> Vec3 {
        (self.max - self.min).max(Vec3::ZERO)
    }

    pub(crate) fn centre(self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub(crate) fn volume(self) -> f32 {
        self.size().element_product()
    }

    pub(crate) fn contains(self, point: Vec3) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    /// Where `point` goes when this box is stretched onto `target`. A flat side is only moved.
    pub(crate) fn carry(self, point: Vec3, target: Self) -> Vec3 {
        let size = self.size();
        let scale = Vec3::select(size.cmpgt(Vec3::splat(1e-6)), target.size() / size, Vec3::ZERO);
        target.centre() + (point - self.centre()) * scale
    }
}
