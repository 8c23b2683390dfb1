//! The lists beside the plan.

use std::cmp::{Ordering, Reverse};

use ph_content::plain;
use ph_review::{KEYS, Layer, Review};
use ph_rules::{Shape, Side, Standing};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Widget};

use super::colour_of;
use super::timeline::sign_of;

const OWN_KEYS: [(&str, &str); 3] =
    [("W A S D", "pan"), ("R F", "zoom out, in"), ("Q Esc", "leave")];
const PANELS: [Layer; 4] = [Layer::Help, Layer::Inspector, Layer::Scores, Layer::Events];
const COLUMN_WIDTH: u16 = 40;

/// Fills columns at the right of `area`, and gives what is left of it. The keys and the inspector take
/// as many as they need, and the other panels only what is spare.
pub(super) fn draw(review: &Review, area: Rect, buffer: &mut Buffer) -> Rect {
    let (height, width) = (usize::from(area.height.max(1)), COLUMN_WIDTH.min(area.width / 2));
    let mut lines: Vec<Line> = Vec::new();
    for layer in PANELS.into_iter().filter(|layer| review.shows(*layer)) {
        let spare = lines.len().next_multiple_of(height).max(height) - lines.len();
        let (title, contents, room) = match layer {
            Layer::Help => ("Keys", keys(), usize::MAX),
            Layer::Inspector => (
                review.chosen.and_then(|id| review.summary().name_of(id)).unwrap_or("Nobody"),
                inspector(review),
                usize::MAX,
            ),
            Layer::Scores => ("Players", players(review), spare),
            _ => ("Events", events(review, spare.saturating_sub(1)), spare),
        };
        let rule =
            Line::from(vec![format!(" {title} ").bold(), "─".repeat(width.into()).dark_gray()]);
        lines.extend([rule].into_iter().chain(contents).take(room));
    }
    let columns = lines.chunks(height).take(2);
    let left = area.right() - width * columns.len() as u16;
    for (column, nth) in columns.zip(0..) {
        Paragraph::new(column.to_vec())
            .render(Rect { x: left + width * nth, width, ..area }, buffer);
    }
    Rect { width: left - area.x, ..area }
}

fn keys() -> Vec<Line<'static>> {
    let all = KEYS
        .iter()
        .map(|line| (line.names(), line.meaning))
        .chain(OWN_KEYS.map(|(keys, meaning)| (keys.into(), meaning)));
    all.map(|(keys, meaning)| Line::from(vec![format!(" {keys:<16}").yellow(), meaning.into()]))
        .collect()
}

fn inspector(review: &Review) -> Vec<Line<'static>> {
    let fields = review.chosen.map(|id| review.tape.inspect(review.tick(), id)).unwrap_or_default();
    let line = |(path, value): (String, String)| {
        Line::from(vec![format!(" {path} ").dark_gray(), value.into()])
    };
    fields.into_iter().map(line).collect()
}

fn players(review: &Review) -> Vec<Line<'static>> {
    let mut standings: Vec<&Standing> = review.view().standings.iter().collect();
    standings.sort_by_key(|standing| Reverse(standing.points));
    let line = |standing: &Standing| {
        let shape = review.view().sighting_of(standing.id).map(|body| body.figure.shape);
        let part = match (standing.side, shape) {
            (None, _) => "watching".into(),
            _ if !standing.is_in => "out".into(),
            (_, Some(Shape::Prop { kind, .. })) => plain(&review.arena().kind(kind).prop.title),
            (Some(Side::Props), _) => "prop".into(),
            (Some(Side::Hunters), _) => "hunter".into(),
        };
        let line = Line::from(format!("{:>4} {:<16} {part}", standing.points, standing.name));
        line.fg(standing.side.filter(|_| standing.is_in).map_or(Color::DarkGray, colour_of))
    };
    standings.into_iter().map(line).collect()
}

/// Mostly those that have just passed, and a few that are to come.
fn events(review: &Review, rows: usize) -> Vec<Line<'static>> {
    let (marks, passed) = (review.marks.all(), review.marks.count_until(review.tick()));
    let shown = marks.iter().enumerate().skip(passed.saturating_sub(rows * 2 / 3)).take(rows);
    let lines = shown.map(|(nth, mark)| {
        let time = format!("{:>5} ", review.summary().time_of(mark.tick));
        let line = Line::from(vec![
            time.into(),
            sign_of(mark.kind),
            format!(" {}", review.describe(mark)).into(),
        ]);
        match (nth + 1).cmp(&passed) {
            Ordering::Less => line,
            Ordering::Equal => line.bold(),
            Ordering::Greater => line.dark_gray(),
        }
    });
    lines.collect()
}
