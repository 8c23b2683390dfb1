//! Small JSON files that the game keeps for its user. Each has a `format`, and is written whole or
//! not at all.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use ph_content::{TextError, plain, read_text};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

const FORMAT: u32 = 1;
/// Enough for a backup of all the players that a server will remember.
const MAX_MEGABYTES: u64 = 512;

#[derive(Serialize)]
struct Stored<T> {
    format: u32,
    #[serde(flatten)]
    value: T,
}

/// `None` if there is no such file. An error names the file, the place and the cause, and is of the kind
/// `InvalidData` only if the file is damaged.
pub fn read_stored<T: DeserializeOwned>(path: &Path) -> io::Result<Option<T>> {
    let damaged = |cause: &dyn Display| naming(path, ErrorKind::InvalidData, cause);
    let text = match read_text(path, MAX_MEGABYTES) {
        Err(TextError::Io(error))
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
        {
            return Ok(None);
        }
        Err(TextError::Io(error)) => return Err(naming(path, error.kind(), &error)),
        text => text.map_err(|error| damaged(&error))?,
    };
    let mut fields: Map<String, Value> =
        serde_json::from_str(&text).map_err(|error| damaged(&error))?;
    match fields.remove("format") {
        Some(format) if format == FORMAT => {}
        Some(Value::Number(format)) => {
            return Err(naming(
                path,
                ErrorKind::Unsupported,
                &format!("it has format {format}; update the game to read it"),
            ));
        }
        _ => return Err(damaged(&format!("it needs \"format\": {FORMAT}"))),
    }
    serde_path_to_error::deserialize(Value::Object(fields))
        .map(Some)
        .map_err(|error| damaged(&error))
}

pub fn write_stored(path: &Path, value: &impl Serialize) -> io::Result<()> {
    write_whole(path, &with_format(value)?)
}

/// A new file is for its owner's eyes alone. One that was there keeps its permissions, and a link
/// stays a link.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let write = || {
        let draft = write_aside(&target, bytes)?;
        target
            .metadata()
            .into_iter()
            .try_for_each(|old| draft.as_file().set_permissions(old.permissions()))?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| naming(path, error.kind(), &error))
}

pub(crate) fn with_format(value: &impl Serialize) -> io::Result<Vec<u8>> {
    Ok(serde_json::to_vec_pretty(&Stored { format: FORMAT, value })?)
}

/// A whole file beside `path`, readable by its owner alone, ready to be moved into place.
pub(crate) fn write_aside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub(crate) fn naming(path: &Path, kind: ErrorKind, cause: &dyn Display) -> io::Error {
    io::Error::new(kind, plain(&format!("{}: {cause}", path.display())))
}
