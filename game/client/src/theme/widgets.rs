//! The pieces that menus are made of.

use eframe::egui::{
    self, Align2, Button, Color32, Event, FontId, Key, Modifiers, Painter, Pos2, Rect, Response,
    RichText, Sense, Shape, Stroke, StrokeKind, TextEdit, Ui, Vec2, ViewportCommand, vec2,
};
use ph_rules::Side;

use super::card::{self, is_cramped};
use super::{GOLD, INK, Lettering, RED_INK, SAND};

/// How far a button stands up from its card.
const LIP: f32 = 4.0;

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    let lettering = Lettering::new(text, 28.0);
    let (rect, _) = ui.allocate_exact_size(lettering.size + vec2(0.0, 8.0), Sense::empty());
    lettering.paint(ui.painter(), rect.min + vec2(1.0, 1.0), Align2::LEFT_TOP, INK, None);
}

pub(crate) fn problem(ui: &mut Ui, text: &str) {
    if !text.is_empty() {
        ui.label(RichText::new(text).size(15.0).color(RED_INK));
    }
}

/// As wide as there is room for.
pub(crate) fn button(ui: &mut Ui, label: &str) -> bool {
    let (face, response) = raised(ui, if is_cramped(ui) { 36.0 } else { 42.0 }, SAND);
    ui.painter().text(face.center(), Align2::CENTER_CENTER, label, FontId::proportional(19.0), INK);
    response.clicked()
}

/// Buttons side by side. Gives what the one that is pressed stands for.
pub(crate) fn button_row<'a, T>(ui: &mut Ui, buttons: &'a [(&str, T)]) -> Option<&'a T> {
    let mut pressed = None;
    ui.columns(buttons.len(), |columns| {
        for (ui, (label, meaning)) in columns.iter_mut().zip(buttons) {
            if button(ui, label) {
                pressed = Some(meaning);
            }
        }
    });
    pressed
}

/// A page's one large button.
pub(crate) fn gold_button(ui: &mut Ui, label: &str) -> bool {
    let (face, response) = raised(ui, if is_cramped(ui) { 46.0 } else { 56.0 }, GOLD);
    Lettering::new(label, 22.0).paint(
        ui.painter(),
        face.center(),
        Align2::CENTER_CENTER,
        INK,
        None,
    );
    response.clicked()
}

/// One that Enter presses too, unless that is meant for another button, a number or the chat.
pub(crate) fn main_button(ui: &mut Ui, label: &str) -> bool {
    let is_enter = |event: &Event| {
        matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. })
    };
    gold_button(ui, label)
        | (card::has_enter(ui) && ui.input(|input| input.events.iter().any(is_enter)))
}

fn raised(ui: &mut Ui, height: f32, colour: Color32) -> (Rect, Response) {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    let sunk = if response.is_pointer_button_down_on() { LIP - 1.0 } else { 0.0 };
    let face = rect.with_max_y(rect.bottom() - LIP).translate(vec2(0.0, sunk));
    let colour = if response.hovered() || response.has_focus() {
        colour.lerp_to_gamma(Color32::WHITE, 0.45)
    } else {
        colour
    };
    ui.painter().rect_filled(rect.with_min_y(face.top() + 1.0), 12.0, INK);
    ui.painter().rect(face, 12.0, colour, Stroke::new(2.0, INK), StrokeKind::Inside);
    (face, response)
}

pub(crate) fn field(ui: &mut Ui, text: &mut String, hint: &str, is_secret: bool) -> Response {
    let response = ui.add(
        TextEdit::singleline(text)
            .hint_text(hint)
            .password(is_secret)
            .char_limit(300)
            .margin(8.0)
            .desired_width(f32::INFINITY),
    );
    if response.has_focus() || response.lost_focus() {
        card::take_enter(ui);
    }
    // The window leaves Ctrl's shortcuts to the game, so a field asks for the clipboard itself.
    for (modifiers, key, request) in [
        (Modifiers::COMMAND, Key::V, ViewportCommand::RequestPaste),
        (Modifiers::SHIFT, Key::Insert, ViewportCommand::RequestPaste),
        (Modifiers::COMMAND, Key::C, ViewportCommand::RequestCopy),
        (Modifiers::COMMAND, Key::X, ViewportCommand::RequestCut),
    ] {
        let is_native = cfg!(not(target_family = "wasm"));
        if is_native
            && response.has_focus()
            && ui.input_mut(|input| input.consume_key(modifiers, key))
        {
            ui.send_viewport_cmd(request);
        }
    }
    response
}

/// A row to pick one from. True if the pick has changed.
pub(crate) fn choice<T: PartialEq, L: AsRef<str>>(
    ui: &mut Ui,
    value: &mut T,
    options: impl IntoIterator<Item = (T, L)>,
) -> bool {
    let mut has_changed = false;
    ui.horizontal_wrapped(|ui| {
        for (option, label) in options {
            let is_picked = *value == option;
            let stroke = Stroke::new(2.0, if is_picked { INK } else { Color32::TRANSPARENT });
            let button = Button::new(label.as_ref())
                .selected(is_picked)
                .stroke(stroke)
                .wrap_mode(egui::TextWrapMode::Extend);
            if ui.add(button).clicked() && !is_picked {
                (*value, has_changed) = (option, true);
            }
        }
    });
    has_changed
}

pub(crate) fn swatches(ui: &mut Ui, value: &mut [u8; 3], colours: &[[u8; 3]]) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for colour @ &[red, green, blue] in colours {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(34.0), Sense::click());
            if response.clicked() {
                *value = *colour;
            }
            let (radius, rim) = if value == colour { (15.0, 3.5) } else { (11.0, 1.0) };
            let radius = radius + f32::from(response.hovered() || response.has_focus());
            ui.painter().circle(
                rect.center(),
                radius - rim / 2.0,
                Color32::from_rgb(red, green, blue),
                Stroke::new(rim, INK),
            );
        }
    });
}

/// A side's sign, so that colour is never the only one: a chair for props, and sights for hunters.
pub(crate) fn paint_sign(
    painter: &Painter,
    middle: Pos2,
    radius: f32,
    side: Side,
    colour: Color32,
) {
    let pen = Stroke::new(0.3 * radius, colour);
    let at = |x: f32, y: f32| middle + vec2(x, y) * radius;
    match side {
        Side::Props => painter.extend([
            Shape::line_segment([at(-0.55, -1.0), at(-0.55, 1.0)], pen),
            Shape::line(vec![at(-0.55, 0.15), at(0.6, 0.15), at(0.6, 1.0)], pen),
        ]),
        Side::Hunters => {
            painter.circle_stroke(middle, 0.58 * radius, Stroke { width: 0.22 * radius, ..pen });
            for way in [Vec2::UP, Vec2::DOWN, Vec2::LEFT, Vec2::RIGHT] {
                painter.line_segment(
                    [middle + way * 0.3 * radius, middle + way * 1.05 * radius],
                    Stroke { width: 0.22 * radius, ..pen },
                );
            }
        }
    }
}
