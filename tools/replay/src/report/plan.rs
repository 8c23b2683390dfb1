//! Floor plans, and rounds on them.

use maud::{Markup, html};
use ph_content::{Layout, plain};
use ph_lockstep::Tick;
use ph_math::Vec3;
use ph_recording::{Summary, Time};
use ph_review::FloorPlan;
use ph_rules::{Arena, PlayerId, TICK_RATE};

use super::story::{Life, Story};

const TALLEST_PIXELS: f32 = 620.0;
/// Names are kept apart on a plan of this width, and so on any wider one.
const NARROWEST_PIXELS: f32 = 320.0;
const LETTER_PIXELS: f32 = 7.5;
const LINE_PIXELS: f32 = 13.0;
/// Where a name is tried, in pixels below its spot.
const NAME_OFFSETS: [f32; 6] = [-13.0, 13.0, -26.0, 26.0, -39.0, 39.0];

/// Points of x and z, to a tenth of a metre or, for a plan's thin walls, a hundredth.
fn line(points: impl IntoIterator<Item = [f32; 2]>, decimals: usize) -> String {
    let points: Vec<String> =
        points.into_iter().map(|[x, z]| format!("{x:.decimals$} {z:.decimals$}")).collect();
    format!("M{}", points.join(" "))
}

fn flat(point: &Vec3) -> [f32; 2] {
    [point.x.to_f32(), point.z.to_f32()]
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
pub(super) struct Storey<'a> {
    pub layout: &'a Layout,
    /// From 0.
    pub number: usize,
    pub arena: &'a Arena,
    pub summary: &'a Summary,
    pub story: &'a Story,
}

impl Storey<'_> {
    pub(super) fn drawn_on(&self, plan_id: &str) -> Markup {
        let ([left, top], [width, height]) = (flat(&self.layout.min), self.size());
        let (title, storeys) = (format!("Storey {}", self.number + 1), self.layout.floors.len());
        let widest = TALLEST_PIXELS * width / height;
        let narrowest = NARROWEST_PIXELS.min(widest);
        let mut names = Names { size: [narrowest, narrowest * height / width], placed: Vec::new() };
        let is_visited =
            self.story.lives.values().flat_map(|life| &life.path).any(|it| self.has(it));
        html! {
            figure.unvisited[!is_visited] {
                @if storeys > 1 {
                    figcaption {
                        (title)
                        @if !is_visited { span.note { " (nobody went here)" } }
                        @else if self.number == 0 { span.note { " (the lowest)" } }
                    }
                }
                // The names are outside the inner picture, so that they do not shrink with it.
                svg.plan style=(format!("aspect-ratio:{width}/{height};max-width:{widest:.0}px")) role="img" aria-label=(title) {
                    svg viewBox=(format!("{left} {top} {width} {height}")) {
                        use href={ "#" (plan_id) } {}
                        @for (nth, (id, life)) in self.story.lives.iter().enumerate() {
                            g class={ "life p" (nth) " " (life.class()) } { (self.traces(*id, life)) }
                        }
                    }
                    @for (nth, (id, life)) in self.story.lives.iter().enumerate() {
                        @if let Some([x, z]) = self.spot_for_name(*id, life) {
                            @let name = self.name(*id);
                            @let ([x, y], [dx, dy]) = names.place(name, [(x - left) / width, (z - top) / height]);
                            text class={ "life p" (nth) " " (life.class()) } x=(format!("{:.1}%", 100.0 * x)) y=(format!("{:.1}%", 100.0 * y)) dx=(dx.round()) dy=(dy.round()) { (name) }
                        }
                    }
                }
            }
        }
    }

    fn traces(&self, id: PlayerId, life: &Life) -> Markup {
        // Marks are about the same size on the page whatever the size of the map.
        let [width, height] = self.size();
        let (unit, name) = (width.max(height) / 100.0, self.name(id));
        let walks = life.path.split(|point| !self.has(point)).filter(|walk| walk.len() > 1);
        let walks: String = walks.map(|walk| line(walk.iter().map(flat), 1)).collect();
        html! {
            path.walk d=(walks) { title { (name) } }
            @for hide in self.story.hides_of(id).filter(|hide| self.has(&hide.figure.feet)) {
                @let ([x, z], seconds) = (flat(&hide.figure.feet), (hide.ticks / TICK_RATE) as f32);
                circle.hide cx=(x) cy=(z) r=(unit * (0.7 + 0.17 * seconds.min(600.0).sqrt())) {
                    title { (name) ": " (plain(&self.arena.kind(hide.kind).prop.title)) ", " (Time(Tick(hide.ticks))) }
                }
            }
            @for end in life.ends.iter().filter(|end| self.has(&end.at)) {
                @let [x, z] = flat(&end.at);
                path.end d=(line([[x - unit, z - unit], [x + unit, z + unit]], 2) + &line([[x - unit, z + unit], [x + unit, z - unit]], 2)) {
                    title { (name) " went out at " (self.summary.time_of(end.tick)) }
                }
            }
        }
    }

    /// The player's longest hide on this storey, or else the last place where they were on it.
    fn spot_for_name(&self, id: PlayerId, life: &Life) -> Option<[f32; 2]> {
        let hides = self.story.hides_of(id).filter(|hide| self.has(&hide.figure.feet));
        let hide = hides.max_by_key(|hide| hide.ticks).map(|hide| &hide.figure.feet);
        hide.or_else(|| life.path.iter().rfind(|point| self.has(point))).map(flat)
    }

    fn size(&self) -> [f32; 2] {
        flat(&(self.layout.max - self.layout.min))
    }

    fn has(&self, point: &Vec3) -> bool {
        self.layout.storey_at(point.y) == self.number
    }

    fn name(&self, id: PlayerId) -> &str {
        self.summary.name_of(id).unwrap_or("Somebody")
    }
}

/// Keeps the names on a plan inside it, and off each other where there is room.
struct Names {
    /// Of the plan at its narrowest, in pixels.
    size: [f32; 2],
    /// The middle and half the width of each name so far.
    placed: Vec<([f32; 2], f32)>,
}

impl Names {
    /// Takes a spot as shares of the plan's sides. Gives the nearest one on the plan, and the way
    /// from there to the name's middle, in pixels.
    fn place(&mut self, name: &str, spot: [f32; 2]) -> ([f32; 2], [f32; 2]) {
        let (spot, [width, height]) = (spot.map(|share| share.clamp(0.0, 1.0)), self.size);
        let (x, y) = (spot[0] * width, spot[1] * height);
        let half = name.chars().count() as f32 * LETTER_PIXELS / 2.0;
        let inside = |at: f32, margin: f32, side: f32| at.min(side - margin).max(margin);
        let tries = NAME_OFFSETS
            .map(|down| [inside(x, half, width), inside(y + down, LINE_PIXELS / 2.0, height)]);
        let is_free = |[x, y]: &[f32; 2]| {
            self.placed.iter().all(|([other_x, other_y], other_half)| {
                (x - other_x).abs() >= half + other_half || (y - other_y).abs() >= LINE_PIXELS
            })
        };
        let middle = tries.into_iter().find(is_free).unwrap_or(tries[0]);
        self.placed.push((middle, half));
        (spot, [middle[0] - x, middle[1] - y])
    }
}
