//! One folder of an owner's files.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use ph_content::plain;

use crate::fault::Fault;

/// Licences and notes may lie beside what they are about.
const NOTES: [&str; 3] = ["txt", "md", "json"];

pub(crate) struct Shelf {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub files_max: usize,
    pub file_megabytes_max: u64,
}

impl Shelf {
    /// Offers `take` each file's id or title and its bytes, in order of name. Gives the warnings.
    /// `naming` goes from a file and its stem to that id or title.
    pub(crate) fn read(
        &self,
        folder: &Path,
        naming: impl Fn(&Path, &str) -> Result<String, Fault>,
        mut take: impl FnMut(String, Vec<u8>) -> Result<(), Fault>,
    ) -> Vec<String> {
        let shelf = folder.join(self.name);
        let paths = match listing(&shelf) {
            Ok(paths) => paths,
            Err(error) if error.kind() == ErrorKind::NotFound => return Vec::new(),
            Err(error) => return vec![left_out(&shelf, &error.into())],
        };
        let mut taken = BTreeSet::new();
        let mut offer = |path: &Path| {
            if !has_extension(path, self.extensions) {
                return Err(Fault::Extension(self.extensions));
            }
            let name = naming(path, &path.file_stem().unwrap_or_default().to_string_lossy())?;
            let key = name.to_lowercase();
            if taken.contains(&key) {
                return Err(Fault::Twice);
            }
            if taken.len() == self.files_max {
                return Err(Fault::TooMany(self.files_max));
            }
            take(name, self.bytes_of(path)?)?;
            taken.insert(key);
            Ok(())
        };
        let mut warnings = Vec::new();
        for path in &paths {
            if let Err(fault) = offer(path) {
                warnings.push(left_out(path, &fault));
            }
        }
        warnings
    }

    fn bytes_of(&self, path: &Path) -> Result<Vec<u8>, Fault> {
        let (about, limit) = (fs::metadata(path)?, self.file_megabytes_max << 20);
        // Opening a pipe would wait for ever.
        if !about.is_file() {
            return Err(Fault::NotAFile);
        }
        if about.len() > limit {
            return Err(Fault::TooLarge(self.file_megabytes_max));
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(limit).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

pub(crate) fn left_out(path: &Path, fault: &Fault) -> String {
    plain(&format!("{} is left out: {fault}", path.to_string_lossy()))
}

/// Without hidden files and notes.
pub(crate) fn listing(shelf: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(shelf)? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && !has_extension(&entry.path(), &NOTES) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}

fn has_extension(path: &Path, any_of: &[&str]) -> bool {
    path.extension().is_some_and(|has| any_of.iter().any(|each| has.eq_ignore_ascii_case(each)))
}

/// `garden_gnome` becomes "Garden gnome".
pub(crate) fn title_of(stem: &str) -> String {
    let words: Vec<&str> = stem.split(['_', ' ']).filter(|word| !word.is_empty()).collect();
    let words = words.join(" ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
