//! Finding the maps in a folder.

use std::path::{Path, PathBuf};

/// A pack is a folder in `maps/`, and unzipping one often makes a few more. The limit ends a loop of
/// links.
const DEEPEST_FOLDER: u8 = 8;
/// Editors add `.txt` unasked.
const ENDINGS: [&str; 4] = [".json", ".plan", ".json.txt", ".plan.txt"];

/// What is in a folder of maps and in its packs, in order of name.
#[derive(Debug, Default)]
pub struct MapFiles {
    /// The maps and plans.
    pub found: Vec<PathBuf>,
    /// Everything else, and why it is not read.
    pub skipped: Vec<(PathBuf, String)>,
}

impl MapFiles {
    pub fn in_folder(folder: &Path) -> Self {
        let mut files = Self::default();
        if folder.symlink_metadata().is_ok() {
            files.gather(folder, 0);
        }
        files.found.sort();
        files.skipped.sort();
        files
    }

    fn gather(&mut self, folder: &Path, depth: u8) {
        let entries = match folder.read_dir() {
            Ok(entries) => entries.flatten(),
            Err(error) => return self.skipped.push((folder.into(), error.to_string())),
        };
        for entry in entries {
            let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
            let why = match path.metadata() {
                _ if is_added_by_a_system(&name) => continue,
                _ if name.starts_with('.') || name.starts_with("__") => {
                    "a name that starts with . or __ is hidden".into()
                }
                Err(error) => error.to_string(),
                Ok(kind) if kind.is_dir() && depth < DEEPEST_FOLDER => {
                    self.gather(&path, depth + 1);
                    continue;
                }
                Ok(kind) if kind.is_dir() => format!("it is over {DEEPEST_FOLDER} folders deep"),
                Ok(kind) if kind.is_file() && ENDINGS.iter().any(|end| name.ends_with(end)) => {
                    self.found.push(path);
                    continue;
                }
                Ok(_) if name.ends_with(".zip") => "unpack it first".into(),
                Ok(_) => "a map's name ends in .json or .plan".into(),
            };
            self.skipped.push((path, why));
        }
    }
}

/// The owner never made these, and their file manager does not show them.
fn is_added_by_a_system(name: &str) -> bool {
    name.starts_with("._") || [".ds_store", "__macosx", "thumbs.db", "desktop.ini"].contains(&name)
}
