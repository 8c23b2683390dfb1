//! What the player has chosen under Settings, and the file that keeps it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use ph_sound::Volumes;
use ph_store::{read_stored, write_stored};
use ph_view::Quality;
use serde::{Deserialize, Serialize};

use crate::bindings::Bindings;
use crate::play::Lesson;

pub(crate) const SENSITIVITIES: RangeInclusive<f32> = 0.1..=5.0;
pub(crate) const FIELDS_OF_VIEW: RangeInclusive<f32> = 50.0..=100.0;
pub(crate) const PLAYER_VOLUMES: RangeInclusive<f32> = 0.0..=2.0;
const TEXT_SIZES: RangeInclusive<f32> = 0.75..=2.0;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Preferences {
    pub sensitivity: f32,
    pub invert_mouse: bool,
    /// From top to bottom, in degrees.
    pub field_of_view: f32,
    /// `None` is whichever suits the graphics driver.
    pub quality: Option<Quality>,
    pub full_screen: bool,
    pub text_size: f32,
    pub volumes: Volumes,
    /// By name, for those whose voices have been turned up or down.
    pub player_volumes: BTreeMap<String, f32>,
    pub captions: bool,
    pub keys: Bindings,
    /// The hints that are no longer shown.
    pub learnt: BTreeSet<Lesson>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            sensitivity: 1.0,
            invert_mouse: false,
            field_of_view: 70.0,
            quality: None,
            full_screen: false,
            text_size: 1.0,
            volumes: Volumes::default(),
            player_volumes: BTreeMap::new(),
            captions: false,
            keys: Bindings::default(),
            learnt: BTreeSet::new(),
        }
    }
}

impl Preferences {
    pub(crate) fn volume_of(&self, player: ph_rules::Name) -> f32 {
        self.player_volumes.get(player.as_str()).copied().unwrap_or(1.0)
    }

    fn check(self) -> Result<Self, String> {
        let Volumes { master, effects, taunts, voices } = self.volumes;
        let numbers = [
            ("sensitivity", self.sensitivity, SENSITIVITIES),
            ("field_of_view", self.field_of_view, FIELDS_OF_VIEW),
            ("text_size", self.text_size, TEXT_SIZES),
            ("volumes.master", master, 0.0..=1.0),
            ("volumes.effects", effects, 0.0..=1.0),
            ("volumes.taunts", taunts, 0.0..=1.0),
            ("volumes.voices", voices, 0.0..=1.0),
        ];
        let players =
            self.player_volumes.values().map(|volume| ("player_volumes", *volume, PLAYER_VOLUMES));
        let fault =
            numbers.into_iter().chain(players).find(|(_, value, range)| !range.contains(value));
        match fault {
            Some((key, value, range)) => {
                Err(format!("{key} takes {} to {}, not {value}", range.start(), range.end()))
            }
            None => Ok(self),
        }
    }
}

/// `settings.json`. One that cannot be read is never written over.
pub(crate) struct PreferencesFile {
    path: Option<PathBuf>,
    saved: Preferences,
    /// Why changes are not being kept, if they are not.
    pub problem: String,
}

impl PreferencesFile {
    pub(crate) fn open(home: std::io::Result<PathBuf>) -> (Self, Preferences) {
        let (saved, path, problem) = match Self::read(home) {
            Ok((saved, path)) => (saved, Some(path), String::new()),
            Err(cause) => (
                Preferences::default(),
                None,
                format!(
                    "{cause}. The usual settings are used, \
                     and changes are not saved until that is put right."
                ),
            ),
        };
        (Self { path, saved: saved.clone(), problem }, saved)
    }

    fn read(home: std::io::Result<PathBuf>) -> anyhow::Result<(Preferences, PathBuf)> {
        let path = home?.join("settings.json");
        let stored = read_stored::<Preferences>(&path)?.unwrap_or_default();
        let name = ph_content::plain(&path.to_string_lossy());
        Ok((stored.check().map_err(|cause| anyhow::anyhow!("{name}: {cause}"))?, path))
    }

