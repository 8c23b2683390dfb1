//! In a browser a file is an item in the site's local storage, under its path.

use std::io::{self, ErrorKind};
use std::path::Path;

use ph_content::TextError;

fn storage() -> io::Result<web_sys::Storage> {
    web_sys::window()
        .and_then(|window| window.local_storage().ok()?)
        .ok_or_else(|| io::Error::other("this browser lets the page keep nothing; allow this site to store data, and load it again"))
}

pub(super) fn read(path: &Path) -> Result<String, TextError> {
    let item = storage().map_err(TextError::Io)?.get_item(&path.to_string_lossy()).ok().flatten();
    item.ok_or(TextError::Io(ErrorKind::NotFound.into()))
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    storage()?
        .set_item(&path.to_string_lossy(), &String::from_utf8_lossy(bytes))
        .map_err(|_| ErrorKind::StorageFull.into())
}

pub(super) use replace as create;

pub(super) fn exists(path: &Path) -> bool {
    read(path).is_ok()
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    replace(to, read(from).map_err(io::Error::other)?.as_bytes())?;
    storage()?.remove_item(&from.to_string_lossy()).map_err(|_| ErrorKind::Other.into())
}
