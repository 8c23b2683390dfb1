use ph_content::catalogue;
use ph_physics::{Bounds, Ray, Solid};

use crate::yard::*;

fn solids(yard: &Yard, figure: &Figure) -> Vec<Solid> {
    let mut solids = Vec::new();
    figure.for_each_solid(&yard.arena, |solid| solids.push(solid));
    solids
}

fn all_kinds() -> Yard {
    let ids: Vec<&str> = catalogue().keys().map(String::as_str).collect();
    Yard::hide(arena(&ids, &[], "hide_seconds=600"), 2)
}

#[test]
fn health_and_hull_follow_from_the_size() {
    let yard = all_kinds();
    for (id, health, [radius, height, step]) in [
        (CHAIR, 98, [230, 1081, 400]),
        (BOOKS, 31, [140, 300, 135]),
        ("furniture_bookcase_closed", 193, [288, 1955, 400]),
        (SOFA, 200, [472, 1058, 400]),
        (RUG, 87, [150, 300, 135]),
        ("furniture_computer_mouse", 10, [140, 300, 135]),
        ("nature_rock_tall_a", 200, [550, 2200, 400]),
    ] {
        let kind = yard.arena.kind(yard.piece(id).1.kind);
        assert_eq!(kind.health, health, "{id}");
        let hull = [kind.hull.radius, kind.hull.height, kind.hull.step];
        assert!(
            hull.iter()
                .zip([radius, height, step])
                .all(|(have, want)| (*have - Fx::milli(want)).abs() < Fx::milli(1)),
            "{id}: {hull:?}"
        );
    }
}

#[test]
fn a_piece_that_cannot_be_worn_is_refused_with_the_reason() {
    let kinds = [CHAIR, BOOKS, "nature_tree_oak", "furniture_ceiling_fan"];
    let mut yard =
        Yard::hide(arena(&kinds, &[], "prop_min_dimension=0.4 banned_props=furniture_chair"), 2);
    for (kind, reason) in kinds.into_iter().zip([
        Refusal::Banned,
        Refusal::TooSmall,
        Refusal::TooBig,
        Refusal::NotWearable,
    ]) {
        yard.wear(ANN, kind);
        assert_eq!((yard.refusal(), yard.body(ANN).worn()), (Some(reason), None));
    }
}

#[test]
fn a_piece_is_in_reach_within_three_metres_and_not_through_a_wall() {
    let pane = json!({"at": [-89, 1.5, -40], "size": [0.02, 3, 9], "mat": "glass"});
    let mut yard = Yard::hide(arena(&[CHAIR], &[pane], ""), 2);
    let (chair, placed) = yard.piece(CHAIR);
    for (offset, refusal) in [
        (v(0.0, 0.0, -3.3), Some(Refusal::OutOfReach)),
        (v(1.5, 0.0, 0.0), Some(Refusal::OutOfReach)),
        (v(0.0, 0.0, -3.1), None),
    ] {
        yard.put(ANN, placed.origin + offset);
        yard.press(ANN, Action::Become(chair));
        assert_eq!(yard.refusal(), refusal, "{offset:?}");
    }
    yard.press(ANN, Action::Become(PieceId(9)));
    assert_eq!(yard.refusal(), Some(Refusal::OutOfReach));
}

#[test]
fn a_hunter_cannot_become_anything() {
    let mut yard = Yard::seek(2, "");
    yard.wear(BOB, CHAIR);
    assert_eq!(yard.body(BOB).shape(), Shape::Person { is_crouched: false });
}

#[test]
fn a_hurt_prop_keeps_its_share_of_health_through_any_run_of_changes() {
    let mut yard = Yard::seek(2, "");
    yard.wear(ANN, CHAIR);
    (0..9).for_each(|_| yard.shoot(BOB, v(0.0, 0.45, 0.0)));
    assert_eq!(yard.health(ANN), 8);
    for _ in 0..20 {
        for (kind, health) in [(BOOKS, 3), (SOFA, 17), (CHAIR, 8)] {
            yard.wear(ANN, kind);
            assert_eq!(yard.health(ANN), health);
        }
        yard.press(ANN, Action::ToggleFace);
        assert_eq!(yard.health(ANN), 9);
    }
}

