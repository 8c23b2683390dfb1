//! Axis-aligned bounds.

use ph_math::{Fx, Vec3};

/// The box between two corners, along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The bounds that reach `half` each way from `centre`.
    #[inline]
    pub fn around(centre: Vec3, half: Vec3) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    /// The smallest bounds that hold both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.zip(other.min, Fx::min), max: self.max.zip(other.max, Fx::max) }
    }

    /// All that these bounds pass over when they move by `delta`.
    #[inline]
    pub fn swept(self, delta: Vec3) -> Self {
        self.union(Self { min: self.min + delta, max: self.max + delta })
    }

    /// These bounds, larger by `margin` each way.
    #[inline]
    pub fn grown(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Whether the two share any point.
    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        (self.min.y <= other.max.y && other.min.y <= self.max.y)
            && (self.min.x <= other.max.x && other.min.x <= self.max.x)
            && (self.min.z <= other.max.z && other.min.z <= self.max.z)
    }
}
