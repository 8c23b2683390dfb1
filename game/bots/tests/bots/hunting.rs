use super::*;

fn chair(at: Vec3, yaw: i32) -> Value {
    json!({"id": CHAIR, "at": at.to_array(), "yaw": yaw})
}

#[test]
fn a_hunter_does_the_same_until_it_fires_when_a_disguise_and_a_real_piece_change_places() {
    let settings = format!("hide_seconds=0 round_seconds=30 auto_taunt_seconds=0 {NO_BEACON}");
    // One is in its way, one is by a wall, and one hides another chair.
    let poses = [
        (Vec3::milli(0, 0, 4500), 30),
        (Vec3::milli(4000, 0, -7600), 0),
        (Vec3::milli(-2000, 0, -6800), 90),
    ];
    let (mut shots_at_one, mut ticks_compared) = (0, 0);
    for seed in 0..24 {
        let pair = [poses[seed % 3], poses[(seed + 1) % 3]];
        let arenas = pair.map(|(at, yaw)| hall(&[chair(at, yaw)], &settings));
        // Its memory is of one map, whichever of the two it finds itself in.
        let remembered = &arenas[seed / 3 % 2];
        let mut worlds = [0, 1].map(|real| {
            let mut round = Round::new(&arenas[real], normal(2), seed as u64);
            let (at, yaw) = pair[1 - real];
            round.plant_a_chair(at, Angle::degrees(yaw));
            (round, Navigator::new(remembered))
        });
        while worlds[0].0.winner().is_none() {
            for (round, navigator) in &mut worlds {
                round.think(navigator);
                navigator.work(remembered);
                round.step();
            }
            let [(one, _), (other, _)] = &worlds;
            assert_eq!(one.input, other.input, "seed {seed}, tick {}", one.state.tick);
            ticks_compared += 1;
            if [one, other].iter().any(|round| round.has(|what| matches!(what, What::Hit { .. }))) {
                shots_at_one += 1;
                break;
            }
        }
    }
    assert!(
        shots_at_one >= 8 && ticks_compared > 60 * TICK_RATE,
        "{shots_at_one} {ticks_compared}"
    );
}

#[test]
fn a_hunter_tries_a_chair_in_the_open_more_often_than_one_in_a_row() {
    let arena = hall(&[], &format!("hide_seconds=0 round_seconds=20 {NO_BEACON}"));
    let finds = |feet, yaw| {
        let is_found = |seed: &u64| {
            let mut round = Round::new(&arena, normal(2), *seed);
            let mut navigator = Navigator::new(&arena);
            round.plant_a_chair(feet, Angle::degrees(yaw));
            while round.winner().is_none() {
                round.tick(&mut navigator);
            }
            round.state.alive(Side::Props) == 0
        };
        (0..30).filter(is_found).count()
    };
    let open = finds(Vec3::milli(3000, 0, 2000), 30);
    let row = finds(Vec3::milli(2700, 0, -7600), 0);
    assert!(open >= 10 && row * 3 <= open, "{open} against {row}");
}

#[test]
fn a_hunter_fires_at_a_person_in_front_but_not_at_once_and_does_not_see_one_behind() {
    let arena = hall(&[], &format!("hide_seconds=0 {NO_BEACON}"));
    let ticks_to_hit = |hunter_z, prop_z| {
        let (mut round, mut navigator) = (Round::new(&arena, normal(2), 1), Navigator::new(&arena));
        round.still(Side::Props);
        round.put(Side::Props, Vec3::milli(0, 0, prop_z));
        (0..2 * TICK_RATE).find(|_| {
            round.put(Side::Hunters, Vec3::milli(0, 0, hunter_z));
            round.body(Side::Hunters).aim.yaw = Angle::ZERO;
            round.tick(&mut navigator);
            round.has(|what| matches!(what, What::Fired { .. }))
        })
    };
    assert!(ticks_to_hit(2000, 0).is_some_and(|ticks| ticks > TICK_RATE / 3));
    assert_eq!(ticks_to_hit(-2000, 0), None);
}

#[test]
fn hunters_guess_wrong_and_pay_but_neither_die_of_it_nor_get_stuck() {
    let tally = tournament(&practice_house(""), normal(8), Spots::Played, 3);
    assert!(tally.decoys > 3 * tally.hunters);
    assert_eq!((tally.decoy_deaths, tally.undressed), (0, 0));
    assert!(tally.stuck.len() <= 1);
}

#[test]
fn a_hunter_with_little_health_makes_no_guess_that_would_kill_it() {
    for weapon in ["smg", "shotgun", "hatchet"] {
        let settings =
            format!("hunter_health=12 hunter_weapons={weapon} round_seconds=40 {NO_BEACON}");
        let tally = tournament(&practice_house(&settings), normal(8), Spots::Clever, 1);
        assert_eq!(tally.decoy_deaths, 0, "{weapon}");
    }
}
