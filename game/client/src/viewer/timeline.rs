//! The bar at the foot of the viewer.

use eframe::egui::{
    self, Align2, Area, Button, Color32, FontId, Frame, Layout, Painter, Pos2, Rect, RichText,
    Sense, Shape, Stroke, Ui, pos2, vec2,
};
use ph_content::Winner;
use ph_lockstep::Tick;
use ph_recording::Summary;
use ph_review::{Control, Layer, Mark, MarkKind, Review};
use ph_rules::Side;

use crate::theme::{DANGER, FAINT, GOLD, PAPER, colour_of};

pub(super) const HEIGHT: f32 = 88.0;
const PADDING: i8 = 10;
const MARKS_HEIGHT: f32 = 16.0;
/// Marks closer than this many points share a spot.
const MARK_WIDTH: f32 = 7.0;
const SWITCHES: [(Layer, &str); 8] = [
    (Layer::Help, "Keys"),
    (Layer::Inspector, "Inspect"),
    (Layer::Events, "Events"),
    (Layer::Ghosts, "Ghosts"),
    (Layer::Knowledge, "Knew"),
    (Layer::Hulls, "Hulls"),
    (Layer::Trails, "Trails"),
    (Layer::XRay, "X-ray"),
];

pub(super) fn show(ui: &Ui, review: &mut Review) {
    let screen = ui.content_rect();
    let frame = Frame::NONE.fill(crate::theme::PLATE).inner_margin(PADDING);
    let area = Area::new(egui::Id::unique("timeline"))
        .pivot(Align2::LEFT_BOTTOM)
        .fixed_pos(screen.left_bottom());
    area.show(ui, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(screen.width() - 2.0 * f32::from(PADDING));
            ui.spacing_mut().button_padding = vec2(7.0, 3.0);
            ui.spacing_mut().item_spacing = vec2(5.0, 4.0);
            if let Some(notice) = review.tape.notice(review.tick()).or(review.damage()) {
                ui.label(RichText::new(ph_content::plain(&notice)).color(GOLD).size(14.0));
            }
            ui.horizontal(|ui| buttons(ui, review));
            bar(ui, review);
        })
    });
}

pub(super) fn colour_of_mark(kind: MarkKind) -> Color32 {
    match kind {
        MarkKind::Taunt => FAINT,
        MarkKind::Decoy => DANGER,
        MarkKind::Mishap => Color32::from_rgb(214, 160, 255),
        MarkKind::Find => Color32::from_rgb(130, 230, 150),
        MarkKind::Bookmark => GOLD,
    }
}

fn buttons(ui: &mut Ui, review: &mut Review) {
    // They take no focus, or Tab and then Space would press one as well as play.
    let press = |ui: &mut Ui, label: &str, is_on| {
        ui.add(Button::new(RichText::new(label).size(14.0)).selected(is_on).sense(Sense::CLICK))
            .clicked()
    };
    if press(ui, if review.is_playing { "Pause" } else { " Play " }, false) {
        review.apply(Control::PlayOrPause);
    }
    ui.with_layout(Layout::right_to_left(egui::Align::Center), |ui| {
        for (layer, label) in SWITCHES {
            if (layer != Layer::Ghosts || review.has_ghosts())
                && press(ui, label, review.shows(layer))
            {
                review.apply(Control::Toggle(layer));
            }
        }
        ui.with_layout(Layout::left_to_right(egui::Align::Center), |ui| {
            ui.add(egui::Label::new(RichText::new(review.status()).size(15.0)).truncate());
        });
    });
}

