//! In a browser, an export is a download, and a page is never told whether that was saved.

use std::io;

use anyhow::Result;
use eframe::egui::Ui;
use ph_player::{Profile, ProfileExport};

use super::welcome;
use crate::app::load_profile;
use crate::theme::button;
use crate::window;

#[derive(Default)]
pub(super) struct Importer {
    /// Until the player says that they have the export of whoever is here.
    waiting: Option<ProfileExport>,
}

impl Importer {
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Result<String>> {
        if let Some(bytes) = window::take_file() {
            return bytes.and_then(|bytes| self.take(&bytes)).transpose();
        }
        if self.waiting.is_some() {
            ui.small("Another player is here, and has been exported to your downloads.");
            return self.waiting.take_if(|_| button(ui, "I have that file: import")).map(import);
        }
        ui.small("Whoever serves this page can read a key that you import, and play as you.");
        if button(ui, "Import") {
            window::choose_file(".json");
        }
        None
    }

    fn take(&mut self, bytes: &[u8]) -> Result<Option<String>> {
        let arriving = ProfileExport::read(bytes)?;
        // The key that a first visit makes has no name, and so has joined nothing.
        let is_unused = |here: Profile| here.name().is_none() && here.servers().next().is_none();
        if load_profile().is_ok_and(is_unused) {
            return import(arriving).map(Some);
        }
        let Some(here) = Profile::displaced_by(&ph_recording::home_folder()?, &arriving)? else {
            return import(arriving).map(Some);
        };
        hand_over(&here)?;
        self.waiting = Some(arriving);
        Ok(None)
    }
}

fn import(arriving: ProfileExport) -> Result<String> {
    Ok(welcome(&Profile::import(&ph_recording::home_folder()?, arriving, |_| Ok(()))?))
}

/// Gives where it has gone.
pub(super) fn hand_over(export: &ProfileExport) -> io::Result<String> {
    window::download(&export.file_name(), &export.bytes()?);
    Ok(format!("your downloads, as {}", export.file_name()))
}
