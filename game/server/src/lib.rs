//! The host of a match: the one place where people's and bots' controls become a tick's input.
//!
//! A [`Host`] runs one match, for solo play, bot matches and scenes. A [`Server`] runs one after
//! another for players on the network, with their chat and commands. Both leave clocks, threads, files
//! and sockets to their caller. A [`Clerk`] keeps the files, and a [`Service`] puts the two on a real
//! socket. Nothing here links graphics or sound.

mod archive;
mod clerk;
mod config;
mod crew;
mod door;
mod guest;
mod host;
mod log;
mod options;
mod people;
mod rotation;
mod secret;
mod server;
mod service;
mod setup;
mod stock;
mod tick_times;

pub use archive::Archive;
pub use clerk::{Chore, Clerk, Folders, Limits, News, Office};
pub use config::{Ban, Config, ConfigError, ConfigFile, Edit, KEYS};
pub use host::Host;
pub use log::{Level, Log};
pub use options::{MatchOptions, OptionsError};
pub use people::{Details, People, Person};
pub use ph_bots::Skill;
pub use ph_net::Fingerprint;
pub use secret::Secret;
pub use server::{Access, COMMANDS, Server};
pub use service::{Order, Service};
pub use setup::{ListenOptions, Setup};
pub use stock::{Stock, map_files};
