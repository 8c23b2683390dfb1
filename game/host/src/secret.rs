//! Where a match's chance comes from.

use ph_math::Seed;

/// The root of every seed in a match. It is never recorded, and no seed gives away another, so
/// knowing the rounds so far says nothing of the next.
#[derive(Clone, Copy)]
pub struct Secret([u8; 32]);

impl Secret {
    /// A secret from the operating system.
    pub fn random() -> Result<Self, getrandom::Error> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map(|()| Self(bytes))
    }

    /// A random one, unless there is a number.
    pub fn from_seed(seed: Option<u64>) -> Result<Self, getrandom::Error> {
        seed.map_or_else(Self::random, |seed| Ok(Self::from_number(seed)))
    }

    /// The same secret for the same number, to play a match again.
    pub fn from_number(number: u64) -> Self {
        Self(blake3::derive_key("Prop Hunt match secret", &number.to_le_bytes()))
    }

    pub fn for_match(&self, number: u32) -> Self {
        Self(self.seed("match", number))
    }

    pub fn seed(&self, purpose: &str, number: u32) -> Seed {
        blake3::keyed_hash(&self.0, &[purpose.as_bytes(), &number.to_le_bytes()].concat()).into()
    }
}
