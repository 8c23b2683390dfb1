use super::*;

#[test]
fn a_rule_that_is_set_holds_from_the_next_round_and_the_points_go_on() {
    let mut club = Club::open(json!({"hide_seconds": 3, "round_seconds": 2, "minimum_players": 3}));
    wait_for(&mut club.network, Phase::Hide);
    club.cannot(ANN, "/set run_speed fast", "it takes");
    club.cannot(ANN, "/set run_sped 9", "the nearest is run_speed");
    club.does(ANN, "/set RUN_SPEED=9", "from the next round on");
    let speed = |club: &Club| club.network.nodes[BOB].arena.as_ref().unwrap().settings().run_speed;
    wait_for(&mut club.network, Phase::Result(ph_content::Winner::Props));
    let points = |club: &Club| {
        state(&club.network)
            .players
            .iter()
            .map(|player| (player.name.to_string(), player.points))
            .collect::<BTreeSet<_>>()
    };
    let before = points(&club);
    assert!(speed(&club) == Fx::milli(6500) && club.player("Bob").points > 0);

    wait_for(&mut club.network, Phase::Hide);
    assert_eq!((speed(&club), state(&club.network).round, points(&club)), (Fx::int(9), 2, before));
    let mut club = club.restart(Duration::ZERO, |_| {});
    club.join(ANN);
    club.does(ANN, "/set run_speed", "run_speed=9");
    ph_recording::matches_in(&club.path("replays")).unwrap()[1..]
        .iter()
        .for_each(|path| _ = verified(&fs::read(path).unwrap()));
}

#[test]
fn a_key_that_is_set_holds_at_once_and_a_password_is_never_shown_or_logged() {
    let mut club = Club::open(json!({}));
    club.cannot(ANN, "/set max_players 65", "1 to 64");
    club.cannot(ANN, "/set admins []", "not changed with set");
    club.cannot(ANN, "/set maps lawn, attic", "no map \"attic\"");
    club.does(ANN, "/set maps patio, yard", "[\"patio\",\"yard\"]");
    club.does(ANN, "/maps", "Next: patio, yard\n");
    club.does(ANN, "/set port 1234", "from the next start");
    club.does(ANN, "/set max_players 2", "2");
    assert_eq!(club.join(3), Some(Denial::Full));
    club.does(ANN, "/set max_players 3", "3");
    club.does(ANN, "/set motd Mind the sofa", "Mind the sofa");
    club.does(ANN, "/set password 8675309", "(set)");
    assert_eq!(club.join(3), Some(Denial::NeedsPassword));
    assert_eq!(
        club.greet(3, Join { password: "8675309".into(), ..Join::new("Cat".parse().unwrap()) }),
        None
    );
    assert_eq!(club.heard(3), "* Mind the sofa");
    assert!(
        !club.log().contains("8675309") && club.config().password.as_deref() == Some("8675309")
    );

    club.does(ANN, "/set password None", "null");
    assert_eq!(club.join(3), None);
    club.does(ANN, "/set pause_when_empty false", "false");
    [ANN, BOB, 3].into_iter().for_each(|who| club.leave(who));
    let left_at = state(&club.network).tick;
    wait(&mut club.network, 10);
    assert_eq!(state(&club.network).tick.since(left_at), 10);
}

#[test]
fn an_admins_acts_on_the_match_are_recorded_inputs_and_no_prediction_is_unexplained() {
    let mut club = Club::open(json!({"hide_seconds": 4}));
    club.join(3);
    club.cannot(ANN, "/beacon", "only in the seek");
    wait_for(&mut club.network, Phase::Seek);
    let run = |club: &mut Club| {
        let place = |club: &Club| club.player("Bob").body.unwrap().motion.position;
        let before = place(club);
        (0..20).for_each(|_| {
            club.network.tick(|_, _, _| Some(Controls { forward: 60, ..Controls::default() }))
        });
        wait(&mut club.network, 40);
        place(club) != before
    };
    club.does(ANN, "/freeze bob", "is frozen");
    assert!(!run(&mut club));
    club.does(ANN, "/freeze bob", "can move again");
    assert!(run(&mut club));
    club.does(ANN, "/slay bob", "is out");
    assert!(club.player("Bob").body.is_none());
    club.cannot(ANN, "/slay bob", "not in a round");
    club.does(ANN, "/respawn bob", "new body");
    club.does(ANN, "/beacon", "lit");
    assert!(run(&mut club) && state(&club.network).next_beacon.is_some());

    let hash = club.network.server.host().unwrap().runner().now().hash;
    club.network.server.close(club.network.now());
    assert_eq!(verified(club.network.server.archive.released()).final_hash().unwrap(), Some(hash));
    assert!(club.network.nodes.iter().all(|node| node.faults.is_empty()));
}

