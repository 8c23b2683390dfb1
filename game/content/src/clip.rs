//! An owner's sound, in the form that travels to players.

use std::fmt;
use std::sync::Arc;

use ph_math::Fx;

/// Keeps the steps of the quietest samples apart, as G.711 does.
const BIAS: i32 = 0x84;

/// Mono μ-law (G.711): a byte for each sample.
#[derive(Clone, PartialEq, Eq)]
pub struct Clip(Arc<[u8]>);

impl Clip {
    /// Samples in a second.
    pub const RATE: u32 = 22_050;
    pub const MAX_SECONDS: u32 = 8;

    /// `None` if it is empty or too long.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let most = (Self::RATE * Self::MAX_SECONDS) as usize;
        (1..=most).contains(&bytes.len()).then(|| Self(bytes.into()))
    }

    pub fn from_samples(samples: impl IntoIterator<Item = i16>) -> Option<Self> {
        Self::from_bytes(&samples.into_iter().map(compress).collect::<Vec<u8>>())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn samples(&self) -> impl Iterator<Item = i16> {
        self.0.iter().copied().map(expand)
    }

    /// Rounded up to the millisecond.
    pub fn seconds(&self) -> Fx {
        Fx::milli((self.0.len() as u32 * 1000).div_ceil(Self::RATE) as i32)
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Clip({} s)", self.seconds())
    }
}

fn compress(sample: i16) -> u8 {
    let size = (i32::from(sample).abs() + BIAS).min(i16::MAX.into());
    let exponent = size.ilog2() - 7;
    !(u8::from(sample < 0) << 7 | (exponent as u8) << 4 | (size >> (exponent + 3)) as u8 & 15)
}

fn expand(byte: u8) -> i16 {
    let bits = i32::from(!byte);
    let size = ((((bits & 15) << 3) + BIAS) << (bits >> 4 & 7)) - BIAS;
    (if bits < 128 { size } else { -size }) as i16
}
