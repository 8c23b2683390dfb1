//! The scoreboard.

use std::cmp::Reverse;

use eframe::egui::{Align2, Grid, RichText, Ui, vec2};
use ph_rules::{Phase, Side, Standing, View};

use super::round::outcome;
use super::{FAINT, GOLD, Hud, TEXT, colour_of};

/// More would not fit the smallest window. The player's own line is always among them.
const MOST_LINES: usize = 16;

impl Hud<'_> {
    pub(crate) fn scores(&self) {
        self.panel("scores", Align2::CENTER_TOP, vec2(0.0, 100.0), |ui| {
            if let Phase::Result(winner) = self.view.phase {
                let (text, colour) = outcome(winner);
                ui.label(RichText::new(text).size(34.0).color(colour));
            }
            score_table(ui, self.view);
        });
    }
}

pub(crate) fn score_table(ui: &mut Ui, view: &View) {
    let mut standings: Vec<&Standing> = view.standings.iter().collect();
    standings.sort_by_key(|standing| Reverse(standing.points));
    Grid::new("score table").min_col_width(64.0).spacing([18.0, 3.0]).show(ui, |ui| {
        for (place, standing) in (1..)
            .zip(standings)
            .filter(|(place, standing)| *place <= MOST_LINES || Some(standing.id) == view.me)
        {
            let colour = if Some(standing.id) == view.me { GOLD } else { TEXT };
            let bot = if standing.is_bot { " (bot)" } else { "" };
            ui.label(RichText::new(format!("{place}.  {}{bot}", standing.name)).color(colour));
            ui.label(match standing.side {
                Some(Side::Props) => RichText::new("prop").color(colour_of(Side::Props)),
                Some(Side::Hunters) => RichText::new("hunter").color(colour_of(Side::Hunters)),
                None => RichText::new("watching").color(FAINT),
            });
            let state = if standing.is_dropped {
                "dropped"
            } else if standing.side.is_some() && !standing.is_in {
                "out"
            } else {
                ""
            };
            ui.label(RichText::new(state).color(FAINT));
            ui.label(RichText::new(standing.points.to_string()).color(colour));
            ui.end_row();
        }
    });
}
