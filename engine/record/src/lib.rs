//! Recordings of a [`Simulation`](ph_lockstep::Simulation): write, read, seek and verify.
//!
//! A recording holds five things: a header with the content, every tick's input, part of every
//! tick's hash, keyframes, and a track of what happened that can be read without the game's rules.
//!
//! A [`Recorder`] runs the simulation and gathers [`Batch`]es, and touches no thread, file or
//! clock. A [`Writer`] encodes them into any `Write`, and a [`BackgroundWriter`] does so on its own
//! thread. A [`Recording`] reads any `Read + Seek`, and trusts no length that it finds there.
//! [`verify`], [`diff`] and [`cut`] work on one, a chunk at a time, and [`Live`] checks one that is
//! still being written.
//!
//! `examples/coins` is a whole game on this engine.
#![deny(clippy::float_arithmetic, missing_docs)]

mod background;
mod block;
mod chunk;
mod cut;
mod diff;
mod error;
mod format;
mod header;
mod index;
mod live;
mod playback;
mod recorder;
mod recording;
mod share;
mod track;
mod verify;
mod writer;

pub use background::BackgroundWriter;
pub use cut::cut;
pub use diff::{FieldsAt, Parting, diff};
pub use error::Error;
pub use format::Format;
pub use header::{FORMAT_VERSION, Header, Opening};
pub use index::ChunkEntry;
pub use live::Live;
pub use playback::Playback;
pub use recorder::{Batch, Recorder};
pub use recording::{Note, Recording};
pub use share::share_out;
pub use track::{Channel, Samples};
pub use verify::{verify, verify_with_progress};
pub use writer::Writer;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/engine.md")]
struct Tutorial;
