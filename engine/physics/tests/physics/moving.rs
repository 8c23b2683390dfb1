use super::*;

const JUMP: Intent = Intent { velocity: Vec3::ZERO, jump: true };

#[test]
fn a_hull_comes_to_rest_exactly_on_the_floor() {
    for height in 1..200 {
        let mut walker = Walker::new(vec![], TALL, v(0.0, f64::from(height) * 0.0137, 0.0));
        walker.run(v(-3.0, 0.0, 2.0), 40);
        walker.run(Vec3::ZERO, 6);
        assert!(walker.motion.is_at_rest());
        assert_eq!(walker.motion.position.y, Fx::ZERO);
    }
}

#[test]
fn a_jump_reaches_its_height() {
    let mut walker = Walker::new(vec![], TALL, Vec3::ZERO);
    walker.tick(JUMP);
    walker.run(Vec3::ZERO, 19);
    assert_near(walker.at()[1], 1.15, 0.002);
}

#[test]
fn a_jump_catches_a_ledge_up_to_almost_a_radius_above_its_height() {
    for (height, gets_up) in [(1.0, true), (1.45, true), (1.51, false)] {
        let mut walker = Walker::new(stairs(1, height, 1.0), TALL, v(0.645, 0.0, 0.0));
        (0..90).for_each(|_| walker.tick(Intent { velocity: v(6.5, 0.0, 0.0), jump: true }));
        assert_eq!(walker.at()[0] > 2.0, gets_up, "{height}");
    }
}

#[test]
fn a_jump_is_allowed_just_after_a_ledge_but_no_later_and_not_twice() {
    for (wait, allowed) in [(5, true), (6, false)] {
        let cliff = block([-5.0, 0.0, -5.0], [1.0, 9.0, 5.0]);
        let mut walker = Walker::new(vec![cliff], TALL, v(0.0, 9.0, 0.0));
        while walker.motion.floor.is_some() {
            walker.run(v(6.5, 0.0, 0.0), 1);
        }
        walker.run(Vec3::ZERO, wait);
        walker.tick(JUMP);
        let speed = walker.motion.velocity.y;
        assert_eq!(speed > Fx::ZERO, allowed);
        walker.tick(JUMP);
        assert!(walker.motion.velocity.y < speed);
    }
}

#[test]
fn stairs_are_run_up_and_down_at_full_speed_without_leaving_the_ground() {
    for (hull, rise, speed) in
        [(TALL, 0.18, 6.5), (TALL, 0.39, 3.0), (WIDE, 0.2, 6.5), (TINY, 0.125, 6.5)]
    {
        let mut walker = Walker::new(stairs(10, rise, 0.28), hull, v(-1.0, 0.0, 0.0));
        for way in [1.0, -1.0] {
            walker.run(v(way * speed, 0.0, 0.0), 12);
            let start = walker.at()[0];
            for _ in 0..120 {
                walker.run(v(way * speed, 0.0, 0.0), 1);
                assert!(walker.motion.floor.is_some(), "{hull:?} in the air at {:?}", walker.at());
            }
            assert_near((walker.at()[0] - start) * way, speed * 2.0, 0.1);
            assert_near(walker.at()[1], rise * 10.0 * way.max(0.0), 1e-6);
        }
    }
}

#[test]
fn a_step_is_climbed_from_a_standstill_but_nothing_higher() {
    for (height, climbs) in [(0.4, true), (0.41, false)] {
        let mut walker = Walker::new(stairs(1, height, 1.0), TALL, v(0.645, 0.0, 0.0));
        walker.run(v(1.0, 0.0, 0.0), 60);
        assert_eq!(walker.at()[0] > 1.0, climbs, "{height}: {:?}", walker.at());
    }
    let mut walker = Walker::new(stairs(1, 0.14, 1.0), TINY, Vec3::ZERO);
    walker.run(v(6.5, 0.0, 0.0), 60);
    assert!(walker.at()[0] < 1.0);
}

#[test]
fn a_threshold_under_a_low_lintel_is_no_obstacle() {
    let door =
        vec![block([1.0, 0.0, -2.0], [1.2, 0.15, 2.0]), block([1.0, 2.0, -2.0], [1.2, 3.0, 2.0])];
    let mut walker = Walker::new(door, TALL, Vec3::ZERO);
    walker.run(v(6.5, 0.0, 0.0), 30);
    assert!(walker.at()[0] > 2.8);
}