    /// Writes them if they have changed.
    pub(crate) fn keep(&mut self, preferences: &Preferences) {
        if let Some(path) = self.path.as_ref().filter(|_| self.saved != *preferences) {
            self.saved = preferences.clone();
            self.problem = write_stored(path, preferences)
                .err()
                .map(|error| format!("Your settings are not saved: {error}"))
                .unwrap_or_default();
        }
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Key, PointerButton};

    use super::*;
    use crate::bindings::{Button, COMMANDS, Command};

    fn open(text: impl AsRef<[u8]>) -> (tempfile::TempDir, PreferencesFile, Preferences) {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("settings.json"), text).unwrap();
        let (file, preferences) = PreferencesFile::open(Ok(home.path().into()));
        (home, file, preferences)
    }

    #[test]
    fn every_key_can_be_bound_and_saved_and_binding_a_used_key_swaps_the_two() {
        let (home, mut file, mut chosen) = open(r#"{"format": 1}"#);
        for key in Key::ALL {
            chosen.keys.bind(0, Button::Key(*key));
            assert!(
                Bindings::try_from(std::collections::BTreeMap::from(chosen.keys.clone())).unwrap()
                    == chosen.keys,
                "{key:?}"
            );
        }
        chosen.keys = Bindings::default();
        chosen.quality = Some(Quality::Low);
        chosen.volumes.taunts = 0.25;
        let jump = COMMANDS.iter().position(|(command, ..)| *command == Command::Jump).unwrap();
        chosen.keys.bind(jump, Button::Mouse(PointerButton::Primary));
        file.keep(&chosen);

        let (file, read) = PreferencesFile::open(Ok(home.path().into()));
        assert!(read == chosen && file.problem.is_empty());
        assert_eq!(
            [Command::Jump, Command::Fire].map(|command| read.keys.name_of(command)),
            ["Click", "Space"]
        );
    }

    #[test]
    fn settings_of_format_1_open_whole() {
        let (_, file, read) = open(include_str!("../../../golden/archive/home-1/settings.json"));
        assert_eq!(
            (file.problem.as_str(), read.field_of_view, read.invert_mouse),
            ("", 85.0, true)
        );
        assert_eq!((read.volumes.taunts, read.volume_of("Bob".parse().unwrap())), (0.5, 1.5));
        assert_eq!((read.quality, read.keys.name_of(Command::Jump)), (Some(Quality::Low), "J"));
        assert!(read.learnt.len() == 5 && read.learnt.contains(&Lesson::Lock));
    }

    #[test]
    fn a_file_as_notepad_saves_it_is_read() {
        let text =
            "\u{feff}{\r\n\"format\": 1,\r\n\"field_of_view\": 90,\r\n\"keys\": {\"jump\": \"j\"}}";
        let (_, file, read) =
            open(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        assert_eq!(
            (file.problem.as_str(), read.field_of_view, read.keys.name_of(Command::Jump)),
            ("", 90.0, "J")
        );
    }

    #[test]
    fn a_broken_file_is_named_with_its_cause_and_is_left_as_it_was() {
        for (text, cause) in [
            ("{\"format\": 1,\n", "line 2"),
            (r#"{"format": 2}"#, "it has format 2"),
            (r#"{"format": 1, "sensitivty": 2}"#, "unknown field `sensitivty`"),
            (r#"{"format": 1, "sensitivity": "2"}"#, "sensitivity: invalid type"),
            (r#"{"format": 1, "text_size": 0}"#, "text_size takes 0.75 to 2, not 0"),
            (r#"{"format": 1, "keys": {"jump": "Spce"}}"#, "the nearest is Space"),
            (
                r#"{"format": 1, "keys": {"jump": "J", "fire": "J"}}"#,
                "J is given to both fire and jump",
            ),
        ] {
            let (home, mut file, read) = open(text);
            assert!(
                read == Preferences::default()
                    && file.problem.contains("settings.json: ")
                    && file.problem.contains(cause),
                "{}",
                file.problem
            );
            file.keep(&Preferences { captions: true, ..read });
            assert_eq!(std::fs::read_to_string(home.path().join("settings.json")).unwrap(), text);
        }
    }
}