#[test]
fn an_admin_sees_how_the_server_is_doing_and_speaks_for_it() {
    let mut club = Club::open(json!({}));
    club.does(ANN, "/say Back in five", "Back in five");
    assert_eq!(club.heard(BOB), "* Back in five");
    let bob = club.id(BOB);
    club.does(ANN, "/net", &format!("Bob ({bob}): 0% lost"));
    wait(&mut club.network, 20 * TICK_RATE);
    club.does(ANN, "/restart", "again");
    club.leave(BOB);
    club.does(ANN, "/status", "yard, round 0 of");
    let status = club.say(ANN, "/status");
    assert!(
        status.contains("1 of 16 players")
            && status.contains("2 recordings take")
            && !status.contains("0.00 MB sent"),
        "{status}"
    );
}

#[test]
fn the_draw_and_the_points_of_one_who_is_away_go_on_through_two_changes_of_rules_a_tick_apart() {
    let rules = json!({"hide_seconds": 1, "round_seconds": 1, "minimum_players": 8, "hunter_pick": "swap", "allow_side_choice": false, "max_hunters": 20, "rounds_per_map": 9});
    let mut club = Club::open(rules);
    let hunters = |club: &Club| -> BTreeSet<_> {
        let players = state(&club.network).players.iter();
        players.filter(|it| it.is_bot && it.side == Some(Side::Hunters)).map(|it| it.id).collect()
    };
    club.wait_until(|club| {
        matches!(state(&club.network).phase, Phase::Result(_)) && club.player("Bob").points > 0
    });
    let (before, points, round) =
        (hunters(&club), club.player("Bob").points, state(&club.network).round);
    club.leave(BOB);
    club.network.server.console("set run_speed 7");
    club.wait_until(|club| state(&club.network).tick.0 == 0);
    club.network.server.console("set run_speed 8");
    wait_for(&mut club.network, Phase::Hide);
    assert_eq!(state(&club.network).round, round + 1);
    assert!(!before.is_empty() && hunters(&club).is_disjoint(&before));
    club.join(BOB);
    assert_eq!(club.player("Bob").points, points);
}

#[test]
fn the_draw_goes_on_through_a_change_of_map_and_the_points_do_not() {
    let rules = json!({"hide_seconds": 1, "round_seconds": 1, "allow_side_choice": false, "rounds_per_map": 1});
    let mut club = Club::open(rules);
    let mut hunters = Vec::new();
    for _ in 0..8 {
        wait_for(&mut club.network, Phase::Hide);
        hunters.push(club.player("Ann").side == Some(Side::Hunters));
        assert_eq!(club.player("Ann").points + club.player("Bob").points, 0);
        wait_for(&mut club.network, Phase::Over);
    }
    assert!(hunters.windows(2).all(|pair| pair[0] != pair[1]), "{hunters:?}");
}

#[test]
fn in_a_queue_with_bots_a_person_gets_their_turn_on_every_map() {
    let rules = json!({"hide_seconds": 1, "round_seconds": 1, "allow_side_choice": false, "minimum_players": 4, "hunter_pick": "queue"});
    let mut club = Club::open(rules);
    for _map in 0..3 {
        let mut turns = 0;
        for _round in 0..4 {
            wait_for(&mut club.network, Phase::Hide);
            turns += u32::from(club.player("Ann").side == Some(Side::Hunters));
            wait_for(&mut club.network, Phase::Seek);
        }
        assert_eq!(turns, 1);
    }
}

#[test]
fn only_none_clears_a_password() {
    let mut club = Club::open(json!({}));
    club.cannot(ANN, "/set password Off", "set it to none");
    for (typed, kept) in [("\"off\"", Some("off")), ("all", Some("all")), ("none", None)] {
        club.does(ANN, &format!("/set password {typed}"), "password");
        assert_eq!(club.config().password.as_deref(), kept);
    }
}

#[test]
fn an_admin_gets_into_a_full_server_and_cannot_stop_it_from_there() {
    let mut club = Club::open(json!({}));
    club.does(ANN, "/set max_players 1", "1");
    club.leave(ANN);
    assert_eq!([club.join(3), club.join(ANN)], [Some(Denial::Full), None]);
    club.cannot(ANN, "/stop", "console");
}

#[test]
fn a_round_that_is_cut_short_says_that_it_does_not_count() {
    let mut club = Club::open(json!({}));
    assert!(!club.say(ANN, "/restart").contains("does not count"));
    wait_for(&mut club.network, Phase::Hide);
    club.does(ANN, "/map lawn", "Round 1 is cut short, and does not count");
    assert!(club.heard(BOB).contains("does not count"));
}

#[test]
fn a_password_that_is_set_in_the_chat_keeps_its_spaces() {
    let mut club = Club::open(json!({}));
    club.does(ANN, "/set password two  spaces", "password is");
    assert_eq!(club.config().password.as_deref(), Some("two  spaces"));
}
