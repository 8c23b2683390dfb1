//! The report's SVG: timelines, floor plans, and rounds on them.

use maud::{Markup, html};
use ph_content::Layout;
use ph_lockstep::Tick;
use ph_recording::{Summary, Time};
use ph_review::{FloorPlan, Mark, narrate};
use ph_rules::{Arena, Side, TICK_RATE};

use super::story::Story;

const TIMELINE_WIDTH: f32 = 1000.0;
/// Marks closer than this share a spot.
const MARK_WIDTH: f32 = 6.0;

pub(super) fn class_of(side: Side) -> &'static str {
    match side {
        Side::Props => "props",
        Side::Hunters => "hunters",
    }
}

/// Points of x and z, to a tenth of a metre or, for a plan's thin walls, a hundredth.
fn line(points: impl IntoIterator<Item = [f32; 2]>, decimals: usize) -> String {
    let points: Vec<String> =
        points.into_iter().map(|[x, z]| format!("{x:.decimals$} {z:.decimals$}")).collect();
    format!("M{}", points.join(" "))
}

pub(super) fn timeline(arena: &Arena, summary: &Summary, marks: &[Mark]) -> Markup {
    let length = summary.last_tick.since(summary.first_tick).max(1) as f32;
    let x = |tick: Tick| (TIMELINE_WIDTH * tick.since(summary.first_tick) as f32 / length).round();
    let spot = |mark: &Mark| (x(mark.tick) / MARK_WIDTH) as i32;
    let marks = marks
        .chunk_by(|a, b| spot(a) == spot(b))
        .filter_map(|marks| marks.iter().max_by_key(|mark| mark.kind));
    html! {
        svg.timeline viewBox={ "-8 0 " (TIMELINE_WIDTH + 16.0) " 58" } role="img" aria-label="The match's timeline" {
            rect.rail y="20" width=(TIMELINE_WIDTH) height="20" {}
            @for round in &summary.rounds {
                @let end = x(round.result_tick.unwrap_or(round.last_tick));
                @let (start, seek) = (x(round.first_tick), round.seek_tick.map_or(end, x));
                @let outcome = round.winner.map_or("unfinished".into(), |winner| winner.to_string());
                g class=(outcome) {
                    title { "Round " (round.round) ": " (outcome) }
                    rect x=(start) y="20" width=(end - start) height="20" opacity="0.4" {}
                    rect x=(seek) y="20" width=(end - seek) height="20" {}
                    @if end - seek > 80.0 { text.round x=(seek.midpoint(end)) y="34" { (round.round) ": " (outcome) } }
                }
            }
            @for mark in marks {
                text class={ "mark " (mark.kind.title()) } x=(x(mark.tick)) y="14" {
                    title { (summary.time_of(mark.tick)) " " (narrate(&mark.event, arena, |id| summary.name_of(id)).unwrap_or_default()) }
                    (mark.kind.sign())
                }
            }
            text y="54" { "0:00" }
            text x=(TIMELINE_WIDTH) y="54" text-anchor="end" { (summary.time_of(summary.last_tick)) }
        }
    }
}

/// A storey, for rounds to refer to by `id`.
pub(super) fn floor_plan(id: &str, plan: &FloorPlan) -> Markup {
    html! {
        g id=(id) {
            @for outlines in plan.outlines.chunk_by(|a, b| a.kind == b.kind) {
                @let shapes: String = outlines.iter().map(|outline| line(outline.corners, 2) + "z").collect();
                path class=(format!("{:?}", outlines[0].kind).to_lowercase()) d=(shapes) {}
            }
        }
    }
}

/// The paths, hides and ends of a round that fall on one storey.
pub(super) fn round_on_a_plan(
    plan_id: &str,
    layout: &Layout,
    storey: usize,
    arena: &Arena,
    summary: &Summary,
    story: &Story,
) -> Markup {
    let [left, _, top] = layout.min.to_f32();
    let [width, _, height] = (layout.max - layout.min).to_f32();
    let is_here = |point: &ph_math::Vec3| layout.storey_at(point.y) == storey;
    let flat = |point: &ph_math::Vec3| [point.x.to_f32(), point.z.to_f32()];
    // Marks are about the same size on the page whatever the size of the map.
    let unit = width.max(height) / 100.0;
    let name = |id| summary.name_of(id).unwrap_or("Somebody");
    html! {
        svg.plan viewBox=(format!("{left} {top} {width} {height}")) role="img" aria-label={ "Storey " (storey + 1) } {
            use href={ "#" (plan_id) } {}
            @for (id, life) in &story.lives {
                @let walks = life.path.split(|point| !is_here(point)).filter(|walk| walk.len() > 1);
                @let walks: String = walks.map(|walk| line(walk.iter().map(flat), 1)).collect();
                path class={ "walk " (class_of(life.side)) } d=(walks) { title { (name(*id)) } }
            }
            @for hide in story.hides.iter().filter(|hide| is_here(&hide.figure.feet)) {
                @let ([x, z], seconds) = (flat(&hide.figure.feet), (hide.ticks / TICK_RATE) as f32);
                circle.hide cx=(x) cy=(z) r=(unit * (0.7 + 0.17 * seconds.min(600.0).sqrt())) {
                    title { (name(hide.player)) ": " (ph_content::plain(&arena.kind(hide.kind).prop.title)) ", " (Time(Tick(hide.ticks))) }
                }
            }
            @for (id, end) in story.lives.iter().filter_map(|(id, life)| Some((id, life.end.filter(|end| is_here(&end.at))?))) {
                @let [x, z] = flat(&end.at);
                path.end d=(line([[x - unit, z - unit], [x + unit, z + unit]], 2) + &line([[x - unit, z + unit], [x + unit, z - unit]], 2)) {
                    title { (name(*id)) " went out at " (summary.time_of(end.tick)) }
                }
            }
        }
    }
}
