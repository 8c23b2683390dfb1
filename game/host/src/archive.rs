//! A server's recordings: written to its folder, and kept in memory for the players' copies.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crossbeam::channel::{self, Receiver, Sender};
use ph_content::Winner;
use ph_record::{BackgroundWriter, Batch, Writer};
use ph_recording::MatchFormat;
use ph_rules::What;

use crate::{Host, Level};

type Entry = (Level, String);

/// Writes to the file for as long as it can, and hands back each block either way.
struct Tee {
    file: Option<(PathBuf, File)>,
    block: Vec<u8>,
    blocks: Sender<Vec<u8>>,
    log: Sender<Entry>,
}

impl Write for Tee {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.block.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Some((path, file)) = &mut self.file
            && let Err(error) = file.write_all(&self.block)
        {
            self.log
                .send((
                    Level::Error,
                    format!(
                        "The recording has stopped, and its rounds no longer count: {}: {error}",
                        path.display()
                    ),
                ))
                .ok();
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
    /// With none, they are only kept in memory.
    folder: Option<PathBuf>,
    has_a_thread: bool,
    /// The present match's file, until it is finished.
    path: Option<PathBuf>,
    has_a_round_to_count: bool,
    pen: Option<Pen>,
    encoded: Receiver<Vec<u8>>,
    log: (Sender<Entry>, Receiver<Entry>),
    bytes: Vec<u8>,
    /// Where each block that has been encoded ends.
    ends: Vec<usize>,
    blocks_begun: usize,
    blocks_released: usize,
}

impl Archive {
    /// Recordings are encoded and written on a thread of their own, so that no tick waits for them.
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { has_a_thread: true, ..Self::unthreaded(folder) }
    }

    /// Recordings are encoded at once, which a browser can do, and which repeats exactly.
    pub fn unthreaded(folder: Option<PathBuf>) -> Self {
        Self {
            folder,
            has_a_thread: false,
            path: None,
            has_a_round_to_count: false,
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
    pub fn written(&self) -> &[u8] {
        &self.bytes
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn begin(&mut self, host: &Host) {
        let (header, map_id) = (host.header(), &host.arena().content().map.id);
        let file = self.folder.as_ref().and_then(|folder| {
            match ph_recording::create_match_file(folder, map_id) {
                Ok(made) => self
                    .say(Level::Info, format!("Recording to {}", made.0.display()))
                    .and(Some(made)),
                Err(error) => self
                    .say(
                        Level::Error,
                        format!(
                            "This match is not being recorded, and does not count: {}: {error}",
                            folder.display()
                        ),
                    )
                    .and(None),
            }
        });
        self.path = file.as_ref().map(|(path, _)| path.clone());
        let (blocks, encoded) = channel::unbounded();
        (self.encoded, self.bytes, self.ends) = (encoded, Vec::new(), Vec::new());
        // The header is the first block.
        (self.blocks_begun, self.blocks_released) = (1, 0);
        let pen =
            Writer::new(Tee { file, block: Vec::new(), blocks, log: self.log.0.clone() }, header)
                .and_then(|writer| match self.has_a_thread {
                    true => BackgroundWriter::spawn(writer).map(Pen::Background),
                    false => Ok(Pen::Here(writer)),
                });
        self.keep(pen);
        self.gather();
        // A file that did not get even its header is no recording.
        let is_short = |path: &mut PathBuf| {
            path.metadata().is_ok_and(|file| file.len() < self.bytes.len() as u64)
        };
        self.path.take_if(is_short).map(std::fs::remove_file);
    }

    pub fn append(&mut self, batches: impl Iterator<Item = Batch<MatchFormat>>) {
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

    /// Call this after each tick. If that ended a round, players may have all so far, and it gives the
    /// round's number and winner.
    pub fn follow(&mut self, host: &mut Host) -> Option<(u32, Winner)> {
        self.append(host.take_batches());
        let ending = host.runner().events().iter().find_map(|event| {
            if let What::RoundEnded { round, winner } = event.what {
                Some((round, winner))
            } else {
                None
            }
        })?;
        self.append(host.take_last_batches());
        (self.blocks_released, self.has_a_round_to_count) = (self.blocks_begun, true);
        Some(ending)
    }

    /// Marks the recording complete, and waits until it is written. Gives its file, once.
    pub fn finish(&mut self, host: &mut Host) -> Option<PathBuf> {
        self.append(host.take_last_batches());
        let finished = self.pen.take().map(|pen| match pen {
            Pen::Here(writer) => writer.finish(),
            Pen::Background(writer) => writer.finish(),
        });
        if let Some(Err(error)) = finished {
            self.keep(Err(error));
        }
        self.gather();
        self.blocks_released = self.ends.len();
        self.path.take()
    }

    pub fn take_log(&self) -> impl Iterator<Item = Entry> {
        self.log.1.try_iter()
    }

    fn keep(&mut self, pen: io::Result<Pen>) {
        self.pen = pen
            .map_err(|error| self.say(Level::Error, format!("The recording has stopped: {error}")))
            .ok();
    }

    fn say(&self, level: Level, line: String) -> Option<()> {
        self.log.0.send((level, line)).ok()
    }

    /// Takes in the blocks that have been encoded since the last call. Gives the file if that has
    /// brought the end of a round onto the disk.
    pub fn gather(&mut self) -> Option<PathBuf> {
        for block in self.encoded.try_iter() {
            self.bytes.extend(block);
            self.ends.push(self.bytes.len());
        }
        let has_come = self.has_a_round_to_count && self.ends.len() >= self.blocks_released;
        self.has_a_round_to_count &= !has_come;
        self.path.clone().filter(|_| has_come)
    }
}
