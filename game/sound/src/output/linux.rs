//! PulseAudio (or PipeWire, which speaks its protocol), or else ALSA.

use std::time::Duration;

use super::Tap;
use super::alsa::Alsa;
use super::feeder::{Device, Failure};
use super::pulse::Pulse;

/// What a device is asked to keep ahead of the speakers.
pub(super) const LATENCY: Duration = Duration::from_millis(40);
pub(super) const BYTES_PER_FRAME: usize = 4;

pub(crate) trait Recorder {
    /// Waits for about 10 ms more, and gives it: mono, in 16 bits and little-endian.
    fn record(&mut self) -> Result<&[u8], Failure>;
}

pub(super) fn connect(_: &Tap) -> Result<Box<dyn Device>, Failure> {
    either(Pulse::open().map(|pulse| Box::new(pulse) as _), || Ok(Box::new(Alsa::open()?) as _))
}

pub(crate) fn open_recorder() -> Result<Box<dyn Recorder>, Failure> {
    either(Pulse::open_to_record().map(|pulse| Box::new(pulse) as _), || {
        Ok(Box::new(Alsa::open_to_record()?) as _)
    })
}

fn either<T>(
    pulse: Result<T, Failure>,
    alsa: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, Failure> {
    pulse
        .or_else(|pulse| alsa().map_err(|alsa| format!("PulseAudio: {pulse}; ALSA: {alsa}").into()))
}
