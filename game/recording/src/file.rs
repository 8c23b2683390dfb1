//! Recordings on disk.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use ph_record::{BackgroundWriter, Error, Header, Recording, Writer};

use crate::MatchFormat;

const EXTENSION: &str = "rec";
const STAMP: &str = "%Y-%m-%d_%H-%M-%S";
const STAMP_LETTERS: usize = "2030-01-31_18-00-00".len();

/// Writes a match to a file, off the tick thread.
pub type MatchWriter = BackgroundWriter<MatchFormat, File>;

pub fn open(path: &Path) -> Result<Recording, Error> {
    Recording::open(File::open(path)?)
}

pub fn start_writing(file: File, header: &Header) -> io::Result<MatchWriter> {
    BackgroundWriter::spawn(Writer::new(file, header)?)
}

/// Where this user's matches go.
pub fn replays_folder() -> io::Result<PathBuf> {
    Ok(home_folder()?.join("replays"))
}

/// `PH_HOME`, or else the platform's folder for the game.
pub fn home_folder() -> io::Result<PathBuf> {
    if cfg!(target_family = "wasm") {
        // A browser has no folders, and keeps each file under its bare name.
        return Ok(PathBuf::new());
    }
    let chosen = std::env::var_os("PH_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
    let home = chosen.or_else(|| Some(ProjectDirs::from("", "", "prop-hunt")?.data_dir().into()));
    home.ok_or_else(|| io::Error::other("this user has no home folder; set PH_HOME"))
}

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

/// The time and the map that a [`MatchFile`]'s name gives. The map may be followed by a copy's number.
pub fn read_match_name(path: &Path) -> Option<(DateTime, &str)> {
    let (time, rest) = path.file_stem()?.to_str()?.split_at_checked(STAMP_LETTERS)?;
    Some((DateTime::strptime(STAMP, time).ok()?, rest.strip_prefix('_')?))
}

/// The recordings in `folder`, the latest first. The time in a name comes before the file's own, which
/// copying a folder changes.
pub fn matches_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut paths, zone) = (Vec::new(), TimeZone::system());
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)) {
            let written = path.metadata().and_then(|file| file.modified()).ok();
            let written = written.and_then(|time| Some(zone.to_datetime(time.try_into().ok()?)));
            let named = read_match_name(&path).map(|(time, _)| time);
            paths.push((Reverse((named.or(written), written)), path));
        }
    }
    paths.sort();
    Ok(paths.into_iter().map(|(_, path)| path).collect())
}

#[test]
fn what_a_full_disk_did_not_take_is_what_is_left_to_write() {
    let (mut disk, mut bytes) = ([0; 3], vec![1, 2, 3, 4, 5]);
    assert!(drain_into(&mut &mut disk[..], &mut bytes).is_err());
    assert_eq!((disk, bytes), ([1, 2, 3], vec![4, 5]));
}
