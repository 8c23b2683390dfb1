//! The host of a match: the one place where people's and bots' controls become a tick's input.
//!
//! Solo play, recorded bot matches and scripted scenes all run this code. It leaves clocks, threads,
//! files and sockets to its caller, and links no graphics.
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod crew;
mod host;
mod options;
mod secret;

pub use host::Host;
pub use options::{MatchOptions, OptionsError};
pub use secret::Secret;
