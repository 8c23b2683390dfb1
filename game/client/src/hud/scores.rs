//! The scoreboard.

use std::cmp::Reverse;

use eframe::egui::{Align2, Color32, FontId, Sense, Ui, pos2, vec2};
use ph_rules::{Phase, Side, Standing, View, What};

use super::Hud;
use super::round::outcome;
use crate::theme::{GOLD, INK, Lettering, colour_of, paint_sign};

/// At a round's end the table waits, so as not to hide how it ended.
const PAUSE_SECONDS: f32 = 1.8;
const WIDTH: f32 = 430.0;
const LINE_HEIGHT: f32 = 26.0;

impl Hud<'_> {
    pub(crate) fn scores(&self) {
        let mut top = 96.0;
        if let Phase::Result(winner) = self.view.phase {
            let (text, colour) = outcome(winner);
            let at = self.at(Align2::CENTER_TOP, vec2(0.0, top));
            top += Lettering::new(text, 42.0)
                .paint(self.painter, at, Align2::CENTER_TOP, colour, Some(INK))
                .height()
                + 20.0;
        }
        let mut latest = self.reel.events().rev().take_while(|(age, _)| *age < PAUSE_SECONDS);
        if !latest.any(|(_, event)| matches!(event.what, What::RoundEnded { .. })) {
            let panel = self.panel("scores", Align2::CENTER_TOP, vec2(0.0, top), |ui| {
                score_table(ui, self.view, self.screen.height() - top - 60.0)
            });
            super::keep_chat_left_of(self.ui, panel);
        }
    }
}

/// In the text colour of wherever it is put, with as many lines as fit `height`. The player's own
/// is always among them.
pub(crate) fn score_table(ui: &mut Ui, view: &View, height: f32) {
    let most = if view.standings.len() as f32 * LINE_HEIGHT <= height {
        usize::MAX
    } else {
        ((height / LINE_HEIGHT) as usize).saturating_sub(1)
    };
    let mut standings: Vec<&Standing> = view.standings.iter().collect();
    standings.sort_by_key(|standing| Reverse(standing.points));
    let lines: Vec<_> = (1..)
        .zip(standings)
        .filter(|(place, standing)| *place <= most || Some(standing.id) == view.me)
        .collect();
    let (table, _) =
        ui.allocate_exact_size(vec2(WIDTH, LINE_HEIGHT * lines.len() as f32), Sense::empty());
    let (painter, ink) = (ui.painter(), ui.visuals().text_color());
    for (nth, (place, standing)) in lines.into_iter().enumerate() {
        let line = table
            .with_max_y(table.top() + LINE_HEIGHT)
            .translate(vec2(0.0, LINE_HEIGHT * nth as f32));
        let stripe = if Some(standing.id) == view.me {
            GOLD.gamma_multiply(0.35)
        } else {
            ink.gamma_multiply(0.06 * (nth % 2) as f32)
        };
        painter.rect_filled(line, 7.0, stripe);
        let write = |x: f32, anchor, text: &str, size, colour: Color32| {
            painter.text(
                pos2(line.left() + x, line.center().y),
                anchor,
                text,
                FontId::proportional(size),
                colour,
            )
        };
        let (faint, part) = (ink.gamma_multiply(0.65), part_of(standing));
        write(28.0, Align2::RIGHT_CENTER, &place.to_string(), 14.0, faint);
        let name = write(40.0, Align2::LEFT_CENTER, standing.name.as_str(), 17.0, ink);
        if standing.is_bot {
            write(name.right() - line.left() + 6.0, Align2::LEFT_CENTER, "bot", 12.0, faint);
        }
        if let Some(side) = standing.side {
            paint_sign(
                painter,
                pos2(line.left() + 252.0, line.center().y),
                8.0,
                side,
                if standing.is_in { colour_of(side) } else { faint },
            );
        }
        write(268.0, Align2::LEFT_CENTER, &part, 14.0, if standing.is_in { ink } else { faint });
        Lettering::new(&standing.points.to_string(), 15.0).paint(
            painter,
            line.right_center() - vec2(10.0, 0.0),
            Align2::RIGHT_CENTER,
            ink,
            None,
        );
    }
}

fn part_of(standing: &Standing) -> String {
    let side = match standing.side {
        Some(Side::Props) => "prop",
        Some(Side::Hunters) if standing.is_turned => "turncoat",
        Some(Side::Hunters) => "hunter",
        None => "watching",
    };
    match standing {
        Standing { is_dropped: true, .. } => format!("{side}, dropped"),
        Standing { side: Some(_), is_in: false, .. } => format!("{side}, out"),
        _ => side.into(),
    }
}
