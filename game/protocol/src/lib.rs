//! What a host and its players say to each other.
//!
//! Nothing here opens a socket or a file. `docs/protocol.md` describes the whole exchange.

mod invite;
mod messages;
mod notice;
mod snapshot;

pub use invite::{DEFAULT_PORT, Invite, InviteError, SEARCH_PORT};
pub use messages::{
    Advert, Denial, Join, ToHost, ToPlayer, VERSION, decode, encode, pack_content, unpack_content,
};
pub use notice::{
    Ballot, Choice, LONGEST_LINE, Line, MAX_SPEECH_BYTES, Notice, Speech, tidy_words,
};
pub use snapshot::{Head, Heard, Note, SharedRows, SnapshotWriter, read_note, read_view};
