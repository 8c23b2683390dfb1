//! The title screen's list of recorded matches.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use eframe::egui::{Button, RichText, ScrollArea, Ui};
use ph_content::plain;
use ph_record::{Error, Recording};
use ph_recording::Summary;
use ph_review::Review;

use crate::theme;

const ROW_HEIGHT: f32 = 48.0;
/// For the heading, the foot and the card's margins.
const ROOM_AROUND: f32 = if cfg!(target_family = "wasm") { 320.0 } else { 220.0 };

pub(super) struct ReplaysPage {
    /// The latest first. Each is read when it first comes into sight.
    matches: Vec<(PathBuf, Option<String>)>,
    /// Until it has been read, which takes a browser a moment.
    picked: Option<PathBuf>,
    #[cfg(target_family = "wasm")]
    to_save: Option<PathBuf>,
}

impl ReplaysPage {
    pub(super) fn new() -> Self {
        let paths: Vec<PathBuf> = cfg_select! {
            target_family = "wasm" => ph_recording::stored_names().into_iter().map(Into::into).collect(),
            _ => ph_recording::replays_folder().and_then(|it| ph_recording::matches_in(&it)).unwrap_or_default(),
        };
        Self {
            matches: paths.into_iter().map(|path| (path, None)).collect(),
            picked: None,
            #[cfg(target_family = "wasm")]
            to_save: None,
        }
    }

    /// Gives the match that was picked, or why it cannot be shown.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Result<Review>> {
        theme::heading(ui, "Replays");
        if self.matches.is_empty() {
            ui.label("Every match that you play is recorded, and is listed here.");
        }
        let height = (ui.content_rect().height() - ROOM_AROUND)
            .min(self.matches.len() as f32 * (ROW_HEIGHT + 8.0));
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.show_rows(ui, ROW_HEIGHT, self.matches.len(), |ui, rows| {
            rows.for_each(|row| _ = ui.horizontal(|ui| self.show_row(ui, row)));
        });
        #[cfg(target_family = "wasm")]
        self.show_the_browsers_part(ui);
        let recording = open(self.picked.as_ref()?)?;
        let path = self.picked.take()?;
        Some(recording.map_err(Into::into).and_then(super::review).with_context(|| name_of(&path)))
    }

    fn show_row(&mut self, ui: &mut Ui, row: usize) {
        let (path, label) = &mut self.matches[row];
        if label.is_none() {
            *label = open(path).map(|recording| describe(path, recording));
        }
        #[cfg(target_family = "wasm")]
        if ui.add_sized([0.0, ROW_HEIGHT], Button::new(RichText::new("Save").size(15.0))).clicked()
        {
            self.to_save = Some(path.clone());
        }
        let button =
            Button::new(RichText::new(label.as_deref().unwrap_or("")).size(15.0)).truncate();
        if ui.add_sized([ui.available_width(), ROW_HEIGHT], button).clicked() {
            self.picked = Some(path.clone());
        }
    }

    #[cfg(target_family = "wasm")]
    fn show_the_browsers_part(&mut self, ui: &mut Ui) {
        ui.small("This browser keeps the latest 200 MB. You can drop a .rec file on the page too.");
        if theme::foot(ui, |ui| theme::button(ui, "Choose a file")) {
            crate::window::choose_file(".rec");
        }
        let name = self.to_save.as_ref().map(|path| path.to_string_lossy().into_owned());
        if let Some(name) = name
            && let Some(bytes) = ph_recording::read_stored_match(&name)
        {
            self.to_save = None;
            crate::window::download(&name, &ph_recording::ended_here(&bytes).unwrap_or(bytes));
        }
    }
}

/// `None` while a browser is still fetching it.
fn open(path: &Path) -> Option<Result<Recording, Error>> {
    cfg_select! {
        target_family = "wasm" => ph_recording::read_stored_match(&path.to_string_lossy())
            .map(|bytes| Recording::open(std::io::Cursor::new(bytes))),
        _ => Some(ph_recording::open(path)),
    }
}

fn name_of(path: &Path) -> String {
    plain(&path.file_stem().unwrap_or_default().to_string_lossy())
}

fn describe(path: &Path, recording: Result<Recording, Error>) -> String {
    let outline = match recording.and_then(|recording| Summary::read(&recording)) {
        Ok(summary) => format!(
            "{}, {}, {} players",
            summary.map_name,
            summary.time_of(summary.last_tick),
            summary.players.len()
        ),
        Err(_) => "cannot be read".into(),
    };
    format!("{outline} ({:.16})", name_of(path).replace('_', " "))
}
