//! Appending to a recording.

use std::io::{self, Write};

use ph_lockstep::Tick;

use crate::block::{self, flag};
use crate::{Batch, Format, Header, chunk};

/// Encodes batches into a recording. Each is flushed whole, so the file is readable at any moment.
pub struct Writer<W> {
    sink: W,
    last: Tick,
}

impl<W: Write> Writer<W> {
    /// Writes the header.
    pub fn new(mut sink: W, header: &Header) -> io::Result<Self> {
        sink.write_all(&header.encode()?)?;
        sink.flush()?;
        Ok(Self { sink, last: header.opening.as_ref().map_or(Tick(0), |opening| opening.tick) })
    }

    /// Goes on with a recording whose last whole chunk ends at `last`, and at the end of `sink`.
    pub fn resume(sink: W, last: Tick) -> Self {
        Self { sink, last }
    }

    /// Writes one chunk.
    pub fn append<F: Format>(&mut self, batch: &Batch<F>) -> io::Result<()> {
        self.sink.write_all(&chunk::encode(batch)?)?;
        self.last = batch.start + batch.inputs.len() as u32;
        self.sink.flush()
    }

    /// Marks the recording as complete, and gives the sink back.
    pub fn finish(mut self) -> io::Result<W> {
        self.sink.write_all(&block::frame(flag::END, self.last, 0, &[]))?;
        self.sink.flush()?;
        Ok(self.sink)
    }
}
