//! How a Prop Hunt match is kept in a recording, and where recordings are kept.
//!
//! [`MatchFormat`] plugs the game into the engine's recorder. A [`Summary`] and a [`Track`] need
//! no simulation, so they work under any rules version.
#![deny(clippy::float_arithmetic)]

mod file;
mod format;
mod inputs;
#[cfg_attr(not(target_family = "wasm"), path = "match_file/disk.rs")]
#[cfg_attr(target_family = "wasm", path = "match_file/browser.rs")]
mod match_file;
mod statistics;
mod summary;
mod tally;
mod time;
mod track;

pub use file::{
    MatchWriter, ended_here, home_folder, matches_in, open, read_match_name, replays_folder,
    start_writing,
};
pub use format::MatchFormat;
pub use match_file::*;
pub use statistics::{ACHIEVEMENTS, Achievement, Statistic, Statistics};
pub use summary::{PlayerSummary, RoundSummary, Summary};
pub use tally::tally;
pub use time::{Time, TimeError};
pub use track::{Track, event_of};
