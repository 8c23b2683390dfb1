use ph_physics::{Intent, Motion, drive};

use super::*;

const STANDING: Shape = Shape::Person { is_crouched: false };
const TABLE: Shape = Shape::Prop { kind: KindId(0), tilt: Angle::ZERO, lean: Angle::ZERO };

fn sighting(handle: u8, shape: Shape, feet: Vec3, is_at_rest: bool) -> Sighting {
    let figure = Figure { shape, feet, yaw: Angle::ZERO };
    Sighting { handle: Handle(handle), side: Side::Props, figure, is_at_rest, identity: None }
}

/// Two seconds of a body that the real motor moves along +x, from 6 m to the left of the ears.
fn pass(mut stage: Stage, shape: Shape, millimetres_a_second: i32, jumps: bool) -> Frames {
    let mut motion = Motion { position: Vec3::milli(-6000, 2, -2000), ..Motion::default() };
    let step = |tick| {
        let velocity = Vec3::milli(millimetres_a_second, 0, 0);
        let (intent, arena) = (Intent { velocity, jump: jumps && tick == 20 }, &stage.arena);
        drive(&arena.for_bodies(), &shape.hull(arena), arena.gait(), intent, &mut motion);
        stage.view.sightings = vec![sighting(0, shape, motion.position, motion.is_at_rest())];
        stage.tick(&[])
    };
    (0..120).flat_map(step).collect()
}

#[test]
fn a_runner_steps_every_two_metres_and_a_walker_is_far_quieter() {
    let [run, walk, stand] =
        [6500, 2925, 0].map(|speed| pass(Stage::new(), STANDING, speed, false));
    assert_eq!([&run, &walk, &stand].map(|frames| onsets(frames)), [6, 4, 0]);
    assert!(peak(&run) > 2.5 * peak(&walk));
}

#[test]
fn a_jump_is_heard_leaving_the_ground_and_landing() {
    assert_eq!(onsets(&pass(Stage::new(), STANDING, 0, true)), 2);
}

#[test]
fn stairs_are_steps_and_not_jumps() {
    let stairs: Vec<_> = (0..40)
        .map(|nth| [[nth as f32 * 0.3 - 5.0, 0.1 + nth as f32 * 0.2, -2.0], [0.3, 0.2, 2.0]])
        .collect();
    assert_eq!(onsets(&pass(Stage::of(content(&stairs)), STANDING, 2925, false)), 4);
}

#[test]
fn a_disguise_makes_no_sound_running_or_jumping() {
    assert_eq!(peak(&pass(Stage::new(), TABLE, 6500, true)), 0.0);
}

#[test]
fn a_person_is_not_heard_for_where_they_went_in_disguise() {
    let mut stage = Stage::new();
    let step = |tick: i32| {
        let shape = if tick % 10 == 0 { STANDING } else { TABLE };
        stage.view.sightings = vec![sighting(0, shape, Vec3::milli(tick * 100, 2, 0), false)];
        stage.tick(&[])
    };
    assert_eq!(peak(&(0..100).flat_map(step).collect::<Frames>()), 0.0);
}

#[test]
fn steps_on_a_disguise_sound_as_they_do_on_the_real_piece() {
    let [real, disguise] = [true, false].map(|is_real| {
        let mut content = content(&[]);
        let top = content.props[0].size.y;
        if is_real {
            content.map.props[0].at = at(0, -3);
        }
        let mut stage = Stage::of(content);
        let step = |tick: i32| {
            let feet = Vec3::milli(tick % 2 * 100, 2, -3000) + Vec3::up(top);
            stage.view.sightings = vec![sighting(0, STANDING, feet, false)];
            stage.view.sightings.extend((!is_real).then(|| sighting(1, TABLE, at(0, -3), true)));
            stage.tick(&[])
        };
        (0..60).flat_map(step).collect::<Frames>()
    });
    assert!(onsets(&real) == 3 && real == disguise);
}

#[test]
fn nobody_is_heard_stepping_on_a_piece_that_the_shuffle_has_taken() {
    let mut map = content(&[]).map;
    map.props[0].id = "furniture_chair".into();
    map.props[0].at = at(0, -3);
    let content = Content::new(map, &[ph_content::Override::new("furniture_shuffle", 1)]).unwrap();
    let [there, taken] = [Shuffle::default(), Shuffle(1)].map(|shuffle| {
        let mut stage = Stage::of(content.clone());
        stage.view.shuffle = shuffle;
        let step = |tick: i32| {
            let over_the_seat = Vec3::milli(tick % 2 * 100, 500, -3000);
            stage.view.sightings = vec![sighting(0, STANDING, over_the_seat, false)];
            stage.tick(&[])
        };
        onsets(&(0..60).flat_map(step).collect::<Frames>())
    });
    assert!(there > 0 && taken == 0, "{there} {taken}");
}
