use crate::yard::*;

fn bot(player: PlayerId) -> Act {
    Act::Join { player, name: "Bot".parse().unwrap(), is_bot: true, wish: Wish::Any }
}

#[test]
fn whoever_joins_during_the_hide_is_a_prop_whatever_they_wish() {
    let mut yard = Yard::hide(arena(&[], &[], ""), 2);
    yard.acts([joining(CAT, Wish::Hunter)]);
    assert_eq!(yard.body(CAT).side(), Side::Props);
}

#[test]
fn a_later_arrival_takes_over_a_live_bots_body_or_else_watches() {
    let mut yard = Yard::hide(arena(&[CHAIR], &[], ""), 2);
    yard.acts([bot(CAT)]);
    yard.wait_for_the_seek();
    yard.wear(CAT, CHAIR);
    yard.body_mut(CAT).health = Health(Fx::HALF);
    let (handle, late) = (yard.body(CAT).handle, PlayerId(4));
    yard.acts([joining(DOT, Wish::Any), joining(late, Wish::Any)]);
    assert_eq!((yard.body(DOT).handle, yard.health(DOT)), (handle, 49));
    assert!(yard.state.player(CAT).is_none() && yard.player(late).body.is_none());
    assert_eq!(yard.count(|what| matches!(what, What::Out { .. } | What::BeaconLit)), 0);
}

#[test]
fn an_identity_has_one_life_in_a_round_and_another_in_the_next() {
    for waits_for_the_seek in [false, true] {
        let mut yard = Yard::hide(arena(&[], &[], "round_seconds=1"), 3);
        yard.acts([bot(DOT)]);
        if waits_for_the_seek {
            yard.wait_for_the_seek();
        }
        yard.put(ANN, v(0.0, -40.0, 0.0));
        yard.wait(1);
        yard.acts([Act::Drop(ANN), Act::Return(ANN), Act::Leave(CAT), joining(CAT, Wish::Any)]);
        yard.acts([Act::Leave(ANN), joining(ANN, Wish::Any), joining(ANN, Wish::Any)]);
        assert!(yard.player(ANN).body.is_none() && yard.player(CAT).body.is_none());
        yard.start_round(2);
        assert!(yard.player(ANN).body.is_some() && yard.player(CAT).body.is_some());
    }
}

#[test]
fn a_dropped_body_stays_still_can_be_hurt_and_is_the_same_on_return() {
    let mut yard = Yard::seek(2, "");
    yard.wear(ANN, CHAIR);
    yard.press(ANN, Action::Taunt(None));
    let before = *yard.body(ANN);
    yard.acts([Act::Drop(ANN)]);
    yard.run(ANN, Vec3::X, 10);
    yard.shoot(BOB, v(0.0, 0.45, 0.0));
    yard.acts([Act::Return(ANN)]);
    let after = yard.body(ANN);
    assert_eq!(
        (after.motion.position, after.shape(), yard.health(ANN)),
        (before.motion.position, before.shape(), 88)
    );
    assert_eq!(after.hider().unwrap().taunts.ready_at, before.hider().unwrap().taunts.ready_at);
}

#[test]
fn a_dropped_player_earns_nothing_and_has_left_when_the_time_is_up() {
    let mut yard = Yard::seek(3, "round_seconds=5 auto_taunt_seconds=1 forced_taunt_points=3");
    yard.wear(ANN, CHAIR);
    yard.press(ANN, Action::ToggleFace);
    yard.acts([Act::Drop(ANN)]);
    yard.wait(20 * 60 - 1);
    assert_eq!((yard.state.phase, yard.player(ANN).points), (Phase::Result(Winner::Props), 0));
    yard.wait(1);
    assert!(yard.state.player(ANN).is_none());
}

#[test]
fn a_player_who_is_dropped_at_the_draw_is_left_out_and_joins_the_hide_on_return() {
    let mut yard = Yard::warm_up(arena(&[], &[], ""), &[Wish::Hunter, Wish::Any, Wish::Any]);
    yard.acts([Act::Drop(ANN)]);
    yard.start_round(1);
    assert!(yard.player(ANN).body.is_none());
    yard.acts([Act::Return(ANN)]);
    assert_eq!(yard.body(ANN).side(), Side::Props);
}

#[test]
fn a_watcher_can_do_nothing_and_leaves_nothing_behind() {
    let mut yard = Yard::seek(4, "beacon_props_left=0");
    yard.wear(ANN, SOFA);
    yard.put(ANN, v(20.0, 0.0, 0.0));
    yard.body_mut(ANN).health = Health(Fx::milli(10));
    yard.shoot(BOB, v(20.0, 0.4, 0.0));
    yard.acts([joining(PlayerId(9), Wish::Any)]);

    let mut untouched = yard.clone();
    for action in [Action::Taunt(None), Action::ToggleFace, Action::Become(PieceId(0))] {
        let everything = Controls {
            forward: Controls::FULL,
            jump: true,
            fire: true,
            action: Some(action),
            ..Controls::default()
        };
        yard.control(&[(ANN, everything), (PlayerId(9), everything)]);
        untouched.wait(1);
        assert_eq!((&yard.state, &yard.events), (&untouched.state, &untouched.events));
    }

    yard.count(|_| true);
    yard.wait(3);
    yard.control(&[(
        BOB,
        Controls { lag: Lag::from_ticks(Fx::int(20)), ..yard.firing(BOB, v(20.0, 0.4, 0.0)).1 },
    )]);
    assert_eq!(yard.count(|what| matches!(what, What::Fired { .. } | What::Hit { .. })), 1);
    assert_eq!(yard.view(CAT).sightings.len(), 3);
}

