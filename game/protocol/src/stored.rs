//! Small JSON files that the game keeps for its user. Each has a `format`, and is written whole or
//! not at all.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use ph_content::{TextError, plain, read_text};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Stored<T> {
    format: u32,
    #[serde(flatten)]
    value: T,
}

/// `None` if there is no such file. An error names the file, the place and the cause.
pub fn read_stored<T: DeserializeOwned>(path: &Path) -> io::Result<Option<T>> {
    let text = match read_text(path, 1) {
        Err(TextError::Io(error)) if error.kind() == ErrorKind::NotFound => return Ok(None),
        text => text.map_err(|error| naming(path, error))?,
    };
    let mut fields: Map<String, Value> =
        serde_json::from_str(&text).map_err(|error| naming(path, error))?;
    match fields.remove("format") {
        Some(format) if format == FORMAT => {}
        Some(Value::Number(format)) => {
            return Err(naming(
                path,
                format!("it has format {format}; update the game to read it"),
            ));
        }
        _ => return Err(naming(path, format!("it needs \"format\": {FORMAT}"))),
    }
    serde_path_to_error::deserialize(Value::Object(fields))
        .map(Some)
        .map_err(|error| naming(path, error))
}

pub fn write_stored(path: &Path, value: &impl Serialize) -> io::Result<()> {
    write_aside(path, value)
        .and_then(|file| Ok(file.persist(path)?))
        .map(drop)
        .map_err(|error| naming(path, error))
}

/// A whole file beside `path`, readable by its owner alone, ready to be moved into place.
pub(crate) fn write_aside(
    path: &Path,
    value: &impl Serialize,
) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&serde_json::to_vec_pretty(&Stored { format: FORMAT, value })?)?;
    file.as_file().sync_all()?;
    Ok(file)
}

pub(crate) fn naming(path: &Path, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(plain(&format!("{}: {cause}", path.display())))
}
