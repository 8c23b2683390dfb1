//! The bar at the foot of the viewer.

use eframe::egui::{
    self, Align2, Area, Button, Color32, Frame, Rect, RichText, Sense, Stroke, Ui, vec2,
};
use ph_content::Winner;
use ph_lockstep::Tick;
use ph_recording::Time;
use ph_rules::Side;

use super::{SPEEDS, Vantage, Viewer};
use crate::hud::{GOLD, TEXT, colour_of};

pub(super) const HEIGHT: f32 = 76.0;
const PADDING: i8 = 10;

impl Viewer {
    pub(super) fn timeline(&mut self, ui: &Ui) {
        let screen = ui.content_rect();
        let frame = Frame::NONE.fill(Color32::from_black_alpha(215)).inner_margin(PADDING);
        Area::new(egui::Id::unique("timeline"))
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(screen.left_bottom())
            .show(ui, |ui| {
                frame.show(ui, |ui| {
                    ui.set_width(screen.width() - 2.0 * f32::from(PADDING));
                    ui.horizontal(|ui| self.status(ui));
                    self.track(ui);
                })
            });
    }

    fn status(&mut self, ui: &mut Ui) {
        // It takes no focus, or Tab and then Space would press it as well as play.
        let button =
            Button::new(if self.is_playing { "Pause" } else { "Play" }).min_size(vec2(80.0, 0.0));
        if ui.add(button.sense(Sense::CLICK)).clicked() {
            self.toggle_playing();
        }
        let recording = self.review.recording();
        let ending = if recording.is_complete() { "" } else { " (incomplete)" };
        ui.label(format!("{} of {}{ending}", Time(self.tick()), Time(recording.last_tick())));
        ui.small(format!("tick {}", self.tick()));
        ui.label(format!("{}x", SPEEDS[self.speed]));
        ui.label(match self.vantage {
            Vantage::Overview => "Overview".into(),
            Vantage::Free(_) => "Flying".into(),
            Vantage::Player { id, .. } => {
                let state = if self.review.view().sighting_of(id).is_some() {
                    ""
                } else {
                    " (not in play)"
                };
                format!("Following {}{state}", self.summary.name_of(id).unwrap_or("a player"))
            }
        });
        if let Some(fault) = &self.fault {
            ui.label(RichText::new(fault).color(Color32::LIGHT_RED).size(14.0));
        }
    }

    /// The rounds in their winners' colours, with each hide paler. Click or drag to seek.
    fn track(&mut self, ui: &mut Ui) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::CLICK | Sense::DRAG);
        let (first, last) =
            (self.review.recording().first_tick(), self.review.recording().last_tick());
        let ticks = last.since(first).max(1) as f32;
        if let Some(pointer) = response.interact_pointer_pos() {
            self.go_to(first + ((pointer.x - rect.left()) / rect.width() * ticks) as u32);
            ui.request_repaint();
        }

        let (painter, x) = (ui.painter(), |tick: Tick| {
            rect.left() + rect.width() * tick.since(first) as f32 / ticks
        });
        let span = |from, to, colour| {
            painter.rect_filled(
                Rect::from_x_y_ranges(x(from)..=x(to), rect.shrink(3.0).y_range()),
                2.0,
                colour,
            )
        };
        span(first, last, Color32::from_gray(55));
        for round in &self.summary.rounds {
            let colour = match round.winner {
                Some(Winner::Props) => colour_of(Side::Props),
                Some(Winner::Hunters) => colour_of(Side::Hunters),
                Some(Winner::Draw) | None => Color32::GRAY,
            };
            let end = round.result_tick.unwrap_or(round.last_tick);
            span(round.first_tick, end, colour.gamma_multiply(0.4));
            span(round.seek_tick.unwrap_or(end), end, colour);
        }
        for bookmark in &self.summary.bookmarks {
            painter.circle(
                egui::pos2(x(*bookmark), rect.center().y),
                4.0,
                GOLD,
                Stroke::new(1.0, Color32::BLACK),
            );
        }
        painter.vline(x(self.tick()), rect.y_range(), Stroke::new(3.0, TEXT));
    }
}
