//! A server's recordings: written to its folder, and kept in memory for the players' copies.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use crossbeam::channel::{self, Receiver, Sender};
use ph_record::{BackgroundWriter, Batch, Header, Writer};
use ph_recording::MatchFormat;

/// Writes to the file for as long as it can, and hands back each block either way.
struct Tee {
    file: Option<(PathBuf, File)>,
    block: Vec<u8>,
    blocks: Sender<Vec<u8>>,
    log: Sender<String>,
}

impl Write for Tee {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.block.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Some((path, file)) = &mut self.file
            && let Err(error) = file.write_all(&self.block)
        {
            self.log.send(format!("The recording has stopped: {}: {error}", path.display())).ok();
            self.file = None;
        }
        self.blocks.send(std::mem::take(&mut self.block)).map_err(io::Error::other)
    }
}

enum Pen {
    Here(Writer<Tee>),
    Background(BackgroundWriter<MatchFormat, Tee>),
}

/// The present match's recording.
pub struct Archive {
    folder: Option<PathBuf>,
    pen: Option<Pen>,
    encoded: Receiver<Vec<u8>>,
    log: (Sender<String>, Receiver<String>),
    bytes: Vec<u8>,
    /// Where each block that has been encoded ends.
    ends: Vec<usize>,
    blocks_begun: usize,
    blocks_released: usize,
}

impl Archive {
    /// With a folder, recordings are encoded on their own thread and written there. Without one they
    /// are encoded at once, which needs no thread and repeats exactly.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            pen: None,
            encoded: channel::never(),
            log: channel::unbounded(),
            bytes: Vec::new(),
            ends: Vec::new(),
            blocks_begun: 0,
            blocks_released: 0,
        }
    }

    /// All of the present match that players may have: nothing of a round that is not over.
    pub fn released(&self) -> &[u8] {
        &self.bytes
            [..self.ends[..self.blocks_released.min(self.ends.len())].last().copied().unwrap_or(0)]
    }

    /// All of the present match that has been encoded, for those who may know everything.
    pub(crate) fn written(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn begin(&mut self, header: &Header, map_id: &str) {
        let file = self.folder.as_ref().and_then(|folder| {
            match ph_recording::create_match_file(folder, map_id) {
                Ok(made) => self.say(format!("Recording to {}", made.0.display())).and(Some(made)),
                Err(error) => self
                    .say(format!("This match is not recorded: {}: {error}", folder.display()))
                    .and(None),
            }
        });
        let (blocks, encoded) = channel::unbounded();
        (self.encoded, self.bytes, self.ends) = (encoded, Vec::new(), Vec::new());
        // The header is the first block.
        (self.blocks_begun, self.blocks_released) = (1, 0);
        let pen =
            Writer::new(Tee { file, block: Vec::new(), blocks, log: self.log.0.clone() }, header)
                .and_then(|writer| match self.folder {
                    Some(_) => BackgroundWriter::spawn(writer).map(Pen::Background),
                    None => Ok(Pen::Here(writer)),
                });
        self.keep(pen);
    }

    pub(crate) fn append(&mut self, batches: impl Iterator<Item = Batch<MatchFormat>>) {
        for batch in batches {
            self.blocks_begun += 1;
            match self.pen.take() {
                Some(Pen::Here(mut writer)) => {
                    self.keep(writer.append(&batch).map(|()| Pen::Here(writer)))
                }
                Some(Pen::Background(writer)) => {
                    self.keep(writer.send([batch]).map(Pen::Background))
                }
                None => {}
            }
        }
    }

    /// Lets players have all that has been appended so far.
    pub(crate) fn release(&mut self) {
        self.blocks_released = self.blocks_begun;
    }

    /// Marks the recording complete, and waits until it is written.
    pub(crate) fn finish(&mut self) {
        let finished = self.pen.take().map(|pen| match pen {
            Pen::Here(writer) => writer.finish(),
            Pen::Background(writer) => writer.finish(),
        });
        if let Some(Err(error)) = finished {
            self.keep(Err(error));
        }
        self.gather();
        self.blocks_released = self.ends.len();
    }

    pub(crate) fn take_log(&self) -> impl Iterator<Item = String> {
        self.log.1.try_iter()
    }

    fn keep(&mut self, pen: io::Result<Pen>) {
        self.pen =
            pen.map_err(|error| self.say(format!("The recording has stopped: {error}"))).ok();
    }

    fn say(&self, line: String) -> Option<()> {
        self.log.0.send(line).ok()
    }

    /// Takes in the blocks that have been encoded since the last call.
    pub(crate) fn gather(&mut self) {
        for block in self.encoded.try_iter() {
            self.bytes.extend(block);
            self.ends.push(self.bytes.len());
        }
    }
}
