//! A file that a command writes.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use ph_record::Error;
use tempfile::NamedTempFile;

use crate::opened::name_of;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Recording,
    Other,
}

/// Refuses to write over an input, or to put a recording in the place of any other file or the other
/// way round: a slip must not cost somebody their map or their match.
pub(crate) fn check_place(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<()> {
    if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    let advice = "so it is left as it is; choose another name";
    let is_an_input =
        inputs.iter().any(|input| same_file::is_same_file(input, path).unwrap_or(false));
    ensure!(!is_an_input, "{}: this file is being read, {advice}", name_of(path));
    let is_a_recording = !matches!(ph_recording::open(path), Err(Error::NotARecording));
    let not = if is_a_recording { "" } else { "not " };
    ensure!(
        is_a_recording == (kind == Kind::Recording),
        "{}: this file is {not}a recording, {advice}",
        name_of(path)
    );
    Ok(())
}

/// It is written beside its place and moved there when it is whole, so a failure loses nothing.
pub(crate) struct Output {
    path: PathBuf,
    pub draft: NamedTempFile,
}

impl Output {
    pub(crate) fn new(path: &Path, kind: Kind, inputs: &[PathBuf]) -> Result<Self> {
        check_place(path, kind, inputs)?;
        let is_special = path.metadata().is_ok_and(|there| !there.is_file());
        ensure!(!is_special, "{}: this is a folder or a device; name a file", name_of(path));
        let folder = path.parent().unwrap_or(Path::new(""));
        // Made as any file is, and not for its owner's eyes alone.
        let draft = tempfile::Builder::new().make_in(folder, |draft| File::create_new(draft));
        Ok(Self { path: path.into(), draft: draft.with_context(|| name_of(path))? })
    }

    pub(crate) fn keep(self) -> Result<()> {
        self.draft.persist(&self.path).map(drop).with_context(|| name_of(&self.path))
    }
}
