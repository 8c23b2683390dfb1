//! How a Prop Hunt match is kept in a recording, and where recordings are kept.
//!
//! [`MatchFormat`] plugs the game into the engine's recorder. A [`Summary`] is read from the track
//! alone, so it works under any rules version.
#![deny(clippy::float_arithmetic)]

mod file;
mod format;
mod inputs;
mod summary;
mod time;

pub use file::{
    MatchWriter, create_match_file, home_folder, latest_match, open, replays_folder, start_writing,
};
pub use format::MatchFormat;
pub use summary::{PlayerSummary, RoundSummary, Summary};
pub use time::{Time, TimeError};
