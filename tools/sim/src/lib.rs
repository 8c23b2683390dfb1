//! The real server and real clients, over a seeded bad network on a virtual clock; and the soak.

mod network;
mod player;
mod report;
pub mod soak;

pub use network::{Network, Node};
pub use player::BotPlayer;
pub use report::Report;
