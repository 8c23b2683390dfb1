use crate::yard::*;

const SEAT: Vec3 = Vec3::milli(0, 450, 0);

fn is_a_shot(what: &What) -> bool {
    matches!(what, What::Fired { .. })
}

fn hold_the_trigger(yard: &mut Yard, ticks: u32) -> usize {
    (0..ticks).for_each(|_| yard.control(&[yard.firing(BOB, v(0.0, 50.0, 0.0))]));
    yard.count(is_a_shot)
}

#[test]
fn a_hunter_starts_armed_with_the_first_weapon_allowed_and_can_hold_no_other() {
    let mut yard = Yard::seek(2, "hunter_weapons=hatchet,shotgun");
    yard.press(BOB, Action::Hold(Weapon::Smg));
    assert_eq!(yard.body(BOB).arms().unwrap().held, Weapon::Hatchet);
    assert_eq!(hold_the_trigger(&mut yard, 1), 1);
}

#[test]
fn a_hunter_can_neither_move_nor_fire_during_the_hide() {
    let mut yard = Yard::hide(arena(&[], &[], ""), 2);
    let start = yard.body(BOB).motion.position;
    let everything =
        Controls { forward: Controls::FULL, jump: true, fire: true, ..Controls::default() };
    while yard.state.phase == Phase::Hide {
        yard.control(&[(BOB, everything)]);
    }
    assert_eq!((yard.body(BOB).motion.position, yard.count(is_a_shot)), (start, 0));
}

#[test]
fn each_weapon_has_its_rate_and_magazine_and_reloads_without_end() {
    for (weapon, ticks_between, magazine) in
        [("smg", 6, 30), ("shotgun", 54, 6), ("hatchet", 36, 40)]
    {
        let mut yard = Yard::seek(2, &format!("hunter_weapons={weapon}"));
        assert_eq!(hold_the_trigger(&mut yard, ticks_between * magazine), magazine as usize);
        assert_eq!(hold_the_trigger(&mut yard, 1), usize::from(weapon == "hatchet"));
        assert!(hold_the_trigger(&mut yard, 3000) > magazine as usize);
    }
}

#[test]
fn switching_weapons_or_dropping_out_never_brings_a_shot_sooner() {
    let mut yard = Yard::seek(2, "hunter_weapons=shotgun,smg");
    assert_eq!(hold_the_trigger(&mut yard, 1), 1);
    yard.press(BOB, Action::Hold(Weapon::Smg));
    yard.acts([Act::Drop(BOB), Act::Return(BOB)]);
    yard.press(BOB, Action::Hold(Weapon::Shotgun));
    assert_eq!(hold_the_trigger(&mut yard, 50), 0);
    assert_eq!(yard.body(BOB).arms().unwrap().loaded(), Some(5));
    assert_eq!(hold_the_trigger(&mut yard, 1), 1);
}

#[test]
fn each_weapon_does_its_damage_and_the_hatchet_reaches_two_metres() {
    for (weapon, distance, damage) in
        [("smg", 30.0, 10), ("shotgun", 1.5, 72), ("hatchet", 2.0, 45), ("hatchet", 2.2, 0)]
    {
        let mut yard = Yard::seek(2, &format!("hunter_weapons={weapon}"));
        yard.put(BOB, v(0.0, 0.0, distance));
        yard.shoot(BOB, v(0.0, 1.2, 0.0));
        assert_eq!(yard.health(ANN), 100 - damage, "{weapon} from {distance}");
    }
}

#[test]
fn a_rug_and_the_end_of_a_sofa_can_be_hit_but_not_the_air_under_a_chair() {
    for (kind, at, hits) in [
        (RUG, v(1.7, 0.02, 0.5), true),
        (SOFA, v(1.08, 0.4, 0.0), true),
        (SOFA, v(1.25, 0.4, 0.0), false),
        (CHAIR, v(0.0, 0.15, 0.0), false),
    ] {
        let mut yard = Yard::seek(2, "");
        yard.wear(ANN, kind);
        yard.shoot(BOB, at);
        assert_eq!(yard.body(ANN).health < Health::FULL, hits, "{kind} at {at:?}");
    }
}

#[test]
fn walls_and_glass_stop_shots_for_free_and_hunters_cannot_hurt_each_other() {
    for mat in ["brick", "glass"] {
        let wall = json!({"at": [0, 1.5, 2], "size": [4, 3, 0.02], "mat": mat});
        let mut yard = Yard::warm_up(
            arena(&[], &[wall], "min_hunters=2"),
            &[Wish::Prop, Wish::Hunter, Wish::Hunter],
        );
        yard.start_round(1);
        yard.wait_for_the_seek();
        yard.put(BOB, v(0.0, 0.0, 10.0));
        yard.put(CAT, v(0.0, 0.0, 5.0));
        yard.shoot(BOB, v(0.0, 1.2, 0.0));
        assert_eq!([ANN, BOB, CAT].map(|player| yard.health(player)), [100; 3]);
    }
}

