//! The files that a host sends: maps, kept by hash, and each match's recording.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use crate::Happening;

/// So that a host cannot fill the disk, this is all that one connection may write: days of play.
const MAX_BYTES: usize = 1 << 30;

/// What a file counts for at least, which limits their number too.
const FILE_BYTES: usize = 1 << 18;

/// No name that a host sends becomes part of a path, but a map's id, which has been checked.
pub struct Keeper {
    home: PathBuf,
    map_id: String,
    file: Option<File>,
    written: usize,
    /// Where this match's copy is, once some of it has come, or why there is none.
    pub copy: Option<Result<PathBuf, String>>,
}

impl Keeper {
    pub(crate) fn new(home: PathBuf) -> Self {
        Self { home, map_id: "match".into(), file: None, written: 0, copy: None }
    }

    pub(crate) fn content(&self, hash: &[u8; 32]) -> Option<Vec<u8>> {
        fs::read(self.content_path(hash)).ok()
    }

    pub(crate) fn take(&mut self, happening: &Happening) {
        match happening {
            Happening::Needs(_) => (self.file, self.copy) = (None, None),
            Happening::Fetched(hash, packed) => self.keep_content(hash, packed),
            Happening::MatchBegan(arena) => self.map_id.clone_from(&arena.content().map.id),
            Happening::Recording(bytes) => self.append(bytes),
            Happening::NextRecording | Happening::Unexplained(_) => {}
        }
    }

    fn keep_content(&mut self, hash: &[u8; 32], packed: &[u8]) {
        self.written += packed.len().max(FILE_BYTES);
        if self.written > MAX_BYTES {
            return;
        }
        // It is only a cache: what is missing or wrong there is fetched again.
        fs::create_dir_all(self.home.join("cache"))
            .and_then(|()| fs::write(self.content_path(hash), packed))
            .ok();
    }

    fn append(&mut self, bytes: &[u8]) {
        if !matches!(self.copy, Some(Err(_)))
            && let Err(error) = self.write(bytes)
        {
            self.copy = Some(Err(error.to_string()));
        }
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.written += bytes.len().max(FILE_BYTES * usize::from(self.file.is_none()));
        if self.written > MAX_BYTES {
            return Err(io::Error::other("the host sent over 1 GiB"));
        }
        let file = match &mut self.file {
            Some(file) => file,
            None => {
                let (path, file) =
                    ph_recording::create_match_file(&self.home.join("replays"), &self.map_id)?;
                self.copy = Some(Ok(path));
                self.file.insert(file)
            }
        };
        file.write_all(bytes)
    }

    fn content_path(&self, hash: &[u8; 32]) -> PathBuf {
        self.home.join("cache").join(blake3::Hash::from(*hash).to_hex().as_str())
    }
}
