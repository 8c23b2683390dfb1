//! How a player looks out of disguise.

use serde::{Deserialize, Serialize};

/// It changes nothing but the picture. Colours are red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outfit {
    pub shirt: [u8; 3],
    pub hair: [u8; 3],
    pub has_beard: bool,
}

impl Outfit {
    /// The colours that are on offer.
    pub const SHIRTS: [[u8; 3]; 10] = [
        [77, 156, 226],
        [62, 170, 150],
        [118, 184, 84],
        [240, 200, 76],
        [226, 92, 80],
        [236, 136, 176],
        [150, 108, 204],
        [58, 78, 132],
        [238, 232, 220],
        [66, 68, 76],
    ];
    pub const HAIRS: [[u8; 3]; 7] = [
        [104, 68, 42],
        [40, 34, 34],
        [232, 194, 104],
        [196, 92, 44],
        [206, 206, 210],
        [90, 150, 220],
        [226, 110, 170],
    ];

    /// One of those on offer, picked by three bytes of chance.
    pub fn pick([shirt, hair, beard]: [u8; 3]) -> Self {
        Self {
            shirt: Self::SHIRTS[usize::from(shirt) % Self::SHIRTS.len()],
            hair: Self::HAIRS[usize::from(hair) % Self::HAIRS.len()],
            has_beard: beard % 3 == 1,
        }
    }
}

impl Default for Outfit {
    fn default() -> Self {
        Self::pick([0; 3])
    }
}
