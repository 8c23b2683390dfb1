//! The host of a match: the one place where people's and bots' controls become a tick's input.
//!
//! A [`Host`] runs one match, for a server, solo play, bot matches and scenes, and an [`Archive`] keeps
//! its recording. Nothing here has a clock or a socket, or links graphics or sound.

mod archive;
mod crew;
mod excerpt;
mod host;
mod log;
mod options;
mod secret;

pub use archive::{Archive, Milestone};
pub use host::Host;
pub use log::{Level, Log};
pub use options::MatchOptions;
pub use ph_bots::Skill;
pub use secret::Secret;
