//! Recordings on disk.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use ph_record::{BackgroundWriter, Error, Header, Recording, Writer};

use crate::MatchFormat;

pub(crate) const EXTENSION: &str = "rec";
pub(crate) const STAMP: &str = "%Y-%m-%d_%H-%M-%S";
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

/// The time and the map that a [`MatchFile`](crate::MatchFile)'s name gives. The map may be followed by a copy's number.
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

/// The bytes of a match that is still being played, as a recording that was ended there on purpose.
pub fn ended_here(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let recording = Recording::open(io::Cursor::new(bytes.to_vec()))?;
    Ok(match recording.is_complete() || recording.gaps().next().is_some() {
        true => bytes.into(),
        false => Writer::resume(
            bytes[..recording.whole_bytes() as usize].to_vec(),
            recording.last_tick(),
        )
        .finish()?,
    })
}
