//! What a host and its players say to each other, and the player's end of that.
//!
//! A [`Client`] takes the time and datagrams as arguments, and gives a view for every tick. It trusts
//! nothing that its host sends. Only [`Profile`], [`Keeper`] and [`Online`] touch files or sockets.
//! `docs/protocol.md` describes the whole exchange.

mod client;
mod invite;
mod keeper;
mod messages;
mod notice;
mod online;
mod others;
mod prediction;
mod profile;
#[cfg(not(target_family = "wasm"))]
mod search;
mod seat;
mod snapshot;
mod stored;
mod wire;

pub use client::{Client, Ending, Happening, Stats};
pub use invite::{DEFAULT_PORT, Invite, InviteError};
pub use keeper::Keeper;
pub use messages::{Advert, Denial, Join, ToHost, ToPlayer, VERSION, decode, encode, pack_content};
pub use notice::{
    Ballot, Choice, LONGEST_LINE, Line, MAX_SPEECH_BYTES, Notice, Speech, tidy_words,
};
pub use online::Online;
pub use profile::{Profile, load_or_make_key};
#[cfg(not(target_family = "wasm"))]
pub use search::LanSearch;
pub use snapshot::{Note, SharedRows, SnapshotWriter};
pub use stored::{read_stored, write_stored, write_whole};
