use ph_content::Material::{self, *};
use ph_math::{Angle, Fx, Rng, Vec3};
use ph_physics::{Footing, Ray};
use ph_rules::{PERSON, Surface};

use crate::{arena_of, built, first_box};

const TWO_ROOMS: &str = "style outside=brick
room a -6 -3 0 3 wall=tile floor=carpet ceiling=ceiling
room b 0 -3 6 3 wall=wood
";

#[test]
fn each_side_of_a_wall_has_its_own_rooms_finish_and_the_outside_is_clad() {
    let map = built(TWO_ROOMS);
    assert_eq!(first_box(&map, [-3000, 1000, 0], Vec3::X), Some((2900, Tile)));
    assert_eq!(first_box(&map, [3000, 1000, 0], -Vec3::X), Some((2900, Wood)));
    assert_eq!(first_box(&map, [9000, 1000, 0], -Vec3::X), Some((2900, Brick)));
    assert_eq!(first_box(&map, [-3000, 1000, 0], -Vec3::Y), Some((1000, Carpet)));
    assert_eq!(first_box(&map, [-3000, 1000, 0], Vec3::Y), Some((2000, Ceiling)));
}

#[test]
fn no_ray_leaves_a_room_even_through_its_corners_and_frames() {
    let map = built("room a -3.333 -2.001 3.117 2.777 height=2.913\nwindow north 0.011 sill=1.003");
    let (arena, mut rng) = (arena_of(&map), Rng::from_number(1));
    let corners = [[-3233, 0, -1901], [3017, 2913, 2677], [3017, 2913, -1901], [-889, 1003, -2001]];
    for corner in corners.map(|corner| Vec3::from(corner.map(Fx::milli))) {
        for _ in 0..2000 {
            let aim = corner + Vec3::from([(); 3].map(|()| rng.between(-Fx::ONE, Fx::ONE) / 8));
            let ray = Ray { length: Fx::int(6), ..Ray::between(Vec3::milli(0, 1500, 0), aim) };
            assert!(arena.world().only(Surface::is_wall).cast(&ray).is_some(), "{aim:?}");
        }
    }
}

#[test]
fn a_door_goes_through_both_halves_of_a_wall_and_a_window_has_glass() {
    let map = built(&format!("{TWO_ROOMS}door west 0\nwindow east 0 width=1.2"));
    assert_eq!(first_box(&map, [-3000, 2000, 0], Vec3::X), Some((8988, Glass)));
    assert_eq!(first_box(&map, [0, 1000, 0], Vec3::Z), Some((750, Paint)));
    assert_eq!(first_box(&map, [0, 1000, 0], Vec3::Y), Some((1400, Paint)));
}

#[test]
fn a_person_walks_up_stairs_through_the_floor_above() {
    let map = built(
        "room low -4 -4 4 4\nstairs wood -1 -2 1 2 north rails=east\n\
         storey 3.2\nroom high -4 -4 4 4",
    );
    let arena = arena_of(&map);
    let start = Footing { feet: Vec3::milli(0, 0, 3000), floor: Some(Fx::ZERO) };
    let stride = |at, _| arena.for_bodies().stride(&PERSON, at, Vec3::milli(0, 0, -100));
    let top = (0..70).fold(start, stride).feet;
    assert_eq!((top.y.to_milli(), top.z < Fx::int(-3)), (3200, true));
    assert_eq!(first_box(&map, [3000, 3700, 0], -Vec3::X), Some((1920, Paint)), "the well's rail");
}

#[test]
fn a_room_has_a_warm_light_and_a_glowing_fitting_for_each_bay() {
    let map = built("room a 0 0 12 6\nroom dark 0 6 12 12 light=none");
    let spots: Vec<_> = map.lights.iter().map(|light| (light.at, light.range)).collect();
    assert_eq!(spots, [3000, 9000].map(|x| (Vec3::milli(x, 2400, 3000), Fx::int(9))));
    assert_eq!(map.boxes.iter().filter(|each| each.tint.0[0] == Fx::int(2)).count(), 2);
}

#[test]
fn later_ground_replaces_earlier_and_can_be_lower() {
    let map = built("ground sand 0 0 4 4 y=-0.5");
    assert_eq!(first_box(&map, [2000, 1000, 2000], -Vec3::Y), Some((1500, Sand)));
    assert_eq!(first_box(&map, [5000, 1000, 2000], -Vec3::Y), Some((1000, Grass)));
}

#[test]
fn a_face_that_would_flicker_is_moved_out() {
    let map = built("box wood 0 0 0 2 1 2\nbox metal 0.5 0.5 0 3 0.5 1 30");
    assert_eq!(first_box(&map, [0, 2000, 0], -Vec3::Y), Some((996, Metal)));
}

#[test]
fn a_roof_rises_in_steps_and_a_hollow_one_has_room_under_it() {
    let map = built("roof roof -4 -2 4 2 hollow y=2 rise=2 steps=4");
    let seen = |y, z, way| first_box(&map, [0, y, z], way).map(|(distance, _)| distance);
    assert_eq!([1900, 1400, 0].map(|z| seen(5000, z, -Vec3::Y)), [2500, 2000, 1000].map(Some));
    assert_eq!(seen(1000, 0, Vec3::Y), Some(2500));
}

#[test]
fn a_boundary_stops_bodies_unseen_and_a_hedge_follows_its_points() {
    let map = built("boundary -18 -18 18 18\nhedge 4 4 0 0");
    let hidden = map.boxes.iter().filter(|each| each.solid && !each.visible);
    assert_eq!(hidden.count(), 4);
    let hedge = map.boxes.iter().find(|each| each.mat == Material::Hedge).unwrap();
    assert_eq!((hedge.yaw, hedge.size), (Angle::degrees(45), Vec3::milli(900, 1600, 5657)));
}

#[test]
fn the_header_reaches_the_map() {
    let map =
        built("blurb \"Tea # for = two\"\nset kill_y -5\nsky top=ff8000 fog=0.0025\nsun yaw=90");
    assert_eq!((map.blurb.as_str(), map.kill_y), ("Tea # for = two", Fx::int(-5)));
    assert_eq!(map.environment.sky_top.0, [1000, 502, 0].map(Fx::milli));
    assert_eq!(map.environment.sun_yaw, Angle::QUARTER);
    assert_eq!(map.environment.fog.to_string(), "0.0025");
}
