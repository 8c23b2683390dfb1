//! A view and its events in, sound out. `docs/sound.md` is the manual.
//!
//! Every built-in sound is synthesised here. Sound follows only from what a [`View`](ph_rules::View)
//! holds, so it can tell a player nothing that the rules keep from them, and a disguise makes none
//! but by an event. This crate never prints, and works on in silence where there is no device.

mod bank;
mod conversation;
mod director;
mod ears;
mod effect;
mod footsteps;
mod limiter;
mod microphone;
mod mixer;
mod output;
mod speakers;
mod synth;
mod voice;
mod volumes;

pub use ears::Ears;
pub use effect::Effect;
pub use microphone::Microphone;
pub use output::Tap;
pub use speakers::Speakers;
pub use volumes::Volumes;
