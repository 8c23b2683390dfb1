//! Taking the profile to another machine, or into a browser.

#[cfg_attr(not(target_family = "wasm"), path = "desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "browser.rs")]
mod place;

use anyhow::Result;
use eframe::egui::Ui;
use ph_player::Profile;

use crate::app::load_profile;
use crate::theme::{self, button};
#[cfg(not(target_family = "wasm"))]
pub use place::{export_profile, import_profile};

#[derive(Default)]
pub(crate) struct MovingPage(place::Importer);

/// Each has what to tell the player.
pub(crate) enum Moved {
    Out(Result<String>),
    In(Result<String>),
}

impl MovingPage {
    pub(crate) fn show(&mut self, ui: &mut Ui) -> Option<Moved> {
        theme::heading(ui, "Move your profile");
        ui.label(
            "Servers know you by a key. Export it here, and import it on another machine or in \
             a browser, to keep your name and your statistics on every server.",
        );
        let exported = button(ui, "Export").then(|| Moved::Out(export()));
        self.0.show(ui).map(Moved::In).or(exported)
    }
}

fn export() -> Result<String> {
    Ok(exported_to(&place::hand_over(&load_profile()?.export())?))
}

fn exported_to(place: &str) -> String {
    format!(
        "Your profile is in {place}. Whoever has that file can play as you, so keep it to yourself."
    )
}

fn welcome(profile: &Profile) -> String {
    match profile.name() {
        Some(name) => format!("You are {}.", ph_content::plain(name.as_str())),
        None => format!("You are player {}.", profile.key.fingerprint()),
    }
}
