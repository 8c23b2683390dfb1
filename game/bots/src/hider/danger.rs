//! What a prop knows of the hunters: those it sees or hears, and where it last did.

use std::collections::BTreeMap;

use ph_lockstep::Tick;
use ph_math::{Angle, Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Handle, Phase, Side, Surface, TICK_RATE};

use crate::bot::Senses;

const TICKS_BETWEEN_LOOKS: u32 = 8;
/// A prop's camera looks all round it, from a little above.
const SIGHT_RANGE: Fx = Fx::int(28);
const CAMERA_HEIGHT: Vec3 = Vec3::milli(0, 900, 0);
const HUNTER_EYE: Vec3 = Vec3::milli(0, 1600, 0);
/// The cosine of how far aside a hunter may be looking and still be watching.
const WATCHING: Fx = Fx::milli(300);
/// A hunter who is out of sight and hearing for this long could be anywhere.
const REMEMBERED_TICKS: u32 = 5 * TICK_RATE;

#[derive(Default)]
pub(super) struct Danger {
    known: BTreeMap<Handle, (Vec3, Tick)>,
    /// Whether a hunter in its line of sight is looking this way.
    pub is_watched: bool,
    /// When it last knew of any hunter.
    pub last_at: Tick,
}

impl Danger {
    pub(super) fn update(&mut self, senses: &Senses) {
        let now = senses.view.tick;
        if senses.view.phase != Phase::Seek {
            self.last_at = now;
        } else if senses.every(TICKS_BETWEEN_LOOKS) {
            self.look(senses);
        }
    }

    pub(super) fn look(&mut self, senses: &Senses) {
        let (now, camera) = (senses.view.tick, senses.feet() + CAMERA_HEIGHT);
        let walls = senses.arena.world().only(|it| matches!(it, Surface::Wall | Surface::Veil));
        self.known.retain(|_, (_, then)| now.since(*then) < REMEMBERED_TICKS);
        self.is_watched = false;
        for hunter in senses.others(Side::Hunters) {
            let eye = hunter.figure.feet + HUNTER_EYE;
            let is_seen = eye.is_within(SIGHT_RANGE, camera)
                && walls.cast(&Ray::between(camera, eye)).is_none();
            if is_seen || eye.is_within(senses.knack.earshot, camera) {
                self.known.insert(hunter.handle, (hunter.figure.feet, now));
                self.last_at = now;
            }
            if is_seen {
                let facing = Vec3::looking(hunter.figure.yaw + Angle::HALF, Angle::ZERO);
                self.is_watched |= (camera - eye).flat().normalized().dot(facing) > WATCHING;
            }
        }
    }

    /// The hunter that it knows to be nearest to a point.
    pub(super) fn nearest(&self, point: Vec3) -> Option<Vec3> {
        self.known.values().map(|(at, _)| *at).min_by_key(|at| (*at - point).length_squared())
    }

    pub(super) fn is_within(&self, distance: Fx, point: Vec3) -> bool {
        self.nearest(point).is_some_and(|at| at.is_within(distance, point))
    }
}
