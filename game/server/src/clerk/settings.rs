//! Keeping `server.json` and the settings in force the same, whichever of them is changed.

use std::path::PathBuf;

use anyhow::{Result, bail};
use ph_cli::name_of;
use ph_host::Level;
use ph_store::{write_stored, write_whole};

use super::News;
use super::backups::Backups;
use crate::config::{ConfigFile, Document, Edit, History};

pub(super) struct SettingsStore {
    file: ConfigFile,
    /// Without the flags of this run.
    in_force: Document,
    /// Whether the file was there and sound at the start.
    pub was_read: bool,
    /// If it was not, the backup that they came from.
    pub recovered_from: Option<PathBuf>,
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
        let backup = on_disk.is_none().then(|| backups.latest_settings()).flatten();
        let (recovered_from, recovered) = backup.unzip();
        let mut in_force = on_disk.clone().or(recovered).unwrap_or_default();
        history.catch_up(&mut in_force, history.saved);
        Ok(Self {
            file,
            in_force,
            was_read: on_disk.is_some(),
            recovered_from,
            revision_at_the_start: history.revision,
            history,
            is_history_saved: true,
            on_disk: on_disk.map(|document| document.text),
            fault,
            has_unsaved_edits: false,
        })
    }

    pub(super) fn in_force(&self) -> &Document {
        &self.in_force
    }

    pub(super) fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    pub(super) fn edit(&mut self, edit: Edit) -> Result<()> {
        if let Err(faults) = self.history.edit(&mut self.in_force, edit) {
            bail!(
                "A change holds only for this run, since without its flags the server could not start: {}",
                faults.join(". ")
            );
        }
        self.is_history_saved = false;
        self.has_unsaved_edits = true;
        Ok(())
    }

    /// Takes in what the owner has done to the file, and writes what it lacks. True if that has
    /// changed the settings in force.
    pub(super) fn sync(&mut self, news: &mut Vec<News>) -> (bool, Result<()>) {
        let fault = match self.read(news) {
            Ok(is_edited) => {
                self.fault = None;
                return (is_edited, self.write());
            }
            Err(fault) => format!("{fault:#}"),
        };
        if self.fault.replace(fault.clone()).is_none_or(|known| known != fault) {
            news.push(News::Log(
                Level::Error,
                format!("{fault}. The settings in force stay as they are"),
            ));
        }
        (false, self.wait_for_a_mend(&fault))
    }

    /// Puts other settings in force and in the file. Gives where a file with a fault has gone.
    pub(super) fn replace(&mut self, mut document: Document) -> Result<Option<PathBuf>> {
        let aside = self.fault.take().map(|_| ph_store::set_aside(&self.file.0)).transpose()?;
        self.history.accept(&mut document);
        self.in_force = document;
        self.on_disk = None;
        self.write().map(|()| aside)
    }

    fn read(&mut self, news: &mut Vec<News>) -> Result<bool> {
        let Some(text) = self.file.text()? else {
            if self.on_disk.take().is_some() {
                let told = "has gone, so the settings in force are written again";
                news.push(News::Answer(format!("{} {told}", name_of(&self.file.0))));
            }
            return Ok(false);
        };
        if self.on_disk.as_ref() == Some(&text) {
            return Ok(false);
        }
        let mut edited = self.file.parse(text.clone())?;
        self.on_disk = Some(text);
        let notes = self.history.catch_up(&mut edited, self.revision_at_the_start);
        news.extend(self.file.naming(notes).into_iter().map(News::Answer));
        let before = std::mem::replace(&mut self.in_force, edited).config;
        let is_edited = before != self.in_force.config;
        news.extend(
            is_edited.then(|| News::Edited(Box::new([before, self.in_force.config.clone()]))),
        );
        Ok(is_edited)
    }

    fn write(&mut self) -> Result<()> {
        if self.on_disk.as_ref() != Some(&self.in_force.text) {
            // The history goes first, so that the file never has a revision that it lacks.
            self.is_history_saved &= self.history.saved == self.history.revision;
            self.history.saved = self.history.revision;
            self.write_history()?;
            write_whole(&self.file.0, self.in_force.text.as_bytes())?;
            self.on_disk = Some(self.in_force.text.clone());
        }
        self.has_unsaved_edits = false;
        Ok(())
    }

    fn write_history(&mut self) -> Result<()> {
        if !self.is_history_saved {
            write_stored(&self.file.history_path(), &self.history)?;
            self.is_history_saved = true;
        }
        Ok(())
    }

    fn wait_for_a_mend(&mut self, fault: &str) -> Result<()> {
        self.write_history()?;
        if self.has_unsaved_edits {
            bail!(
                "{fault}. Changes wait in {} until that is mended",
                name_of(&self.file.history_path())
            );
        }
        Ok(())
    }
}
