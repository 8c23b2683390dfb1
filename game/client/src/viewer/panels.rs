//! The lists at the viewer's left: events, and a player's state.

use eframe::egui::{self, Align2, Area, Button, Grid, RichText, ScrollArea, Sense, Ui, vec2};
use ph_review::{Layer, Review};

use super::timeline::{self, colour_of_mark};
use crate::hud;
use crate::theme::{FAINT, GOLD};

const WIDTH: f32 = 300.0;
/// Below the clock.
const TOP: f32 = 96.0;
const ROW_HEIGHT: f32 = 19.0;

pub(super) fn show(ui: &Ui, review: &mut Review) {
    let height = ui.content_rect().height() - timeline::HEIGHT - TOP - 56.0;
    let mut left = ui.content_rect().left_top() + vec2(8.0, TOP);
    let panels =
        [(Layer::Events, events as fn(&mut Ui, &mut Review, f32)), (Layer::Inspector, inspector)];
    for (layer, contents) in panels {
        if review.shows(layer) {
            let area = Area::new(egui::Id::unique(format!("{layer:?}")))
                .pivot(Align2::LEFT_TOP)
                .fixed_pos(left);
            let shown = area.show(ui, |ui| {
                hud::plate_frame().show(ui, |ui| {
                    ui.set_width(WIDTH);
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.spacing_mut().button_padding = vec2(4.0, 0.0);
                    ui.spacing_mut().interact_size.y = ROW_HEIGHT;
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    contents(ui, review, height);
                })
            });
            left.x += shown.response.rect.width() + 8.0;
        }
    }
}

/// It keeps up with the match, and can be scrolled while that stands still.
fn events(ui: &mut Ui, review: &mut Review, height: f32) {
    ui.label(RichText::new("Events").color(GOLD));
    let (count, passed) = (review.marks.all().len(), review.marks.count_until(review.tick()));
    let height = height.min(count as f32 * ROW_HEIGHT);
    let mut list = ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true]);
    let was_passed = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or(egui::Id::unique("passed"), usize::MAX), passed)
    });
    if passed != was_passed && !ui.ui_contains_pointer() {
        list = list.vertical_scroll_offset((passed as f32 * ROW_HEIGHT - height / 2.0).max(0.0));
    }
    list.show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
        for row in rows {
            let mark = review.marks.all()[row];
            let text =
                format!("{}  {}", review.summary().time_of(mark.tick), review.describe(&mark));
            let text = RichText::new(text).size(14.0).color(colour_of_mark(mark.kind));
            if ui.add(Button::selectable(row + 1 == passed, text).sense(Sense::CLICK)).clicked() {
                review.go_to_mark(mark);
            }
        }
    });
}

fn inspector(ui: &mut Ui, review: &mut Review, height: f32) {
    let Some(player) = review.chosen else { return };
    let name = review.summary().name_of(player).unwrap_or("Somebody");
    ui.label(RichText::new(format!("{name} at tick {}", review.tick())).color(GOLD));
    let lines = review.tape.inspect(review.tick(), player);
    let height = height.min(lines.len() as f32 * 16.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        Grid::new("fields").spacing([8.0, 0.0]).min_row_height(16.0).show(ui, |ui| {
            for (path, value) in lines {
                ui.label(RichText::new(path).size(12.0).color(FAINT));
                ui.label(RichText::new(value).size(12.0));
                ui.end_row();
            }
        });
    });
}
