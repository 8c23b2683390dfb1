//! A chunk's payload.

use std::io;

use ph_lockstep::{Checkpoint, Tick, TickHash};
use serde::{Deserialize, Serialize};

use crate::block::{self, flag};
use crate::format::{EventOf, InputOf};
use crate::{Batch, ChunkEntry, Error, Format, Note, Samples, track};

/// No part of a chunk may inflate to more than this.
const MAX_PART_BYTES: u32 = 4 << 20;

/// Each part is deflated by itself, so that a reader pays only for the ones that it wants.
#[derive(Serialize, Deserialize)]
struct Payload {
    last_hash: TickHash,
    short_hashes: Vec<[u8; 2]>,
    keyframe: Vec<u8>,
    inputs: Vec<u8>,
    track: Vec<u8>,
    notes: Vec<u8>,
}

fn shorten(hash: &TickHash) -> [u8; 2] {
    [hash.0[0], hash.0[1]]
}

pub(crate) fn note<F: Format>(tick: Tick, event: &EventOf<F>) -> Note {
    Note { tick, event: F::note(event) }
}

/// A batch as a whole block.
pub(crate) fn encode<F: Format>(batch: &Batch<F>) -> io::Result<Vec<u8>> {
    let part = |bytes: postcard::Result<Vec<u8>>| match bytes.map_err(io::Error::other)? {
        nothing if nothing.is_empty() => Ok(nothing),
        bytes => block::deflate(&bytes, MAX_PART_BYTES),
    };
    let mut notes = Vec::new();
    for (tick, event) in &batch.events {
        serde_json::to_writer(&mut notes, &(tick.since(batch.start), F::note(event)))?;
    }
    let payload = Payload {
        last_hash: *batch.hashes.last().expect("a batch begins with a tick"),
        short_hashes: batch.hashes.iter().map(shorten).collect(),
        keyframe: part(batch.keyframe.as_ref().map_or(Ok(Vec::new()), postcard::to_allocvec))?,
        inputs: part(F::pack_inputs(&batch.inputs))?,
        track: part(track::encode(&batch.samples, F::CHANNELS))?,
        notes: part(Ok(notes))?,
    };
    let has_landmarks = batch.events.iter().any(|(_, event)| F::is_landmark(event));
    let flags = (flag::KEYFRAME * u8::from(batch.keyframe.is_some()))
        | (flag::LANDMARKS * u8::from(has_landmarks));
    let payload = postcard::to_allocvec(&payload).map_err(io::Error::other)?;
    Ok(block::frame(flags, batch.start, batch.inputs.len() as u16, &payload))
}

/// A chunk that has been read, and has passed its checksum.
pub(crate) struct Chunk {
    pub entry: ChunkEntry,
    payload: Payload,
}

impl Chunk {
    pub(crate) fn decode(entry: ChunkEntry, payload: &[u8]) -> Result<Self, Error> {
        let payload = postcard::from_bytes(payload).ok();
        let payload = payload.filter(|payload: &Payload| payload.short_hashes.len() == entry.len());
        Ok(Self { entry, payload: payload.ok_or(entry.damaged("the chunk cannot be decoded"))? })
    }

    pub(crate) fn last_hash(&self) -> TickHash {
        self.payload.last_hash
    }

    pub(crate) fn short_hash(&self, tick: Tick) -> [u8; 2] {
        self.payload.short_hashes[self.entry.position(tick)]
    }

    /// Whether `hash` is the recorded one for `tick`, as far as that was kept.
    pub(crate) fn has_hash(&self, tick: Tick, hash: &TickHash) -> bool {
        self.short_hash(tick) == shorten(hash)
            && (tick != self.entry.last() || *hash == self.payload.last_hash)
    }

    pub(crate) fn keyframe<F: Format>(&self) -> Result<Checkpoint<F::Game>, Error> {
        self.part(&self.payload.keyframe, "the keyframe cannot be decoded", |bytes| {
            let keyframe: Checkpoint<F::Game> = postcard::from_bytes(bytes).ok()?;
            (keyframe.tick == self.entry.start()).then_some(keyframe)
        })
    }

    pub(crate) fn inputs<F: Format>(&self) -> Result<Vec<InputOf<F>>, Error> {
        self.part(&self.payload.inputs, "the inputs cannot be decoded", |bytes| {
            F::unpack_inputs(bytes, self.entry.len())
                .filter(|inputs| inputs.len() == self.entry.len())
        })
    }

    pub(crate) fn track(&self, channels: usize) -> Result<Vec<Samples>, Error> {
        self.part(&self.payload.track, "the track cannot be decoded", |bytes| {
            track::decode(bytes, self.entry.head.ticks, channels)
        })
    }

    pub(crate) fn notes(&self) -> Result<Vec<Note>, Error> {
        self.part(&self.payload.notes, "the events cannot be decoded", |bytes| {
            let notes = serde_json::Deserializer::from_slice(bytes).into_iter();
            let note = |(after, event)| Note { tick: self.entry.start() + after, event };
            notes.map(|pair| pair.ok().map(note)).collect()
        })
    }

    fn part<T>(
        &self,
        stored: &[u8],
        cause: &'static str,
        decode: impl Fn(&[u8]) -> Option<T>,
    ) -> Result<T, Error> {
        let bytes = if stored.is_empty() {
            Some(Vec::new())
        } else {
            block::inflate(stored, MAX_PART_BYTES)
        };
        bytes.and_then(|bytes| decode(&bytes)).ok_or(self.entry.damaged(cause))
    }
}