/// Marks above, and below them the rounds.
fn bar(ui: &mut Ui, review: &mut Review) {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), MARKS_HEIGHT + 20.0),
        Sense::CLICK | Sense::DRAG,
    );
    let (first, last) = (review.summary().first_tick, review.summary().last_tick);
    let ticks = last.since(first).max(1) as f32;
    let x = |tick: Tick| rect.left() + rect.width() * tick.since(first) as f32 / ticks;
    let (top, rounds) = rect.split_top_bottom_at_y(rect.top() + MARKS_HEIGHT);

    let spot = |mark: &Mark| (x(mark.tick) / MARK_WIDTH) as i32;
    let spots = review.marks.all().chunk_by(|a, b| spot(a) == spot(b));
    let marks: Vec<Mark> =
        spots.filter_map(|marks| marks.iter().max_by_key(|mark| mark.kind).copied()).collect();
    let hovered =
        response.hover_pos().filter(|pointer| top.contains(*pointer)).and_then(|pointer| {
            let distance = |mark: &&Mark| (x(mark.tick) - pointer.x).abs() as u32;
            marks.iter().min_by_key(distance).filter(|mark| distance(mark) <= MARK_WIDTH as u32)
        });
    match (hovered, response.interact_pointer_pos()) {
        (Some(mark), _) if response.clicked() => review.go_to_mark(*mark),
        (Some(mark), _) if !response.dragged() => {
            response.on_hover_text_at_pointer(format!(
                "{}: {}",
                mark.kind.title(),
                review.describe(mark)
            ));
        }
        (_, Some(pointer)) => {
            review.go_to(first + ((pointer.x - rect.left()) / rect.width() * ticks) as u32)
        }
        _ => {}
    }

    let painter = ui.painter();
    paint_rounds(painter, review.summary(), |from, to| {
        Rect::from_x_y_ranges(x(from)..=x(to), rounds.y_range())
    });
    for mark in &marks {
        paint_mark(painter, pos2(x(mark.tick), top.center().y), mark.kind);
    }
    painter.vline(x(review.tick()), rect.y_range(), Stroke::new(2.0, PAPER));
}

/// In their winners' colours, with each hide paler.
fn paint_rounds(painter: &Painter, summary: &Summary, span: impl Fn(Tick, Tick) -> Rect) {
    painter.rect_filled(span(summary.first_tick, summary.last_tick), 2.0, Color32::from_gray(55));
    for round in &summary.rounds {
        let (colour, outcome) = match round.winner {
            Some(Winner::Props) => (colour_of(Side::Props), "props won"),
            Some(Winner::Hunters) => (colour_of(Side::Hunters), "hunters won"),
            Some(Winner::Draw) => (Color32::GRAY, "a draw"),
            None => (Color32::GRAY, "unfinished"),
        };
        let end = round.result_tick.unwrap_or(round.last_tick);
        let seek = span(round.seek_tick.unwrap_or(end), end);
        painter.rect_filled(span(round.first_tick, end), 2.0, colour.gamma_multiply(0.4));
        painter.rect_filled(seek, 2.0, colour);
        let label = if seek.width() > 130.0 {
            format!("Round {}: {outcome}", round.round)
        } else {
            round.round.to_string()
        };
        if seek.width() > 22.0 {
            painter.text(
                seek.center(),
                Align2::CENTER_CENTER,
                label,
                FontId::proportional(12.0),
                Color32::BLACK,
            );
        }
    }
}

/// Each kind has a shape as well as a colour.
fn paint_mark(painter: &Painter, at: Pos2, kind: MarkKind) {
    let corners: &[[f32; 2]] = match kind {
        MarkKind::Taunt => {
            &[[0.0, -3.0], [2.6, -1.5], [2.6, 1.5], [0.0, 3.0], [-2.6, 1.5], [-2.6, -1.5]]
        }
        MarkKind::Decoy => &[[0.0, -4.0], [4.0, 4.0], [-4.0, 4.0]],
        MarkKind::Mishap => &[[-4.0, -4.0], [4.0, -4.0], [4.0, 4.0], [-4.0, 4.0]],
        MarkKind::Find => &[[0.0, -6.0], [5.0, 0.0], [0.0, 6.0], [-5.0, 0.0]],
        MarkKind::Bookmark => &[[-4.0, -7.0], [4.0, -7.0], [4.0, 3.0], [0.0, 7.0], [-4.0, 3.0]],
    };
    let corners = corners.iter().map(|corner| at + egui::Vec2::from(corner)).collect();
    painter.add(Shape::convex_polygon(corners, colour_of_mark(kind), Stroke::NONE));
}
