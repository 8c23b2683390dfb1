//! The default input of Windows or macOS.

use std::time::Duration;

use crossbeam::channel::{Receiver, unbounded};
use kira::backend::cpal::cpal;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Batch;
use crate::output::{Failure, watch_for_loss};

/// A device that gives nothing is still closed this soon after the key is let go.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

pub(super) struct Input {
    samples: Receiver<Vec<f32>>,
    losses: Receiver<cpal::Error>,
    rate: u32,
    _stream: cpal::Stream,
}

impl Input {
    pub(super) fn open() -> Result<Self, Failure> {
        let device = cpal::default_host().default_input_device().ok_or("there is none")?;
        let config = device.default_input_config()?.config();
        let (channels, rate) = (usize::from(config.channels.max(1)), config.sample_rate);
        let (sender, samples) = unbounded::<Vec<f32>>();
        let take = move |frames: &[f32], _: &_| {
            sender.send(frames.iter().copied().step_by(channels).collect()).ok();
        };
        let (on_error, losses) = watch_for_loss();
        let stream = device.build_input_stream(config, take, on_error, None)?;
        stream.play()?;
        Ok(Self { samples, losses, rate, _stream: stream })
    }

    /// Waits for about 10 ms more.
    pub(super) fn record(&mut self) -> Result<Batch, Failure> {
        if let Ok(loss) = self.losses.try_recv() {
            return Err(loss.into());
        }
        match self.samples.recv_timeout(LONGEST_WAIT) {
            Err(error) if error.is_disconnected() => Err("its stream has ended".into()),
            samples => Ok((samples.unwrap_or_default(), self.rate)),
        }
    }
}
