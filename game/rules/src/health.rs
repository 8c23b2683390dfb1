//! Health.

use ph_math::Fx;
use serde::{Deserialize, Serialize};

/// Less than this many points is rounding, not life.
const CRUMB: Fx = Fx::milli(1);

/// The share of its health that a body has left.
///
/// Only the share is kept, and a change of shape does not touch it, so no run of changes can heal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Health(pub Fx);

impl Health {
    pub const FULL: Self = Self(Fx::ONE);

    /// The points left of `most`, rounded up, so that whoever lives has at least one.
    pub fn points(self, most: u32) -> u32 {
        (self.0 * most as i32 - CRUMB).ceil().max(1) as u32
    }

    pub(crate) fn more(self, points: u32, most: u32) -> Self {
        Self(self.0 + Fx::ratio(points as i32, most as i32)).min(Self::FULL)
    }

    /// What is left after losing `points` of `most`, if anything is.
    pub(crate) fn less(self, points: Fx, most: u32) -> Option<Self> {
        let share = self.0 - points / most as i32;
        (share * most as i32 >= CRUMB).then_some(Self(share))
    }
}
