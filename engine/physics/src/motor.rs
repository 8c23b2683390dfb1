//! One tick of running, jumping and falling.

use ph_math::{Fx, Vec3};
use serde::{Deserialize, Serialize};

use crate::walk::Moved;
use crate::{Footing, Hull, Space};

/// How a hull handles. Speeds are in metres a second.
#[derive(Clone, Copy, Debug)]
pub struct Gait {
    /// The length of a tick.
    pub tick_seconds: Fx,
    /// How quickly it starts, stops and turns on the ground.
    pub ground_acceleration: Fx,
    /// How well it steers in the air.
    pub air_acceleration: Fx,
    /// The pull downwards.
    pub gravity: Fx,
    /// The upward speed that a jump starts with.
    pub jump_speed: Fx,
    /// The fastest that it falls.
    pub max_fall_speed: Fx,
    /// For how long after it leaves a ledge it may still jump.
    pub jump_grace_ticks: u8,
}

/// What the driver of a hull wants this tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Intent {
    /// The level velocity to reach.
    pub velocity: Vec3,
    /// Whether to jump if it can.
    pub jump: bool,
}

/// All that the motor keeps from one tick to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    /// Where the feet are.
    pub position: Vec3,
    /// In metres a second. It is level while on the ground, on slopes too.
    pub velocity: Vec3,
    /// The height of what holds the hull up, or `None` in the air.
    pub floor: Option<Fx>,
    /// For how many more ticks a jump is allowed.
    pub grace_ticks: u8,
}

impl Motion {
    /// Standing still, or about to fall.
    pub fn at(footing: Footing) -> Self {
        Self { position: footing.feet, floor: footing.floor, ..Self::default() }
    }

    /// Where the hull stands.
    pub fn footing(&self) -> Footing {
        Footing { feet: self.position, floor: self.floor }
    }

    /// Whether it is on the ground and quite still.
    pub fn is_at_rest(&self) -> bool {
        self.floor.is_some() && self.velocity == Vec3::ZERO
    }
}

/// Moves a hull for one tick. If it starts outside every solid, it ends outside every solid and
/// has passed through none.
pub fn drive<T>(
    space: &Space<T, impl Fn(&T) -> bool>,
    hull: &Hull,
    gait: &Gait,
    intent: Intent,
    motion: &mut Motion,
) {
    steer(gait, intent, motion);
    jump(gait, intent, motion);

    let moved = match motion.floor {
        Some(floor) => {
            let delta = motion.velocity * gait.tick_seconds;
            space.within_move(hull, motion.position, delta).walk(
                hull,
                motion.position,
                floor,
                delta,
                motion.velocity,
            )
        }
        None => fall(space, hull, gait, motion),
    };
    (motion.position, motion.floor) = (moved.to.feet, moved.to.floor);
    motion.velocity = moved.velocity;
}

fn steer(gait: &Gait, intent: Intent, motion: &mut Motion) {
    let acceleration = match motion.floor {
        Some(_) => gait.ground_acceleration,
        // With no key held, a jump keeps its arc.
        None if intent.velocity == Vec3::ZERO => return,
        None => gait.air_acceleration,
    };
    let lacking = (intent.velocity - motion.velocity).flat();
    motion.velocity += lacking.at_most(acceleration * gait.tick_seconds);
}

fn jump(gait: &Gait, intent: Intent, motion: &mut Motion) {
    let may_jump = motion.floor.is_some() || motion.grace_ticks > 0;
    motion.grace_ticks = match motion.floor {
        Some(_) => gait.jump_grace_ticks,
        None => motion.grace_ticks.saturating_sub(1),
    };
    if intent.jump && may_jump {
        motion.velocity.y = gait.jump_speed;
        motion.floor = None;
        motion.grace_ticks = 0;
    }
}

fn fall<T>(
    space: &Space<T, impl Fn(&T) -> bool>,
    hull: &Hull,
    gait: &Gait,
    motion: &Motion,
) -> Moved {
    let mut velocity = motion.velocity;
    velocity.y = (velocity.y - gait.gravity * gait.tick_seconds).max(-gait.max_fall_speed);
    // The mean of the two velocities makes a jump's height right at any tick rate.
    let delta = (motion.velocity + velocity) * gait.tick_seconds.half();
    space.within_move(hull, motion.position, delta).fly(hull, motion.position, delta, velocity)
}
