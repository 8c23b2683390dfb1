//! Rays against one box.

use ph_math::{Fx, Vec3};

use crate::{Bounds, Solid};

/// A straight line of limited length.
#[derive(Clone, Copy, Debug)]
pub struct Ray {
    /// Where it starts.
    pub origin: Vec3,
    /// Of length one.
    pub direction: Vec3,
    /// How far it goes.
    pub length: Fx,
}

/// What a ray met first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RayHit<T> {
    /// How far along the ray.
    pub distance: Fx,
    /// The solid's tag.
    pub tag: T,
}

impl Ray {
    /// The ray from one point to another.
    pub fn between(origin: Vec3, end: Vec3) -> Self {
        let length = (end - origin).length();
        Self { origin, direction: (end - origin).map(|part| part / length), length }
    }

    /// The point at `distance` along it.
    #[inline]
    pub fn at(&self, distance: Fx) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// How far along this ray it enters `solid`. Zero if it starts inside.
    #[inline]
    pub fn meets(&self, solid: &Solid) -> Option<Fx> {
        let local = Self {
            origin: solid.local(self.origin),
            direction: solid.rotation.undo(self.direction),
            length: self.length,
        };
        local.span_within(&Bounds::around(Vec3::ZERO, solid.half)).map(|(enter, _)| enter)
    }

    /// Whether any of it is within `bounds`.
    #[inline]
    pub fn crosses(&self, bounds: &Bounds) -> bool {
        let whole = Bounds::around(self.origin, Vec3::ZERO).swept(self.direction * self.length);
        whole.touches(bounds) && self.span_within(bounds).is_some()
    }

    /// The distances at which it enters and leaves `bounds`.
    #[inline]
    pub(crate) fn span_within(&self, bounds: &Bounds) -> Option<(Fx, Fx)> {
        let (mut enter, mut leave) = (Fx::ZERO, self.length);
        for axis in [1, 0, 2] {
            let [origin, direction, min, max] =
                [self.origin, self.direction, bounds.min, bounds.max].map(|v| v.to_array()[axis]);
            // Dividing by zero saturates, which is right for a ray that is level with a face.
            let (a, b) = ((min - origin) / direction, (max - origin) / direction);
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            if enter > leave {
                return None;
            }
        }
        Some((enter, leave))
    }
}
