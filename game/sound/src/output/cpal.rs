//! The default output of Windows or macOS.
//!
//! kira's own backend for cpal is not used, because it gives up for good if there is no other
//! device at the moment when one is lost.

use std::time::Duration;

use crossbeam::channel::{Receiver, bounded};
use kira::backend::cpal::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, Error, ErrorKind, Stream};

use super::Tap;
use super::feeder::{Device, Failure};

/// How soon the feeder's thread sees that the game has ended.
const WATCH_FOR: Duration = Duration::from_millis(100);

struct Playing {
    losses: Receiver<Error>,
    _stream: Stream,
}

impl Device for Playing {
    /// The stream draws the mix on a thread of its own, so this only watches it.
    fn feed(&mut self, _: &mut Tap) -> Result<(), Failure> {
        match self.losses.recv_timeout(WATCH_FOR) {
            Ok(loss) => Err(loss.into()),
            Err(error) if error.is_timeout() => Ok(()),
            Err(error) => Err(error.into()),
        }
    }
}

pub(super) fn connect(tap: &Tap) -> Result<Box<dyn Device>, Failure> {
    let device = cpal::default_host().default_output_device().ok_or("there is none")?;
    let config = device.default_output_config()?.config();
    let mut draw = tap.lend(config.sample_rate, config.channels);
    let (on_error, losses) = watch_for_loss();
    let fill = move |samples: &mut [f32], _: &_| draw(samples);
    let stream = device.build_output_stream(config, fill, on_error, None)?;
    stream.play()?;
    Ok(Box::new(Playing { losses, _stream: stream }))
}

/// A stream's error callback, and where it sends the error after which a new stream is needed.
pub(crate) fn watch_for_loss() -> (impl FnMut(Error) + Send + 'static, Receiver<Error>) {
    let (report, losses) = bounded(1);
    let on_error = move |error: Error| {
        let plays_on = matches!(
            error.kind(),
            ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied | ErrorKind::Xrun
        );
        if !plays_on {
            report.try_send(error).ok();
        }
    };
    (on_error, losses)
}
