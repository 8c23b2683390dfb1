//! Angles and trigonometry.

use std::ops::{Add, Neg, Sub};

use crate::Fx;

const TAU: Fx = Fx(fixed::types::I32F32::TAU);
const STEPS_PER_TURN: i32 = 1 << 16;
const QUARTER_STEPS: i32 = STEPS_PER_TURN / 4;

/// An angle in steps of 1/65,536 of a turn. Sums wrap round, and the order runs from -180° up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Angle(i16);

impl Angle {
    /// 0°
    pub const ZERO: Self = Self(0);
    /// 90°
    pub const QUARTER: Self = Self::from_steps(QUARTER_STEPS);
    /// 180°
    pub const HALF: Self = Self::from_steps(2 * QUARTER_STEPS);

    /// So many 65,536ths of a turn.
    #[inline]
    pub const fn from_steps(steps: i32) -> Self {
        Self(steps as i16)
    }

    /// This angle in 65,536ths of a turn, from -32,768 to 32,767.
    #[inline]
    pub const fn steps(self) -> i32 {
        self.0 as i32
    }

    /// The angle nearest to `degrees`, which may lie beyond a full turn.
    pub const fn from_degrees(degrees: Fx) -> Self {
        let within_a_turn = degrees.to_bits().rem_euclid(Fx::int(360).to_bits());
        Self::from_steps(((within_a_turn / 360 + (1 << 15)) >> 16) as i32)
    }

    /// The angle nearest to a whole number of degrees.
    pub const fn degrees(degrees: i32) -> Self {
        Self::from_degrees(Fx::int(degrees))
    }

    /// This angle in degrees, exactly, from -180 up to 180.
    pub fn to_degrees(self) -> Fx {
        Fx::from_bits((i64::from(self.0) * 360) << 16)
    }

    /// The sine and the cosine. They are exact at quarter turns, and within 10⁻⁹ elsewhere.
    #[inline]
    pub fn sin_cos(self) -> (Fx, Fx) {
        // The series converge fastest near zero, so work from the nearest quarter turn.
        let quarters = (self.steps() + QUARTER_STEPS / 2).div_euclid(QUARTER_STEPS);
        let rest = self.steps() - quarters * QUARTER_STEPS;
        let x = TAU * rest.abs() / STEPS_PER_TURN;
        let sin = x * series(x, [110, 72, 42, 20, 6]);
        let sin = if rest < 0 { -sin } else { sin };
        let cos = series(x, [90, 56, 30, 12, 2]);
        match quarters.rem_euclid(4) {
            0 => (sin, cos),
            1 => (cos, -sin),
            2 => (-sin, -cos),
            _ => (-cos, sin),
        }
    }

    /// The angle whose sine and cosine are in proportion to `y` and `x`. Zero if both are zero.
    pub fn atan2(y: Fx, x: Fx) -> Self {
        let (across, along) = (y.abs(), x.abs());
        let in_quadrant = if across <= along {
            atan_within_an_eighth(across / along)
        } else {
            Self::QUARTER - atan_within_an_eighth(along / across)
        };
        let in_half = if x < Fx::ZERO { Self::HALF - in_quadrant } else { in_quadrant };
        if y < Fx::ZERO { -in_half } else { in_half }
    }

    /// The angle that is `share` of the way to `to`, by the shorter way round.
    pub fn lerp(self, to: Self, share: Fx) -> Self {
        self + Self::from_steps((share * (to - self).steps()).round())
    }
}

/// The alternating Taylor series of the sine and cosine, in Horner's form.
#[inline]
fn series(x: Fx, divisors: [i32; 5]) -> Fx {
    let square = x * x;
    divisors.into_iter().fold(Fx::ONE, |sum, divisor| Fx::ONE - square / divisor * sum)
}

fn atan_within_an_eighth(tangent: Fx) -> Angle {
    // Past 22.5° the series is slow, so measure back from 45°.
    let (base, t) = if tangent > Fx::milli(414) {
        (QUARTER_STEPS / 2, (tangent - Fx::ONE) / (tangent + Fx::ONE))
    } else {
        (0, tangent)
    };
    let square = t * t;
    let sum = [11, 9, 7, 5, 3, 1].into_iter().fold(Fx::ZERO, |sum, n| Fx::ONE / n - square * sum);
    Angle::from_steps(base + (t * sum * STEPS_PER_TURN / TAU).round())
}

impl Add for Angle {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Angle {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}

impl Neg for Angle {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}
