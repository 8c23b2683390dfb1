//! Match after match, for players on the network.
//!
//! A [`Server`] has their chat and commands, and leaves clocks and sockets to its caller.
//! A [`Clerk`] keeps all the files but the recording in hand, and a [`Service`] puts the two on real sockets. Nothing here links
//! graphics or sound.

mod allowance;
mod clerk;
mod config;
mod door;
mod guest;
mod pages;
mod people;
mod ports;
mod rotation;
mod scribe;
mod server;
mod service;
mod setup;
mod stock;
mod tick_times;

pub use clerk::{Chore, Clerk, Folders, Limits, News, Office, Recount, Reply};
pub use config::{
    Ban, Config, ConfigError, ConfigFile, Edit, KEYS, List, Setting, Transport, Voice,
};
pub use people::{Details, People, Person};
pub use ph_net::Fingerprint;
pub use server::{Access, COMMANDS, Server};
pub use service::{ORDERS_IN_A_TICK, Order, Service, Way};
pub use setup::{ListenOptions, Setup};
pub use stock::Stock;
