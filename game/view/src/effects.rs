//! Tracers, puffs and rings. Each follows from an event and its age alone.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};
use ph_content::Weapon;
use ph_math::Fx;
use ph_models::Detail;
use ph_rules::{Cause, Side, WeaponSpec, What};

use crate::instance::Model;
use crate::meshes::{Gear, MeshId};
use crate::people::{self, Part};
use crate::{Effect, side_colour, to_glam};

const TRACER_SECONDS: f32 = 0.07;
const FLASH_SECONDS: f32 = 0.045;
const RING_SECONDS: f32 = 1.4;
const RING_RADIUS: f32 = 3.5;
const RING_BARS: u16 = 32;
const APART_SECONDS: f32 = 2.2;
const SPARK: Vec3 = Vec3::new(1.0, 0.9, 0.55);
const BEACON: Vec3 = Vec3::new(1.0, 0.85, 0.2);
const CONFETTI: [Vec3; 3] =
    [Vec3::new(1.0, 0.82, 0.25), Vec3::new(0.95, 0.4, 0.55), Vec3::new(0.45, 0.88, 0.55)];

/// Little shapes that fly apart, slow down and shrink.
struct Burst {
    shape: Gear,
    count: u16,
    seconds: f32,
    /// How far they would get in the end.
    reach: f32,
    size: f32,
    gravity: f32,
    colour: Vec3,
}

const IMPACT: Burst = Burst {
    shape: Gear::Cube,
    count: 6,
    seconds: 0.28,
    reach: 0.3,
    size: 0.014,
    gravity: 4.0,
    colour: SPARK,
};
const DUST: Burst = Burst {
    shape: Gear::Ball,
    count: 3,
    seconds: 0.45,
    reach: 0.1,
    size: 0.05,
    gravity: -0.8,
    colour: Vec3::splat(0.82),
};
const PUFF: Burst = Burst {
    shape: Gear::Ball,
    count: 16,
    seconds: 0.5,
    reach: 0.85,
    size: 0.27,
    gravity: -2.0,
    colour: Vec3::ONE,
};
const PAPER: Burst = Burst {
    shape: Gear::Cube,
    count: 17,
    seconds: 1.3,
    reach: 2.0,
    size: 0.05,
    gravity: 2.5,
    colour: Vec3::ONE,
};

/// Adds an effect's shapes that give their own light. `muzzle` is that of whoever it is about.
pub(crate) fn glowing(effect: &Effect, muzzle: Option<Vec3>, eye: Vec3, models: &mut Vec<Model>) {
    let age = effect.age;
    match effect.event.what {
        What::Fired { weapon, from, to } => {
            // The range is from the eyes, which the muzzle is ahead of.
            let has_landed = from.is_within(WeaponSpec::of(weapon).range - Fx::milli(10), to);
            let (from, to) = (muzzle.unwrap_or(to_glam(from)), to_glam(to));
            if weapon != Weapon::Hatchet && age < TRACER_SECONDS {
                tracer(from, to, eye, age, models);
            }
            if has_landed {
                IMPACT.draw(to, age, models);
                DUST.draw(to, age, models);
            }
        }
        What::Hit { at } => {
            Burst { count: 10, size: 0.03, reach: 0.5, colour: side_colour(Side::Props), ..IMPACT }
                .draw(to_glam(at), age, models)
        }
        What::Disguised { at, .. }
        | What::ShowedFace { at }
        | What::Cloned { at }
        | What::Popped { at, .. } => PUFF.draw(to_glam(at) + Vec3::Y * 0.45, age, models),
        What::Out { cause: cause @ (Cause::Found | Cause::Decoy | Cause::Shot), at, .. } => {
            let at = to_glam(at) + Vec3::Y * 0.6;
            let side = if cause == Cause::Found { Side::Props } else { Side::Hunters };
            PUFF.draw(at, age, models);
            for (colour, more) in CONFETTI.into_iter().chain([side_colour(side)]).zip(0..) {
                Burst {
                    colour,
                    count: PAPER.count + 2 * more,
                    reach: PAPER.reach - 0.2 * f32::from(more),
                    ..PAPER
                }
                .draw(at, age, models);
            }
        }
        What::Beacon { at } => {
            ring(to_glam(at), age, models);
            ring(to_glam(at), age - 0.25, models);
        }
        _ => {}
    }
}

/// A shot's streak, and the flash at the muzzle.
fn tracer(from: Vec3, to: Vec3, eye: Vec3, age: f32, models: &mut Vec<Model>) {
    // Near the lens a thing of any real size would fill the picture.
    let nearness = from.distance(eye).min(1.0);
    let tail = from.lerp(to, 0.6 * age / TRACER_SECONDS);
    models.push(Model::bar(tail, to, 0.012 * nearness, SPARK.extend(0.7)));
    let flash = Burst {
        shape: Gear::Ball,
        count: 3,
        seconds: FLASH_SECONDS,
        reach: 0.05 * nearness,
        size: 0.07 * nearness,
        gravity: 0.0,
        colour: SPARK,
    };
    flash.draw(from, age, models);
}

