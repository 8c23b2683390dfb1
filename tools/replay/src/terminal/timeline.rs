//! The lines at the foot of the terminal.

use ph_content::plain;
use ph_lockstep::Tick;
use ph_recording::Time;
use ph_review::{MarkKind, Review};
use ph_rules::{Phase, Side, TICK_RATE};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::colour_of;

pub(super) const HEIGHT: u16 = 4;

pub(super) fn sign_of(kind: MarkKind) -> Span<'static> {
    kind.sign().fg(match kind {
        MarkKind::Taunt => Color::Gray,
        MarkKind::Decoy => Color::LightRed,
        MarkKind::Mishap => Color::LightMagenta,
        MarkKind::Find => Color::LightGreen,
        MarkKind::Bookmark => Color::Yellow,
    })
}

pub(super) fn draw(review: &Review, area: Rect, buffer: &mut Buffer) {
    let (summary, width) = (review.summary(), u64::from(area.width.max(1)));
    let length = u64::from(summary.last_tick.since(summary.first_tick)) + 1;
    let column = |tick: Tick| (u64::from(tick.since(summary.first_tick)) * width / length) as usize;

    let mut marks = vec![None; width as usize];
    for mark in review.marks.all() {
        marks[column(mark.tick)] = marks[column(mark.tick)].max(Some(mark.kind));
    }
    let mut rounds: Vec<Span> = (0..width)
        .map(|nth| {
            phase_at(review, summary.first_tick + ((2 * nth + 1) * length / (2 * width)) as u32)
        })
        .collect();
    rounds[column(review.tick())] = "┃".white().bold();

    let legend = MarkKind::ALL
        .into_iter()
        .flat_map(|kind| [sign_of(kind), format!(" {}  ", kind.title()).dark_gray()]);
    let last = match review.tape.notice(review.tick()) {
        Some(notice) => Line::from(plain(&notice).yellow()),
        None => legend.chain(["H keys  Q leave".into()]).collect(),
    };
    let playing = if review.is_playing { "playing" } else { "paused " };
    let lines = vec![
        marks.into_iter().map(|kind| kind.map_or(" ".into(), sign_of)).collect(),
        Line::from(rounds),
        Line::from(format!("{playing}  {}   {}", review.status(), clock(review))),
        last,
    ];
    Paragraph::new(lines).render(area, buffer);
}

/// A round has its winner's colour. The hide is paler than the seek.
fn phase_at(review: &Review, tick: Tick) -> Span<'static> {
    let round = review
        .summary()
        .round_at(tick)
        .filter(|round| round.result_tick.is_none_or(|end| tick < end));
    let Some(round) = round else { return "─".dark_gray() };
    let colour = match round.winner {
        Some(ph_content::Winner::Props) => colour_of(Side::Props),
        Some(ph_content::Winner::Hunters) => colour_of(Side::Hunters),
        _ => Color::Gray,
    };
    if round.seek_tick.is_some_and(|start| start <= tick) { "▓" } else { "░" }.fg(colour)
}

fn clock(review: &Review) -> String {
    let view = review.view();
    let left = Time(Tick(view.phase_ends.since(view.tick).saturating_add(TICK_RATE - 1)));
    match view.phase {
        _ if view.standings.is_empty() => String::new(),
        Phase::WarmUp => "warm-up".into(),
        Phase::Hide => format!("round {}: hide {left}", view.round),
        Phase::Seek => format!("round {}: seek {left}", view.round),
        Phase::Result(winner) => format!("round {}: {winner}", view.round),
        Phase::Over => "over".into(),
    }
}
