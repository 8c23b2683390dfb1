//! The scalar.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use fixed::types::I32F32;

/// A number with 32 whole and 32 fractional bits.
///
/// Every operation saturates, the same in debug and release builds. Products round down and
/// quotients round towards zero. Dividing by zero gives the largest number of the dividend's sign.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fx(pub(crate) I32F32);

impl Fx {
    /// 0
    pub const ZERO: Self = Self::int(0);
    /// 0.5
    pub const HALF: Self = Self::ratio(1, 2);
    /// 1
    pub const ONE: Self = Self::int(1);
    /// The largest number, just under 2³¹.
    pub const MAX: Self = Self(I32F32::MAX);
    /// The smallest number, -2³¹.
    pub const MIN: Self = Self(I32F32::MIN);

    /// The number that is `bits` / 2³².
    #[inline]
    pub const fn from_bits(bits: i64) -> Self {
        Self(I32F32::from_bits(bits))
    }

    /// This number times 2³².
    #[inline]
    pub const fn to_bits(self) -> i64 {
        self.0.to_bits()
    }

    /// A whole number.
    #[inline]
    pub const fn int(value: i32) -> Self {
        Self::from_bits((value as i64) << 32)
    }

    /// `numerator / denominator`, rounded towards zero.
    #[inline]
    pub const fn ratio(numerator: i32, denominator: i32) -> Self {
        Self::int(numerator).divide(Self::int(denominator))
    }

    /// The number nearest to so many thousandths: `Fx::milli(350)` is 0.35.
    #[inline]
    pub const fn milli(thousandths: i32) -> Self {
        let to_the_nearest = 500 * thousandths.signum() as i64;
        Self::from_bits(((thousandths as i64) << 32).saturating_add(to_the_nearest) / 1000)
    }

    /// The nearest number of thousandths.
    #[inline]
    pub fn to_milli(self) -> i32 {
        (self * 1000).round()
    }

    /// The whole number at or below this one.
    #[inline]
    pub const fn floor(self) -> i32 {
        (self.to_bits() >> 32) as i32
    }

    /// The whole number at or above this one.
    #[inline]
    pub fn ceil(self) -> i32 {
        self.0.saturating_ceil().to_num()
    }

    /// The nearest whole number. Halves go up.
    #[inline]
    pub fn round(self) -> i32 {
        (self + Self::HALF).floor()
    }

    /// The distance from zero.
    #[inline]
    pub fn abs(self) -> Self {
        Self(self.0.saturating_abs())
    }

    /// -1, 0 or 1.
    #[inline]
    pub const fn signum(self) -> i32 {
        self.to_bits().signum() as i32
    }

    /// Half of this number.
    #[inline]
    pub const fn half(self) -> Self {
        Self::from_bits(self.to_bits() >> 1)
    }

    /// The square root, or zero for a negative number.
    #[inline]
    pub fn sqrt(self) -> Self {
        // The same bits as `I32F32::sqrt` in less than half the time.
        let wide = u128::try_from(self.to_bits()).unwrap_or(0) << 32;
        Self::from_bits(wide.isqrt() as i64)
    }

    /// The number that is `share` of the way from this one to `to`.
    #[inline]
    pub fn lerp(self, to: Self, share: Self) -> Self {
        self + (to - self) * share
    }

    #[inline]
    const fn divide(self, divisor: Self) -> Self {
        match (divisor.to_bits(), self.signum()) {
            (0, 1) => Self::MAX,
            (0, -1) => Self::MIN,
            (0, _) => Self::ZERO,
            _ => Self(self.0.saturating_div(divisor.0)),
        }
    }
}

impl Add for Fx {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Fx {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Mul for Fx {
    type Output = Self;
    #[inline]
    fn mul(self, other: Self) -> Self {
        Self(self.0.saturating_mul(other.0))
    }
}

impl Mul<i32> for Fx {
    type Output = Self;
    #[inline]
    fn mul(self, times: i32) -> Self {
        Self(self.0.saturating_mul_int(times.into()))
    }
}

impl Div for Fx {
    type Output = Self;
    #[inline]
    fn div(self, divisor: Self) -> Self {
        self.divide(divisor)
    }
}

impl Div<i32> for Fx {
    type Output = Self;
    #[inline]
    fn div(self, parts: i32) -> Self {
        match self.0.checked_div_int(parts.into()) {
            Some(quotient) => Self(quotient),
            None => self.divide(Self::int(parts)),
        }
    }
}

impl Neg for Fx {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl AddAssign for Fx {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fx {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
