//! Reading a recording.

use std::io::{Read, Seek, SeekFrom};
use std::ops::RangeInclusive;
use std::sync::{Mutex, PoisonError};

use ph_lockstep::{Tick, TickHash};
use serde_json::Value;

use crate::block::HEAD_BYTES;
use crate::chunk::Chunk;
use crate::format::InputOf;
use crate::index::Index;
use crate::{ChunkEntry, Error, Format, Header, Samples};

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// An event in the track.
#[derive(Clone, Debug, PartialEq)]
pub struct Note {
    /// When it happened.
    pub tick: Tick,
    /// What [`Format::note`] made of it.
    pub event: Value,
}

/// An open recording. Only its header and a list of its chunks are held in memory.
pub struct Recording {
    header: Header,
    header_bytes: u64,
    index: Index,
    source: Mutex<Box<dyn Source>>,
}

impl Recording {
    /// Reads the header and finds the chunks. A file that was cut short or is damaged further on
    /// still opens.
    pub fn open(mut source: impl Read + Seek + Send + 'static) -> Result<Self, Error> {
        let header = Header::read(&mut source)?;
        let header_bytes = source.stream_position()?;
        let index =
            Index::scan(&mut source, header.opening.as_ref().map_or(Tick(0), |late| late.tick))?;
        Ok(Self { header, header_bytes, index, source: Mutex::new(Box::new(source)) })
    }

    /// The header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// Whether its writer closed it, and none of its end is missing.
    pub fn is_complete(&self) -> bool {
        self.index.is_complete
    }

    /// The chunks that could be found, in order.
    pub fn chunks(&self) -> &[ChunkEntry] {
        &self.index.chunks
    }

    /// The tick before its first input: 0, unless it was cut from a longer recording.
    pub fn first_tick(&self) -> Tick {
        self.index.first_tick
    }

    /// The last tick of the last whole chunk.
    pub fn last_tick(&self) -> Tick {
        self.chunks().last().map_or(self.first_tick(), ChunkEntry::last)
    }

    /// How much of the file there is up to the end of its last whole chunk, or else of its header.
    pub fn whole_bytes(&self) -> u64 {
        let end = |last: &ChunkEntry| {
            last.offset + HEAD_BYTES as u64 + u64::from(last.head.payload_bytes)
        };
        self.chunks().last().map_or(self.header_bytes, end)
    }

    /// The recorded hash of the last tick, if there is one.
    pub fn final_hash(&self) -> Result<Option<TickHash>, Error> {
        self.chunks().last().map(|entry| Ok(self.read(entry)?.last_hash())).transpose()
    }

    /// An error for each run of ticks whose chunks could not be found.
    pub fn gaps(&self) -> impl Iterator<Item = Error> {
        let end = self
            .index
            .damaged_from
            .map(|offset| Error::DamagedEnd { last_sound: self.last_tick(), offset });
        self.index.gaps.iter().map(|gap| (*gap).into()).chain(end)
    }

    /// A chunk's inputs, one for each tick. They can be read only under the recorded rules.
    pub fn inputs<F: Format>(&self, entry: &ChunkEntry) -> Result<Vec<InputOf<F>>, Error> {
        self.read(entry)?.inputs::<F>()
    }

    /// A chunk's track, one entry for each tick, with values in the order of the header's channels.
    pub fn track(&self, entry: &ChunkEntry) -> Result<Vec<Samples>, Error> {
        self.read(entry)?.track(self.header.channels.len())
    }

    /// The part of a tick's hash that was recorded.
    pub fn short_hash(&self, tick: Tick) -> Result<[u8; 2], Error> {
        Ok(self.read(self.chunk_at(tick)?)?.short_hash(tick))
    }

    /// A chunk's events.
    pub fn notes(&self, entry: &ChunkEntry) -> Result<Vec<Note>, Error> {
        self.read(entry)?.notes()
    }

    /// The chunk that holds the input that makes `tick`.
    pub fn chunk_at(&self, tick: Tick) -> Result<&ChunkEntry, Error> {
        let entry = self.chunks().get(self.chunks().partition_point(|entry| entry.last() < tick));
        entry.filter(|entry| entry.start() < tick).ok_or_else(|| self.missing(tick))
    }

    /// The chunks that hold any of `ticks`.
    pub fn chunks_of(&self, ticks: &RangeInclusive<Tick>) -> &[ChunkEntry] {
        let later =
            &self.chunks()[self.chunks().partition_point(|entry| entry.last() < *ticks.start())..];
        &later[..later.partition_point(|entry| entry.start() < *ticks.end())]
    }

    /// The last chunk with a keyframe at or before `tick`.
    pub(crate) fn keyframe_before(&self, tick: Tick) -> Result<&ChunkEntry, Error> {
        let earlier =
            &self.chunks()[..self.chunks().partition_point(|entry| entry.start() <= tick)];
        let entry = earlier.iter().rfind(|entry| entry.has_keyframe());
        entry.filter(|_| tick <= self.last_tick()).ok_or_else(|| self.missing(tick))
    }

    pub(crate) fn read(&self, entry: &ChunkEntry) -> Result<Chunk, Error> {
        let payload = {
            let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
            source.seek(SeekFrom::Start(entry.offset + HEAD_BYTES as u64))?;
            entry.head.read_payload(&mut *source)?
        };
        Chunk::decode(*entry, &payload.ok_or(entry.damaged("the chunk's checksum is wrong"))?)
    }

    /// Makes `slot` hold the chunk of `tick` with its inputs, unless it already does.
    pub(crate) fn load<'a, F: Format>(
        &self,
        tick: Tick,
        slot: &'a mut Option<(Chunk, Vec<InputOf<F>>)>,
    ) -> Result<&'a (Chunk, Vec<InputOf<F>>), Error> {
        slot.take_if(|(chunk, _)| !chunk.entry.holds(tick));
        match slot {
            Some(loaded) => Ok(loaded),
            None => {
                let chunk = self.read(self.chunk_at(tick)?)?;
                let inputs = chunk.inputs::<F>()?;
                Ok(slot.insert((chunk, inputs)))
            }
        }
    }

    fn missing(&self, tick: Tick) -> Error {
        let (first, last) = (self.first_tick(), self.last_tick());
        match self.index.gaps.iter().rfind(|gap| gap.first <= tick && tick <= last.max(gap.last)) {
            Some(gap) => (*gap).into(),
            None => Error::NoSuchTick { asked: tick, first, last },
        }
    }
}
