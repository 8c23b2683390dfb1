//! Where the mix goes.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod pulse;
mod tap;

use kira::backend::Backend;
use kira::sound::{Sound, SoundData};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};

#[cfg(target_os = "linux")]
pub(crate) use linux::{Failure, open, open_recorder};
pub use tap::Tap;
pub(crate) use tap::tapped;

use crate::limiter::Limiter;

/// kira, over any backend.
pub(crate) trait Output: Send {
    /// Whether there was room for it.
    fn play(&mut self, sound: Box<dyn Sound>) -> bool;
}

impl<B: Backend + Send> Output for AudioManager<B> {
    fn play(&mut self, sound: Box<dyn Sound>) -> bool {
        AudioManager::play(self, Ready(sound)).is_ok()
    }
}

struct Ready(Box<dyn Sound>);

impl SoundData for Ready {
    type Error = std::convert::Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Self::Error> {
        Ok((self.0, ()))
    }
}

fn manager<B: Backend<Settings: Default>>() -> Result<AudioManager<B>, B::Error> {
    let main_track_builder = MainTrackBuilder::new().with_built_effect(Box::<Limiter>::default());
    AudioManager::new(AudioManagerSettings { main_track_builder, ..Default::default() })
}

fn no_sound(cause: impl std::fmt::Display) -> String {
    format!("There is no sound, because no audio device could be opened ({cause}).")
}

/// The system's device, and what to tell the player if there is trouble with it.
#[cfg(not(target_os = "linux"))]
pub(crate) fn open() -> (Option<Box<dyn Output>>, Option<String>) {
    match manager::<kira::backend::cpal::CpalBackend>() {
        Ok(manager) => (Some(Box::new(manager)), None),
        Err(error) => (None, Some(no_sound(error))),
    }
}
