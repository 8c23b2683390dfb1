//! Keeping `server.json` and the settings in force the same, whichever of them is changed.

use std::path::PathBuf;

use anyhow::{Result, bail};
use ph_cli::name_of;
use ph_host::Level;
use ph_store::{replace_unless_changed, write_stored};

use super::News;
use super::backups::Backups;
use crate::config::{ConfigFile, Document, Edit, History};

/// An editor would have to save this often within a moment to hold a change up.
const TRIES: usize = 4;

pub(super) struct SettingsStore {
    file: ConfigFile,
    /// Without the flags of this run.
    in_force: Document,
    /// Whether the file was there and sound at the start.
    pub was_read: bool,
    /// False if it was not, and nothing else says what was in force.
    is_known: bool,
    history: History,
    is_history_saved: bool,
    revision_at_the_start: u64,
    /// The file's text when it was last read or written.
    on_disk: Option<String>,
    /// Why the file is not in force. It is then left alone, since its owner may be working on it.
    fault: Option<String>,
    has_unsaved_edits: bool,
}

impl SettingsStore {
    pub(super) fn open(file: ConfigFile, backups: &Backups) -> Result<Self> {
        let (mut history, read) = (file.history()?, file.document());
        let fault = read.as_ref().err().map(|fault| format!("{fault:#}"));
        let on_disk = read.ok().flatten();
        let known = on_disk
            .clone()
            .or_else(|| Document::parse(history.text.clone()?).ok())
            .or_else(|| backups.latest_settings().map(|(_, document)| document));
        let (is_known, mut in_force) = (known.is_some(), known.unwrap_or_default());
        history.catch_up(&mut in_force, history.saved);
        Ok(Self {
            file,
            in_force,
            was_read: on_disk.is_some(),
            is_known,
            revision_at_the_start: history.revision,
            history,
            is_history_saved: true,
            on_disk: on_disk.map(|document| document.text),
            fault,
            has_unsaved_edits: false,
        })
    }

    pub(super) fn in_force(&self) -> Option<&Document> {
        self.is_known.then_some(&self.in_force)
    }

    pub(super) fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        if let Err(faults) = self.history.edit(&mut self.in_force, edit) {
            bail!(
                "without this run's flags, the server could not start with that: {}",
                faults.join(". ")
            );
        }
        self.is_history_saved = false;
        self.has_unsaved_edits = true;
        Ok(())
    }

    /// Takes in what the owner has done to the file, and writes what it lacks.
    pub(super) fn sync(&mut self, news: &mut Vec<News>) -> Result<()> {
        for _ in 0..TRIES {
            if let Err(fault) = self.read(news) {
                return self.wait_for_a_mend(format!("{fault:#}"), news);
            }
            self.fault = None;
            if self.write()? {
                return Ok(());
            }
        }
        bail!("{}: another program keeps writing it", name_of(&self.file.0))
    }

    /// Puts other settings in force and in the file. Gives where a file with a fault has gone.
    pub(super) fn replace(&mut self, mut document: Document) -> Result<Option<PathBuf>> {
        let aside = self.fault.take().map(|_| ph_store::set_aside(&self.file.0)).transpose()?;
        self.history.accept(&mut document);
        self.in_force = document;
        self.on_disk = self.file.text()?;
        self.sync(&mut Vec::new()).map(|()| aside)
    }

    fn read(&mut self, news: &mut Vec<News>) -> Result<()> {
        let Some(text) = self.file.text()? else {
            if self.on_disk.take().is_some() {
                let told = "has gone, so the settings in force are written again";
                news.push(News::Answer(format!("{} {told}", name_of(&self.file.0))));
            }
            return Ok(());
        };
        if self.on_disk.as_ref() == Some(&text) {
            return Ok(());
        }
        let mut edited = self.file.parse(text.clone())?;
        self.on_disk = Some(text);
        let notes = self.history.catch_up(&mut edited, self.revision_at_the_start);
        news.extend(self.file.naming(notes).into_iter().map(News::Answer));
        let before = std::mem::replace(&mut self.in_force, edited).config;
        if before != self.in_force.config {
            news.push(News::Edited(Box::new([before, self.in_force.config.clone()])));
        }
        Ok(())
    }

    /// False if the owner has saved the file since it was read.
    fn write(&mut self) -> Result<bool> {
        self.is_known = true;
        if self.on_disk.as_ref() == Some(&self.in_force.text) {
            // Nothing is lost while the file has it all, so a folder that cannot be written is no fault.
            self.write_history().ok();
        } else {
            // The history goes first, so that the file never has a revision that it lacks.
            self.is_history_saved &= self.history.saved == self.history.revision;
            self.history.saved = self.history.revision;
            self.write_history()?;
            let is_unchanged = || self.file.text().is_ok_and(|text| text == self.on_disk);
            if !replace_unless_changed(&self.file.0, self.in_force.text.as_bytes(), is_unchanged)? {
                return Ok(false);
            }
            self.on_disk = Some(self.in_force.text.clone());
        }
        self.has_unsaved_edits = false;
        Ok(true)
    }

    fn write_history(&mut self) -> Result<()> {
        if self.is_known && self.history.text.as_ref() != Some(&self.in_force.text) {
            self.history.text = Some(self.in_force.text.clone());
            self.is_history_saved = false;
        }
        if !self.is_history_saved {
            write_stored(&self.file.history_path(), &self.history)?;
            self.is_history_saved = true;
        }
        Ok(())
    }

    fn wait_for_a_mend(&mut self, fault: String, news: &mut Vec<News>) -> Result<()> {
        if self.fault.replace(fault.clone()).is_none_or(|known| known != fault) {
            let told = format!("{fault}. The settings in force stay as they are");
            news.push(News::Log(Level::Error, told));
        }
        if self.has_unsaved_edits {
            self.write_history()?;
            let history = name_of(&self.file.history_path());
            bail!("{fault}. Changes wait in {history} until that is mended");
        }
        Ok(())
    }
}
