//! A kira backend that hands the mix to whoever wants it: a test, a file, or a device.

use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kira::AudioManager;
use kira::backend::{Backend, Renderer};

/// The far end of the mix.
pub struct Tap(Arc<Mutex<Renderer>>);

impl Tap {
    /// Frames in a second.
    pub const RATE: u32 = 48_000;

    /// Fills `frames` with what comes next: left, then right.
    pub fn draw(&mut self, frames: &mut [[f32; 2]]) {
        self.fill(frames.as_flattened_mut(), 2);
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

    /// For a device that draws on its own thread and in its own format. The mix outlives the device.
    #[cfg(not(any(target_os = "linux", target_family = "wasm")))]
    pub(super) fn lend(&self, rate: u32, channels: u16) -> impl FnMut(&mut [f32]) + Send + use<> {
        self.renderer().on_change_sample_rate(rate);
        let tap = Self(Arc::clone(&self.0));
        move |samples: &mut [f32]| tap.fill(samples, channels)
    }

    fn fill(&self, samples: &mut [f32], channels: u16) {
        let mut renderer = self.renderer();
        renderer.on_start_processing();
        renderer.process(samples, channels);
    }

    fn renderer(&self) -> MutexGuard<'_, Renderer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
    (manager, Tap(Arc::new(Mutex::new(renderer))))
}
