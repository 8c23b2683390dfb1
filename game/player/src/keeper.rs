//! The files that a host sends: maps, kept by hash, and each match's recording.

use std::fs;
use std::path::PathBuf;

use ph_recording::MatchFile;

use crate::Happening;

/// So that a host cannot fill the disk, this is all that one connection may write: days of play.
const MAX_BYTES: usize = 1 << 30;

/// What a file counts for at least, which limits their number too.
const FILE_BYTES: usize = 1 << 18;

const MAX_EARLY_BYTES: usize = 16 << 20;

/// No name that a host sends becomes part of a path, but a map's id, which has been checked.
pub struct Keeper {
    home: PathBuf,
    map_id: String,
    /// What has come of the recording before its map has, for which its file is named.
    early: Option<Vec<u8>>,
    file: Option<MatchFile>,
    written: usize,
    /// Where this match's copy is, once some of it has come, or why there is none.
    pub copy: Option<Result<PathBuf, String>>,
}

impl Keeper {
    pub(crate) fn new(home: PathBuf) -> Self {
        Self { home, map_id: "match".into(), early: None, file: None, written: 0, copy: None }
    }

    pub(crate) fn content(&self, hash: &[u8; 32]) -> Option<Vec<u8>> {
        fs::read(self.content_path(hash)).ok()
    }

    pub(crate) fn take(&mut self, happening: &Happening) {
        match happening {
            Happening::Needs(_) => {
                (self.early, self.file, self.copy) = (Some(Vec::new()), None, None)
            }
            Happening::Fetched(hash, packed) => self.keep_content(hash, packed),
            Happening::MatchBegan(arena) => {
                self.map_id.clone_from(&arena.content().map.id);
                self.write_what_came_early();
            }
            Happening::Recording(bytes) => match &mut self.early {
                Some(early) if early.len() < MAX_EARLY_BYTES => early.extend(bytes),
                _ => {
                    self.write_what_came_early();
                    self.append(bytes);
                }
            },
            Happening::Excerpt(_) | Happening::NextRecording | Happening::Unexplained(_) => {}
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

    fn write_what_came_early(&mut self) {
        if let Some(early) = self.early.take().filter(|early| !early.is_empty()) {
            self.append(&early);
        }
    }

    fn append(&mut self, bytes: &[u8]) {
        self.written += bytes.len().max(FILE_BYTES * usize::from(self.file.is_none()));
        if self.written > MAX_BYTES {
            self.copy = Some(Err("the host sent over 1 GiB".into()));
            return;
        }
        let folder = self.home.join("replays");
        let file = self.file.get_or_insert_with(|| MatchFile::new(&folder, &self.map_id));
        self.copy = match file.append(bytes) {
            Ok(()) => file.path().map(|path| Ok(path.into())),
            Err(error) => Some(Err(error.to_string())),
        };
    }

    fn content_path(&self, hash: &[u8; 32]) -> PathBuf {
        self.home.join("cache").join(blake3::Hash::from(*hash).to_hex().as_str())
    }
}

#[cfg(test)]
mod tests {
    use ph_content::{Content, DEFAULT_MAP, load_map};

    use super::*;

    #[test]
    fn a_recording_that_overtakes_its_map_is_still_named_for_it() {
        let home = tempfile::tempdir().unwrap();
        let mut keeper = Keeper::new(home.path().into());
        let content = Content::new(load_map(DEFAULT_MAP.as_ref()).unwrap().map, &[]).unwrap();
        for happening in [
            Happening::Needs([0; 32]),
            Happening::Recording(vec![1]),
            Happening::MatchBegan(ph_rules::Arena::new(content).into()),
            Happening::Recording(vec![2]),
        ] {
            keeper.take(&happening);
        }
        let copy = keeper.copy.unwrap().unwrap();
        assert!(copy.to_str().unwrap().ends_with(&format!("{DEFAULT_MAP}.rec")), "{copy:?}");
        assert_eq!(fs::read(copy).unwrap(), [1, 2]);
    }
}
