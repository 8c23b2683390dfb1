//! Moving one hull, beside rapier's character controller on the same solids and inputs.

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ph_math::{Angle, Rng, Vec3};
use ph_physics::{Intent, Motion, drive};
use ph_rules::{Arena, PERSON, TICK_RATE};

const HULLS: usize = 16;
const TICKS: u32 = 20 * TICK_RATE;

/// One hull that runs flat out from a spawn, turns twice a second, and jumps now and then.
struct Run {
    start: Vec3,
    intents: Vec<Intent>,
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

fn motor(criterion: &mut Criterion) {
    let arena = ph_benches::arena(ph_benches::map());
    let runs = runs(&arena);
    let mut group = criterion.benchmark_group("motor");
    group
        .sample_size(10)
        .sampling_mode(SamplingMode::Flat)
        .throughput(Throughput::Elements(HULLS as u64 * u64::from(TICKS)));

    let ours = |run: &Run| {
        let mut motion = Motion { position: run.start, ..Motion::default() };
        run.intents.iter().for_each(|intent| {
            drive(&arena.for_bodies(), &PERSON, arena.gait(), *intent, &mut motion)
        });
        motion
    };
    group.bench_function("ours", |bencher| {
        bencher.iter(|| runs.iter().map(ours).collect::<Vec<_>>())
    });

    #[cfg(feature = "rapier")]
    {
        let world = peer::world(&arena);
        group.bench_function("rapier", |bencher| {
            bencher.iter(|| {
                runs.iter().map(|run| peer::play(&world, arena.gait(), run)).collect::<Vec<_>>()
            })
        });
    }
}

#[cfg(feature = "rapier")]
mod peer {
    use ph_physics::Gait;
    use ph_rules::{Arena, PERSON};
    use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
    use rapier3d::prelude::*;

    fn vector(point: ph_math::Vec3) -> Vector {
        point.to_f32().into()
    }

    pub(super) fn world(arena: &Arena) -> PhysicsWorld {
        let mut world = PhysicsWorld::new();
        for (solid, _) in
            arena.world().solids().iter().filter(|(_, surface)| surface.stops_bodies())
        {
            let (half, [x, y, z]) = (vector(solid.size()) / 2.0, solid.rotation().axes.map(vector));
            let pose =
                Pose::from_parts(vector(solid.centre()), Rotation::from_rotation_axes(x, y, z));
            world.insert_collider(
                ColliderBuilder::cuboid(half.x, half.y, half.z).position(pose),
                None,
            );
        }
        // A step builds the index that queries use.
        world.step();
        world
    }

    /// The same capsule, step, acceleration, gravity and jump as the motor has.
    pub(super) fn play(world: &PhysicsWorld, gait: &Gait, run: &super::Run) -> Vector {
        let (radius, half_height, step) = (
            PERSON.radius.to_f32(),
            PERSON.height.to_f32() / 2.0,
            CharacterLength::Absolute(PERSON.step.to_f32()),
        );
        let autostep = CharacterAutostep {
            max_height: step,
            min_width: CharacterLength::Absolute(0.1),
            include_dynamic_bodies: false,
        };
        let controller = KinematicCharacterController {
            autostep: Some(autostep),
            snap_to_ground: Some(step),
            ..Default::default()
        };
        let (capsule, queries, seconds) = (
            Capsule::new_y(half_height - radius, radius),
            world.query_pipeline(),
            gait.tick_seconds.to_f32(),
        );

        let (mut centre, mut velocity, mut is_grounded) =
            (vector(run.start) + Vector::Y * half_height, Vector::ZERO, false);
        for intent in &run.intents {
            let acceleration =
                if is_grounded { gait.ground_acceleration } else { gait.air_acceleration };
            velocity += (vector(intent.velocity) - velocity)
                .with_y(0.0)
                .clamp_length_max(acceleration.to_f32() * seconds);
            if is_grounded {
                velocity.y = if intent.jump { gait.jump_speed.to_f32() } else { 0.0 };
            }
            velocity.y -= gait.gravity.to_f32() * seconds;
            let moved = controller.move_shape(
                seconds,
                &queries,
                &capsule,
                &Pose::from_translation(centre),
                velocity * seconds,
                |_| {},
            );
            (centre, is_grounded) =
                (centre + moved.translation, moved.grounded && velocity.y <= 0.0);
        }
        centre
    }
}

criterion_group!(benches, motor);
criterion_main!(benches);
