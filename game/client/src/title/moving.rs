//! The page that exports and imports the profile.

use anyhow::Result;
use eframe::egui::Ui;

use crate::moving;
use crate::theme::{self, button};

#[derive(Default)]
pub(super) struct MovingPage {
    #[cfg(not(target_family = "wasm"))]
    path: String,
}

/// Each has what to tell the player.
pub(super) enum Moved {
    Out(Result<String>),
    In(Result<String>),
}

impl MovingPage {
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Moved> {
        theme::heading(ui, "Move your profile");
        ui.label(
            "Servers know you by a key. Export it here, and import it on another machine or in \
             a browser, to keep your name and your statistics on every server.",
        );
        let exported = button(ui, "Export").then(|| Moved::Out(moving::export()));
        self.import(ui).map(Moved::In).or(exported)
    }

    #[cfg(not(target_family = "wasm"))]
    fn import(&mut self, ui: &mut Ui) -> Option<Result<String>> {
        let dropped = ui.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()));
        if let Some(path) = dropped {
            self.path = path.display().to_string();
        }
        theme::field(ui, &mut self.path, "Drop the file here, or type its path", false);
        button(ui, "Import").then(|| {
            // Windows puts quotes round a path that it copies.
            let path = self.path.trim().trim_matches('"');
            anyhow::ensure!(!path.is_empty(), "First say which file to import.");
            moving::import_profile(path.as_ref())
        })
    }

    #[cfg(target_family = "wasm")]
    fn import(&mut self, ui: &mut Ui) -> Option<Result<String>> {
        ui.small("Whoever serves this page can read a key that you import, and play as you.");
        if button(ui, "Import") {
            crate::window::choose_file(".json");
        }
        crate::window::take_file().map(|bytes| moving::import(&bytes[..]))
    }
}
