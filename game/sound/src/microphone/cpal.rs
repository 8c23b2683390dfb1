//! The system's default input.

use std::error::Error;

use crossbeam::channel::{self, Receiver};
use kira::backend::cpal::cpal;
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Taken;

struct Open {
    samples: Receiver<Vec<f32>>,
    rate: u32,
    _stream: cpal::Stream,
}

pub(super) struct Device(Result<Open, String>);

impl Device {
    pub(super) fn open() -> Self {
        Self(open().map_err(|cause| format!("no microphone could be opened ({cause})")))
    }

    pub(super) fn take(&mut self) -> Taken {
        let open = self.0.as_ref().map_err(String::clone)?;
        Ok((open.samples.try_iter().flatten().collect(), open.rate))
    }
}

fn open() -> Result<Open, Box<dyn Error>> {
    let device = cpal::default_host().default_input_device().ok_or("there is none")?;
    let (config, (sender, samples)) =
        (device.default_input_config()?.config(), channel::bounded(100));
    let (channels, rate) = (usize::from(config.channels.max(1)), config.sample_rate);
    let take = move |frames: &[f32], _: &_| {
        _ = sender.try_send(frames.iter().copied().step_by(channels).collect())
    };
    let stream = device.build_input_stream(config, take, |_| {}, None)?;
    stream.play()?;
    Ok(Open { samples, rate, _stream: stream })
}
