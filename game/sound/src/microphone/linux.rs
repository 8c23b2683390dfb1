//! PulseAudio's default source, or else ALSA's, on a thread that ends with the device.

use crossbeam::channel::{self, Receiver, Sender};
use ph_voice::RATE;

use super::Taken;
use crate::output::{Failure, open_recorder};

pub(super) struct Device(Receiver<Result<Vec<f32>, String>>);

impl Device {
    pub(super) fn open() -> Self {
        let (sender, receiver) = channel::bounded(100);
        std::thread::spawn(move || {
            if let Err(cause) = record(&sender) {
                sender.try_send(Err(format!("no microphone could be opened ({cause})"))).ok();
            }
        });
        Self(receiver)
    }

    pub(super) fn take(&mut self) -> Taken {
        Ok((self.0.try_iter().collect::<Result<Vec<_>, _>>()?.concat(), RATE))
    }
}

/// Until the device is dropped.
fn record(sender: &Sender<Result<Vec<f32>, String>>) -> Result<(), Failure> {
    let mut recorder = open_recorder()?;
    loop {
        let (pairs, _) = recorder.record()?.as_chunks();
        let samples =
            pairs.iter().map(|pair| f32::from(i16::from_le_bytes(*pair)) / 32_768.0).collect();
        if sender.try_send(Ok(samples)).is_err_and(|error| error.is_disconnected()) {
            return Ok(());
        }
    }
}
