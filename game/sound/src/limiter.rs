//! Turns the whole mix down just before it would clip.

use kira::Frame;
use kira::effect::Effect;
use kira::info::Info;

const CEILING: f32 = 0.9;
/// It looks this many frames ahead, which is under a millisecond.
const WINDOW: usize = 32;
const RELEASE_SECONDS: f32 = 0.12;

pub(crate) struct Limiter {
    delayed: [Frame; WINDOW],
    /// The most gain that each of those frames can take.
    allowed: [f32; WINDOW],
    /// The latest gains, before smoothing. Each is within what its whole window allowed, so their
    /// mean is within what the oldest frame allows.
    held: [f32; WINDOW],
    newest: usize,
}

impl Default for Limiter {
    fn default() -> Self {
        let unity = [1.0; WINDOW];
        Self { delayed: [Frame::ZERO; WINDOW], allowed: unity, held: unity, newest: 0 }
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        for frame in frames {
            let before = self.held[self.newest];
            let released = before + (1.0 - before) * dt as f32 / RELEASE_SECONDS;
            self.newest = (self.newest + 1) % WINDOW;
            self.delayed[self.newest] = *frame;
            self.allowed[self.newest] =
                CEILING / frame.left.abs().max(frame.right.abs()).max(CEILING);
            self.held[self.newest] = self.allowed.iter().copied().fold(released, f32::min);
            let gain = self.held.iter().sum::<f32>() / WINDOW as f32;
            *frame = self.delayed[(self.newest + 1) % WINDOW] * gain;
        }
    }
}
