//! The floor plan, in braille dots, with the players on it.

use ph_content::plain;
use ph_review::{FloorPlan, Layer, Lens, OutlineKind, Review, footprint};
use ph_rules::{Side, Sighting, What};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::widgets::canvas::{Canvas, Circle, Context, Line};
use ratatui::widgets::{Block, Widget};

use super::colour_of;

/// By eighths of a turn, from looking up the plan.
const ARROWS: [char; 8] = ['↑', '↖', '←', '↙', '↓', '↘', '→', '↗'];
/// The plan's height in metres, from behind a player and through their eyes.
const CHASE_METRES: f64 = 20.0;
const EYES_METRES: f64 = 10.0;
const SHOT_TICKS: u32 = 8;

pub(super) struct Plan {
    storeys: Vec<FloorPlan>,
    /// The x and z that the last picture had in its middle, and its height in metres.
    middle: [f64; 2],
    metres: f64,
}

/// A point as the canvas has it: z runs down the screen.
fn flat(point: ph_math::Vec3) -> [f64; 2] {
    [point.x.to_f64(), -point.z.to_f64()]
}

impl Plan {
    pub(super) fn new(review: &Review) -> Self {
        let storeys = (0..review.layout.floors.len())
            .map(|storey| FloorPlan::new(review.arena(), &review.layout, storey));
        Self { storeys: storeys.collect(), middle: [0.0; 2], metres: CHASE_METRES }
    }

    /// The window's flying keys pan, and go up and down by zooming.
    pub(super) fn fly(&mut self, key: &str, review: &mut Review) {
        let step = self.metres / 10.0;
        match key {
            "A" => self.middle[0] -= step,
            "D" => self.middle[0] += step,
            "S" => self.middle[1] -= step,
            "W" => self.middle[1] += step,
            "R" => self.metres = (self.metres * 1.25).min(4000.0),
            "F" => self.metres = (self.metres / 1.25).max(2.0),
            _ => return,
        }
        review.storey = storey_of(review);
        review.lens = Lens::Free;
    }

    pub(super) fn draw(&mut self, name: &str, review: &Review, area: Rect, buffer: &mut Buffer) {
        let block =
            Block::bordered().title(format!(" {name}: {} ", review.summary().map_name)).dark_gray();
        // A cell is twice as high as it is wide.
        let inner = block.inner(area);
        let aspect = f64::from(inner.width.max(1)) / f64::from(inner.height.max(1)) / 2.0;
        if let Some(body) = review.followed() {
            self.middle = flat(body.figure.feet);
            self.metres = if review.is_through_eyes() { EYES_METRES } else { CHASE_METRES };
        } else if review.lens != Lens::Free {
            let [[left, top], [right, bottom]] = [review.layout.min, review.layout.max].map(flat);
            self.middle = [left.midpoint(right), top.midpoint(bottom)];
            self.metres = (top - bottom).max((right - left) / aspect);
        }
        let bounds = |middle: f64, size: f64| [middle - size / 2.0, middle + size / 2.0];
        Canvas::default()
            .block(block)
            .x_bounds(bounds(self.middle[0], self.metres * aspect))
            .y_bounds(bounds(self.middle[1], self.metres))
            .paint(|canvas| self.paint(canvas, review))
            .render(area, buffer);
    }

    fn paint(&self, canvas: &mut Context, review: &Review) {
        let storey = storey_of(review);
        for outline in &self.storeys[storey].outlines {
            let colour = match outline.kind {
                OutlineKind::Ground | OutlineKind::Floor => continue,
                OutlineKind::Step | OutlineKind::Furniture => Color::DarkGray,
                OutlineKind::Water | OutlineKind::Glass => Color::Blue,
                OutlineKind::Wall => Color::Gray,
            };
            draw_outline(canvas, outline.corners, colour);
        }
        let shots = review
            .recent()
            .filter(|view| review.tick().since(view.tick) < SHOT_TICKS)
            .flat_map(|view| &view.events);
        for event in shots {
            if let What::Fired { from, to, .. } = event.what
                && review.layout.storey_at(from.y - ph_math::Fx::ONE) == storey
            {
                draw_line(canvas, flat(from), flat(to), Color::Yellow);
            }
        }
        for ghost in review.ghosts().last().iter().flat_map(|view| &view.sightings) {
            let [x, y] = flat(ghost.figure.feet);
            canvas.print(x, y, "◌".light_magenta());
        }
        for body in &review.view().sightings {
            let is_here = review.layout.storey_at(body.figure.feet.y) == storey;
            if is_here || (review.shows(Layer::XRay) && body.identity.is_some()) {
                draw_body(canvas, review, body);
            }
        }
    }
}

fn storey_of(review: &Review) -> usize {
    review.followed().map_or(review.storey, |body| review.layout.storey_at(body.figure.feet.y))
}

fn draw_body(canvas: &mut Context, review: &Review, body: &Sighting) {
    let arena = review.arena();
    let placed = body.figure.placed(arena);
    let outline = |canvas: &mut Context, colour| {
        if let Some(placed) = &placed {
            draw_outline(canvas, footprint(arena, placed), colour);
        }
    };
    // To one who does not know better, it is furniture.
    let Some(who) = body.identity else { return outline(canvas, Color::DarkGray) };
    let [x, y] = flat(body.figure.feet);
    let colour = colour_of(body.side);
    if review.shows(Layer::Trails) {
        for pair in review.trail(body.handle).windows(2) {
            draw_line(canvas, flat(pair[0]), flat(pair[1]), colour);
        }
    }
    if review.shows(Layer::Hulls) {
        let radius = body.figure.shape.hull(arena).radius.to_f64();
        canvas.draw(&Circle { x, y, radius, color: Color::Green });
        outline(canvas, Color::Red);
    }
    let sign = match body.side {
        Side::Hunters => ARROWS[((who.aim.yaw.steps() + 4096) >> 13).rem_euclid(8) as usize],
        Side::Props if placed.is_some() => '■',
        Side::Props => '●',
    };
    let worn = placed.filter(|_| review.shows(Layer::XRay));
    let worn = worn.map(|placed| format!(" ({})", plain(&arena.kind(placed.kind).prop.title)));
    let name = review.summary().name_of(who.player).unwrap_or("");
    let label = format!("{sign}{name}{}", worn.unwrap_or_default()).fg(colour);
    canvas.print(x, y, if review.chosen == Some(who.player) { label.reversed() } else { label });
}

fn draw_outline(canvas: &mut Context, corners: [[f32; 2]; 4], colour: Color) {
    let corners = corners.map(|[x, z]| [f64::from(x), -f64::from(z)]);
    for side in 0..4 {
        draw_line(canvas, corners[side], corners[(side + 1) % 4], colour);
    }
}

fn draw_line(canvas: &mut Context, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2], color: Color) {
    canvas.draw(&Line { x1, y1, x2, y2, color });
}
