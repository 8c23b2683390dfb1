//! The window: menus, keys and the HUD, for playing a match and for reviewing one.
//!
//! The game's screens know a match only through the player's own views of it, and change it only
//! through the player's controls.

mod app;
mod bindings;
mod canvas;
mod hud;
mod keys;
mod logbook;
mod mouse;
mod play;
mod preferences;
mod progress;
mod remote;
mod session;
mod settings;
mod shell;
mod solo;
mod studio;
mod theme;
mod title;
mod viewer;
mod window;

pub use app::{Next, run_game};
pub use solo::SoloSetup;
pub use studio::{PlayerView, Studio};
pub use title::Choices;
pub use viewer::run_viewer;
pub use window::{WindowError, lacks_a_display};
