//! Where the mix goes.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod feeder;
#[cfg(target_os = "linux")]
mod pulse;
#[cfg(not(target_family = "wasm"))]
#[cfg_attr(target_os = "linux", path = "linux.rs")]
#[cfg_attr(not(target_os = "linux"), path = "cpal.rs")]
mod system;
mod tap;

use kira::backend::Backend;
use kira::sound::{Sound, SoundData};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};

#[cfg(target_family = "wasm")]
pub(crate) use browser::open;
#[cfg(not(target_family = "wasm"))]
pub(crate) use feeder::{Failure, open};
#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
pub(crate) use system::watch_for_loss;
#[cfg(target_os = "linux")]
pub(crate) use system::{Recorder, open_recorder};
pub use tap::Tap;
pub(crate) use tap::tapped;

use crate::limiter::Limiter;

/// kira, over any backend.
pub(crate) trait Output: Send {
    /// Whether there was room for it.
    fn play(&mut self, sound: Box<dyn Sound>) -> bool;

    /// What to tell the player while there is no device.
    fn trouble(&mut self) -> Option<&str> {
        None
    }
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
