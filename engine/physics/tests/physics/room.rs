use ph_physics::find_room;

use super::*;

/// Where a tiny hull that stands at `position` ends up when it grows tall.
fn grow(solids: Vec<Solid>, position: Vec3) -> Option<[f64; 3]> {
    let mut walker = Walker::new(solids, TINY, position);
    let space = walker.world.only(|()| true);
    let footing = find_room(&space, &TINY, &TALL, walker.motion.footing(), &[fx(0.3), fx(0.6)])?;
    (walker.hull, walker.motion) = (TALL, Motion::at(footing));
    walker.run(Vec3::ZERO, 1);
    assert!(walker.motion.is_at_rest());
    Some(walker.at())
}

fn pane(x: f64) -> Solid {
    block([x - 0.01, 0.0, -9.0], [x + 0.01, 3.0, 9.0])
}

#[test]
fn in_the_open_a_hull_grows_in_place() {
    assert_eq!(grow(vec![], Vec3::ZERO), Some([0.0; 3]));
}

#[test]
fn beside_a_wall_it_grows_on_its_own_side() {
    let [x, y, z] = grow(vec![pane(0.16)], Vec3::ZERO).unwrap();
    assert!(x < -0.2 && y == 0.0);
    assert_near(x.hypot(z), 0.3, 1e-6);
}

#[test]
fn between_two_panes_it_does_not_pop_through_either() {
    assert_eq!(grow(vec![pane(0.16), pane(-0.16)], Vec3::ZERO), None);
}

#[test]
fn under_a_table_it_comes_out_if_the_edge_is_near_and_never_on_top() {
    let table = |edge| block([-3.0, 0.35, -3.0], [edge, 0.38, 3.0]);
    let [x, y, _] = grow(vec![table(0.2)], Vec3::ZERO).unwrap();
    assert!(x > 0.55 && y == 0.0);
    assert_eq!(grow(vec![table(0.3)], Vec3::ZERO), None);
}

#[test]
fn under_a_low_ceiling_it_is_refused() {
    assert_eq!(grow(vec![block([-5.0, 1.79, -5.0], [5.0, 2.0, 5.0])], Vec3::ZERO), None);
}

#[test]
fn on_any_part_of_a_stair_it_finds_room() {
    for step in 0..8 {
        let (x, y) = (1.13 + 0.28 * f64::from(step), 0.18 * f64::from(step + 1));
        let grown = grow(stairs(10, 0.18, 0.28), v(x, y, 0.0)).unwrap();
        assert_near(grown[0], x, 0.31);
    }
}

#[test]
fn it_is_not_pushed_off_a_ledge() {
    let shelf = block([-0.1, 3.0, -9.0], [0.2, 3.1, 9.0]);
    let wall = block([0.2, 0.0, -9.0], [0.3, 9.0, 9.0]);
    let under = |solids| grow(solids, v(0.05, 3.1, 0.0));
    let overhang = block([-0.1, 3.6, -9.0], [0.2, 3.7, 9.0]);
    assert_eq!(under(vec![shelf, wall, overhang]), None);
}
