//! Checking a recording as it is written.

use std::io::Cursor;

use ph_lockstep::{Runner, Tick};

use crate::block::{HEAD_BYTES, Head, flag};
use crate::chunk::Chunk;
use crate::header::BYTES_BEFORE_HEAD;
use crate::verify::{Columns, check_keyframe, verify_chunk};
use crate::{ChunkEntry, Error, Format, Header, Note};

/// Runs in lockstep with a writer elsewhere, and checks all that [`verify`](crate::verify) does.
/// It holds one block at a time.
pub struct Live<F: Format> {
    unread: Vec<u8>,
    offset: u64,
    run: Option<(Runner<F::Game>, Columns)>,
    is_complete: bool,
}

impl<F: Format> Default for Live<F> {
    fn default() -> Self {
        Self { unread: Vec::new(), offset: 0, run: None, is_complete: false }
    }
}

impl<F: Format> Live<F> {
    /// The run, once the header has come.
    pub fn runner(&self) -> Option<&Runner<F::Game>> {
        self.run.as_ref().map(|(runner, _)| runner)
    }

    /// Whether the writer has closed the recording.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Takes the next bytes of a recording that starts at tick 0, in pieces of any size. Gives the
    /// events of the chunks that they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<Vec<Note>, Error> {
        self.unread.extend(bytes);
        let mut notes = Vec::new();
        loop {
            let before = if self.run.is_none() { BYTES_BEFORE_HEAD } else { 0 };
            let Some(head) = self.unread.get(before..).and_then(<[u8]>::first_chunk) else {
                return Ok(notes);
            };
            let head = Head::parse(head).ok_or_else(|| self.damaged())?;
            let length = before + HEAD_BYTES + head.payload_bytes as usize;
            if self.unread.len() < length {
                return Ok(notes);
            }
            let block: Vec<u8> = self.unread.drain(..length).collect();
            notes.extend(self.take_block(head, &block)?);
            self.offset += length as u64;
        }
    }

    fn take_block(&mut self, head: Head, block: &[u8]) -> Result<Vec<Note>, Error> {
        let (entry, damaged) = (ChunkEntry { offset: self.offset, head }, self.damaged());
        let Some((runner, columns)) = &mut self.run else {
            let header = Header::read(Cursor::new(block))?;
            let runner =
                Runner::start(header.load_content::<F>()?, header.content.get().as_bytes());
            self.run = Some((runner, Columns::of::<F>(&header)?));
            return Ok(Vec::new());
        };
        if self.is_complete || head.start != runner.now().tick {
            return Err(damaged);
        }
        if head.has(flag::END) {
            self.is_complete = true;
            return Ok(Vec::new());
        }
        let payload = head.read_payload(&block[HEAD_BYTES..])?.filter(|_| entry.is_sound());
        let chunk = Chunk::decode(entry, &payload.ok_or(damaged)?)?;
        if entry.has_keyframe() {
            check_keyframe::<F>(&chunk.keyframe::<F>()?, runner.now())?;
        }
        verify_chunk::<F>(runner, &chunk, columns)?;
        chunk.notes()
    }

    fn damaged(&self) -> Error {
        let last_sound = self.runner().map_or(Tick(0), |runner| runner.now().tick);
        Error::DamagedEnd { last_sound, offset: self.offset }
    }
}
