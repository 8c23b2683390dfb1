//! Coins: runners in a walled yard race to a coin, which then turns up somewhere else.

use ph_lockstep::Simulation;
use ph_math::{Angle, Fx, Rng, Rotation, Vec3};
use ph_physics::{Gait, Hull, Intent, Motion, Solid, World, drive};
use ph_record::{Channel, Format, Samples};
use serde::{Deserialize, Serialize};

pub(crate) const RUNNERS: usize = 2;
const HULL: Hull = Hull { radius: Fx::milli(300), height: Fx::milli(1200), step: Fx::milli(300) };
const GAIT: Gait = Gait {
    tick_seconds: Fx::ratio(1, 30),
    ground_acceleration: Fx::int(12),
    air_acceleration: Fx::int(4),
    gravity: Fx::int(10),
    jump_speed: Fx::int(4),
    max_fall_speed: Fx::int(50),
    jump_grace_ticks: 3,
};

pub(crate) struct Coins;

/// The content: built once from the header's JSON, which here is the yard's width.
pub(crate) struct Yard {
    width: Fx,
    world: World<()>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct State {
    pub runners: [Motion; RUNNERS],
    pub scores: [u32; RUNNERS],
    pub coin: Vec3,
    rng: Rng,
}

#[derive(Clone, Serialize)]
pub(crate) struct Took {
    runner: usize,
}

impl Simulation for Coins {
    const NAME: &str = "coins";
    const RULES: u32 = 1;
    const TICK_RATE: u32 = 30;
    type Content = Yard;
    type State = State;
    type Memory = ();
    /// The way that each runner heads, if any.
    type Input = [Option<Angle>; RUNNERS];
    type Event = Took;

    fn start(_: &Yard) -> State {
        let runners = [Vec3::X, -Vec3::X].map(|position| Motion { position, ..Motion::default() });
        State {
            runners,
            scores: [0; RUNNERS],
            coin: Vec3::Z * Fx::int(3),
            rng: Rng::from_number(1),
        }
    }

    fn step(
        yard: &Yard,
        state: &mut State,
        (): &mut (),
        input: &Self::Input,
        events: &mut Vec<Took>,
    ) {
        for (runner, (motion, heading)) in state.runners.iter_mut().zip(input).enumerate() {
            let velocity =
                heading.map_or(Vec3::ZERO, |yaw| Vec3::looking(yaw, Angle::ZERO) * Fx::int(5));
            drive(
                &yard.world.only(|()| true),
                &HULL,
                &GAIT,
                Intent { velocity, jump: false },
                motion,
            );
            if motion.position.is_within(Fx::ONE, state.coin) {
                let mut anywhere = || state.rng.between(-yard.width.half(), yard.width.half());
                state.coin = Vec3::new(anywhere(), Fx::ZERO, anywhere());
                state.scores[runner] += 1;
                events.push(Took { runner });
            }
        }
    }
}

impl Format for Coins {
    type Game = Self;
    const CHANNELS: &[Channel<&str>] =
        &[Channel { name: "x_mm", tolerance: 10 }, Channel { name: "z_mm", tolerance: 10 }];

    fn load_content(source: &str) -> Result<Yard, String> {
        let width: Fx = serde_json::from_str(source).map_err(|error| error.to_string())?;
        let floor =
            Solid::new(-Vec3::up(Fx::HALF), Vec3::new(width, Fx::ONE, width), Rotation::NONE);
        let walls = [0, 90, 180, 270].map(|degrees| {
            let turn = Rotation::from_yaw(Angle::degrees(degrees));
            Solid::new(
                turn.apply(Vec3::Z * width.half()),
                Vec3::new(width, Fx::int(4), Fx::milli(20)),
                turn,
            )
        });
        let solids = walls.into_iter().chain([floor]).map(|solid| (solid, ()));
        Ok(Yard { width, world: World::new(solids.collect()) })
    }

    fn sample(state: &State, samples: &mut Samples) {
        for (runner, Motion { position, .. }) in (0..).zip(&state.runners) {
            samples.push(runner, &[position.x.to_milli(), position.z.to_milli()]);
        }
    }
}

/// A player lives outside the simulation, and only its inputs are recorded.
pub(crate) fn head_for_the_coin(state: &State) -> [Option<Angle>; RUNNERS] {
    state.runners.map(|motion| Some((state.coin - motion.position).yaw()))
}
