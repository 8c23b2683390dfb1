//! The window: menus, keys and the HUD, for playing a match and for reviewing one.
//!
//! The game's screens know a match only through the player's own views of it, and change it only
//! through the player's controls.

mod app;
mod bindings;
mod canvas;
#[cfg(not(target_family = "wasm"))]
mod hosting;
mod hud;
mod keys;
#[cfg_attr(not(target_family = "wasm"), path = "logbook/disk.rs")]
#[cfg_attr(target_family = "wasm", path = "logbook/browser.rs")]
mod logbook;
#[cfg_attr(not(target_family = "wasm"), path = "mouse/desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "mouse/browser.rs")]
mod mouse;
mod moving;
mod play;
mod preferences;
mod progress;
mod remote;
mod session;
mod settings;
mod shell;
mod solo;
#[cfg(not(target_family = "wasm"))]
mod studio;
mod theme;
mod title;
mod viewer;
#[cfg_attr(not(target_family = "wasm"), path = "window/desktop.rs")]
#[cfg_attr(target_family = "wasm", path = "window/browser.rs")]
mod window;

pub use app::{Next, run_game};
#[cfg(not(target_family = "wasm"))]
pub use moving::{export_profile, import_profile};
pub use solo::SoloSetup;
#[cfg(not(target_family = "wasm"))]
pub use studio::{PlayerView, Studio};
pub use title::Choices;
#[cfg(not(target_family = "wasm"))]
pub use viewer::run_viewer;
#[cfg(not(target_family = "wasm"))]
pub use window::{WindowError, lacks_a_display};

/// What the page does for the game.
#[cfg(target_family = "wasm")]
pub mod page {
    pub use crate::window::{fail, invite, log};
}
