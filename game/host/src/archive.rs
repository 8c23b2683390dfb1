//! A server's recordings: written to its folder, and kept in memory for the players' copies.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crossbeam::channel::{self, Receiver, Sender};
use ph_content::Winner;
use ph_record::{BackgroundWriter, Batch, Writer};
use ph_recording::{MatchFile, MatchFormat};
use ph_rules::What;

use crate::Host;
use crate::excerpt::Excerpt;

/// What has become of the present match's file.
#[derive(Debug)]
pub enum Milestone {
    /// It has been made. On a full disk that may be long after the match began.
    Began(PathBuf),
    /// The end of a round is in it.
    Round(PathBuf),
    /// Nothing more will be written to it.
    Finished(PathBuf),
    /// It cannot be written, for this reason. What it lacks is tried again with each block.
    Stalled(String),
    /// It lacks nothing any more.
    Resumed(PathBuf),
}

/// A block of the recording, and how writing all up to its end went, if there is a file.
struct Encoded {
    block: Vec<u8>,
    written: Option<Result<PathBuf, String>>,
}

/// Writes to the file as far as it can, and hands back each block either way.
struct Tee {
    file: Option<MatchFile>,
    block: Vec<u8>,
    encoded: Sender<Encoded>,
}

impl Write for Tee {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.block.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let block = std::mem::take(&mut self.block);
        let written = self.file.as_mut().and_then(|file| match file.append(&block) {
            Ok(()) => file.path().map(|path| Ok(path.into())),
            Err(error) => Some(Err(error.to_string())),
        });
        self.encoded.send(Encoded { block, written }).map_err(io::Error::other)
    }
}

enum Encoder {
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
    is_stalled: bool,
    has_a_round_to_count: bool,
    encoder: Option<Encoder>,
    encoded: Receiver<Encoded>,
    milestones: Vec<Milestone>,
    bytes: Vec<u8>,
    /// Where each block that has been encoded ends.
    ends: Vec<usize>,
    blocks_begun: usize,
    blocks_released: usize,
    excerpt: Excerpt,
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
            is_stalled: false,
            has_a_round_to_count: false,
            encoder: None,
            encoded: channel::never(),
            milestones: Vec::new(),
            bytes: Vec::new(),
            ends: Vec::new(),
            blocks_begun: 0,
            blocks_released: 0,
            excerpt: Excerpt::default(),
        }
    }

    /// All of the present match that players may have: nothing of a round that is not over.
    pub fn released(&self) -> &[u8] {
        let ends = &self.ends[..self.blocks_released.min(self.ends.len())];
        &self.bytes[..ends.last().copied().unwrap_or(0)]
    }

    /// All of the present match that has been encoded, for those who may know everything.
    pub fn written(&self) -> &[u8] {
        &self.bytes
    }

    /// The blocks that the last round's reveal needs, which make a recording with gaps. It has none until
    /// they are all encoded.
    pub fn excerpt(&self) -> impl Iterator<Item = &[u8]> {
        let blocks = &self.excerpt.blocks;
        let is_ready = blocks.last().is_some_and(|last| *last < self.ends.len());
        blocks.iter().take_while(move |_| is_ready).map(|&block| {
            &self.bytes
                [block.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[block]]
        })
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn begin(&mut self, host: &Host) {
        let map_id = &host.arena().content().map.id;
        let file = self.folder.as_ref().map(|folder| MatchFile::new(folder, map_id));
        let (encoded, receiver) = channel::unbounded();
        *self = Self {
            has_a_thread: self.has_a_thread,
            encoded: receiver,
            milestones: std::mem::take(&mut self.milestones),
            // The header is the first block.
            blocks_begun: 1,
            ..Self::unthreaded(self.folder.take())
        };
        let writer = Writer::new(Tee { file, block: Vec::new(), encoded }, host.header());
        self.keep(writer.and_then(|writer| match self.has_a_thread {
            true => BackgroundWriter::spawn(writer).map(Encoder::Background),
            false => Ok(Encoder::Here(writer)),
        }));
        self.gather();
    }

    pub fn append(&mut self, batches: impl Iterator<Item = Batch<MatchFormat>>) {
        for batch in batches {
            self.blocks_begun += 1;
            self.excerpt.add_chunk(batch.start(), batch.has_keyframe());
            match self.encoder.take() {
                Some(Encoder::Here(mut writer)) => {
                    self.keep(writer.append(&batch).map(|()| Encoder::Here(writer)))
                }
                Some(Encoder::Background(writer)) => {
                    self.keep(writer.send([batch]).map(Encoder::Background))
                }
                None => {}
            }
        }
    }

    /// Call this after each tick. If that ended a round, players may have all so far, and it gives the
    /// round's number and winner.
    pub fn follow(&mut self, host: &mut Host) -> Option<(u32, Winner)> {
        self.append(host.take_batches());
        let ending = host.runner().events().iter().find_map(|event| match event.what {
            What::RoundEnded { round, winner } => Some((round, winner)),
            _ => None,
        });
        if ending.is_some() {
            self.append(host.take_last_batches());
            self.blocks_released = self.blocks_begun;
            self.has_a_round_to_count = true;
        }
        self.excerpt.follow(host.state().tick, host.runner().events());
        ending
    }

    /// Marks the recording complete, and waits until it is written.
    pub fn finish(&mut self, host: &mut Host) {
        self.append(host.take_last_batches());
        let finished = self.encoder.take().map(|encoder| match encoder {
            Encoder::Here(writer) => writer.finish(),
            Encoder::Background(writer) => writer.finish(),
        });
        if let Some(Err(error)) = finished {
            self.keep(Err(error));
        }
        self.gather();
        self.blocks_released = self.ends.len();
        self.milestones.extend(self.path.take().map(Milestone::Finished));
    }

    /// Takes in the blocks that have been encoded since the last call, and says what came of them.
    pub fn poll(&mut self) -> Vec<Milestone> {
        self.gather();
        std::mem::take(&mut self.milestones)
    }

    fn keep(&mut self, encoder: io::Result<Encoder>) {
        let stall = |error: io::Error| self.milestones.push(Milestone::Stalled(error.to_string()));
        self.encoder = encoder.map_err(stall).ok();
    }

    fn gather(&mut self) {
        while let Ok(Encoded { block, written }) = self.encoded.try_recv() {
            self.bytes.extend(block);
            self.ends.push(self.bytes.len());
            let Some(written) = written else { continue };
            let was_stalled = std::mem::replace(&mut self.is_stalled, written.is_err());
            match written {
                Ok(path) => self.note_written(path, was_stalled),
                Err(why) if !was_stalled => self.milestones.push(Milestone::Stalled(why)),
                Err(_) => {}
            }
        }
    }

    fn note_written(&mut self, path: PathBuf, was_stalled: bool) {
        if self.path.replace(path.clone()).is_none() {
            self.milestones.push(Milestone::Began(path.clone()));
        }
        if was_stalled {
            self.milestones.push(Milestone::Resumed(path.clone()));
        }
        if self.has_a_round_to_count && self.ends.len() >= self.blocks_released {
            self.has_a_round_to_count = false;
            self.milestones.push(Milestone::Round(path));
        }
    }
}
