//! Finding the maps in a folder.

use std::path::{Path, PathBuf};

/// A pack is a folder in `maps/`, and unzipping one often makes a folder or two more.
const DEEPEST_FOLDER: u8 = 3;

/// The `.json` files in a folder of maps and in its packs, in order of name.
pub fn map_files(folder: &Path) -> Vec<PathBuf> {
    fn gather(folder: &Path, depth: u8, found: &mut Vec<PathBuf>) {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        // What macOS adds to an archive starts with one of these.
        for path in entries
            .filter(|entry| {
                !matches!(entry.file_name().as_encoded_bytes(), [b'.', ..] | [b'_', b'_', ..])
            })
            .map(|entry| entry.path())
        {
            if path.is_dir() && depth < DEEPEST_FOLDER {
                gather(&path, depth + 1, found);
            } else if path.is_file()
                && path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
            {
                found.push(path);
            }
        }
    }
    let mut found = Vec::new();
    gather(folder, 0, &mut found);
    found.sort();
    found
}
