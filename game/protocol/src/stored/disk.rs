//! Files that are written whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use ph_content::{TextError, read_text};

/// Enough for a backup of all the players that a server will remember.
const MAX_MEGABYTES: u64 = 512;

pub(super) fn read(path: &Path) -> Result<String, TextError> {
    read_text(path, MAX_MEGABYTES)
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let draft = write_aside(&target, bytes)?;
    target
        .metadata()
        .into_iter()
        .try_for_each(|old| draft.as_file().set_permissions(old.permissions()))?;
    draft.persist(&target).map(drop).map_err(|failure| failure.error)
}

/// Fails if there is one already.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_aside(path, bytes)?.persist_noclobber(path).map(drop).map_err(|failure| failure.error)
}

/// A whole file beside `path`, readable by its owner alone, ready to be moved into place.
fn write_aside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}
