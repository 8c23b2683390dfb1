//! The look of the menus and the HUD: paper cards, dark ink, and fat buttons.

mod card;
mod lettering;
mod widgets;

use eframe::egui::style::WidgetVisuals;
use eframe::egui::{self, Color32, FontId, Shadow, Stroke, Style, TextStyle, Theme, Ui, vec2};
use ph_rules::Side;

pub(crate) use card::{card, foot, is_cramped};
pub(crate) use lettering::Lettering;
pub(crate) use widgets::{
    button, button_row, choice, field, gold_button, heading, main_button, paint_sign, problem,
    swatches,
};

pub(crate) const PAPER: Color32 = Color32::from_rgb(253, 246, 230);
pub(crate) const INK: Color32 = Color32::from_rgb(48, 34, 44);
pub(crate) const GOLD: Color32 = Color32::from_rgb(255, 205, 84);
pub(crate) const FAINT: Color32 = Color32::from_rgb(204, 194, 190);
pub(crate) const DANGER: Color32 = Color32::from_rgb(255, 120, 104);
/// Behind words that are over the picture.
pub(crate) const PLATE: Color32 = Color32::from_rgba_premultiplied(34, 24, 32, 215);
pub(crate) const SAND: Color32 = Color32::from_rgb(240, 224, 192);
const RED_INK: Color32 = Color32::from_rgb(176, 40, 30);

pub(crate) fn colour_of(side: Side) -> Color32 {
    let [red, green, blue] = (ph_view::side_colour(side) * 255.0).to_array().map(|part| part as u8);
    Color32::from_rgb(red, green, blue)
}

/// Sets the look for what is drawn over the picture. A [`card`] has its own.
pub(crate) fn apply(context: &egui::Context) {
    context.set_theme(Theme::Dark);
    context.options_mut(|options| {
        options.quit_shortcuts.clear();
        options.zoom_with_keyboard = false;
    });
    context.all_styles_mut(|style| {
        let sizes = [(TextStyle::Body, 17.0), (TextStyle::Button, 17.0), (TextStyle::Small, 14.0)];
        style.text_styles.extend(sizes.map(|(text, size)| (text, FontId::proportional(size))));
        style.spacing.button_padding = vec2(14.0, 6.0);
        style.spacing.item_spacing = vec2(8.0, 8.0);
        (style.interaction.selectable_labels, style.animation_time) = (false, 0.0);
        (style.visuals.window_fill, style.visuals.popup_shadow) = (INK, Shadow::NONE);
        paint_widgets(style, PAPER, Color32::from_rgb(84, 66, 78), Color32::from_rgb(38, 112, 176));
    });
}

fn on_paper(ui: &mut Ui) {
    let style = ui.style_mut();
    style.visuals = egui::Visuals::light();
    style.spacing.slider_width = 170.0;
    style.spacing.icon_width = 20.0;
    style.spacing.interact_size.y = 26.0;
    style.spacing.scroll = egui::style::ScrollStyle::solid();
    style.spacing.scroll.foreground_color = true;
    style.visuals.slider_trailing_fill = true;
    paint_widgets(style, INK, SAND, GOLD);
}

fn paint_widgets(style: &mut Style, text: Color32, fill: Color32, chosen: Color32) {
    let visuals = &mut style.visuals;
    visuals.override_text_color = Some(text);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (chosen, Stroke::new(2.0, text));
    let widget = |fill| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::NONE,
        fg_stroke: Stroke::new(2.0, text),
        corner_radius: 8.into(),
        expansion: 0.0,
    };
    let lit = widget(fill.lerp_to_gamma(chosen, 0.5));
    visuals.widgets.inactive = widget(fill);
    visuals.widgets.hovered = lit;
    visuals.widgets.active = lit;
}
