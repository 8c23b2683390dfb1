//! Small JSON files that the game keeps for its user. Each has a `format`, and is written whole or
//! not at all.

#[cfg_attr(not(target_family = "wasm"), path = "disk.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod medium;

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use ph_content::{TextError, plain};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Map, Value};

#[cfg(not(target_family = "wasm"))]
pub use medium::{
    clear_drafts, make_folder_whole, put_in_free_place, put_in_place, replace_unless_changed,
};

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Stored<T> {
    format: u32,
    #[serde(flatten)]
    value: T,
}

/// `None` if there is no such file. An error names the file, the place and the cause, and is of the kind
/// `InvalidData` only if the file is damaged.
pub fn read_stored<T: DeserializeOwned>(path: &Path) -> io::Result<Option<T>> {
    let text = match medium::read(path) {
        Err(TextError::Io(error))
            if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
        {
            return Ok(None);
        }
        Err(TextError::Io(error)) => Err(error),
        text => text.map_err(damaged),
    };
    text.and_then(|text| decode(&text)).map(Some).map_err(|error| naming(path, &error))
}

/// As [`read_stored`], but a damaged file is moved out of the way, under a name that ends in `.damaged`.
pub fn read_or_set_aside<T: DeserializeOwned>(path: &Path) -> io::Result<Option<T>> {
    match read_stored(path) {
        Err(error) if error.kind() == ErrorKind::InvalidData => set_aside(path).map(|_| None),
        read => read,
    }
}

/// Moves a file to a free name that ends in `.damaged`, and gives that.
pub fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..).map(|nth| path.with_added_extension(format!("{nth}.damaged")));
    let free = names.find(|name| !medium::exists(name)).unwrap_or_default();
    medium::rename(path, &free).map(|()| free).map_err(|error| naming(path, &error))
}

/// What a stored file's text holds.
pub fn decode<T: DeserializeOwned>(text: &str) -> io::Result<T> {
    let mut fields: Map<String, Value> = serde_json::from_str(text).map_err(damaged)?;
    match fields.remove("format") {
        Some(format) if format.as_f64() == Some(FORMAT.into()) => {
            serde_path_to_error::deserialize(Value::Object(fields)).map_err(damaged)
        }
        Some(Value::Number(format)) => Err(io::Error::new(
            ErrorKind::Unsupported,
            format!("it has format {format}; update the game to read it"),
        )),
        _ => Err(damaged(format!("it needs \"format\": {FORMAT}"))),
    }
}

/// What [`decode`] reads.
pub fn encode(value: &impl Serialize) -> io::Result<Vec<u8>> {
    Ok(serde_json::to_vec_pretty(&Stored { format: FORMAT, value })?)
}

pub fn write_stored(path: &Path, value: &impl Serialize) -> io::Result<()> {
    write_whole(path, &encode(value)?)
}

/// A new file is for its owner's eyes alone. One that was there keeps its permissions, and a link
/// stays a link.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    medium::replace(path, bytes).map_err(|error| naming(path, &error))
}

/// For its owner's eyes alone. On a disk it fails if there is a file already.
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<()> {
    medium::create(path, bytes).map_err(|error| naming(path, &error))
}

/// What is there, or else what `make` gives, which is there from then on, for its owner's eyes alone.
pub fn read_or_make<T: Serialize + DeserializeOwned>(
    path: &Path,
    make: fn() -> T,
) -> io::Result<T> {
    if let Some(value) = read_stored(path)? {
        return Ok(value);
    }
    let value = make();
    match write_new(path, &encode(&value)?) {
        Ok(()) => Ok(value),
        // Another window got there first.
        Err(error) => read_stored(path)?.ok_or(error),
    }
}

fn damaged(cause: impl Display) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, plain(&cause.to_string()))
}

fn naming(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), plain(&format!("{}: {error}", path.display())))
}
