//! The shape that walks.

use ph_math::{Fx, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Bounds, Solid, contact::Contact};

/// The gap that a hull keeps to every face, so that rounding never puts it inside one.
pub const SKIN: Fx = Fx::ratio(1, 512);

/// A hull passes edges at half of [`SKIN`], so a quarter still counts as clear.
const LEAST_GAP: Fx = SKIN.half().half();

/// An upright capsule, placed by its feet.
///
/// The capsule itself starts [`SKIN`] above the feet, so feet at rest are exactly on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hull {
    /// At most half of the height.
    pub radius: Fx,
    /// From the feet to the crown.
    pub height: Fx,
    /// The highest ledge that it walks up or down.
    pub step: Fx,
}

impl Hull {
    /// Whether this hull, standing at `feet`, is in or all but touching `solid`.
    pub fn overlaps(&self, feet: Vec3, solid: &Solid) -> bool {
        self.bounds(feet).touches(&solid.bounds) && self.gap(feet, solid) < LEAST_GAP
    }

    /// The distance to `solid`, which is negative when they intersect.
    pub fn gap(&self, feet: Vec3, solid: &Solid) -> Fx {
        Contact::between(self, feet, solid).gap
    }

    /// The heights above the feet of the centres of the capsule's two ends.
    #[inline]
    pub(crate) fn spine(&self) -> (Fx, Fx) {
        let low = self.radius + SKIN;
        (low, low.max(self.height - self.radius))
    }

    /// The bounds of the capsule with all but a hair of its skin. What it rests on or slides along
    /// is then just outside them, and costs nothing to pass.
    #[inline]
    pub(crate) fn bounds(&self, feet: Vec3) -> Bounds {
        let (low, high) = self.spine();
        let spine = Bounds { min: feet + Vec3::up(low), max: feet + Vec3::up(high) };
        spine.grown(Vec3::splat(self.radius + SKIN - SKIN / 64))
    }
}
