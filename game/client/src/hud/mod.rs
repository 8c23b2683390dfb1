//! What is drawn over the picture. All of it comes from the viewer's own view.

mod body;
mod chat;
mod feed;
mod help;
mod lines;
mod network;
mod reveal;
mod round;
mod scores;
mod tags;

use eframe::egui::{
    self, Align2, Area, Color32, FontId, Frame, Painter, Pos2, Rect, Ui, Vec2, vec2,
};
use ph_rules::{Arena, Phase, PlayerId, Side, Sighting, TauntId, View};
use ph_view::Reel;

pub(crate) use chat::{Draft, keep_chat_left_of, place_beside_the_chat};
pub(crate) use scores::score_table;

use crate::bindings::Bindings;
use crate::play::finder;
use crate::theme::{FAINT, PLATE};

const MARGIN: f32 = 16.0;

pub(crate) struct Hud<'a> {
    ui: &'a Ui,
    painter: &'a Painter,
    screen: Rect,
    arena: &'a Arena,
    keys: &'a Bindings,
    reel: &'a Reel,
    view: &'a View,
}

impl<'a> Hud<'a> {
    pub(crate) fn new(ui: &'a Ui, arena: &'a Arena, reel: &'a Reel, keys: &'a Bindings) -> Self {
        Self {
            ui,
            painter: ui.painter(),
            screen: ui.content_rect(),
            arena,
            keys,
            reel,
            view: reel.view(),
        }
    }

    /// What a player has over the picture while they play, but for the keys and the captions.
    pub(crate) fn player(
        &self,
        frame: Option<&ph_view::Frame>,
        taunt: Option<TauntId>,
        watched: Option<&Sighting>,
        shows_scores: bool,
    ) {
        let find = finder(self.reel);
        match &self.view.body {
            Some(body) => self.body(body, frame, taunt),
            None if find.is_some() => {}
            None => self.watching(watched),
        }
        if shows_scores || matches!(self.view.phase, Phase::Result(_)) {
            self.scores();
        } else if let Some(find) = find {
            let then =
                if self.view.body.is_some() { "found you. Now you hunt too!" } else { "found you" };
            self.caption(self.name_of(find.by), then, Side::Hunters);
        } else {
            self.banner();
        }
    }

    /// A small line at the foot of the screen.
    pub(crate) fn footnote(&self, text: &str) {
        self.notice(Align2::CENTER_BOTTOM, 12.0, text, 13.0, FAINT);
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
        self.painter.rect_filled(
            rect,
            0.6 * size,
            PLATE.gamma_multiply(f32::from(colour.a()) / 255.0),
        );
        self.painter.galley(rect.min + padding, text, colour);
        rect
    }

    /// A plate at the margin of the screen, and so far down from there.
    fn notice(&self, place: Align2, down: f32, text: &str, size: f32, colour: Color32) {
        self.plate(self.at(place, vec2(0.0, down)), place, text, size, colour);
    }

    /// Widgets that are only to be read, at the margin of the screen.
    fn panel(
        &self,
        name: &str,
        place: Align2,
        offset: Vec2,
        contents: impl FnOnce(&mut Ui),
    ) -> Rect {
        let area = Area::new(egui::Id::unique(name))
            .pivot(place)
            .fixed_pos(self.at(place, offset))
            .interactable(false);
        area.show(self.ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            plate_frame().show(ui, contents)
        })
        .response
        .rect
    }

    fn name_of(&self, player: PlayerId) -> &str {
        name_of(self.reel, player)
    }
}

pub(crate) fn name_of(reel: &Reel, player: PlayerId) -> &str {
    reel.name_of(player).unwrap_or("Somebody")
}

pub(crate) fn plate_frame() -> Frame {
    Frame::NONE.fill(PLATE).corner_radius(14).inner_margin(12)
}

#[cfg(target_family = "wasm")]
pub(crate) fn ask_for_a_click(ui: &Ui) {
    let area = Area::new(egui::Id::unique("click"))
        .anchor(Align2::CENTER_CENTER, vec2(0.0, 80.0))
        .interactable(false);
    area.show(ui, |ui| {
        plate_frame()
            .show(ui, |ui| ui.add(egui::Label::new("Click to look round with the mouse").extend()))
    });
}

/// Something that went wrong, over whatever is on the screen.
pub(crate) fn alert(ui: &Ui, text: &str) {
    let area = Area::new(egui::Id::unique("alert")).order(egui::Order::Tooltip).interactable(false);
    area.anchor(Align2::CENTER_TOP, vec2(0.0, MARGIN)).show(ui, |ui| {
        plate_frame().show(ui, |ui| {
            ui.set_width(0.6 * ui.content_rect().width());
            ui.colored_label(crate::theme::DANGER, text)
        })
    });
}

/// In place of the picture, for one who may not see: the weave of a blindfold.
pub(crate) fn darkness(ui: &Ui) {
    const THREAD: f32 = 46.0;
    let screen = ui.content_rect();
    ui.painter().rect_filled(screen, 0.0, Color32::from_rgb(16, 11, 17));
    for nth in 0..((screen.width() + screen.height()) / THREAD) as u16 + 2 {
        let top = screen.left_top() + vec2(f32::from(nth) * THREAD + 20.0, -20.0);
        let ends = [top, top + vec2(-1.0, 1.0) * (screen.height() + 40.0)];
        ui.painter()
            .line_segment(ends, egui::Stroke::new(THREAD / 3.0, Color32::from_rgb(22, 15, 23)));
    }
}

/// 1 while something is new, falling to 0 over the last third of its life.
fn fade(age: f32, life: f32) -> f32 {
    (3.0 * (1.0 - age / life)).clamp(0.0, 1.0)
}
