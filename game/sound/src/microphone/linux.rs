//! PulseAudio's default source, or else ALSA's, on a thread that ends with the device.

use crossbeam::channel::{self, Receiver, Sender};
use ph_voice::RATE;

use super::Taken;
use crate::output::{Failure, Recorder, open_recorder};

pub(super) struct Device(Receiver<Result<Vec<f32>, String>>);

impl Device {
    pub(super) fn open() -> Self {
        let (sender, receiver) = channel::bounded(100);
        std::thread::spawn(move || {
            let recorded = open_recorder()
                .map_err(Failure::from)
                .and_then(|recorder| record(recorder, &sender));
            sender
                .try_send(
                    recorded
                        .map(|()| Vec::new())
                        .map_err(|cause| format!("no microphone could be opened ({cause})")),
                )
                .ok();
        });
        Self(receiver)
    }

    pub(super) fn take(&mut self) -> Taken {
        Ok((self.0.try_iter().collect::<Result<Vec<_>, _>>()?.concat(), RATE))
    }
}

fn record(
    mut recorder: Box<dyn Recorder>,
    sender: &Sender<Result<Vec<f32>, String>>,
) -> Result<(), Failure> {
    loop {
        let samples = recorder
            .record()?
            .as_chunks()
            .0
            .iter()
            .map(|bytes| f32::from(i16::from_le_bytes(*bytes)) / 32_768.0)
            .collect();
        if sender.try_send(Ok(samples)).is_err_and(|error| error.is_disconnected()) {
            return Ok(());
        }
    }
}
