//! The thread that finds a device, gives it the mix, and finds another when that one is lost.

use std::error::Error;
use std::thread;
use std::time::Duration;

use crossbeam::channel::{Receiver, RecvTimeoutError, Sender, TryRecvError, bounded, unbounded};
use kira::AudioManager;
use kira::sound::Sound;

use super::system::connect;
use super::tap::TapBackend;
use super::{Output, Tap, no_sound, tapped};

/// The longest that the game waits, as it starts, to hear whether there is a device.
const PATIENCE: Duration = Duration::from_millis(500);
const RETRY_AFTER: Duration = Duration::from_secs(1);

pub(crate) type Failure = Box<dyn Error>;

pub(super) trait Device {
    /// Keeps it playing the mix for a moment more. It fails once the device is lost.
    fn feed(&mut self, tap: &mut Tap) -> Result<(), Failure>;
}

struct Feeder {
    manager: AudioManager<TapBackend>,
    /// The thread sends `None` when it has a device, and otherwise what to tell the player.
    changes: Receiver<Option<String>>,
    trouble: Option<String>,
    /// The thread ends when this is dropped.
    _lifeline: Sender<()>,
}

impl Output for Feeder {
    /// With no device nothing is queued, or it would all sound at once when one came.
    fn play(&mut self, sound: Box<dyn Sound>) -> bool {
        self.trouble().is_none() && Output::play(&mut self.manager, sound)
    }

    fn trouble(&mut self) -> Option<&str> {
        if let Some(latest) = self.changes.try_iter().last() {
            self.trouble = latest;
        }
        self.trouble.as_deref()
    }
}

/// The system's device, whenever there is one. The error is what to tell the player.
pub(crate) fn open() -> Result<Box<dyn Output>, String> {
    let (manager, tap) = tapped();
    let (report, changes) = unbounded();
    let (_lifeline, game) = bounded(0);
    let thread = thread::Builder::new().name("sound".into());
    thread.spawn(move || run(tap, &report, &game)).map_err(no_sound)?;
    let trouble = changes
        .recv_timeout(PATIENCE)
        .unwrap_or_else(|_| Some("There is no sound until the audio device answers.".into()));
    Ok(Box::new(Feeder { manager, changes, trouble, _lifeline }))
}

/// A sound server may restart, and a headset be plugged in late or pulled out.
fn run(mut tap: Tap, report: &Sender<Option<String>>, game: &Receiver<()>) {
    let mut has_reported = false;
    loop {
        match connect(&tap) {
            Ok(mut device) => {
                report.send(None).ok();
                while game.try_recv() == Err(TryRecvError::Empty) && device.feed(&mut tap).is_ok() {
                }
                report
                    .send(Some("There is no sound, because the audio device was lost.".into()))
                    .ok();
            }
            Err(cause) if !has_reported => _ = report.send(Some(no_sound(cause))),
            Err(_) => {}
        }
        has_reported = true;
        if game.recv_timeout(RETRY_AFTER) != Err(RecvTimeoutError::Timeout) {
            return;
        }
    }
}
