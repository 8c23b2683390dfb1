//! The motor, room finding and rays, on small worlds built here.

mod moving;
mod properties;
mod room;

use ph_math::{Angle, Fx, Rotation, Vec3};
use ph_physics::{Gait, Hull, Intent, Motion, Solid, World, drive};

const TALL: Hull = Hull { radius: Fx::milli(350), height: Fx::milli(1800), step: Fx::milli(400) };
const TINY: Hull = Hull { radius: Fx::milli(140), height: Fx::milli(300), step: Fx::milli(135) };
const WIDE: Hull = Hull { radius: Fx::milli(550), height: Fx::milli(1100), step: Fx::milli(400) };

fn gait() -> Gait {
    Gait {
        tick_seconds: Fx::ratio(1, 60),
        ground_acceleration: Fx::int(70),
        air_acceleration: Fx::int(15),
        gravity: Fx::int(20),
        jump_speed: Fx::int(46).sqrt(),
        max_fall_speed: Fx::int(60),
        jump_grace_ticks: 6,
    }
}

fn fx(value: f64) -> Fx {
    Fx::from_f64(value).unwrap()
}

fn v(x: f64, y: f64, z: f64) -> Vec3 {
    Vec3::new(fx(x), fx(y), fx(z))
}

/// The box between two corners.
fn block(min: [f64; 3], max: [f64; 3]) -> Solid {
    let (min, max) = (Vec3::from(min.map(fx)), Vec3::from(max.map(fx)));
    Solid::new(min.lerp(max, Fx::HALF), max - min, Rotation::NONE)
}

fn turned(centre: Vec3, size: Vec3, [yaw, pitch, roll]: [i32; 3]) -> Solid {
    let [yaw, pitch, roll] = [yaw, pitch, roll].map(Angle::degrees);
    Solid::new(centre, size, Rotation::new(yaw, pitch, roll))
}

/// A flight that rises along +x from x = 1, and ends in a landing.
fn stairs(steps: i32, rise: f64, tread: f64) -> Vec<Solid> {
    let step = |n: f64| block([1.0 + n * tread, 0.0, -2.0], [40.0, (n + 1.0) * rise, 2.0]);
    (0..steps).map(f64::from).map(step).collect()
}

/// The solids, on a floor at height zero.
fn on_a_floor(mut solids: Vec<Solid>) -> World<()> {
    solids.push(block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]));
    World::new(solids.into_iter().map(|solid| (solid, ())).collect())
}

struct Walker {
    world: World<()>,
    hull: Hull,
    motion: Motion,
}

impl Walker {
    fn new(solids: Vec<Solid>, hull: Hull, position: Vec3) -> Self {
        let motion = Motion { position, ..Motion::default() };
        let mut walker = Self { world: on_a_floor(solids), hull, motion };
        walker.run(Vec3::ZERO, 1);
        walker
    }

    fn tick(&mut self, intent: Intent) {
        drive(&self.world.only(|()| true), &self.hull, &gait(), intent, &mut self.motion);
        for (solid, ()) in self.world.solids() {
            let gap = self.hull.gap(self.motion.position, solid);
            assert!(gap > Fx::ZERO, "{:?} is {gap} from {solid:?}", self.motion);
        }
    }

    fn run(&mut self, velocity: Vec3, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(Intent { velocity, jump: false }));
    }

    fn at(&self) -> [f64; 3] {
        self.motion.position.to_array().map(Fx::to_f64)
    }
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, within: f64) {
    assert!((actual - expected).abs() <= within, "{actual} is not within {within} of {expected}");
}
