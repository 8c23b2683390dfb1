use ph_content::{Map, Material};
use ph_math::{Angle, Fx, Vec3};
use ph_rules::PERSON;

use crate::{arena_of, built};

/// Each piece's x and z in centimetres, and its yaw in degrees.
fn poses(map: &Map) -> Vec<[i32; 3]> {
    let pose = |each: &ph_content::Placement| {
        [each.at.x * 100, each.at.z * 100, each.yaw.to_degrees()].map(Fx::round)
    };
    map.props.iter().map(pose).collect()
}

#[test]
fn a_piece_against_a_wall_has_its_back_to_it() {
    let map = built("room a 0 0 8 8\nagainst north chair 2\nagainst east chair 3 5");
    assert_eq!(poses(&map), [[200, 38, 0], [762, 300, -90], [762, 500, -90]]);
}

#[test]
fn on_follows_each_piece_of_the_line_before_and_rests_on_its_top() {
    let map = built("row table 0 0 4 0 2 east\non books,toaster 0.5 0");
    assert_eq!(poses(&map)[2..], [[0, -50, 90], [400, -50, 90]]);
    assert_eq!(map.props[3].id, "furniture_toaster");
    assert!((map.props[3].at.y - Fx::milli(750)).abs() < Fx::milli(30));
}

#[test]
fn a_dropped_piece_lands_on_whatever_is_beneath() {
    let map = built(
        "box wood 0 0 0 2 1.3 2\nput books 0 0 from=3\nput books 5 0 from=3\nput books 6 0 y=2",
    );
    assert_eq!(
        map.props.iter().map(|each| each.at.y.to_milli()).collect::<Vec<_>>(),
        [1300, 0, 2000]
    );
}

#[test]
fn chairs_around_a_table_face_it() {
    let map = built("put table 0 0\naround chair 4");
    assert_eq!(poses(&map)[1..], [[-48, -78, 0], [-48, 78, -180], [48, -78, 0], [48, 78, -180]]);
}

#[test]
fn a_group_turns_as_one_and_takes_its_paint() {
    let map = built(
        "group stall\nbox given 0 0 -1 2 1 0.5\nput chair 1 2\nend\n\
         put stall 5 5 east paint=rubber",
    );
    assert_eq!(poses(&map), [[700, 400, 90]]);
    let counter = map.boxes.last().unwrap();
    assert_eq!(
        (counter.at, counter.yaw, counter.mat),
        (Vec3::milli(4000, 500, 5000), Angle::QUARTER, Material::Rubber)
    );
}

#[test]
fn a_scatter_keeps_off_paths_and_out_of_rooms_and_changes_only_with_its_seed() {
    let plan = "room a -9 -9 0 9\nstorey 0\npath sand 5 -10 5 10 width=2\n\
                scatter flower_red_a -9 -9 9 9 40";
    let spots = poses(&built(plan));
    assert_eq!(spots.len(), 40);
    assert!(spots.iter().all(|[x, ..]| *x > 0 && !(400..600).contains(x)));
    assert_eq!(poses(&built(&format!("# A comment.\n{plan}"))), spots);
    assert_ne!(poses(&built(&format!("{plan} seed=2"))), spots);
}

#[test]
fn spawns_move_out_of_furniture_and_apart_but_not_through_walls() {
    let map = built("room a 0 0 6 6\nput bed_double 1.3 1.5\nspawn props 1 1 east count=4");
    let (arena, spawns) = (arena_of(&map), &map.spawns.props[1..]);
    assert_eq!(spawns.len(), 4);
    for spawn in spawns {
        assert!(arena.for_bodies().fits(&PERSON, spawn.at) && spawn.at.y == Fx::ZERO);
        assert!(spawn.at.x > Fx::ZERO && spawn.at.z > Fx::ZERO);
        assert_eq!(spawns.iter().filter(|other| other.at.is_within(Fx::ONE, spawn.at)).count(), 1);
        assert_eq!(Vec3::looking(spawn.yaw, Angle::ZERO), Vec3::X);
    }
}

#[test]
fn a_second_scatter_of_one_area_finds_new_spots() {
    assert_eq!(built(&"scatter books -14 -14 14 14 320\n".repeat(2)).props.len(), 640);
}
