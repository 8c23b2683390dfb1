//! How out of place a thing looks. Hunters go by it, and so props choose their spots by it.

use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, Ray, Solid};
use ph_rules::{Placed, Surface};

use crate::bot::Senses;

/// What each fault adds. A thing with none is 0, and one that nobody would pass is 1 or more.
const IN_THE_OPEN: Fx = Fx::milli(300);
const ASKEW: Fx = Fx::milli(200);
const FACES_A_WALL: Fx = Fx::milli(200);
const SUNK_IN: Fx = Fx::milli(350);
const IN_A_DOORWAY: Fx = Fx::milli(450);
const FLOATS: Fx = Fx::milli(500);
const TILTED: Fx = Fx::milli(500);
const STRANGER: Fx = Fx::milli(400);

/// How far round its footprint is looked at.
const SURROUNDS: Fx = Fx::ONE;
/// Nearer than this to something, it stands by it.
const CLOSE: Fx = Fx::milli(300);
const TOUCHING: Fx = Fx::milli(50);
/// The sine of the turn from its neighbour that shows.
const SKEW: Fx = Fx::milli(90);
/// A thin wall that starts this far overhead is the top of a door.
const LINTEL: std::ops::Range<Fx> = Fx::milli(1850)..Fx::milli(2700);
const THIN_WALL: Fx = Fx::milli(600);
/// Lower than this is floor or a rug.
const ANKLE: Fx = Fx::milli(100);

/// What is round a footprint.
#[derive(Default)]
struct Surrounds {
    /// The gap to the nearest solid, and whether the thing is askew to it.
    nearest: Option<(Fx, bool)>,
    is_sunk_in: bool,
    is_under_a_lintel: bool,
    /// The gaps to walls on its left and right, and at its back and front.
    walls: [[Option<Fx>; 2]; 2],
}

impl Senses<'_> {
    /// Judges a thing by its pose alone. `itself` is what not to count as its neighbour.
    pub(crate) fn oddness(&self, placed: &Placed, itself: Surface) -> Fx {
        let kind = self.arena.kind(placed.kind);
        let (half, reach) = (kind.prop.size * Fx::HALF, kind.reach + SURROUNDS);
        let loose = self.disguises_near(placed.origin, reach + LINTEL.end);
        let space = self.arena.world().only(|surface| surface.stops_shots() && *surface != itself);
        let loose: Vec<_> = loose.into_iter().filter(|(_, surface)| *surface != itself).collect();
        let space = space.with_loose(&loose);

        let mut round = Surrounds::default();
        let region = Bounds::around(placed.origin, Vec3::new(reach, Fx::ZERO, reach));
        space.visit(&region.swept(Vec3::up(LINTEL.end)), |solid, surface| {
            round.add(placed, half, solid, surface.is_wall());
        });
        let is_held_up = |(x, z): &(i32, i32)| {
            let corner = Vec3::new(half.x * *x * Fx::HALF, ANKLE, half.z * *z * Fx::HALF);
            let origin = placed.origin + placed.rotation.apply(corner);
            space.cast(&Ray { origin, direction: -Vec3::Y, length: ANKLE * 2 }).is_some()
        };
        let corners_held = [(1, 1), (1, -1), (-1, 1), (-1, -1)].iter().filter(|at| is_held_up(at));

        let (gap, is_askew) = round.nearest.unwrap_or((SURROUNDS, false));
        let [_, [back, front]] = round.walls.map(|gaps| gaps.map(|gap| gap.unwrap_or(SURROUNDS)));
        let is_a_passage = matches!(
            round.walls,
            [[Some(_), Some(_)], [None, None]] | [[None, None], [Some(_), Some(_)]]
        );
        let faults = [
            (is_askew, ASKEW),
            (front < CLOSE && back > CLOSE, FACES_A_WALL),
            (round.is_sunk_in, SUNK_IN),
            (round.is_under_a_lintel || is_a_passage, IN_A_DOORWAY),
            (corners_held.count() < 3, FLOATS),
            (!placed.rotation.is_upright(), TILTED),
        ];
        let openness = ((gap - CLOSE) / (SURROUNDS - CLOSE)).clamp(Fx::ZERO, Fx::ONE);
        let start = IN_THE_OPEN * openness + STRANGER * self.strangeness(placed);
        faults.into_iter().filter(|(has, _)| *has).fold(start, |sum, (_, fault)| sum + fault)
    }

    /// 0 if others of its kind stand nearby at its height, a half if only at others, or else 1.
    fn strangeness(&self, placed: &Placed) -> Fx {
        let likes = self.navigator.atlas.likes(placed.kind, placed.origin);
        let rises =
            likes.filter(|at| *at != placed.origin).map(|at| (at.y - placed.origin.y).abs());
        match rises.min() {
            Some(rise) if rise < CLOSE => Fx::ZERO,
            Some(rise) if rise < LINTEL.start => Fx::HALF,
            _ => Fx::ONE,
        }
    }
}

impl Surrounds {
    /// The order in which solids are added makes no difference, since disguises come last.
    fn add(&mut self, placed: &Placed, half: Vec3, solid: &Solid, is_wall: bool) {
        let Bounds { min, max } = solid.bounds();
        let (bottom, top) = (min.y - placed.origin.y, max.y - placed.origin.y);
        if top < ANKLE {
            return;
        }
        let middle = placed.origin + Vec3::up(half.y);
        let offset = placed.rotation.undo(solid.nearest_point(middle) - middle);
        let (across, along) = (offset.x.abs() - half.x, offset.z.abs() - half.z);
        let gap = across.max(along);
        if gap >= SURROUNDS {
            return;
        }
        if is_wall && LINTEL.contains(&bottom) {
            self.is_under_a_lintel |= solid.size().x.min(solid.size().z) < THIN_WALL;
        }
        if bottom > (half.y * 2).max(Fx::ONE) {
            return;
        }
        let turn = solid.rotation().undo(placed.rotation.axes[0]);
        let this = (gap, turn.x.abs().min(turn.z.abs()) > SKEW);
        self.nearest = Some(self.nearest.map_or(this, |nearest| nearest.min(this)));
        self.is_sunk_in |= gap < -TOUCHING && bottom < half.y;
        if is_wall && across.min(along) < Fx::ZERO {
            let (axis, side) = if across > along { (0, offset.x) } else { (1, offset.z) };
            let wall = &mut self.walls[axis][usize::from(side > Fx::ZERO)];
            *wall = Some(wall.map_or(gap, |wall| wall.min(gap)));
        }
    }
}
