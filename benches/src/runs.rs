//! Hulls that run about a map.

use ph_content::Map;
use ph_math::{Angle, Rng, Vec3};
use ph_physics::{Intent, Motion, drive};
use ph_rules::{Arena, PERSON, TICK_RATE};

const HULLS: usize = 16;
const TICKS: u32 = 20 * TICK_RATE;

/// One hull that runs flat out from a spawn, turns twice a second, and jumps now and then.
pub struct Run {
    pub start: Vec3,
    pub intents: Vec<Intent>,
}

fn runs(arena: &Arena) -> Vec<Run> {
    let mut rng = Rng::from_number(1);
    let run = |spawn: &ph_content::Spawn| {
        let mut velocity = Vec3::ZERO;
        let intents = (0..TICKS).map(|tick| {
            if tick % (TICK_RATE / 2) == 0 {
                velocity = Vec3::looking(Angle::from_steps(rng.bits() as i32), Angle::ZERO)
                    * arena.settings().run_speed;
            }
            Intent { velocity, jump: rng.below(4 * TICK_RATE) == 0 }
        });
        Run { start: spawn.at + Vec3::milli(0, 50, 0), intents: intents.collect() }
    };
    arena.content().map.spawns.props.iter().cycle().take(HULLS).map(run).collect()
}

pub struct Runs {
    pub arena: Arena,
    pub all: Vec<Run>,
}

impl Runs {
    /// How many times [`play`](Self::play) moves a hull.
    pub const MOVES: u32 = HULLS as u32 * TICKS;

    pub fn on(map: Map) -> Self {
        let arena = crate::arena(map);
        Self { all: runs(&arena), arena }
    }

    pub fn play(&self) -> Vec<Motion> {
        let play = |run: &Run| {
            let mut motion = Motion { position: run.start, ..Motion::default() };
            for intent in &run.intents {
                drive(&self.arena.for_bodies(), &PERSON, self.arena.gait(), *intent, &mut motion);
            }
            motion
        };
        self.all.iter().map(play).collect()
    }
}
