//! Seconds and ticks.

use ph_math::Fx;

/// Ticks in a second.
pub const TICK_RATE: u32 = 60;

/// The whole number of ticks that is nearest to `seconds`.
pub fn ticks(seconds: Fx) -> u32 {
    (seconds * TICK_RATE as i32).round().max(0) as u32
}
