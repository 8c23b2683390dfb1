//! The thread that feeds PulseAudio (or PipeWire, which speaks its protocol), or else ALSA.

use std::error::Error;
use std::thread;
use std::time::Duration;

use crossbeam::channel::{Receiver, RecvTimeoutError, Sender, TryRecvError, bounded, unbounded};
use kira::AudioManager;
use kira::sound::Sound;

use super::alsa::Alsa;
use super::pulse::Pulse;
use super::tap::TapBackend;
use super::{Output, Tap, no_sound, tapped};

/// What a device is asked to keep ahead of the speakers.
pub(super) const LATENCY: Duration = Duration::from_millis(40);
pub(super) const BYTES_PER_FRAME: usize = 4;
/// The longest that the game waits to hear whether there is a device.
const PATIENCE: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_secs(1);

pub(crate) type Failure = Box<dyn Error>;

pub(super) trait Device {
    /// Waits until it has room, and gives it more of the mix.
    fn feed(&mut self, tap: &mut Tap) -> Result<(), Failure>;
}

pub(crate) trait Recorder {
    /// Waits for about 10 ms more, and gives it: mono, in 16 bits and little-endian.
    fn record(&mut self) -> Result<&[u8], Failure>;
}

struct Feeder {
    manager: AudioManager<TapBackend>,
    /// A message comes when the thread has a device, and another when it has lost it.
    changes: Receiver<Result<(), String>>,
    has_device: bool,
    /// The thread ends when this is dropped.
    _lifeline: Sender<()>,
}

impl Output for Feeder {
    /// With no device nothing is queued, or it would all sound at once when one came.
    fn play(&mut self, sound: Box<dyn Sound>) -> bool {
        self.has_device = self.changes.try_iter().last().map_or(self.has_device, |it| it.is_ok());
        self.has_device && Output::play(&mut self.manager, sound)
    }
}

/// The system's device, and what to tell the player if there is trouble with it.
pub(crate) fn open() -> (Option<Box<dyn Output>>, Option<String>) {
    let (manager, tap) = tapped();
    let (report, changes) = unbounded();
    let (_lifeline, game) = bounded(0);
    let thread = thread::Builder::new().name("sound".into());
    if let Err(error) = thread.spawn(move || run(tap, &report, &game)) {
        return (None, Some(no_sound(error)));
    }
    let trouble = match changes.recv_timeout(PATIENCE) {
        Ok(Ok(())) => None,
        Ok(Err(cause)) => return (None, Some(no_sound(cause))),
        Err(_) => Some("There is no sound until the audio device answers.".into()),
    };
    let feeder = Feeder { manager, changes, has_device: trouble.is_none(), _lifeline };
    (Some(Box::new(feeder)), trouble)
}

/// A sound server may restart, and a headset be pulled out, so a lost device is looked for again.
fn run(mut tap: Tap, report: &Sender<Result<(), String>>, game: &Receiver<()>) {
    let mut is_first_try = true;
    loop {
        match connect() {
            Ok(mut device) => {
                report.send(Ok(())).ok();
                while game.try_recv() == Err(TryRecvError::Empty) && device.feed(&mut tap).is_ok() {
                }
                report.send(Err("it was lost".into())).ok();
            }
            Err(cause) if is_first_try => _ = report.send(Err(cause)),
            Err(_) => {}
        }
        is_first_try = false;
        if game.recv_timeout(RETRY_AFTER) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}

fn connect() -> Result<Box<dyn Device>, String> {
    either(Pulse::open().map(|pulse| Box::new(pulse) as _), || Ok(Box::new(Alsa::open()?) as _))
}

pub(crate) fn open_recorder() -> Result<Box<dyn Recorder>, String> {
    either(Pulse::open_to_record().map(|pulse| Box::new(pulse) as _), || {
        Ok(Box::new(Alsa::open_to_record()?) as _)
    })
}

fn either<T>(
    pulse: Result<T, Failure>,
    alsa: impl FnOnce() -> Result<T, Failure>,
) -> Result<T, String> {
    pulse.or_else(|pulse| alsa().map_err(|alsa| format!("PulseAudio: {pulse}; ALSA: {alsa}")))
}
