//! Reading `server.json`, with the changes that it lacks.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ph_cli::{Faults, name_of};
use ph_content::{TextError, read_text};

use super::{Config, Document, History};

const MAX_MEGABYTES: u64 = 8;

#[derive(Clone, Debug)]
pub struct ConfigFile(pub PathBuf);

impl ConfigFile {
    /// What the file itself says. `None` if there is no such file.
    pub fn read(&self) -> Result<Option<Config>> {
        Ok(self.document()?.map(|document| document.config))
    }

    /// What a start would put in force, and what to tell the owner of how that differs from the file.
    pub(crate) fn read_in_force(&self) -> Result<Option<(Config, Vec<String>)>> {
        let Some(mut document) = self.document()? else { return Ok(None) };
        let mut history = self.history()?;
        let mut notes = history.catch_up(&mut document, history.saved);
        if document.revision.is_none() {
            let mut with_all = document.clone();
            history.catch_up(&mut with_all, 0);
            let keys = with_all.config.keys_changed_from(&document.config).join(", ");
            notes.extend((!keys.is_empty()).then(|| {
                format!(
                    "it has no \"_revision\", so it is taken as it is, without what commands did to \
                     {keys}. To have that too, add \"_revision\": 0"
                )
            }));
        }
        Ok(Some((document.config, self.naming(notes))))
    }

    pub(crate) fn document(&self) -> Result<Option<Document>> {
        self.text()?.map(|text| self.parse(text)).transpose()
    }

    pub(crate) fn parse(&self, text: String) -> Result<Document> {
        Ok(Document::parse(text).map_err(|faults| Faults(self.naming(faults)))?)
    }

    pub(crate) fn text(&self) -> Result<Option<String>> {
        match read_text(&self.0, MAX_MEGABYTES) {
            Err(TextError::Io(error)) if error.kind() == ErrorKind::NotFound => Ok(None),
            text => text.map(Some).with_context(|| name_of(&self.0)),
        }
    }

    pub(crate) fn history_path(&self) -> PathBuf {
        self.0.with_extension("changes.json")
    }

    /// The settings are whole without it, so a damaged one is begun again.
    pub(crate) fn history(&self) -> Result<History> {
        match ph_store::read_stored(&self.history_path()) {
            Err(fault) if fault.kind() == ErrorKind::InvalidData => Ok(History::default()),
            history => Ok(history?.unwrap_or_default()),
        }
    }

    /// Puts the file's name before each line.
    pub(crate) fn naming(&self, lines: Vec<String>) -> Vec<String> {
        lines.into_iter().map(|line| format!("{}: {line}", name_of(&self.0))).collect()
    }
}