#[test]
fn a_flat_prop_stands_close_to_a_wall_and_grows_on_its_own_side_of_it() {
    let wall = json!({"at": [0, 1.5, -1], "size": [9, 3, 0.02]});
    let mut yard =
        Yard::hide(arena(&["furniture_television_modern"], &[wall], "hide_seconds=60"), 2);
    yard.wear(ANN, "furniture_television_modern");
    yard.run(ANN, -Vec3::Z, 40);
    assert_near(yard.feet(ANN)[2], -0.99 + 0.295 / 2.0, 0.003);
    yard.press(ANN, Action::ToggleFace);
    assert!(yard.body(ANN).worn().is_none() && yard.feet(ANN)[2] > -0.64);
}

#[test]
fn with_no_room_a_change_is_refused_and_the_player_can_still_walk_out() {
    let roof = json!({"at": [0, 0.6, -3], "size": [4, 0.1, 4]});
    let mut yard = Yard::hide(arena(&[BOOKS], &[roof], "hide_seconds=60"), 2);
    yard.wear(ANN, BOOKS);
    yard.run(ANN, -Vec3::Z, 28);
    yard.wait(10);
    let before = *yard.body(ANN);
    yard.press(ANN, Action::ToggleFace);
    assert_eq!((yard.refusal(), yard.body(ANN)), (Some(Refusal::NoRoom), &before));
    yard.run(ANN, Vec3::Z, 30);
    yard.press(ANN, Action::ToggleFace);
    assert!(yard.body(ANN).worn().is_none());
}

#[test]
fn under_a_low_ceiling_a_person_is_told_once_and_stands_when_there_is_room() {
    let roof = json!({"at": [0, 1.1, -3], "size": [4, 0.2, 4]});
    let mut yard = Yard::hide(arena(&[], &[roof], "hide_seconds=60"), 2);
    (0..60).for_each(|_| {
        yard.control(&[(
            ANN,
            Controls { forward: Controls::FULL, crouch: true, ..Controls::default() },
        )])
    });
    yard.wait(20);
    assert_eq!(yard.body(ANN).stance, Stance::Stooping);
    yard.run(ANN, Vec3::Z, 60);
    assert_eq!(yard.body(ANN).stance, Stance::Standing);
    assert_eq!(yard.count(|what| matches!(what, What::Refused { .. })), 1);
}

#[test]
fn a_sofa_fits_through_a_door() {
    let jamb = |x: f64| json!({"at": [x, 1.5, -2], "size": [4, 3, 0.2]});
    let mut yard = Yard::hide(arena(&[SOFA], &[jamb(-2.5), jamb(2.5)], "hide_seconds=60"), 2);
    yard.wear(ANN, SOFA);
    yard.run(ANN, -Vec3::Z, 60);
    assert!(yard.feet(ANN)[2] < -5.0);
}

#[test]
fn yaw_follows_the_view_until_it_is_locked_and_tilt_goes_in_steps_to_its_limit() {
    let mut yard = Yard::seek(2, "");
    yard.wear(ANN, CHAIR);
    let look = |yard: &mut Yard, degrees| {
        yard.control(&[(
            ANN,
            Controls::idle(Aim { yaw: Angle::degrees(degrees), pitch: Angle::ZERO }),
        )]);
        yard.body(ANN).figure().yaw - Angle::HALF
    };
    assert_eq!(look(&mut yard, 30), Angle::degrees(30));
    yard.press(ANN, Action::ToggleLock);
    assert_eq!(look(&mut yard, 80), Angle::degrees(30));
    yard.press(ANN, Action::ToggleLock);
    assert_eq!(look(&mut yard, 80), Angle::degrees(80));

    let kind = yard.piece(CHAIR).1.kind;
    (0..9).for_each(|_| yard.press(ANN, Action::Tilt(Way::More)));
    yard.press(ANN, Action::Lean(Way::Less));
    assert_eq!(
        yard.body(ANN).shape(),
        Shape::Prop { kind, tilt: Angle::QUARTER, lean: Angle::degrees(-15) }
    );
    yard.press(ANN, Action::Upright);
    assert_eq!(yard.body(ANN).shape(), Shape::Prop { kind, tilt: Angle::ZERO, lean: Angle::ZERO });
}

