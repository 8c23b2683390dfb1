//! What is drawn over the picture. All of it comes from the viewer's own view.

mod body;
mod feed;
mod help;
mod lines;
mod network;
mod round;
mod scores;
mod tags;

use eframe::egui::{
    self, Align2, Area, Color32, FontId, Frame, Painter, Pos2, Rect, Ui, Vec2, vec2,
};
use ph_rules::{Arena, PlayerId, Side, View};
use ph_view::Reel;

pub(crate) use scores::score_table;

pub(crate) const TEXT: Color32 = Color32::from_rgb(245, 241, 232);
pub(crate) const GOLD: Color32 = Color32::from_rgb(255, 212, 96);
pub(crate) const BUTTON: Color32 = Color32::from_rgb(38, 104, 168);
pub(crate) const FAINT: Color32 = Color32::from_rgb(186, 184, 180);
pub(crate) const DANGER: Color32 = Color32::from_rgb(255, 110, 96);
const PLATE: Color32 = Color32::from_rgba_premultiplied(12, 13, 18, 190);
const MARGIN: f32 = 16.0;

pub(crate) struct Hud<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    screen: Rect,
    arena: &'a Arena,
    reel: &'a Reel,
    view: &'a View,
}

impl<'a> Hud<'a> {
    pub(crate) fn new(ui: &'a Ui, arena: &'a Arena, reel: &'a Reel) -> Self {
        Self {
            ui,
            painter: ui.painter(),
            screen: ui.content_rect(),
            arena,
            reel,
            view: reel.view(),
        }
    }

    /// A small line at the foot of the screen.
    pub(crate) fn footnote(&self, text: &str) {
        self.plate(
            self.at(Align2::CENTER_BOTTOM, vec2(0.0, 12.0)),
            Align2::CENTER_BOTTOM,
            text,
            13.0,
            FAINT,
        );
    }

    /// A point at the margin of the screen, or in its middle, moved by `offset`.
    fn at(&self, place: Align2, offset: Vec2) -> Pos2 {
        place.pos_in_rect(&self.screen.shrink(MARGIN)) + offset
    }

    /// Text on a dark plate, which reads over any picture. Gives the plate's place.
    fn plate(&self, at: Pos2, anchor: Align2, text: &str, size: f32, colour: Color32) -> Rect {
        let padding = vec2(0.5, 0.2) * size;
        let text = self.painter.layout(
            text.into(),
            FontId::proportional(size),
            colour,
            self.screen.width() - 4.0 * MARGIN,
        );
        let rect = anchor.anchor_size(at, text.size() + 2.0 * padding);
        self.painter.rect_filled(rect, 6.0, PLATE.gamma_multiply(f32::from(colour.a()) / 255.0));
        self.painter.galley(rect.min + padding, text, colour);
        rect
    }

    /// Widgets that are only to be read, at the margin of the screen.
    fn panel(&self, name: &str, place: Align2, offset: Vec2, contents: impl FnOnce(&mut Ui)) {
        let area = Area::new(egui::Id::unique(name))
            .pivot(place)
            .fixed_pos(self.at(place, offset))
            .interactable(false);
        area.show(self.ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            plate_frame().show(ui, contents)
        });
    }

    fn name_of(&self, player: Option<PlayerId>) -> &str {
        player
            .and_then(|id| self.view.standing(id))
            .map_or("Somebody", |standing| standing.name.as_str())
    }
}

pub(crate) fn plate_frame() -> Frame {
    Frame::NONE.fill(PLATE).corner_radius(8).inner_margin(10)
}

/// A box of widgets that can be used.
pub(crate) fn dialog<T>(
    ui: &Ui,
    name: &str,
    place: Align2,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let area = Area::new(egui::Id::unique(name))
        .pivot(place)
        .fixed_pos(place.pos_in_rect(&ui.content_rect().shrink(3.0 * MARGIN)));
    let frame = Frame::NONE
        .fill(Color32::from_rgba_premultiplied(16, 18, 25, 238))
        .corner_radius(12)
        .inner_margin(24);
    let sized = |ui: &mut Ui| {
        ui.set_width(380.0);
        contents(ui)
    };
    area.show(ui, |ui| frame.show(ui, sized).inner).inner
}

/// In place of the picture, for one who may not see.
pub(crate) fn darkness(ui: &Ui) {
    ui.painter().rect_filled(ui.content_rect(), 0.0, Color32::from_rgb(5, 5, 9));
}

pub(crate) fn colour_of(side: Side) -> Color32 {
    let [red, green, blue] = (ph_view::side_colour(side) * 255.0).to_array().map(|part| part as u8);
    Color32::from_rgb(red, green, blue)
}

/// 1 while something is new, falling to 0 over the last third of its life.
fn fade(age: f32, life: f32) -> f32 {
    (3.0 * (1.0 - age / life)).clamp(0.0, 1.0)
}
