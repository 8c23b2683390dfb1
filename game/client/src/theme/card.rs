//! A sheet of paper with widgets on it. In a small window its top scrolls, and its foot stays in sight.

use eframe::egui::{
    Align2, Area, Color32, Context, Frame, Id, Rect, ScrollArea, Sense, Shadow, Stroke, Ui,
    UiBuilder, Vec2, vec2,
};

use super::{INK, PAPER, on_paper};

const RIM: f32 = 3.0;
/// In points. A window that is lower has less white space.
const ROOMY_HEIGHT: f32 = 640.0;

/// What the card that is being shown has to know from one call or frame to the next.
#[derive(Clone, Copy)]
struct Sheet {
    /// Where the foot was in the last frame.
    foot: Rect,
    /// How much of that has been filled in this one.
    foot_filled: f32,
    /// Whether Enter is for the main button.
    has_enter: bool,
}

fn with_sheet<T>(context: &Context, act: impl FnOnce(&mut Sheet) -> T) -> T {
    let blank = Sheet { foot: Rect::ZERO, foot_filled: 0.0, has_enter: false };
    context.data_mut(|data| act(data.get_temp_mut_or(Id::unique("card"), blank)))
}

pub(crate) fn is_cramped(context: &Context) -> bool {
    context.content_rect().height() < ROOMY_HEIGHT
}

pub(super) fn has_enter(context: &Context) -> bool {
    with_sheet(context, |sheet| sheet.has_enter)
}

/// Enter in one of the page's fields presses its main button.
pub(super) fn take_enter(context: &Context) {
    with_sheet(context, |sheet| sheet.has_enter = true);
}

pub(crate) fn card<T>(
    ui: &Ui,
    name: &str,
    place: Align2,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> T,
) -> T {
    let screen = ui.content_rect();
    let (margin, gap) = if is_cramped(ui) { (14.0, 6.0) } else { (22.0, 8.0) };
    let room = screen.shrink2(vec2(0.035 * screen.width(), 12.0));
    let area = Area::new(Id::unique(name)).pivot(place).fixed_pos(place.pos_in_rect(&room));
    let shadow =
        Shadow { offset: [0, 7], blur: 0, spread: 0, color: Color32::from_black_alpha(70) };
    let frame =
        Frame::NONE.fill(PAPER).stroke(Stroke::new(RIM, INK)).shadow(shadow).corner_radius(20);
    let inner = room.size() - Vec2::splat(2.0 * (margin + RIM));
    // A widget lets go of the focus as it takes Enter, so this is asked before any is shown.
    let has_enter = ui.memory(|memory| memory.focused().is_none());
    let was = with_sheet(ui, |sheet| {
        *sheet = Sheet { foot_filled: 0.0, has_enter, ..*sheet };
        sheet.foot
    });
    let shown = area.show(ui, |ui| {
        frame.inner_margin(margin).show(ui, |ui| {
            on_paper(ui);
            ui.spacing_mut().item_spacing.y = gap;
            ui.set_width(width.min(inner.x));
            let height = (inner.y - was.height() - gap).max(0.0);
            let top = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            let outcome = top.show(ui, contents).inner;
            let filled = with_sheet(ui, |sheet| sheet.foot_filled);
            let size = vec2(ui.available_width(), (filled - gap).max(0.0));
            let (foot, _) = ui.allocate_exact_size(size, Sense::empty());
            with_sheet(ui, |sheet| sheet.foot = foot);
            if foot != was {
                ui.request_repaint();
            }
            outcome
        })
    });
    crate::hud::keep_chat_left_of(ui, shown.response.rect);
    shown.inner.inner
}

/// Adds to the foot of the card that `ui` is on.
pub(crate) fn foot<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let Sheet { foot, foot_filled, .. } = with_sheet(ui, |sheet| *sheet);
    let place = foot.with_min_y(foot.top() + foot_filled).with_max_y(f32::INFINITY);
    let mut part = ui.new_child(UiBuilder::new().max_rect(place));
    part.set_clip_rect(foot.expand(RIM));
    let outcome = contents(&mut part);
    let height = part.min_rect().height();
    let gap = if height > 0.0 { ui.spacing().item_spacing.y } else { 0.0 };
    with_sheet(ui, |sheet| sheet.foot_filled += height + gap);
    outcome
}