#[test]
fn every_disguise_at_every_tilt_rests_on_the_floor_and_is_centred_on_its_hull() {
    let yard = all_kinds();
    for (_, piece) in yard
        .arena
        .pieces()
        .filter(|(_, piece)| yard.arena.kind(piece.placed.kind).refusal.is_none())
    {
        let kind = yard.arena.kind(piece.placed.kind);
        for (tilt, lean) in [(0, 0), (15, 0), (-45, 30), (90, 0), (0, -90), (-90, 90)] {
            let shape = Shape::Prop {
                kind: piece.placed.kind,
                tilt: Angle::degrees(tilt),
                lean: Angle::degrees(lean),
            };
            let figure = Figure { shape, feet: v(3.0, 1.0, 2.0), yaw: Angle::degrees(40) };
            let solids = solids(&yard, &figure);
            let all = solids.iter().map(Solid::bounds).reduce(Bounds::union).unwrap();
            assert_near(all.min.y.to_f64(), 1.0, 1e-6);
            assert_eq!(
                all.union(figure.loose_bounds(&yard.arena)),
                figure.loose_bounds(&yard.arena),
                "{}",
                kind.prop.id
            );

            let placed = figure.placed(&yard.arena).unwrap();
            let middle = placed.origin + placed.rotation.apply(Vec3::up(kind.prop.size.y.half()));
            assert!(middle.flat().is_within(Fx::milli(1), figure.feet.flat()));
            let column = ph_physics::Hull { height: Fx::int(20), ..kind.hull };
            let is_over = solids.iter().any(|solid| column.overlaps(figure.feet - Vec3::Y, solid));
            // On its side, a table has only legs near its middle, and those pass either side of the hull.
            assert!(
                is_over || (tilt, lean) != (0, 0),
                "{} has nothing over its hull",
                kind.prop.id
            );
        }
    }
}

#[test]
fn a_disguise_has_the_solids_of_the_real_piece_and_every_one_can_be_hit() {
    let yard = all_kinds();
    for (id, piece) in yard.arena.pieces() {
        let shape = Shape::Prop { kind: piece.placed.kind, tilt: Angle::ZERO, lean: Angle::ZERO };
        let twin = Figure { shape, feet: piece.placed.origin, yaw: Angle::ZERO };
        assert!(yard.arena.solids_of(piece).eq(&solids(&yard, &twin)), "{id:?}");

        let tilted = Shape::Prop {
            kind: piece.placed.kind,
            tilt: Angle::degrees(30),
            lean: Angle::degrees(-75),
        };
        for shape in [shape, tilted] {
            let figure = Figure { shape, feet: Vec3::ZERO, yaw: Angle::degrees(70) };
            for solid in solids(&yard, &figure) {
                let hit = yard.arena.trace(
                    &Ray::between(v(1.0, 12.0, 9.0), solid.centre()),
                    [(Handle(7), &figure)],
                );
                assert_eq!(hit.map(|hit| hit.tag), Some(Surface::Figure(Handle(7))), "{id:?}");
            }
        }
    }
}

#[test]
fn a_disguise_at_rest_blocks_hunters_as_the_real_piece_does() {
    let stop = |start: Vec3, is_real: bool| {
        let mut yard = Yard::seek(2, "");
        yard.wear(ANN, SOFA);
        yard.control(&[(ANN, Controls::idle(Aim { yaw: Angle::HALF, pitch: Angle::ZERO }))]);
        let origin = if is_real { yard.piece(SOFA).1.origin } else { Vec3::ZERO };
        yard.put(BOB, origin + start);
        yard.run(BOB, -Vec3::Z, 50);
        yard.body(BOB).motion.position - origin
    };
    for x in [0.0, 0.7, 1.2] {
        let start = v(x, 0.0, 3.0);
        assert_eq!(stop(start, false), stop(start, true));
    }
    assert!(stop(v(0.0, 0.0, 3.0), false).z > Fx::ZERO);
}

