//! Recordings of a [`Simulation`](ph_lockstep::Simulation): write, read, seek and verify.
//!
//! A recording holds five things: a header with the content, every tick's input, part of every
//! tick's hash, keyframes, and a track of what happened that can be read without the game's rules.
//!
//! A [`Recorder`] runs the simulation and gathers [`Batch`]es, and touches no thread, file or
//! clock. A [`Writer`] encodes them into any `Write`, and a [`BackgroundWriter`] does so on its own
//! thread. A [`Recording`] reads any `Read + Seek`, and trusts no length that it finds there.
//!
//! `examples/coins` is a whole game on this engine.
#![deny(clippy::float_arithmetic, missing_docs)]

mod background;
mod block;
mod chunk;
mod error;
mod format;
mod header;
mod index;
mod playback;
mod recorder;
mod recording;
mod track;
mod verify;
mod writer;

pub use background::BackgroundWriter;
pub use error::Error;
pub use format::Format;
pub use header::{FORMAT_VERSION, Header};
pub use index::ChunkEntry;
pub use playback::Playback;
pub use recorder::{Batch, Recorder};
pub use recording::{Note, Recording};
pub use track::{Channel, Samples};
pub use verify::verify;
pub use writer::Writer;
