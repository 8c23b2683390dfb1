//! Rotations.

use crate::{Angle, Fx, Vec3};

/// A rotation, held as where it takes the three axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rotation {
    /// Where x, y and z point afterwards.
    pub axes: [Vec3; 3],
}

impl Rotation {
    /// No rotation.
    pub const NONE: Self = Self { axes: [Vec3::X, Vec3::Y, Vec3::Z] };

    /// A turn about the vertical. A positive yaw turns +z towards +x.
    pub fn from_yaw(yaw: Angle) -> Self {
        let (sin, cos) = yaw.sin_cos();
        Self { axes: [Vec3::new(cos, Fx::ZERO, -sin), Vec3::Y, Vec3::new(sin, Fx::ZERO, cos)] }
    }

    /// Roll about z, then pitch about x, then yaw about y, each right-handed.
    pub fn new(yaw: Angle, pitch: Angle, roll: Angle) -> Self {
        let yawed = Self::from_yaw(yaw);
        if pitch == Angle::ZERO && roll == Angle::ZERO {
            return yawed;
        }
        let (sin, cos) = pitch.sin_cos();
        let pitched =
            Self { axes: [Vec3::X, Vec3::new(Fx::ZERO, cos, sin), Vec3::new(Fx::ZERO, -sin, cos)] };
        let (sin, cos) = roll.sin_cos();
        let rolled = [Vec3::new(cos, sin, Fx::ZERO), Vec3::new(-sin, cos, Fx::ZERO), Vec3::Z];
        Self { axes: rolled.map(|axis| yawed.apply(pitched.apply(axis))) }
    }

    /// Whether the vertical stays vertical, which allows cheaper geometry.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.axes[1] == Vec3::Y
    }

    /// Turns a vector.
    #[inline]
    pub fn apply(&self, v: Vec3) -> Vec3 {
        let [x, y, z] = &self.axes;
        if self.is_upright() {
            return Vec3::new(x.x * v.x + z.x * v.z, v.y, x.z * v.x + z.z * v.z);
        }
        *x * v.x + *y * v.y + *z * v.z
    }

    /// Turns a vector back.
    #[inline]
    pub fn undo(&self, v: Vec3) -> Vec3 {
        let [x, y, z] = &self.axes;
        if self.is_upright() {
            return Vec3::new(x.x * v.x + x.z * v.z, v.y, z.x * v.x + z.z * v.z);
        }
        Vec3::new(x.dot(v), y.dot(v), z.dot(v))
    }

    /// How far a box with these half sizes reaches along each world axis once it is turned.
    #[inline]
    pub fn reach(&self, half: Vec3) -> Vec3 {
        Self { axes: self.axes.map(|axis| axis.map(Fx::abs)) }.apply(half)
    }
}
