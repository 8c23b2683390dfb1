//! Recordings on disk.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use directories::ProjectDirs;
use ph_record::{BackgroundWriter, Error, Header, Recording, Writer};

use crate::MatchFormat;

const EXTENSION: &str = "rec";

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

/// A new file in `folder`, named for the time and the map. It never replaces another.
pub fn create_match_file(folder: &Path, map_id: &str) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(folder)?;
    let stem = format!("{}_{map_id}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d_%H-%M-%S"));
    let mut path = folder.join(format!("{stem}.{EXTENSION}"));
    let mut copy = 1;
    loop {
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => copy += 1,
            result => return result.map(|file| (path, file)),
        }
        path = folder.join(format!("{stem}_{copy}.{EXTENSION}"));
    }
}

/// The recordings in `folder`, the one that was written to last first.
pub fn matches_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION)) {
            paths.push((Reverse(path.metadata().and_then(|file| file.modified()).ok()), path));
        }
    }
    paths.sort();
    Ok(paths.into_iter().map(|(_, path)| path).collect())
}