#[test]
fn a_decoy_costs_a_share_of_its_damage_for_each_pellet_and_at_least_the_minimum() {
    for (settings, health) in [
        ("", 98),
        ("hunter_weapons=shotgun", 86),
        ("hunter_weapons=hatchet", 91),
        ("decoy_penalty=0.01", 99),
        ("decoy_penalty=0 decoy_penalty_min=0", 100),
    ] {
        let mut yard = Yard::seek(2, settings);
        let sofa = yard.piece(SOFA).1.origin;
        yard.put(BOB, sofa + v(0.0, 0.0, 1.0));
        yard.shoot(BOB, sofa + SEAT);
        assert_eq!(yard.health(BOB), health, "{settings}");
    }
}

#[test]
fn fifty_wrong_bullets_end_a_hunter_and_the_round() {
    let mut yard = Yard::seek(2, "");
    let sofa = yard.piece(SOFA).1.origin + SEAT;
    (0..49).for_each(|_| yard.shoot(BOB, sofa));
    assert_eq!(yard.health(BOB), 2);
    yard.shoot(BOB, sofa);
    assert_eq!(yard.count(|what| matches!(what, What::Out { cause: Cause::Decoy, .. })), 1);
    assert_eq!(yard.state.phase, Phase::Result(Winner::Props));
}

#[test]
fn a_prop_that_is_found_as_it_changes_shape_is_out_and_counted_once() {
    for ticks_late in [0, 5] {
        let mut yard = Yard::warm_up(
            arena(&[BOOKS, SOFA], &[], "min_hunters=2"),
            &[Wish::Prop, Wish::Hunter, Wish::Hunter, Wish::Prop],
        );
        yard.start_round(1);
        yard.wait_for_the_seek();
        yard.wear(ANN, BOOKS);
        let (sofa, placed) = yard.piece(SOFA);
        let spot = placed.origin + v(0.0, 0.0, 2.0);
        yard.put(ANN, spot);
        yard.put(BOB, spot + v(0.0, 0.0, 2.0));
        yard.put(CAT, spot + v(2.0, 0.0, 0.0));
        yard.body_mut(ANN).health = Health(Fx::ratio(9, 31));
        yard.wait(1);

        let change = yard.pressing(ANN, Action::Become(sofa));
        (0..ticks_late).for_each(|_| yard.control(&[change]));
        let lag = Lag::from_ticks(Fx::int(ticks_late));
        let [first, second] = [BOB, CAT].map(|hunter| {
            (hunter, Controls { lag, ..yard.firing(hunter, spot + v(0.0, 0.04, 0.0)).1 })
        });
        yard.control(&[change, first, second]);

        assert!(yard.player(ANN).body.is_none());
        assert_eq!(yard.count(|what| matches!(what, What::Out { .. })), 1);
        assert_eq!([BOB, CAT].map(|hunter| yard.player(hunter).points), [5, 0]);
    }
}

#[test]
fn a_shot_is_judged_where_the_shooter_saw_the_prop_to_a_fraction_of_a_tick_and_400_ms_at_most() {
    let hits = |seen_ticks_ago: f64, claimed_ticks_ago: f64| {
        let mut yard = Yard::seek(2, "run_speed=30");
        yard.wear(ANN, BOOKS);
        yard.put(ANN, v(-30.0, 0.0, 0.0));
        yard.run(ANN, Vec3::X, 60);
        let then = yard.body(ANN).motion.position + v(-0.5 * seen_ticks_ago, 0.04, 0.0);
        yard.put(BOB, then.flat() + v(0.0, 0.0, 5.0));
        let lag = Lag((claimed_ticks_ago * 256.0) as u16);
        yard.control(&[(BOB, Controls { lag, ..yard.firing(BOB, then).1 })]);
        yard.body(ANN).health < Health::FULL
    };
    for ticks in [0.0, 0.5, 6.0, 11.5, 24.0] {
        assert!(hits(ticks, ticks), "{ticks}");
    }
    assert!(!hits(6.0, 0.0) && !hits(11.5, 11.0) && !hits(11.5, 12.0));
    assert!(!hits(30.0, 30.0) && hits(24.0, 200.0));
}

#[test]
fn damage_stops_once_the_round_is_decided() {
    let mut yard = Yard::seek(2, "round_seconds=1 intermission_seconds=5");
    yard.wait(60);
    yard.shoot(BOB, v(0.0, 1.2, 0.0));
    assert_eq!((yard.state.phase, yard.health(ANN)), (Phase::Result(Winner::Props), 100));
}
