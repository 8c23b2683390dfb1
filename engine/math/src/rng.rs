//! Seeded random numbers.

use serde::{Deserialize, Serialize};

use crate::Fx;

/// What a generator starts from.
pub type Seed = [u8; 32];

/// The xoshiro256++ generator of Blackman and Vigna.
///
/// It is written out here so that no update of a dependency can change a recording.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rng([u64; 4]);

impl Rng {
    /// A generator from 256 well-mixed bits, such as a hash.
    pub fn new(seed: Seed) -> Self {
        let (words, _) = seed.as_chunks();
        match std::array::from_fn(|i| u64::from_le_bytes(words[i])) {
            // All zeros is the one state that the generator never leaves.
            [0, 0, 0, 0] => Self::from_number(0),
            state => Self(state),
        }
    }

    /// A generator from a small number, spread out with SplitMix64.
    pub fn from_number(mut number: u64) -> Self {
        Self(std::array::from_fn(|_| {
            number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = (number ^ (number >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            mixed ^ (mixed >> 31)
        }))
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        let [a, b, c, d] = self.0;
        let (c, d_mixed) = (c ^ a, d ^ b);
        self.0 = [a ^ d_mixed, b ^ c, c ^ (b << 17), d_mixed.rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }

    /// A number from 0 up to, but not including, `limit`. Zero if `limit` is.
    #[inline]
    pub fn below(&mut self, limit: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(limit)) >> 64) as u32
    }

    /// A number from `low` up to `high`.
    #[inline]
    pub fn between(&mut self, low: Fx, high: Fx) -> Fx {
        low.lerp(high, Fx::from_bits((self.bits() >> 32) as i64))
    }

    /// True with the given probability.
    #[inline]
    pub fn chance(&mut self, probability: Fx) -> bool {
        self.between(Fx::ZERO, Fx::ONE) < probability
    }

    /// One of `items`, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}
