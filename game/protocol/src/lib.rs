//! What a host and its players say to each other, and the small files that both ends keep.
//!
//! Nothing here opens a socket. `docs/protocol.md` describes the whole exchange.

mod invite;
mod messages;
mod notice;
mod snapshot;
mod stored;

pub use invite::{DEFAULT_PORT, Invite, InviteError};
pub use messages::{
    Advert, Denial, Join, ToHost, ToPlayer, VERSION, decode, encode, pack_content, unpack_content,
};
pub use notice::{
    Ballot, Choice, LONGEST_LINE, Line, MAX_SPEECH_BYTES, Notice, Speech, tidy_words,
};
pub use snapshot::{Head, Note, SharedRows, SnapshotWriter, read_note, read_view};
pub use stored::{load_or_make_key, read_stored, write_stored, write_whole};
