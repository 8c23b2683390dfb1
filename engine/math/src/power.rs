//! Logarithms and powers, which `fixed` leaves out.

use crate::Fx;

const LN_2: Fx = Fx(fixed::types::I32F32::LN_2);

impl Fx {
    /// This number raised to `exponent`, good to seven digits. Zero for a base of zero or less.
    pub fn pow(self, exponent: Self) -> Self {
        if self <= Self::ZERO {
            return Self::ZERO;
        }
        (self.log2() * exponent).exp2()
    }

    /// Squaring a number between 1 and 2 doubles its logarithm, which brings out the next bit.
    fn log2(self) -> Self {
        let whole = self.0.int_log2();
        let mut mantissa = self.shifted(-whole);
        let mut log = Self::int(whole);
        for bit in (0..32).rev() {
            mantissa = mantissa * mantissa;
            if mantissa >= Self::int(2) {
                mantissa = mantissa.half();
                log += Self::from_bits(1 << bit);
            }
        }
        log
    }

    fn exp2(self) -> Self {
        let whole = self.floor();
        let x = (self - Self::int(whole)) * LN_2;
        let series = (1..=11).rev().fold(Self::ONE, |sum, term| Self::ONE + sum * x / term);
        series.shifted(whole)
    }

    /// A positive number times 2 to the power of `by`.
    fn shifted(self, by: i32) -> Self {
        let bits = i128::from(self.to_bits());
        let distance = by.unsigned_abs().min(63);
        let moved = if by < 0 { bits >> distance } else { bits << distance };
        i64::try_from(moved).map_or(Self::MAX, Self::from_bits)
    }
}
