//! What a place in the world does to a sound on its way to each ear.

use glam::{Quat, Vec3};
use ph_math::Fx;
use ph_physics::Ray;
use ph_rules::{Arena, Surface};

/// Within this many metres a sound is at its full level.
const NEAR: f32 = 2.0;
/// 4 dB for each doubling of distance. Open air's 6 would lose a taunt long before its range.
const FALL_OFF: f32 = 0.67;
/// A sound within about this many metres of the head has no clear side.
const HEAD: f32 = 0.4;
/// How far a sound at one side goes into that ear. A little stays in the other, as in life.
const WIDTH: f32 = 0.88;
const SECONDS_BETWEEN_EARS: f32 = 0.000_6;
const BRIGHT_HERTZ: f32 = 18_000.0;

/// What each thing in the way leaves of a sound's level, and of the treble's reach.
struct Shadow {
    level: f32,
    treble: f32,
}

const OF_THE_FAR_EAR: Shadow = Shadow { level: 1.0, treble: 0.35 };
const FROM_BEHIND: Shadow = Shadow { level: 0.75, treble: 0.16 };
const OF_ALL_THE_RANGE: Shadow = Shadow { level: 1.0, treble: 0.4 };
const OF_A_WALL: Shadow = Shadow { level: 0.7, treble: 0.13 };
/// However much is in the way, a whistle must still get through.
const DULLEST_HERTZ: f32 = 1400.0;
/// Walls that begin and end further apart than this are more than one.
const THICKEST_WALL: Fx = Fx::ONE;
/// An impact is on a wall, not behind it.
const CLEAR_OF_SURFACE: Fx = Fx::milli(100);

/// Where the player listens from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ears {
    pub position: Vec3,
    /// In radians. Zero looks along -z, and more turns left.
    pub yaw: f32,
}

/// Where a sound is, and how many metres it carries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub at: ph_math::Vec3,
    pub range: f32,
}

/// How a sound reaches one ear.
#[derive(Clone, Copy)]
pub(crate) struct Arrival {
    pub gain: f32,
    pub treble_hertz: f32,
    pub delay_seconds: f32,
}

impl Arrival {
    /// For what has no place: menus, signals and the player's own body.
    pub(crate) const DIRECT: Self = Self {
        gain: std::f32::consts::FRAC_1_SQRT_2,
        treble_hertz: BRIGHT_HERTZ,
        delay_seconds: 0.0,
    };
    const NEVER: Self = Self { gain: 0.0, ..Self::DIRECT };

    fn shaded(self, shadow: Shadow, amount: f32) -> Self {
        Self {
            gain: self.gain * shadow.level.powf(amount),
            treble_hertz: (self.treble_hertz * shadow.treble.powf(amount)).max(DULLEST_HERTZ),
            ..self
        }
    }
}

impl Ears {
    /// Left, then right.
    pub(crate) fn arrivals(&self, arena: &Arena, spot: Spot) -> [Arrival; 2] {
        let offset =
            Quat::from_rotation_y(-self.yaw) * (Vec3::from(spot.at.to_f32()) - self.position);
        let distance = offset.length();
        if !(0.0..spot.range).contains(&distance) {
            return [Arrival::NEVER; 2];
        }
        let (towards, reach) = (offset / distance.hypot(HEAD), distance / spot.range);
        let gain = (NEAR / distance.max(NEAR)).powf(FALL_OFF) * (1.0 - reach.powi(6));
        let both = Arrival { gain, ..Arrival::DIRECT }
            .shaded(FROM_BEHIND, towards.z.max(0.0))
            .shaded(OF_ALL_THE_RANGE, reach)
            .shaded(OF_A_WALL, self.walls_before(arena, spot.at).into());
        [-towards.x, towards.x].map(|nearness| {
            let away = (-nearness).max(0.0);
            let gain = both.gain * ((1.0 + WIDTH * nearness) / 2.0).sqrt();
            Arrival { gain, delay_seconds: away * SECONDS_BETWEEN_EARS, ..both }
                .shaded(OF_THE_FAR_EAR, away)
        })
    }

    /// None, one, or two for any more. Furniture does not count, or a disguise, which would have to
    /// as well, could be told from it by ear.
    fn walls_before(&self, arena: &Arena, at: ph_math::Vec3) -> u8 {
        let ears =
            self.position.to_array().map(|part| Fx::from_f64(part.into()).unwrap_or_default());
        let walls = arena.world().only(Surface::is_wall);
        let mut there = Ray::between(ears.into(), at);
        there.length -= CLEAR_OF_SURFACE;
        if there.length <= Fx::ZERO {
            return 0;
        }
        let Some(first) = walls.cast(&there) else { return 0 };
        let back = Ray { origin: there.at(there.length), direction: -there.direction, ..there };
        let last = walls.cast(&back).map_or(first.distance, |hit| there.length - hit.distance);
        1 + u8::from(last - first.distance > THICKEST_WALL)
    }
}
