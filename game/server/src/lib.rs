//! The host of a match: the one place where people's and bots' controls become a tick's input.
//!
//! A [`Host`] runs one match, for solo play, bot matches and scenes. A [`Server`] runs one after
//! another for players on the network. Both leave clocks, threads, files and sockets to their
//! caller, which for a real server is [`Service`]. Nothing here links graphics.
#![deny(clippy::float_arithmetic)]

mod archive;
mod crew;
mod door;
mod guest;
mod host;
mod options;
mod secret;
mod server;
mod service;
mod tick_times;

pub use archive::Archive;
pub use host::Host;
pub use options::{MatchOptions, OptionsError};
pub use secret::Secret;
pub use server::{Server, ServerOptions};
pub use service::{ListenOptions, Order, Service};
