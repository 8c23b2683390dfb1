//! The vector.

use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use crate::{Angle, Fx};

/// A point or a direction. Squared lengths saturate beyond 46 km.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub struct Vec3 {
    pub x: Fx,
    pub y: Fx,
    pub z: Fx,
}

impl Vec3 {
    /// The origin.
    pub const ZERO: Self = Self::splat(Fx::ZERO);
    /// One metre along x.
    pub const X: Self = Self::new(Fx::ONE, Fx::ZERO, Fx::ZERO);
    /// One metre up.
    pub const Y: Self = Self::up(Fx::ONE);
    /// One metre along z.
    pub const Z: Self = Self::new(Fx::ZERO, Fx::ZERO, Fx::ONE);

    /// A vector from its parts.
    #[inline]
    pub const fn new(x: Fx, y: Fx, z: Fx) -> Self {
        Self { x, y, z }
    }

    /// A vector from its parts in millimetres.
    pub const fn milli(x: i32, y: i32, z: i32) -> Self {
        Self::new(Fx::milli(x), Fx::milli(y), Fx::milli(z))
    }

    /// The same value on every axis.
    #[inline]
    pub const fn splat(value: Fx) -> Self {
        Self::new(value, value, value)
    }

    /// A vertical vector.
    #[inline]
    pub const fn up(y: Fx) -> Self {
        Self::new(Fx::ZERO, y, Fx::ZERO)
    }

    /// The unit vector of a look: along -z at yaw 0, along -x at 90°, and upwards as pitch grows.
    #[inline]
    pub fn looking(yaw: Angle, pitch: Angle) -> Self {
        let (yaw_sin, yaw_cos) = yaw.sin_cos();
        let (rise, reach) = pitch.sin_cos();
        Self::new(-yaw_sin * reach, rise, -yaw_cos * reach)
    }

    /// The yaw of a look along this vector. See [`Vec3::looking`].
    pub fn yaw(self) -> Angle {
        Angle::atan2(-self.x, -self.z)
    }

    /// The pitch of a look along this vector.
    pub fn pitch(self) -> Angle {
        Angle::atan2(self.y, self.flat().length())
    }

    /// The parts in the order x, y, z.
    #[inline]
    pub const fn to_array(self) -> [Fx; 3] {
        [self.x, self.y, self.z]
    }

    /// This vector without its height.
    #[inline]
    pub const fn flat(self) -> Self {
        Self::new(self.x, Fx::ZERO, self.z)
    }

    /// Applies `f` to each part.
    #[inline]
    pub fn map(self, f: impl Fn(Fx) -> Fx) -> Self {
        Self::new(f(self.x), f(self.y), f(self.z))
    }

    /// Applies `f` to each pair of parts.
    #[inline]
    pub fn zip(self, other: Self, f: impl Fn(Fx, Fx) -> Fx) -> Self {
        Self::new(f(self.x, other.x), f(self.y, other.y), f(self.z, other.z))
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> Fx {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    /// The cross product.
    #[inline]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    /// The square of the length, which needs no root.
    #[inline]
    pub fn length_squared(self) -> Fx {
        self.dot(self)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> Fx {
        // Squaring at full width keeps the length of a short vector precise.
        let square = |part: Fx| u128::from(part.to_bits().unsigned_abs()).pow(2);
        let root = (square(self.x) + square(self.y) + square(self.z)).isqrt();
        i64::try_from(root).map_or(Fx::MAX, Fx::from_bits)
    }

    /// Whether `other` is no further away than `distance`.
    #[inline]
    pub fn is_within(self, distance: Fx, other: Self) -> bool {
        (self - other).length_squared() <= distance * distance
    }

    /// This direction at length one. Zero stays zero.
    #[inline]
    pub fn normalized(self) -> Self {
        let length = self.length();
        self.map(|part| part / length)
    }

    /// This vector, shortened to `limit` if it is longer.
    #[inline]
    pub fn at_most(self, limit: Fx) -> Self {
        if self.length_squared() <= limit * limit { self } else { self * (limit / self.length()) }
    }

    /// The point that is `share` of the way to `to`.
    #[inline]
    pub fn lerp(self, to: Self, share: Fx) -> Self {
        self + (to - self) * share
    }
}

impl From<[Fx; 3]> for Vec3 {
    #[inline]
    fn from([x, y, z]: [Fx; 3]) -> Self {
        Self::new(x, y, z)
    }
}

impl Add for Vec3 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        self.zip(other, Fx::add)
    }
}

impl Sub for Vec3 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self.zip(other, Fx::sub)
    }
}

impl Mul<Fx> for Vec3 {
    type Output = Self;
    #[inline]
    fn mul(self, scale: Fx) -> Self {
        self.map(|part| part * scale)
    }
}

impl Neg for Vec3 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        self.map(Fx::neg)
    }
}

impl AddAssign for Vec3 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec3 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
