//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use ph_content::{TextError, read_text};
use tempfile::NamedTempFile;

/// Enough for a backup of all the players that a server will remember.
const MAX_MEGABYTES: u64 = 512;

/// Starts the name of whatever is not yet whole.
const DRAFT: &str = ".ph-draft-";

pub(super) fn read(path: &Path) -> Result<String, TextError> {
    read_text(path, MAX_MEGABYTES)
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    put_in_place(write_aside(&target, bytes)?, &target).map(drop)
}

/// As [`write_whole`](crate::write_whole), but at the last moment it asks whether the file `is_unchanged`.
/// If not, it is left as it is, and this gives false.
pub fn replace_unless_changed(
    path: &Path,
    bytes: &[u8],
    is_unchanged: impl FnOnce() -> bool,
) -> io::Result<bool> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let replace = || {
        let draft = write_aside(&target, bytes)?;
        make_ready(&draft, &target)?;
        let placed = is_unchanged().then(|| draft.persist(&target)).transpose()?;
        Ok(placed.inspect(|_| sync_name(&target)).is_some())
    };
    replace().map_err(|error| super::naming(path, &error))
}

/// Moves a finished draft to `path`, with the permissions of any file that is there.
pub fn put_in_place(draft: NamedTempFile, path: &Path) -> io::Result<File> {
    make_ready(&draft, path)?;
    Ok(draft.persist(path).inspect(|_| sync_name(path))?)
}

fn make_ready(draft: &NamedTempFile, path: &Path) -> io::Result<()> {
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()
}

/// As [`put_in_place`], but it fails if there is a file already.
pub fn put_in_free_place(draft: NamedTempFile, path: &Path) -> io::Result<File> {
    draft.as_file().sync_all()?;
    Ok(draft.persist_noclobber(path).inspect(|_| sync_name(path))?)
}

/// A new name outlasts a power cut only once its folder is on the disk. Windows and some file systems
/// cannot be asked for that, and the file is in its place either way.
fn sync_name(path: &Path) {
    File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all()).ok();
}

pub(super) fn exists(path: &Path) -> bool {
    path.exists()
}

pub(super) fn rename(from: &Path, to: &Path) -> io::Result<()> {
    fs::rename(from, to)
}

/// Fails if there is one already.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    put_in_free_place(write_aside(path, bytes)?, path).map(drop)
}

/// Makes a folder that is there only once `fill` has filled it.
pub fn make_folder_whole(
    path: &Path,
    fill: impl FnOnce(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let draft = tempfile::Builder::new().prefix(DRAFT).tempdir_in(make_parent(path)?)?;
    fill(draft.path()).and_then(|()| fs::rename(draft.path(), path))
}

/// Removes what a process that was killed has left half written in a folder.
pub fn clear_drafts(folder: &Path) {
    let entries = folder.join(".").read_dir().into_iter().flatten().flatten();
    for draft in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(DRAFT)) {
        fs::remove_file(draft.path()).or_else(|_| fs::remove_dir_all(draft.path())).ok();
    }
}

fn make_parent(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map(|()| folder)
}

/// A whole file beside `path`, readable by its owner alone, ready to be moved into place.
fn write_aside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = NamedTempFile::with_prefix_in(DRAFT, make_parent(path)?)?;
    file.write_all(bytes)?;
    Ok(file)
}

#[test]
fn a_file_that_was_saved_while_its_replacement_was_being_written_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let save = || fs::write(&path, "theirs").is_err();
    assert!(!replace_unless_changed(&path, b"ours", save).unwrap());
    assert_eq!(
        (fs::read(&path).unwrap(), folder.path().read_dir().unwrap().count()),
        (b"theirs".into(), 1)
    );
}
