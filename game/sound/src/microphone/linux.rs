//! PulseAudio's default source, or else ALSA's.

use ph_voice::RATE;

use super::Batch;
use crate::output::{Failure, Recorder, open_recorder};

pub(super) struct Input(Box<dyn Recorder>);

impl Input {
    pub(super) fn open() -> Result<Self, Failure> {
        open_recorder().map(Self)
    }

    /// Waits for about 10 ms more.
    pub(super) fn record(&mut self) -> Result<Batch, Failure> {
        let (pairs, _) = self.0.record()?.as_chunks();
        let samples = pairs.iter().map(|pair| f32::from(i16::from_le_bytes(*pair)) / 32_768.0);
        Ok((samples.collect(), RATE))
    }
}