fn ring(middle: Vec3, age: f32, models: &mut Vec<Model>) {
    let done = age / RING_SECONDS;
    if !(0.0..1.0).contains(&done) {
        return;
    }
    let spoke = Vec3::new(0.3 + RING_RADIUS * done, 0.3, 0.0);
    let point = |nth: u16| {
        middle + Quat::from_rotation_y(TAU * f32::from(nth) / f32::from(RING_BARS)) * spoke
    };
    let colour = BEACON.extend(0.95 * (1.0 - done));
    models.extend((0..RING_BARS).map(|nth| Model::bar(point(nth), point(nth + 1), 0.06, colour)));
}

/// The parts of a hunter who has lost to the furniture, flying apart.
pub(crate) fn burst_hunter(effect: &Effect) -> Vec<Part> {
    let (What::Out { cause: Cause::Decoy | Cause::Shot, at, .. }, ..APART_SECONDS) =
        (effect.event.what, effect.age)
    else {
        return Vec::new();
    };
    let (age, shirt) = (effect.age, people::shirt(effect.outfit));
    let fly = |nth: u16, height: f32| {
        let way = spread(nth, 11) * 1.6 + Vec3::Y * 3.6;
        // Each stops where it lands, and shrinks away at the end.
        let flown = age.min((way.y + (way.y * way.y + 20.0 * (height - 0.12)).sqrt()) / 10.0);
        let place = to_glam(at) + way * flown + Vec3::Y * (height - 5.0 * flown * flown);
        let size = ((APART_SECONDS - age) * 4.0).min(1.0);
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(size),
            Quat::from_scaled_axis(spread(nth, 5) * 9.0 * flown),
            place,
        ) * Affine3A::from_translation(Vec3::Y * -0.2)
    };
    let head =
        people::head(effect.outfit, Side::Hunters).map(|(gear, tint)| (gear, fly(0, 1.6), tint));
    let torso = [(Gear::Torso, fly(1, 1.1), shirt), (Gear::Vest, fly(1, 1.1), Vec3::ONE)];
    let limbs = [
        (Gear::UpperArm, 1.3, shirt),
        (Gear::Forearm, 1.0, shirt),
        (Gear::Thigh, 0.6, Vec3::ONE),
        (Gear::Shin, 0.25, Vec3::ONE),
    ];
    let limbs = limbs
        .into_iter()
        .flat_map(|limb| [limb; 2])
        .zip(2..)
        .map(|((gear, height, tint), nth)| (gear, fly(nth, height), tint));
    head.chain(torso).chain(limbs).collect()
}

/// The nth of so many directions, mostly upwards. Steps of the golden angle spread them evenly.
fn spread(nth: u16, count: u16) -> Vec3 {
    let rise = 1.0 - 1.5 * (f32::from(nth % count) + 0.5) / f32::from(count);
    Quat::from_rotation_y(f32::from(nth) * 2.4) * Vec3::new((1.0 - rise * rise).sqrt(), rise, 0.0)
}

impl Burst {
    fn draw(&self, at: Vec3, age: f32, models: &mut Vec<Model>) {
        let left = 1.0 - age / self.seconds;
        models.extend((0..self.count).filter(|_| left > 0.0).map(|nth| {
            let (way, own) = (spread(nth, self.count), 0.6 + 0.2 * f32::from(nth % 3));
            let place = at + way * self.reach * own * (1.0 - left.powi(3))
                - Vec3::Y * self.gravity * age * age / 2.0;
            let pose = Affine3A::from_scale_rotation_translation(
                Vec3::splat(self.size * own * left),
                Quat::from_scaled_axis(way * (1.0 + age * 9.0)),
                place,
            );
            Model::flat(MeshId::gear(self.shape, Detail::Near), pose, self.colour.extend(1.0))
        }));
    }
}

#[test]
fn a_shot_that_meets_nothing_throws_no_sparks_at_the_end_of_its_range() {
    let sparks = |length: Fx| {
        let (from, to) = (ph_math::Vec3::ZERO, ph_math::Vec3::up(length));
        let what = What::Fired { weapon: Weapon::Shotgun, from, to };
        let event = ph_rules::Event { player: None, what };
        let effect = Effect { age: 2.0 * TRACER_SECONDS, event, outfit: Default::default() };
        let mut models = Vec::new();
        glowing(&effect, Some(Vec3::Y * 0.5), Vec3::ZERO, &mut models);
        models.len()
    };
    let range = WeaponSpec::of(Weapon::Shotgun).range;
    assert!(sparks(range - Fx::ONE) > 0);
    assert_eq!(sparks(range), 0);
}
