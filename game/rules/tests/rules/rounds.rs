use crate::yard::*;

/// The hunters of each of so many rounds.
pub(crate) fn draws(wishes: &[Wish], settings: &str, rounds: u8) -> Vec<Vec<u32>> {
    let settings = format!("hide_seconds=0 round_seconds=1 rounds_per_map=1000 {settings}");
    let mut yard = Yard::warm_up(arena(&[], &[], &settings), wishes);
    (0..rounds).map(|round| (yard.start_round(round), yard.hunters()).1).collect()
}

#[test]
fn a_match_runs_through_its_phases_on_time() {
    let settings =
        "warmup_seconds=2 hide_seconds=3 round_seconds=4 intermission_seconds=1 rounds_per_map=2";
    let mut yard = Yard::warm_up(arena(&[], &[], settings), &[Wish::Any; 2]);
    let mut changes = Vec::new();
    for _ in 0..1300 {
        let before = yard.state.phase;
        yard.acts([Act::StartRound([1; 32])]);
        changes
            .extend((yard.state.phase != before).then_some((yard.state.tick.0, yard.state.phase)));
    }
    let won = Phase::Result(Winner::Props);
    let expected = [
        (121, Phase::Hide),
        (300, Phase::Seek),
        (540, won),
        (601, Phase::Hide),
        (780, Phase::Seek),
        (1020, won),
        (1080, Phase::Over),
    ];
    assert_eq!(changes, expected);
}

#[test]
fn the_warm_up_lasts_until_the_host_starts_and_two_can_play() {
    let mut yard = Yard::warm_up(arena(&[CHAIR], &[], ""), &[Wish::Hunter]);
    yard.start_round(1);
    yard.acts([joining(BOB, Wish::Any)]);
    yard.wait(600);
    yard.wear(ANN, CHAIR);
    assert!(yard.state.phase == Phase::WarmUp && yard.body(ANN).worn().is_some());
}

#[test]
fn the_bell_goes_to_the_timeout_winner_and_points_follow() {
    for (winner, outcome, points) in [
        ("props", Winner::Props, [15, 0, 10]),
        ("hunters", Winner::Hunters, [5, 10, 0]),
        ("draw", Winner::Draw, [5, 0, 0]),
    ] {
        let mut yard = Yard::seek(3, &format!("round_seconds=1 timeout_winner={winner}"));
        yard.put(CAT, v(0.0, -31.0, 0.0));
        yard.wait(60);
        assert_eq!(yard.state.phase, Phase::Result(outcome));
        assert_eq!([ANN, BOB, CAT].map(|player| yard.player(player).points), points);
    }
}

#[test]
fn however_a_side_runs_out_the_round_ends_on_that_tick() {
    let leave = |yard: &mut Yard, who: &[PlayerId]| yard.acts(who.iter().copied().map(Act::Leave));
    let fall = |yard: &mut Yard, who: &[PlayerId]| {
        who.iter().for_each(|player| yard.put(*player, v(0.0, -30.1, 0.0)));
        yard.wait(1);
    };
    let time_out = |yard: &mut Yard, who: &[PlayerId]| {
        yard.acts(who.iter().copied().map(Act::Drop));
        yard.wait(6);
    };
    for (go, is_gone) in
        [(&leave as &dyn Fn(&mut Yard, &[PlayerId]), true), (&fall, false), (&time_out, true)]
    {
        for (who, winner) in [
            (&[ANN, CAT][..], Winner::Hunters),
            (&[BOB], Winner::Props),
            (&[ANN, BOB, CAT], Winner::Draw),
        ] {
            let settings = "reconnect_seconds=0.1";
            for mut yard in [Yard::hide(arena(&[], &[], settings), 3), Yard::seek(3, settings)] {
                let draws_another = is_gone && who == [BOB] && yard.state.phase == Phase::Hide;
                go(&mut yard, who);
                let phase = if draws_another { Phase::Hide } else { Phase::Result(winner) };
                assert_eq!(yard.state.phase, phase);
            }
        }
    }
}

#[test]
fn a_fall_in_the_warm_up_costs_nothing() {
    let mut yard = Yard::warm_up(arena(&[], &[], ""), &[Wish::Any]);
    yard.put(ANN, v(0.0, -40.0, 0.0));
    yard.wait(1);
    assert_eq!(yard.feet(ANN), [0.0; 3]);
}

#[test]
fn the_number_of_hunters_is_rounded_within_its_limits_and_never_everybody() {
    for (players, settings, hunters) in [
        (2, "", 1),
        (4, "", 1),
        (5, "", 2),
        (16, "", 5),
        (64, "", 8),
        (9, "players_per_hunter=2.5", 4),
        (4, "min_hunters=3", 3),
        (3, "players_per_hunter=1", 2),
    ] {
        assert_eq!(
            draws(&vec![Wish::Any; players], settings, 1)[0].len(),
            hunters,
            "{players} with {settings}"
        );
    }
}

#[test]
fn the_random_draw_picks_everybody_in_time_and_nobody_twice_running() {
    let rounds = draws(&[Wish::Any; 6], "", 40);
    assert!(rounds.windows(2).all(|pair| pair[0].iter().all(|hunter| !pair[1].contains(hunter))));
    assert!((0..6).all(|player| rounds.concat().contains(&player)));
}

#[test]
fn the_queue_gives_equal_shares() {
    let all = draws(&[Wish::Any; 5], "hunter_pick=queue", 15).concat();
    assert!((0..5).all(|player| all.iter().filter(|hunter| **hunter == player).count() == 6));
}

#[test]
fn the_swap_makes_last_rounds_props_hunt() {
    for pair in draws(&[Wish::Any; 5], "hunter_pick=swap", 5).windows(2) {
        assert_eq!(pair[1], (0..5).filter(|player| !pair[0].contains(player)).collect::<Vec<_>>());
    }
}

#[test]
fn a_wish_is_honoured_where_it_can_be_and_only_if_allowed() {
    for pick in ["random", "queue"] {
        let settings = format!("hunter_pick={pick}");
        assert!(
            draws(&[Wish::Any, Wish::Any, Wish::Hunter], &settings, 6)
                .iter()
                .all(|hunters| *hunters == [2])
        );
        assert!(!draws(&[Wish::Prop, Wish::Any, Wish::Any], &settings, 6).concat().contains(&0));
        assert!(draws(&[Wish::Prop; 3], &settings, 3).iter().all(|hunters| hunters.len() == 1));
    }
    assert!(draws(&[Wish::Prop, Wish::Hunter], "allow_side_choice=false", 2).concat().contains(&0));
}

#[test]
fn sixty_four_players_get_free_spots_apart_on_their_own_side_of_the_walls() {
    let wall = json!({"at": [1, 1.5, 0], "size": [0.1, 3, 40]});
    let on_the_spawn = json!({"at": [0, 0.5, 10], "size": [1, 1, 1]});
    let yard = Yard::hide(arena(&[], &[wall, on_the_spawn], ""), 64);
    let feet: Vec<Vec3> =
        yard.state.players.iter().map(|player| player.body.unwrap().motion.position).collect();
    for (n, spot) in feet.iter().enumerate() {
        assert!(yard.arena.for_bodies().fits(&PERSON, *spot) && spot.y == Fx::ZERO, "{spot:?}");
        assert!(spot.x < Fx::ONE || spot.z > Fx::int(5), "{spot:?}");
        assert!(feet[..n].iter().all(|other| !other.is_within(Fx::milli(100), *spot)), "{spot:?}");
    }
}
