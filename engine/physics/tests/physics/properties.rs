use ph_physics::{Ray, find_room};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn point(reach: f64, heights: std::ops::Range<f64>) -> impl Strategy<Value = Vec3> {
    (-reach..reach, heights, -reach..reach).prop_map(|(x, y, z)| v(x, y, z))
}

fn angles() -> impl Strategy<Value = [i32; 3]> {
    prop_oneof![(0..360).prop_map(|yaw| [yaw, 0, 0]), [0..360, 0..360, 0..360], Just([0; 3])]
}

fn clutter() -> impl Strategy<Value = Vec<Solid>> {
    let side = || prop_oneof![Just(0.02), 0.02..2.5];
    let solid = (point(4.0, 0.0..3.0), [side(), side(), side()], angles())
        .prop_map(|(centre, size, angles)| turned(centre, size.map(fx).into(), angles));
    prop::collection::vec(solid, 1..50)
}

fn hull() -> impl Strategy<Value = Hull> {
    let ball = Hull { radius: fx(0.25), height: fx(0.5), step: fx(0.225) };
    prop::sample::select(vec![TALL, TINY, WIDE, ball])
}

/// Keys held for a few ticks, the hull to change to, and sometimes a shove far beyond any run.
fn moves() -> impl Strategy<Value = Vec<(Intent, u32, Hull, Option<Vec3>)>> {
    let intent = (point(9.0, 0.0..1e-12), any::<bool>())
        .prop_map(|(velocity, jump)| Intent { velocity, jump });
    let shove = prop::option::weighted(0.15, point(300.0, -60.0..60.0));
    prop::collection::vec((intent, 1..25u32, hull(), shove), 30)
}

fn play(
    walker: &mut Walker,
    moves: Vec<(Intent, u32, Hull, Option<Vec3>)>,
    check: impl Fn(&Walker),
) {
    for (intent, ticks, hull, shove) in moves {
        let (space, from) = (walker.world.only(|()| true), walker.motion.footing());
        if let Some(footing) = find_room(&space, &walker.hull, &hull, from, &[fx(0.3), fx(0.6)]) {
            (walker.hull, walker.motion.position) = (hull, footing.feet);
        }
        if let Some(velocity) = shove {
            (walker.motion.velocity, walker.motion.floor) = (velocity, None);
        }
        for _ in 0..ticks {
            walker.tick(intent);
            check(walker);
        }
    }
}

/// Six 2 cm panes round a cube of 12 m, turned about a point 1 m above the floor.
fn glass_cage(angles: [i32; 3]) -> Vec<Solid> {
    let axes = turned(Vec3::ZERO, Vec3::ZERO, angles).rotation().axes;
    let pane = |axis: usize, side: f64| {
        let size = std::array::from_fn(|i| fx(if i == axis { 0.02 } else { 12.0 }));
        turned(Vec3::Y + axes[axis] * fx(side), size.into(), angles)
    };
    (0..3).flat_map(|axis| [pane(axis, -6.0), pane(axis, 6.0)]).collect()
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_inputs_put_a_hull_inside_a_solid_or_through_a_pane(
        mut solids in clutter(),
        cage in angles(),
        moves in moves(),
    ) {
        solids.retain(|solid| !TINY.overlaps(Vec3::ZERO, solid));
        solids.extend(glass_cage(cage));
        let inside = turned(Vec3::Y, v(12.0, 12.0, 12.0), cage);
        // The walker itself checks every gap after every tick.
        play(&mut Walker::new(solids, TINY, Vec3::ZERO), moves, |walker| {
            let middle = walker.motion.position + Vec3::up(walker.hull.height.half());
            assert!(inside.nearest_point(middle).is_within(fx(1e-4), middle), "{:?}", walker.at());
            assert!(walker.at()[1] > -0.002);
        });
    }

    #[test]
    fn the_gap_is_the_least_distance_from_the_spine(
        solids in clutter(),
        hull in hull(),
        feet in point(4.0, 0.0..3.0),
    ) {
        let low = hull.radius + ph_physics::SKIN;
        let high = low.max(hull.height - hull.radius);
        for solid in &solids {
            let spine = (0..=200).map(|n| feet + Vec3::up(low.lerp(high, Fx::ratio(n, 200))));
            let least = spine.map(|point| (solid.nearest_point(point) - point).length()).min().unwrap();
            let error = (least - hull.radius - hull.gap(feet, solid)).to_f64();
            prop_assert!((-1e-6..0.003).contains(&error), "off by {error} from {solid:?}");
        }
    }

    #[test]
    fn the_index_finds_what_trying_every_solid_finds(
        solids in clutter(),
        from in point(70.0, -1.0..5.0),
        to in point(4.0, -1.0..3.0),
        hull in hull(),
    ) {
        let world = on_a_floor(solids);
        let space = world.only(|()| true);
        let all = || world.solids().iter().map(|(solid, ())| solid);
        for ray in [Ray::between(from, to), Ray::between(to, from), Ray::between(to, to - Vec3::Y)] {
            let nearest = all().filter_map(|solid| ray.meets(solid)).min();
            prop_assert_eq!(space.cast(&ray).map(|hit| hit.distance), nearest);
        }
        prop_assert_eq!(space.fits(&hull, to), !all().any(|solid| hull.overlaps(to, solid)));
    }

    #[test]
    fn a_ray_stops_on_the_surface(solids in clutter(), from in point(9.0, 6.0..9.0)) {
        for solid in &solids {
            let ray = Ray::between(from, solid.centre());
            let distance = ray.meets(solid).unwrap();
            let off = |point: Vec3| (solid.nearest_point(point) - point).length();
            prop_assert!(off(ray.at(distance)) < fx(1e-6));
            prop_assert!(off(ray.at(distance - fx(0.05))) > fx(1e-6));
        }
    }
}

#[test]
fn a_world_of_huge_boxes_is_indexed_in_bounded_memory() {
    let slab = block([-2000.0, -1.0, -2000.0], [2000.0, 0.0, 2000.0]);
    let world = World::new(vec![(slab, ()); 60_000]);
    let hit = world.only(|()| true).cast(&Ray::between(Vec3::Y, -Vec3::Y)).unwrap();
    assert_eq!(hit.distance, Fx::ONE);
}
