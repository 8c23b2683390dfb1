//! On a desktop, an export is a file that the game reads and writes itself.

use std::fs::File;
use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use eframe::egui::Ui;
use ph_cli::{Kind, check_place, name_of};
use ph_player::{Profile, ProfileExport};

use super::{exported_to, welcome};
use crate::app::load_profile;
use crate::theme::{button, field};

#[derive(Default)]
pub(super) struct Importer {
    path: String,
}

impl Importer {
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Result<String>> {
        let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        if let Some(path) = dropped {
            self.path = path.display().to_string();
        }
        field(ui, &mut self.path, "Drop the file here, or type its path", false);
        button(ui, "Import").then(|| {
            // Windows puts quotes round a path that it copies.
            let path = self.path.trim().trim_matches('"');
            ensure!(!path.is_empty(), "First say which file to import.");
            import_profile(path.as_ref())
        })
    }
}

/// Never writes over a file. Gives what to tell the player.
pub fn export_profile(path: &Path) -> Result<String> {
    let name = name_of(path);
    ensure!(!path.is_file(), "{name}: there is such a file already; choose another name");
    check_place(path, Kind::Other("json", |_| false), &[])?;
    ph_store::write_new(path, &load_profile()?.export().bytes()?)?;
    Ok(exported_to(&name))
}

/// Gives what to tell the player.
pub fn import_profile(path: &Path) -> Result<String> {
    let arriving = File::open(path).and_then(ProfileExport::read).with_context(|| name_of(path))?;
    let mut former = String::new();
    let profile = Profile::import(&ph_recording::home_folder()?, arriving, |export| {
        former = format!(" The player who was here is kept in {}.", hand_over(export)?);
        Ok(())
    })?;
    Ok(welcome(&profile) + &former)
}

/// Gives where it has gone.
pub(super) fn hand_over(export: &ProfileExport) -> io::Result<String> {
    let path = ph_recording::home_folder()?.join(export.file_name());
    ph_store::write_whole(&path, &export.bytes()?).map(|()| name_of(&path))
}
