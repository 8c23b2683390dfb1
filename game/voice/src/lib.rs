//! Speech into small packets, and back out of a network that loses and delays them.
//!
//! A [`Mouth`] takes samples and gives packets. An [`Ear`] takes one speaker's packets as they come, and
//! gives samples whenever it is asked. Neither has a clock, a device or a socket. Samples are mono, at
//! [`RATE`], from -1 to 1.

mod ear;
mod mouth;

pub use ear::Ear;
pub use mouth::Mouth;

pub const RATE: u32 = 48_000;
/// The samples in one packet, which are 20 ms.
const FRAME: usize = 960;
/// Opus at 10 kbit/s, at a constant rate.
const FRAME_BYTES: usize = 25;
/// A packet is a frame after its number, which goes round in a byte.
const PACKET_BYTES: usize = 1 + FRAME_BYTES;

/// Neither a device nor the codec is trusted to stay within full scale.
fn tamed(sample: f32) -> f32 {
    if sample.is_finite() { sample.clamp(-1.0, 1.0) } else { 0.0 }
}
