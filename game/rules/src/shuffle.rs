//! The small furniture that is absent for a round, so that rooms cannot be learnt by heart.

use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, World};
use serde::{Deserialize, Serialize};

use crate::step::Turn;
use crate::{Kind, PieceId, Surface, What};

/// A piece with a side longer than this is not small.
const LONGEST_SIDE: Fx = Fx::milli(1100);
/// Another piece whose base is this near its top stands on it.
const RESTING_GAP: Fx = Fx::milli(50);

/// At one solid each, for a whole map. Only heaps of furniture use them up, and then the rest stays.
pub(crate) const LOOKS: u32 = 20_000_000;

/// Says which pieces are absent. The default leaves them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shuffle(pub u16);

impl Shuffle {
    /// Old recordings are shown by this too, so it is a part of their format.
    #[inline]
    pub(crate) fn takes(self, piece: PieceId, share: Fx) -> bool {
        let mix = |bits: u32| (bits ^ bits >> 16).wrapping_mul(0x045d_9f3b);
        let lot = mix(mix(u32::from(self.0) << 16 | u32::from(piece.0))) >> 16;
        Fx::from_bits(i64::from(lot) << 16) < share
    }
}

/// Whether a piece with these bounds is small, and leaves nothing in the air by going.
pub(crate) fn may_go(
    world: &World<Surface>,
    id: PieceId,
    kind: &Kind,
    bounds: Bounds,
    base_of: impl Fn(PieceId) -> Vec3,
    looks_left: &mut u32,
) -> bool {
    if *looks_left == 0 || kind.prop.size.to_array().iter().any(|side| *side > LONGEST_SIDE) {
        return false;
    }
    let (room, mut bears_another) = (bounds.swept(Vec3::up(RESTING_GAP)), false);
    world.only(|_| true).visit(&room, |_, surface| {
        *looks_left = looks_left.saturating_sub(1);
        if let Surface::Piece(other) = *surface {
            bears_another |= other != id && base_of(other).y > bounds.min.y + RESTING_GAP;
        }
    });
    !bears_another
}

impl Turn<'_> {
    pub(crate) fn shuffle_the_furniture(&mut self) {
        if self.settings.furniture_shuffle > Fx::ZERO {
            self.state.shuffle = Shuffle((self.state.rng.bits() as u16).max(1));
            self.arena = self.arena.under(self.state.shuffle);
            self.announce(What::Shuffled { shuffle: self.state.shuffle });
        }
    }
}
