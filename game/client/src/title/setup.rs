//! Choosing a map, a side and bots.

use std::path::PathBuf;

use eframe::egui::{Slider, SliderClamping, Ui};
use ph_content::{MapFiles, Override, Preset, Settings, built_in_maps, plain};
use ph_host::{MatchOptions, Skill};
use ph_rules::{Arena, Wish};

use crate::app::Next;
use crate::solo::SoloSetup;
use crate::theme::{self, choice, foot, main_button};

const MOST_OWN_MAPS: usize = 100;

/// The built-in maps, and those in the player's `maps` folder. None is read until it is picked.
pub(super) struct MapList(Vec<PathBuf>);

impl MapList {
    pub(super) fn new(options: &MatchOptions) -> Self {
        let own =
            options.folder.iter().flat_map(|home| MapFiles::in_folder(&home.join("maps")).found);
        Self(built_in_maps().map(PathBuf::from).chain(own.take(MOST_OWN_MAPS)).collect())
    }

    /// `arena` is the one that is picked.
    pub(super) fn show(&self, ui: &mut Ui, arena: &Arena, picked: &mut PathBuf) {
        let label = |path: &PathBuf| {
            let stem = plain(&path.file_stem().unwrap_or_default().to_string_lossy())
                .trim_start_matches("ph_")
                .replace('_', " ");
            let mut letters = stem.chars().take(24);
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .collect::<String>()
        };
        choice(ui, picked, self.0.iter().map(|path| (path.clone(), label(path))));
        let map = &arena.content().map;
        ui.scope(|ui| {
            // Room for the longest blurb, so that the buttons stay where they are.
            ui.set_min_height(if theme::is_cramped(ui) { 0.0 } else { 78.0 });
            ui.label(plain(map.title()));
            ui.small(format!("{:.160}", plain(&map.blurb)));
        });
    }
}

/// The rules, the player's side and the bots' skill. What is shown is what is played, whatever a
/// server's settings say.
pub(super) fn how_to_play(ui: &mut Ui, arena: &Arena, setup: &mut SoloSetup) {
    let set = &mut setup.options.set;
    let mut preset = Settings::with(set.iter().cloned())
        .map_or(arena.settings().preset, |settings| settings.preset);
    choice(
        ui,
        &mut preset,
        [(Preset::Classic, "Classic"), (Preset::Party, "Party: clones and turncoats")],
    );
    set.retain(|each| each.key() != "preset");
    set.push(Override::new("preset", preset));
    choice(
        ui,
        &mut setup.wish,
        [(Wish::Any, "Either side"), (Wish::Prop, "Prop"), (Wish::Hunter, "Hunter")],
    );
    choice(
        ui,
        setup.skill.get_or_insert_default(),
        [(Skill::Easy, "Easy bots"), (Skill::Normal, "Normal"), (Skill::Hard, "Hard")],
    );
}

pub(super) fn solo_page(
    ui: &mut Ui,
    maps: &MapList,
    arena: &Arena,
    setup: &mut SoloSetup,
) -> Option<Next> {
    theme::heading(ui, "Play with bots");
    maps.show(ui, arena, &mut setup.options.map);
    how_to_play(ui, arena, setup);

    let mut bots = setup.bots.unwrap_or(arena.settings().minimum_players.saturating_sub(1));
    if ui.add(Slider::new(&mut bots, 1..=15).clamping(SliderClamping::Edits).text("bots")).changed()
    {
        setup.bots = Some(bots);
        setup.options.set.retain(|set| set.key() != "minimum_players");
    }
    foot(ui, |ui| main_button(ui, "Start")).then_some(Next::Solo)
}
