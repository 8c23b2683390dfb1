//! A match's file on a disk.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::file::{EXTENSION, STAMP};

/// A match's file in a folder of recordings, named for the time and the map. What the disk does not
/// take is kept, and written once it does.
pub struct MatchFile {
    folder: PathBuf,
    stem: String,
    made: Option<(PathBuf, File)>,
    unwritten: Vec<u8>,
}

impl MatchFile {
    /// Nothing is made until there is something to write.
    pub fn new(folder: &Path, map_id: &str) -> Self {
        let stem = format!("{}_{map_id}", jiff::ZonedDateTime::now().strftime(STAMP));
        Self { folder: folder.into(), stem, made: None, unwritten: Vec::new() }
    }

    /// `None` until the first bytes are on the disk.
    pub fn path(&self) -> Option<&Path> {
        self.made.as_ref().map(|(path, _)| path.as_path())
    }

    /// Writes these bytes, after any that could not be written before. An error names the place.
    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.unwritten.extend(bytes);
        self.write().map_err(|error| {
            let place = self.path().unwrap_or(&self.folder);
            io::Error::new(error.kind(), format!("{}: {error}", place.display()))
        })
    }

    fn write(&mut self) -> io::Result<()> {
        if let Some((_, file)) = &mut self.made {
            return drain_into(file, &mut self.unwritten);
        }
        let (path, mut file) = self.create()?;
        // A file that has not even its header is no recording.
        file.write_all(&self.unwritten).inspect_err(|_| _ = fs::remove_file(&path))?;
        self.made = Some((path, file));
        self.unwritten.clear();
        Ok(())
    }

    /// It never replaces another file.
    fn create(&self) -> io::Result<(PathBuf, File)> {
        fs::create_dir_all(&self.folder)?;
        let mut path = self.folder.join(format!("{}.{EXTENSION}", self.stem));
        let mut copy = 1;
        loop {
            match File::create_new(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
                result => return result.map(|file| (path, file)),
            }
            path = self.folder.join(format!("{}_{copy}.{EXTENSION}", self.stem));
        }
    }
}

/// As `write_all`, but after an error `bytes` has just what was not written.
fn drain_into(sink: &mut impl Write, bytes: &mut Vec<u8>) -> io::Result<()> {
    while !bytes.is_empty() {
        match sink.write(bytes)? {
            0 => return Err(ErrorKind::WriteZero.into()),
            count => bytes.drain(..count),
        };
    }
    Ok(())
}

#[test]
fn what_a_full_disk_did_not_take_is_what_is_left_to_write() {
    let (mut disk, mut bytes) = ([0; 3], vec![1, 2, 3, 4, 5]);
    assert!(drain_into(&mut &mut disk[..], &mut bytes).is_err());
    assert_eq!((disk, bytes), ([1, 2, 3], vec![4, 5]));
}
