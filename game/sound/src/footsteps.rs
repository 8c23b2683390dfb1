//! Steps, jumps and landings, read from where people are seen. A disguise has none.

use std::collections::BTreeMap;

use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Arena, Handle, Shape, Sighting, TICK_RATE, View};

use crate::Effect;
use crate::director::{ABOVE_FEET, Call};

/// Metres from one step to the next.
const RUNNING_STRIDE: f32 = 2.0;
const WALKING_STRIDE: f32 = 1.3;
/// The share of the running speed under which a person is walking or crouching.
const WALKING_PACE: f32 = 0.65;
const WALKING_GAIN: f32 = 0.3;
const OWN_GAIN: f32 = 0.4;
/// In metres a second. A faster move than this is a spawn.
const TELEPORT_SPEED: f32 = 60.0;
const JUMP_SPEED: f32 = 2.0;
/// A shorter time in the air is a stair, and a longer one than the second is the hardest landing.
const SHORTEST_FLIGHT_TICKS: u32 = 8;
const LONGEST_FLIGHT_TICKS: u32 = 45;
/// Feet that are this near above something are on it.
const ON_THE_GROUND: Fx = Fx::milli(220);
/// A hull can stand on a ledge by its rim.
const SOLE: [Vec3; 5] = [
    Vec3::ZERO,
    Vec3::milli(330, 0, 0),
    Vec3::milli(-330, 0, 0),
    Vec3::milli(0, 0, 330),
    Vec3::milli(0, 0, -330),
];

#[derive(Default)]
pub(crate) struct Footsteps(BTreeMap<Handle, Walker>);

struct Walker {
    feet: Vec3,
    /// The share of a stride since the last step.
    stride: f32,
    ticks_in_the_air: u32,
}

impl Footsteps {
    /// `ticks` have passed since the last view, if this one follows on from it.
    pub(crate) fn follow(
        &mut self,
        arena: &Arena,
        view: &View,
        ticks: Option<u32>,
        call: &mut impl FnMut(Call),
    ) {
        let is_person = |seen: &&Sighting| matches!(seen.figure.shape, Shape::Person { .. });
        self.0.retain(|handle, _| {
            ticks.is_some() && view.sighting(*handle).filter(is_person).is_some()
        });
        for person in view.sightings.iter().filter(is_person) {
            let feet = person.figure.feet;
            let walker = self.0.entry(person.handle).or_insert_with(|| Walker::at(feet));
            let Some(ticks @ 1..) = ticks else { continue };
            if let Some((effect, gain)) = walker.advance(arena, view, person, ticks) {
                let is_mine = view.body.is_some_and(|body| body.handle == person.handle);
                call(if is_mine {
                    Call { gain: gain * OWN_GAIN, ..Call::new(effect, None) }
                } else {
                    Call { gain, ..Call::new(effect, Some(feet + ABOVE_FEET)) }
                });
            }
        }
    }
}

impl Walker {
    fn at(feet: Vec3) -> Self {
        Self { feet, stride: 0.5, ticks_in_the_air: 0 }
    }

    /// The sound that the move makes, and how loud it is.
    fn advance(
        &mut self,
        arena: &Arena,
        view: &View,
        person: &Sighting,
        ticks: u32,
    ) -> Option<(Effect, f32)> {
        let (feet, seconds) = (person.figure.feet, ticks as f32 / TICK_RATE as f32);
        let moved = feet - std::mem::replace(&mut self.feet, feet);
        if moved.length().to_f32() > TELEPORT_SPEED * seconds {
            *self = Self::at(feet);
            return None;
        }
        if !is_on_the_ground(arena, view, feet) {
            let has_jumped = self.ticks_in_the_air == 0 && moved.y.to_f32() > JUMP_SPEED * seconds;
            self.ticks_in_the_air = (self.ticks_in_the_air + ticks).min(LONGEST_FLIGHT_TICKS);
            return has_jumped.then_some((Effect::Jump, 1.0));
        }
        if let flight @ SHORTEST_FLIGHT_TICKS.. = std::mem::take(&mut self.ticks_in_the_air) {
            self.stride = 0.0;
            return Some((Effect::Landing, flight as f32 / LONGEST_FLIGHT_TICKS as f32));
        }
        let metres = moved.flat().length().to_f32();
        let is_walking = metres < arena.settings().run_speed.to_f32() * WALKING_PACE * seconds;
        let (stride, gain) =
            if is_walking { (WALKING_STRIDE, WALKING_GAIN) } else { (RUNNING_STRIDE, 1.0) };
        let strides = self.stride + metres / stride;
        self.stride = strides.fract();
        (strides >= 1.0).then_some((Effect::Footstep, gain))
    }
}

/// A resting disguise counts, or walking over one would sound unlike walking over its twin.
fn is_on_the_ground(arena: &Arena, view: &View, feet: Vec3) -> bool {
    let arena = arena.under(view.shuffle);
    let disguises = view
        .sightings
        .iter()
        .filter(|seen| seen.is_at_rest && matches!(seen.figure.shape, Shape::Prop { .. }))
        .map(|seen| (seen.handle, &seen.figure));
    SOLE.iter().any(|&point| {
        let (origin, length) = (feet + point + ABOVE_FEET, ABOVE_FEET.y + ON_THE_GROUND);
        let down = Ray { origin, direction: Vec3::up(-Fx::ONE), length };
        arena.trace(&down, disguises.clone()).is_some()
    })
}