#[test]
fn a_sixty_fifth_player_is_not_let_in() {
    let yard = Yard::warm_up(arena(&[], &[], ""), &[Wish::Any; 65]);
    assert_eq!(yard.state.players.len(), MAX_PLAYERS);
}

#[test]
fn a_name_is_three_to_sixteen_letters_and_never_a_control_character() {
    for name in ["Zoë", "a b-c_9", "ÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅÅ"] {
        assert_eq!(name.parse::<Name>().unwrap().as_str(), name);
    }
    for name in ["Al", " Ann", "Ann ", "seventeen letters", "A\u{1b}[2J", "<b>x"] {
        assert_eq!(name.parse::<Name>(), Err(NameError), "{name:?}");
    }
    assert!(serde_json::from_str::<Name>(r#""A\u001b[2J""#).is_err());
}

#[test]
fn leaving_and_joining_again_keeps_points_and_does_not_make_a_hunter_hunt_twice_running() {
    for seed in 0..8 {
        let mut yard =
            Yard::seek(3, "round_seconds=1 intermission_seconds=1 timeout_winner=hunters");
        yard.wait(61);
        yard.acts([Act::Wish(ANN, Wish::Any), Act::Leave(BOB), joining(BOB, Wish::Any)]);
        assert_eq!(yard.player(BOB).points, 10);
        yard.start_round(seed);
        assert_eq!(yard.hunters(), [ANN.0]);
    }
}

#[test]
fn whoever_hunted_last_in_the_match_before_does_not_hunt_first_even_if_they_were_away() {
    let credit = Decree::Credit { points: 0, turns_as_hunter: 0, side: Some(Side::Hunters) };
    for seed in 0..16 {
        let mut acts = [Act::Decree(BOB, credit), Act::Leave(BOB)];
        acts.rotate_left(usize::from(seed % 2));
        let mut yard = Yard::warm_up(arena(&[], &[], ""), &[Wish::Any; 2]);
        yard.acts(acts);
        yard.acts([joining(BOB, Wish::Any)]);
        yard.start_round(seed);
        assert_eq!(yard.hunters(), [ANN.0]);
    }
}

#[test]
fn when_the_last_hunter_leaves_in_the_hide_another_is_drawn_and_nothing_that_they_saw_holds() {
    let mut yard = Yard::hide(arena(&[CHAIR], &[], "hide_seconds=5 hunter_pick=swap"), 5);
    yard.wear(ANN, CHAIR);
    yard.wait(60);
    let (ends, leavers) = (yard.state.phase_ends, yard.hunters());
    yard.acts(leavers.iter().map(|id| Act::Leave(PlayerId(*id))));
    assert_eq!((yard.state.round, yard.state.phase, yard.hunters().len()), (1, Phase::Hide, 1));
    assert!(yard.state.phase_ends > ends + 60 && yard.body(ANN).worn().is_none());
    let view = yard.view(PlayerId(yard.hunters()[0]));
    assert!(view.sightings.iter().all(|seen| seen.side == Side::Hunters));

    // Leaving and coming back is no way to become a prop.
    yard.acts([joining(PlayerId(leavers[0]), Wish::Prop)]);
    assert!(yard.player(PlayerId(leavers[0])).body.is_none());
}

#[test]
fn the_hide_waits_for_a_hunter_who_has_dropped_until_they_are_back_or_another_is_drawn() {
    for comes_back in [true, false] {
        let mut yard = Yard::hide(arena(&[], &[], "hide_seconds=1 reconnect_seconds=3"), 3);
        yard.acts([Act::Drop(BOB)]);
        yard.wait(120);
        assert_eq!(yard.state.phase, Phase::Hide);
        if comes_back {
            yard.acts([Act::Return(BOB)]);
        } else {
            yard.wait(130);
        }
        assert_eq!((yard.state.phase, yard.hunters() == [BOB.0]), (Phase::Seek, comes_back));
    }
}

#[test]
fn a_prop_who_has_dropped_keeps_a_body_when_another_hunter_is_drawn() {
    let mut yard = Yard::hide(arena(&[], &[], "hide_seconds=1"), 4);
    yard.acts([Act::Drop(ANN)]);
    yard.acts([Act::Leave(BOB)]);
    yard.wait(90);
    yard.acts([Act::Return(ANN)]);
    assert_eq!((yard.state.phase, yard.body(ANN).side()), (Phase::Seek, Side::Props));
}
