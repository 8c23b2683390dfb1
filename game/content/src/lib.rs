//! What a match is played with: the map, the props, the taunts and the settings.
//!
//! This crate parses, checks and embeds them, and knows no rule of the game. Every number but a
//! sound's is fixed-point once it is loaded. Only [`load_map`], [`MapFiles`] and [`read_text`] touch a file.
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod catalogue;
mod clip;
mod colour;
mod content;
mod json;
mod layout;
mod library;
mod loudness;
mod map;
mod metres;
mod settings;
mod taunt;
mod text;

pub use catalogue::{Part, PropKind, catalogue};
pub use clip::Clip;
pub use colour::Colour;
pub use content::Content;
pub use json::Problem;
pub use layout::Layout;
pub use library::{Library, TauntError};
pub use loudness::{TAUNT_LOUDNESS, level, loudness};
pub use map::{
    DEFAULT_MAP, Environment, Light, LoadedMap, Map, MapBox, MapError, MapFiles, Material,
    Placement, Spawn, Spawns, built_in_maps, load_map, parse_map,
};
pub use settings::{
    HunterPick, Override, Preset, SettingError, SettingInfo, Settings, SpectateCamera, Weapon,
    Winner,
};
pub use taunt::Taunt;
pub use text::{
    MAKER, MAX_ID_LETTERS, TextError, hint, is_id, is_id_letter, is_unprintable, is_unseen,
    nearest, plain, read_text, text_from,
};