#[test]
fn seams_in_a_wall_and_a_floor_do_not_snag_at_any_angle() {
    for (yaw, hull) in (0..90).step_by(7).flat_map(|yaw| [(yaw, TALL), (yaw, TINY)]) {
        let rotation = Rotation::from_yaw(Angle::degrees(yaw));
        let panel =
            |x: i32, y, z, size| turned(rotation.apply(v(x.into(), y, z)), size, [yaw, 0, 0]);
        let panels = (-1..15).flat_map(|x| {
            [panel(x, 2.0, -0.5, v(1.0, 3.0, 0.2)), panel(x, 0.25, 0.0, v(1.0, 0.5, 3.0))]
        });
        let mut walker = Walker::new(panels.collect(), hull, v(0.0, 0.5, 0.0));
        let into_the_wall = rotation.apply(v(5.0, 0.0, -3.0));
        walker.run(into_the_wall, 30);
        for _ in 0..120 {
            let before = walker.motion.position;
            walker.run(into_the_wall, 1);
            let moved = rotation.undo(walker.motion.position - before);
            assert_near(moved.x.to_f64(), 5.0 / 60.0, 0.001);
            assert_near(moved.y.to_f64(), 0.0, 0.0001);
            assert_near(moved.z.to_f64(), 0.0, 0.001);
        }
    }
}

#[test]
fn a_hull_pushed_into_a_corner_stays_still_and_can_leave() {
    for angle in [20, 45, 70] {
        let wall = |yaw| turned(v(4.0, 1.0, 0.0), v(12.0, 2.0, 0.02), [yaw, 0, 0]);
        let mut walker = Walker::new(vec![wall(angle), wall(-angle)], TALL, v(0.0, 0.0, 0.1));
        walker.run(v(6.5, 0.0, 0.0), 90);
        let cornered = walker.motion.position;
        walker.run(v(6.5, 0.0, 0.0), 7);
        assert!(walker.motion.position.is_within(fx(0.001), cornered));
        walker.run(v(-6.5, 0.0, 0.0), 20);
        assert!(walker.at()[0] < cornered.x.to_f64() - 1.5);
    }
}

#[test]
fn a_gentle_slope_is_walked_and_stood_on_but_a_steep_one_is_not() {
    for (slope, climbs) in [(30, true), (60, false)] {
        let ramp = turned(v(1.0, 0.0, 0.0), v(30.0, 0.1, 4.0), [0, 0, slope]);
        let mut walker = Walker::new(vec![ramp], TALL, Vec3::ZERO);
        walker.run(v(6.5, 0.0, 0.0), 60);
        walker.run(Vec3::ZERO, 10);
        let stopped = walker.motion;
        walker.run(Vec3::ZERO, 60);
        assert_eq!(walker.motion, stopped);
        assert_eq!(walker.at()[1] > 0.01, climbs);
    }
}

#[test]
fn a_hull_wedged_between_steep_sides_can_jump_out() {
    let side = |roll| turned(v(0.0, 1.0, 0.0), v(6.0, 0.1, 4.0), [0, 0, roll]);
    let mut walker = Walker::new(vec![side(65), side(-65)], TALL, v(0.1, 4.0, 0.0));
    walker.run(Vec3::ZERO, 90);
    let wedged = walker.at()[1];
    (0..15).for_each(|_| walker.tick(JUMP));
    assert!(walker.at()[1] > wedged + 0.8);
}

#[test]
fn a_loose_solid_blocks_and_one_that_is_switched_off_does_not() {
    let wall = |x| (block([x, 0.0, -5.0], [x + 0.1, 3.0, 5.0]), "wall");
    let world = World::new(vec![(block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0]), "floor"), wall(1.0)]);
    let loose = [wall(3.0)];
    let space = world.only(|tag| *tag == "floor").with_loose(&loose);
    let mut motion = Motion::default();
    for _ in 0..60 {
        drive(
            &space,
            &TALL,
            &gait(),
            Intent { velocity: v(6.5, 0.0, 0.0), jump: false },
            &mut motion,
        );
    }
    assert_near(motion.position.x.to_f64(), 2.648, 0.001);
}
