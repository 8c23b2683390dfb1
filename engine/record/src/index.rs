//! Finding a file's chunks. No index is stored: the heads are quick to walk, and cannot go stale.

use std::io::{self, Read, Seek, SeekFrom};

use ph_lockstep::Tick;

use crate::Error;
use crate::block::{HEAD_BYTES, Head, MARKER, flag};
use crate::header::read_array;

/// Limits what one chunk can make a reader allocate.
pub(crate) const MAX_CHUNK_TICKS: u16 = 1024;

/// Where a chunk is, and which ticks it holds.
#[derive(Clone, Copy, Debug)]
pub struct ChunkEntry {
    pub(crate) offset: u64,
    pub(crate) head: Head,
}

impl ChunkEntry {
    /// The tick before its first input, which is the tick of its keyframe if it has one.
    pub fn start(&self) -> Tick {
        self.head.start
    }

    /// The tick that its last input makes.
    pub fn last(&self) -> Tick {
        self.head.start + self.head.ticks.into()
    }

    /// Whether a run can start here.
    pub fn has_keyframe(&self) -> bool {
        self.head.has(flag::KEYFRAME)
    }

    /// Whether it holds an event that [`Format::is_landmark`](crate::Format::is_landmark) chose.
    pub fn has_landmarks(&self) -> bool {
        self.head.has(flag::LANDMARKS)
    }

    /// Whether one of its inputs makes `tick`.
    pub fn holds(&self, tick: Tick) -> bool {
        self.start() < tick && tick <= self.last()
    }

    pub(crate) fn is_sound(&self) -> bool {
        (1..=MAX_CHUNK_TICKS).contains(&self.head.ticks) && self.last() < Tick(u32::MAX)
    }

    pub(crate) fn len(&self) -> usize {
        self.head.ticks.into()
    }

    /// Where `tick` is in this chunk's lists.
    pub fn position(&self, tick: Tick) -> usize {
        tick.since(self.start() + 1) as usize
    }

    pub(crate) fn damaged(&self, cause: &'static str) -> Error {
        Error::Damaged { first: self.start() + 1, last: self.last(), offset: self.offset, cause }
    }
}

/// Ticks whose chunk could not be found.
#[derive(Clone, Copy)]
pub(crate) struct Gap {
    pub first: Tick,
    pub last: Tick,
    offset: u64,
}

impl From<Gap> for Error {
    fn from(Gap { first, last, offset }: Gap) -> Self {
        Self::Damaged {
            first,
            last,
            offset,
            cause: "a chunk is missing, or its head is unreadable",
        }
    }
}

#[derive(Default)]
pub(crate) struct Index {
    pub first_tick: Tick,
    /// In order of ticks, and never overlapping.
    pub chunks: Vec<ChunkEntry>,
    pub gaps: Vec<Gap>,
    /// Where the file stops making sense, if it goes on past its last sound block.
    pub damaged_from: Option<u64>,
    pub is_complete: bool,
}

impl Index {
    /// Walks the blocks from the present position on.
    pub(crate) fn scan(mut file: impl Read + Seek, first_tick: Tick) -> io::Result<Self> {
        let mut offset = file.stream_position()?;
        let length = file.seek(SeekFrom::End(0))?;
        let mut index = Self { first_tick, ..Self::default() };
        while let Some(entry) = next_head(&mut file, offset)? {
            let (head, reached) = (entry.head, index.chunks.last().map(ChunkEntry::last));
            let end = entry.offset + HEAD_BYTES as u64 + u64::from(head.payload_bytes);
            let expected = reached.unwrap_or(first_tick);
            if head.start > expected {
                index.gaps.push(Gap { first: expected + 1, last: head.start, offset });
            }
            index.is_complete = head.has(flag::END);
            if index.is_complete || end > length {
                return Ok(index);
            }
            if entry.is_sound() && head.start >= expected {
                index.chunks.push(entry);
            }
            offset = end;
        }
        // A cut leaves less than a head. More than that was written, and has been damaged since.
        index.damaged_from = (length - offset >= HEAD_BYTES as u64).then_some(offset);
        Ok(index)
    }
}

/// The first sound head at or after `offset`.
fn next_head(mut file: impl Read + Seek, mut offset: u64) -> io::Result<Option<ChunkEntry>> {
    file.seek(SeekFrom::Start(offset))?;
    let Some(bytes) = read_array(&mut file)? else { return Ok(None) };
    if let Some(head) = Head::parse(&bytes) {
        return Ok(Some(ChunkEntry { offset, head }));
    }
    loop {
        let mut stretch = Vec::new();
        file.seek(SeekFrom::Start(offset))?;
        file.by_ref().take(1 << 16).read_to_end(&mut stretch)?;
        let mut candidates = (offset..)
            .zip(stretch.windows(HEAD_BYTES))
            .filter(|(_, bytes)| bytes.starts_with(&MARKER));
        let found = candidates.find_map(|(offset, bytes)| {
            Some(ChunkEntry { offset, head: Head::parse(bytes.try_into().ok()?)? })
        });
        if found.is_some() || stretch.len() < HEAD_BYTES {
            return Ok(found);
        }
        offset += (stretch.len() - HEAD_BYTES + 1) as u64;
    }
}