#[test]
fn nobody_else_blocks_anybody() {
    let passes = |set_up: &dyn Fn(&mut Yard) -> PlayerId| {
        let mut yard = Yard::seek(3, "");
        yard.put(ANN, Vec3::ZERO);
        yard.put(BOB, v(0.0, 0.0, 2.0));
        yard.put(CAT, v(0.0, 0.0, 2.0));
        let runner = set_up(&mut yard);
        yard.run(runner, -Vec3::Z, 50);
        yard.feet(runner)[2] < -2.0
    };
    assert!(passes(&|_| BOB), "a person");
    assert!(passes(&|yard| (yard.wear(ANN, SOFA), CAT).1), "a disguise, for another prop");
    assert!(
        passes(&|yard| (yard.wear(ANN, SOFA), yard.put(BOB, v(0.0, 0.0, 0.3)), BOB).2),
        "one that the hunter is in"
    );
    assert!(
        passes(&|yard| (yard.wear(ANN, SOFA), yard.acts([Act::Leave(ANN)]), BOB).2),
        "one that has left"
    );
}

#[test]
fn speeds_and_the_jump_are_the_settings() {
    let mut yard = Yard::seek(2, "run_speed=8 jump_height=2 gravity=15");
    let run = Controls { forward: Controls::FULL, right: i8::MIN, ..Controls::default() };
    for (controls, speed) in
        [(run, 8.0), (Controls { walk: true, ..run }, 3.6), (Controls { crouch: true, ..run }, 3.6)]
    {
        (0..7).for_each(|_| yard.control(&[(ANN, controls)]));
        assert_near(yard.body(ANN).motion.velocity.length().to_f64(), speed, 1e-6);
    }
    yard.control(&[(ANN, Controls { jump: true, ..Controls::default() })]);
    yard.wait(30);
    assert_near(yard.feet(ANN)[1], 2.0, 0.001);
}

#[test]
fn water_is_only_a_look() {
    let pond = json!({"at": [0, 0.5, -3], "size": [4, 1, 4], "mat": "water"});
    let mut yard = Yard::hide(arena(&[], &[pond], "hide_seconds=60"), 2);
    yard.run(ANN, -Vec3::Z, 30);
    assert!(yard.feet(ANN)[2] < -2.5 && yard.feet(ANN)[1] == 0.0);
}

#[test]
fn a_piece_flush_behind_a_thin_wall_is_out_of_reach_from_any_distance() {
    let wall = json!({"at": [-90, 1.5, -40.298], "size": [9, 3, 0.02]});
    let mut yard = Yard::hide(arena(&["furniture_bookcase_closed"], &[wall], ""), 2);
    for distance in [1.0, 2.0, 2.5, 3.2] {
        yard.put(ANN, v(-90.0, 0.0, -40.0 - distance));
        yard.press(ANN, Action::Become(PieceId(0)));
        assert_eq!(yard.refusal(), Some(Refusal::OutOfReach), "{distance}");
    }
}

#[test]
fn a_disguise_that_goes_in_a_tick_blocks_through_it_just_as_the_hunter_predicts() {
    let mut yard = Yard::seek(3, "");
    yard.wear(ANN, SOFA);
    yard.put(ANN, Vec3::ZERO);
    yard.put(BOB, v(0.0, 0.0, 2.0));
    yard.run(BOB, -Vec3::Z, 40);
    let (mut predicted, push) =
        (*yard.body(BOB), Controls { forward: Controls::FULL, ..Controls::default() });
    predicted.predict(
        &yard.arena,
        &push,
        &Surroundings::of(&yard.arena, &yard.view(BOB), &predicted.clone()),
    );
    yard.step(&TickInput { acts: vec![Act::Leave(ANN)], controls: vec![(BOB, push)] });
    assert_eq!(yard.body(BOB).motion, predicted.motion);
}
