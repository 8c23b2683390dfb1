//! The title screen's list of recorded matches.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use eframe::egui::{Button, RichText, ScrollArea, Ui};
use ph_content::plain;
use ph_recording::Summary;
use ph_review::Review;

const ROW_HEIGHT: f32 = 48.0;

pub(super) struct ReplaysPage {
    /// The latest first. Each is read when it first comes into sight.
    matches: Vec<(PathBuf, Option<String>)>,
}

impl ReplaysPage {
    pub(super) fn new() -> Self {
        let paths =
            ph_recording::replays_folder().and_then(|folder| ph_recording::matches_in(&folder));
        Self { matches: paths.unwrap_or_default().into_iter().map(|path| (path, None)).collect() }
    }

    /// Gives the match that was picked, or why it cannot be shown.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Result<Review>> {
        crate::theme::heading(ui, "Replays");
        if self.matches.is_empty() {
            ui.label("Every match that you play is recorded, and is listed here.");
        }
        let mut picked = None;
        let height = (ui.content_rect().height() - 220.0)
            .min(self.matches.len() as f32 * (ROW_HEIGHT + 8.0));
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.show_rows(ui, ROW_HEIGHT, self.matches.len(), |ui, rows| {
            for (path, label) in &mut self.matches[rows] {
                let label = RichText::new(&*label.get_or_insert_with(|| describe(path))).size(15.0);
                let button = Button::new(label).truncate();
                if ui.add_sized([ui.available_width(), ROW_HEIGHT], button).clicked() {
                    picked = Some(open(path).with_context(|| name_of(path)));
                }
            }
        });
        picked
    }
}

fn open(path: &Path) -> Result<Review> {
    super::review(ph_recording::open(path)?)
}

fn name_of(path: &Path) -> String {
    plain(&path.file_stem().unwrap_or_default().to_string_lossy())
}

fn describe(path: &Path) -> String {
    let outline = match ph_recording::open(path).and_then(|recording| Summary::read(&recording)) {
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
