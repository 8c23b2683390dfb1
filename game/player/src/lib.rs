//! A player's end of a match on the network, with no window.
//!
//! A [`Client`] takes the time and datagrams as arguments, and gives a view for every tick. It trusts
//! nothing that its host sends. Only [`Profile`], [`Keeper`], [`Online`] and the search for hosts touch
//! files or sockets.

mod client;
mod keeper;
mod online;
mod others;
mod prediction;
mod profile;
#[cfg(not(target_family = "wasm"))]
mod search;
mod seat;
mod wire;

pub use client::{Client, Ending, Happening, Stats};
pub use keeper::Keeper;
pub use online::Online;
pub use profile::{Profile, ProfileExport};
#[cfg(not(target_family = "wasm"))]
pub use search::LanSearch;
