//! Moving one hull, beside rapier's character controller on the same solids and inputs.

use ph_content::Map;
use ph_math::{Angle, Rng, Vec3};
use ph_physics::{Intent, Motion, drive};
use ph_rules::{Arena, PERSON, TICK_RATE};

use crate::table::{Aim, Table, seconds};

const HULLS: usize = 16;
const TICKS: u32 = 20 * TICK_RATE;

/// One hull that runs flat out from a spawn, turns twice a second, and jumps now and then.
pub(crate) struct Run {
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

pub(crate) fn measure(map: &Map, table: &mut Table) {
    let arena = crate::work::arena(map.clone());
    let (runs, moves) = (runs(&arena), HULLS as f64 * f64::from(TICKS));
    let play = |run: &Run| {
        let mut motion = Motion { position: run.start, ..Motion::default() };
        for intent in &run.intents {
            drive(&arena.for_bodies(), &PERSON, arena.gait(), *intent, &mut motion);
        }
        motion
    };
    let ours = seconds(|| runs.iter().map(play).collect::<Vec<_>>()) / moves;
    table.row("Moving one hull", ours * 1e6, "µs", Aim::None);

    let world = crate::rapier::world(&arena);
    let play = |run| crate::rapier::play(&world, arena.gait(), run);
    let theirs = seconds(|| runs.iter().map(play).collect::<Vec<_>>()) / moves;
    table.row("The same in rapier", theirs / ours, "times as long", Aim::AtLeast(40.0));
}
