//! A match's timeline. Its places are in percent and its sizes in pixels, so its text stays legible
//! on a narrow screen.

use maud::{Markup, html};
use ph_lockstep::Tick;
use ph_recording::{RoundSummary, Summary};
use ph_review::{Mark, MarkKind, narrate};
use ph_rules::Arena;

const ROW_PIXELS: usize = 16;
const BAR_PIXELS: usize = 22;
/// Marks of one kind that are closer than this share a spot.
const MARK_PERCENT: f32 = 1.0;
/// The width of the timeline on a phone, and the least at which the style sheet calls it wide.
const NARROW_PIXELS: f32 = 320.0;
const WIDE_PIXELS: f32 = 720.0;
const LETTER_PIXELS: f32 = 7.0;

fn percent(share: f32) -> String {
    format!("{share:.2}%")
}

pub(super) fn sign(kind: MarkKind) -> Markup {
    html! { span class={ "mark " (kind.title()) } { (kind.sign()) } }
}

pub(super) fn words(mark: &Mark, arena: &Arena, summary: &Summary) -> String {
    narrate(&mark.event, arena, |id| summary.name_of(id)).unwrap_or_default()
}

pub(super) fn timeline(arena: &Arena, summary: &Summary, marks: &[Mark]) -> Markup {
    let length = summary.last_tick.since(summary.first_tick).max(1) as f32;
    let x = |tick: Tick| 100.0 * tick.since(summary.first_tick) as f32 / length;
    let spot = |mark: &Mark| (x(mark.tick) / MARK_PERCENT) as i32;
    // Each kind has a row, so that a taunt never covers a find.
    let rows: Vec<Vec<&Mark>> = MarkKind::ALL
        .iter()
        .map(|kind| marks.iter().filter(|mark| mark.kind == *kind).collect::<Vec<_>>())
        .filter(|row| !row.is_empty())
        .collect();
    let bar = rows.len() * ROW_PIXELS + 4;
    let foot = bar + BAR_PIXELS + ROW_PIXELS;
    html! {
        svg.timeline height=(foot + 2) role="img" aria-label="The match's timeline" {
            rect.rail y=(bar) width="100%" height=(BAR_PIXELS) {}
            @for round in &summary.rounds { (round_on_the_bar(round, bar, x)) }
            @for (nth, row) in rows.iter().rev().enumerate() {
                @for mark in row.chunk_by(|a, b| spot(a) == spot(b)).map(|marks| marks[0]) {
                    text class={ "mark " (mark.kind.title()) } x=(percent(x(mark.tick))) y=((nth + 1) * ROW_PIXELS - 2) {
                        title { (summary.time_of(mark.tick)) " " (words(mark, arena, summary)) }
                        (mark.kind.sign())
                    }
                }
            }
            text y=(foot) { "0:00" }
            text x="100%" y=(foot) text-anchor="end" { (summary.time_of(summary.last_tick)) }
        }
        p.note.key { @for row in &rows { span { (sign(row[0].kind)) " " (row[0].kind.title()) } " " } }
    }
}

fn round_on_the_bar(round: &RoundSummary, y: usize, x: impl Fn(Tick) -> f32) -> Markup {
    let end = x(round.result_tick.unwrap_or(round.last_tick));
    let (start, seek) = (x(round.first_tick), round.seek_tick.map_or(end, &x));
    let outcome = round.winner.map_or("unfinished".into(), |winner| winner.to_string());
    let labels = [format!("{}: {outcome}", round.round), round.round.to_string()];
    let longest_that_fits = |pixels: f32| {
        let room = (end - seek) / 100.0 * pixels;
        labels.iter().find(|label| label.len() as f32 * LETTER_PIXELS <= room)
    };
    html! {
        g class=(outcome) {
            title { "Round " (round.round) ": " (outcome) }
            rect x=(percent(start)) y=(y) width=(percent(end - start)) height=(BAR_PIXELS) opacity="0.4" {}
            rect x=(percent(seek)) y=(y) width=(percent(end - seek)) height=(BAR_PIXELS) {}
            @for (screen, pixels) in [("narrow", NARROW_PIXELS), ("wide", WIDE_PIXELS)] {
                @if let Some(label) = longest_that_fits(pixels) {
                    text class={ "round " (screen) } x=(percent(seek.midpoint(end))) y=(y + 16) { (label) }
                }
            }
        }
    }
}
