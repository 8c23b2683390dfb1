//! What catches a hunter's eye.

use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Shape, Side, Sighting, Surface, What};

use super::fight::Quarry;
use super::lead::Lead;
use super::memory::Memory;
use super::mood;
use crate::bot::Senses;
use crate::thing::Thing;

/// A thing is looked at from this near, and from further for each metre of its size.
const LOOKING_DISTANCE: Fx = Fx::int(5);
const LOOKING_DISTANCE_PER_METRE: i32 = 6;
/// It looks over a round patch of this radius, which ends this far ahead.
const LOOKING_RADIUS: Fx = Fx::milli(6500);
const FURTHEST_LOOK: Fx = Fx::int(12);
/// No more fit in a glance, so a crowded room is a good one to hide in.
const THINGS_IN_A_GLANCE: usize = 4;
const LINES_IN_A_GLANCE: usize = 10;
/// Above this suspicion a thing is worth a shot even from a hunter who is saving its health.
const GLARING: Fx = Fx::milli(650);
/// The beacon's ring shows which thing it is from this many times as far as movement does.
const RING_SIGHT: i32 = 3;
const BUMPED_WITHIN: Fx = Fx::milli(1400);
/// At the place of a sound, so many of the nearest things are compared, each with this head start.
const THINGS_COMPARED: usize = 10;
const SUSPICION_OF_A_SOUND: Fx = Fx::milli(60);

/// A prop that gives itself away: a person, or a thing that moves.
pub(super) fn movement(senses: &mut Senses) -> Option<Quarry> {
    let sharp_sight = senses.knack.sharp_sight * mood::focus(senses);
    let range = sharp_sight / senses.rng.between(Fx::milli(50), Fx::ONE);
    nearest_in_sight(senses, range, |each| {
        matches!(each.figure.shape, Shape::Person { .. }) || !each.is_at_rest
    })
}

/// A prop that the beacon's ring is spreading from on this tick.
pub(super) fn ring(senses: &Senses) -> Option<Quarry> {
    nearest_in_sight(senses, senses.knack.sharp_sight * RING_SIGHT, |each| {
        senses.view.events.iter().any(|event| event.what == What::Beacon { at: each.figure.feet })
    })
}

fn nearest_in_sight(
    senses: &Senses,
    range: Fx,
    is_obvious: impl Fn(&Sighting) -> bool,
) -> Option<Quarry> {
    let obvious = senses.others(Side::Props).filter(|each| {
        is_obvious(each)
            && each.figure.feet.is_within(range, senses.eye)
            && senses.is_in_field_of_view(each.figure.feet)
    });
    let seen = obvious.filter_map(|each| {
        let surface = Surface::Figure(each.handle);
        Some((surface, senses.visible_mark(surface)?))
    });
    let (surface, mark) = seen.min_by_key(|(_, mark)| (*mark - senses.eye).length_squared())?;
    Some(Quarry::sure(surface, mark, senses.view.tick))
}

/// Looks over a few of the things in view, and may take against one.
pub(super) fn something_odd(senses: &mut Senses, memory: &mut Memory) -> Option<Quarry> {
    let middle = senses.eye + senses.ahead * (FURTHEST_LOOK - LOOKING_RADIUS);
    let now = senses.view.tick;
    let mut things = senses.things_near(middle, LOOKING_RADIUS);
    things.retain(|thing| {
        let size = senses.arena.kind(thing.placed.kind).reach;
        let range = LOOKING_DISTANCE + size * LOOKING_DISTANCE_PER_METRE;
        thing.placed.origin.is_within(range, senses.eye)
            && senses.is_in_field_of_view(thing.placed.origin)
            && memory.is_due_a_look(thing, now)
    });
    // What is behind a wall must not use up every glance.
    senses.rng.shuffle(&mut things);
    let seen: Vec<_> =
        in_sight(senses, &things, LINES_IN_A_GLANCE).take(THINGS_IN_A_GLANCE).collect();

    let boldness = senses.knack.suspicion * mood::keenness(senses);
    for (thing, mark) in seen {
        memory.note_look(&thing, now);
        let suspicion = memory.suspicion(senses, &thing);
        let is_glaring = suspicion > GLARING;
        let chance =
            suspicion * if is_glaring { boldness.max(senses.knack.suspicion) } else { boldness };
        if (is_glaring || mood::has_health_to_spare(senses)) && senses.rng.chance(chance) {
            return Some(Quarry::guess(thing, mark, now));
        }
    }
    None
}

/// The thing in view that a sound most likely came from.
pub(super) fn likeliest(senses: &mut Senses, memory: &Memory, lead: &Lead) -> Option<Quarry> {
    let mut things = senses.things_near(lead.point, lead.radius());
    things.retain(|thing| {
        !memory.is_cleared(thing) && senses.is_in_field_of_view(thing.placed.origin)
    });
    let seen: Vec<_> = in_sight(senses, &things, THINGS_COMPARED).collect();
    let weighed = seen.into_iter().map(|(thing, mark)| {
        let suspicion = SUSPICION_OF_A_SOUND + memory.suspicion(senses, &thing);
        (suspicion * senses.rng.between(Fx::ZERO, Fx::ONE), thing, mark)
    });
    let (_, thing, mark) = weighed.max_by_key(|(weight, ..)| *weight)?;
    Some(Quarry::guess(thing, mark, senses.view.tick))
}

/// A thing that bars a way which the hunter remembers as open.
pub(super) fn in_the_way(senses: &Senses, memory: &Memory) -> Option<Quarry> {
    let mut things = senses.things_near(senses.feet(), BUMPED_WITHIN);
    things.retain(|thing| !memory.is_cleared(thing) && memory.doubt(senses, thing) > Fx::HALF);
    let (thing, mark) = in_sight(senses, &things, THINGS_IN_A_GLANCE).next()?;
    Some(Quarry::guess(thing, mark, senses.view.tick))
}

fn in_sight(senses: &Senses, things: &[Thing], most: usize) -> impl Iterator<Item = (Thing, Vec3)> {
    let seen = |thing: &Thing| Some((*thing, senses.visible_mark(thing.surface)?));
    // What is behind a window can wait until the hunter is in that room.
    let glass = senses.arena.world().only(|surface| *surface == Surface::Glass);
    let is_open = move |mark: Vec3| glass.cast(&Ray::between(senses.eye, mark)).is_none();
    things.iter().take(most).filter_map(seen).filter(move |(_, mark)| is_open(*mark))
}
