//! Tracers, puffs and rings. Each follows from an event and its age alone, so it looks the same in
//! the game, in a replay and in a still.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use ph_content::Weapon;
use ph_rules::{Cause, Side, What};

use crate::boxes::DrawnBox;
use crate::{side_colour, to_glam};

const TRACER_SECONDS: f32 = 0.07;
const RING_SECONDS: f32 = 1.4;
const RING_RADIUS: f32 = 3.5;
const RING_BARS: u32 = 24;
const SPARK: Vec3 = Vec3::new(1.0, 0.9, 0.55);
const BEACON: Vec3 = Vec3::new(1.0, 0.85, 0.2);

/// Little cubes that fly apart.
struct Burst {
    count: u32,
    seconds: f32,
    speed: f32,
    size: f32,
    gravity: f32,
    colour: Vec3,
}

pub(crate) fn draw(age: f32, what: &What, boxes: &mut Vec<DrawnBox>) {
    const IMPACT: Burst =
        Burst { count: 5, seconds: 0.25, speed: 1.2, size: 0.04, gravity: 4.0, colour: SPARK };
    const PUFF: Burst =
        Burst { count: 14, seconds: 0.4, speed: 2.0, size: 0.16, gravity: -1.0, colour: Vec3::ONE };
    const APART: Burst =
        Burst { count: 40, seconds: 1.0, speed: 4.0, size: 0.16, gravity: 7.0, colour: Vec3::ONE };
    match *what {
        What::Fired { weapon, from, to } => {
            let (from, to) = (to_glam(from), to_glam(to));
            if weapon != Weapon::Hatchet && age < TRACER_SECONDS {
                let ahead = (to - from).normalize_or_zero();
                let muzzle = from + ahead * 0.9 + ahead.cross(Vec3::Y) * 0.23 - Vec3::Y * 0.2;
                boxes.push(DrawnBox::bar(muzzle, to, 0.008, SPARK).glowing(0.7));
            }
            IMPACT.draw(to, age, boxes);
        }
        What::Hit { at } => {
            Burst { count: 9, size: 0.06, colour: side_colour(Side::Props), ..IMPACT }.draw(
                to_glam(at),
                age,
                boxes,
            )
        }
        What::Disguised { at, .. } | What::ShowedFace { at } => {
            PUFF.draw(to_glam(at) + Vec3::Y * 0.4, age, boxes)
        }
        What::Out { cause: Cause::Found, at, .. } => {
            Burst { colour: side_colour(Side::Props), ..APART }.draw(
                to_glam(at) + Vec3::Y * 0.5,
                age,
                boxes,
            )
        }
        What::Out { cause: Cause::Decoy, at, .. } => {
            Burst { colour: side_colour(Side::Hunters), ..APART }.draw(
                to_glam(at) + Vec3::Y,
                age,
                boxes,
            )
        }
        What::Beacon { at } if age < RING_SECONDS => {
            let done = age / RING_SECONDS;
            let point = |n: u32| {
                to_glam(at)
                    + Vec3::Y * 0.3
                    + Quat::from_rotation_y(TAU * n as f32 / RING_BARS as f32)
                        * Vec3::X
                        * (0.3 + RING_RADIUS * done)
            };
            boxes.extend((0..RING_BARS).map(|n| {
                DrawnBox::bar(point(n), point(n + 1), 0.07, BEACON).glowing(0.95 * (1.0 - done))
            }));
        }
        _ => {}
    }
}

impl Burst {
    fn draw(&self, at: Vec3, age: f32, boxes: &mut Vec<DrawnBox>) {
        let left = 1.0 - age / self.seconds;
        if left <= 0.0 {
            return;
        }
        boxes.extend((0..self.count).map(|n| {
            // Steps of the golden angle spread the cubes evenly over a ball.
            let (turn, rise) = (
                Quat::from_rotation_y(n as f32 * 2.4),
                1.0 - 1.6 * (n as f32 + 0.5) / self.count as f32,
            );
            let way = turn
                * Vec3::new((1.0 - rise * rise).sqrt(), rise, 0.0)
                * (0.6 + 0.2 * (n % 3) as f32);
            let centre = at + way * self.speed * age - Vec3::Y * self.gravity * age * age / 2.0;
            DrawnBox::new(
                centre,
                Vec3::splat(self.size * left),
                turn * Quat::from_rotation_x(age * 6.0),
                self.colour,
            )
            .glowing(1.0)
        }));
    }
}
