//! What a bot can see and shoot at.

use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Side, Sighting, Surface};

use crate::bot::Senses;

const SIGHT_RANGE: Fx = Fx::int(35);
/// The cosine of half of a 110° field of view.
const EDGE_OF_VIEW: Fx = Fx::milli(574);
/// What is this near is noticed whichever way one faces.
const AT_ITS_FEET: Fx = Fx::milli(1500);
/// A thing is out of sight if so many of its largest solids are.
const MARKS_TRIED: usize = 3;

impl Senses<'_> {
    /// The middle of each solid of a piece or a figure, largest first.
    fn marks_on(&self, thing: Surface) -> Vec<Vec3> {
        let mut solids = Vec::new();
        match thing {
            Surface::Piece(id) => solids.extend(
                self.arena.piece(id).into_iter().flat_map(|piece| self.arena.solids_of(piece)),
            ),
            Surface::Figure(handle) => {
                if let Some(sighting) = self.view.sighting(handle) {
                    sighting.figure.for_each_solid(self.arena, |solid| solids.push(solid));
                }
            }
            _ => {}
        }
        solids.sort_by_key(|solid| -solid.volume());
        solids.iter().map(|solid| solid.centre()).collect()
    }

    pub(crate) fn is_in_field_of_view(&self, point: Vec3) -> bool {
        let way = (point - self.eye).flat();
        let ahead = way.dot(self.ahead);
        way.is_within(AT_ITS_FEET, Vec3::ZERO)
            || (ahead > Fx::ZERO
                && point.is_within(SIGHT_RANGE, self.eye)
                && ahead * ahead >= way.length_squared() * EDGE_OF_VIEW * EDGE_OF_VIEW)
    }

    /// A point of the thing that nothing opaque hides.
    pub(crate) fn visible_mark(&self, thing: Surface) -> Option<Vec3> {
        let marks = self.marks_on(thing).into_iter();
        marks.take(MARKS_TRIED).find(|mark| self.has_line_of_sight(*mark, thing))
    }

    /// Whether nothing but `thing` itself is before a point. A disguise hides what furniture would.
    fn has_line_of_sight(&self, point: Vec3, thing: Surface) -> bool {
        let ray = Ray::between(self.eye, point);
        let opaque = self.arena.world().only(|surface| surface.stops_sight() && *surface != thing);
        let is_in_the_way = |each: &Sighting| {
            let mut is_met = false;
            if Surface::Figure(each.handle) != thing
                && ray.crosses(&each.figure.loose_bounds(self.arena))
            {
                each.figure
                    .for_each_solid(self.arena, |solid| is_met |= ray.meets(&solid).is_some());
            }
            is_met
        };
        opaque.cast(&ray).is_none() && !self.others(Side::Props).any(is_in_the_way)
    }

    /// What a shot along `direction` would meet, as far as this bot can tell.
    pub(crate) fn in_line_of_fire(&self, direction: Vec3, range: Fx) -> Option<Surface> {
        let props = self.others(Side::Props);
        let ray = Ray { origin: self.eye, direction, length: range };
        self.arena
            .trace(&ray, props.map(|sighting| (sighting.handle, &sighting.figure)))
            .map(|hit| hit.tag)
    }
}
