//! The one kind of solid: a box at any rotation.

use ph_math::{Fx, Rotation, Vec3};

use crate::Bounds;

/// A box at any rotation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solid {
    pub(crate) bounds: Bounds,
    pub(crate) turn: Turn,
    pub(crate) centre: Vec3,
    pub(crate) half: Vec3,
    pub(crate) rotation: Rotation,
}

/// The less that a box is turned, the less work its contacts are. Most of a map is square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// By whole quarter turns, so that it is its own bounds.
    Square,
    Upright,
    Tilted,
}

impl Solid {
    /// A box of the given full size, turned about its centre.
    pub fn new(centre: Vec3, size: Vec3, rotation: Rotation) -> Self {
        let half = size.map(|side| side.abs().half());
        let turn = match rotation
            .axes
            .iter()
            .all(|axis| axis.to_array().iter().filter(|part| **part == Fx::ZERO).count() == 2)
        {
            true => Turn::Square,
            false if rotation.is_upright() => Turn::Upright,
            false => Turn::Tilted,
        };
        Self { bounds: Bounds::around(centre, rotation.reach(half)), turn, centre, half, rotation }
    }

    /// The middle.
    pub fn centre(&self) -> Vec3 {
        self.centre
    }

    /// The full size, along its own axes.
    pub fn size(&self) -> Vec3 {
        self.half + self.half
    }

    /// In cubic metres.
    pub fn volume(&self) -> Fx {
        let size = self.size();
        size.x * size.y * size.z
    }

    /// How it is turned.
    pub fn rotation(&self) -> &Rotation {
        &self.rotation
    }

    /// The bounds that hold it.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The point in or on this box that is nearest to `point`.
    pub fn nearest_point(&self, point: Vec3) -> Vec3 {
        let local = self.local(point);
        self.centre + self.rotation.apply(local - self.excess(local))
    }

    /// A point as seen from the centre, along the box's own axes.
    #[inline]
    pub(crate) fn local(&self, point: Vec3) -> Vec3 {
        self.rotation.undo(point - self.centre)
    }

    /// How far a local point sticks out on each axis.
    #[inline]
    pub(crate) fn excess(&self, local: Vec3) -> Vec3 {
        local.zip(self.half, |part: Fx, half| part - part.min(half).max(-half))
    }
}
