//! The peer that the motor is timed beside.

use ph_benches::Run;
use ph_physics::Gait;
use ph_rules::{Arena, PERSON};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::*;

fn vector(point: ph_math::Vec3) -> Vector {
    point.to_f32().into()
}

pub(crate) fn world(arena: &Arena) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    for (solid, _) in arena.world().solids().iter().filter(|(_, surface)| surface.stops_bodies()) {
        let (half, [x, y, z]) = (vector(solid.size()) / 2.0, solid.rotation().axes.map(vector));
        let pose = Pose::from_parts(vector(solid.centre()), Rotation::from_rotation_axes(x, y, z));
        world.insert_collider(ColliderBuilder::cuboid(half.x, half.y, half.z).position(pose), None);
    }
    // A step builds the index that queries use.
    world.step();
    world
}

/// The same capsule, step, acceleration, gravity and jump as the motor has.
pub(crate) fn play(world: &PhysicsWorld, gait: &Gait, run: &Run) -> Vector {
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
        (centre, is_grounded) = (centre + moved.translation, moved.grounded && velocity.y <= 0.0);
    }
    centre
}
