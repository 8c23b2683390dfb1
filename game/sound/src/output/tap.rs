//! A kira backend that hands the mix to whoever wants it: a test, a file, or Linux's sound thread.

use std::convert::Infallible;

use kira::AudioManager;
use kira::backend::{Backend, Renderer};

/// The far end of the mix.
pub struct Tap(Renderer);

impl Tap {
    /// Frames in a second.
    pub const RATE: u32 = 48_000;

    /// Fills `frames` with what comes next: left, then right.
    pub fn draw(&mut self, frames: &mut [[f32; 2]]) {
        self.0.on_start_processing();
        self.0.process(frames.as_flattened_mut(), 2);
    }

    /// Replaces `bytes` with the next `count` frames, in 16 bits and little-endian.
    pub fn draw_bytes(&mut self, count: usize, bytes: &mut Vec<u8>) {
        let mut block = [[0.0; 2]; 256];
        bytes.clear();
        for done in (0..count).step_by(block.len()) {
            let length = block.len().min(count - done);
            self.draw(&mut block[..length]);
            let samples = block[..length].as_flattened().iter();
            bytes.extend(samples.flat_map(|sample| ((sample * 32_767.0) as i16).to_le_bytes()));
        }
    }
}

pub(crate) struct TapBackend(Option<Renderer>);

impl Backend for TapBackend {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), Tap::RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub(crate) fn tapped() -> (AudioManager<TapBackend>, Tap) {
    let Ok(mut manager) = super::manager::<TapBackend>();
    let renderer = manager.backend_mut().0.take().expect("a new manager has started its backend");
    (manager, Tap(renderer))
}
