use crate::yard::*;

const LATE: PlayerId = PlayerId(8);

fn props_in(view: &View) -> Vec<&Sighting> {
    view.sightings.iter().filter(|sighting| sighting.side == Side::Props).collect()
}

#[test]
fn during_the_hide_the_hunters_side_is_told_the_same_whatever_the_props_do() {
    let start = || {
        let wishes = [Wish::Prop, Wish::Hunter, Wish::Prop, Wish::Hunter];
        let mut yard =
            Yard::warm_up(arena(&[CHAIR, SOFA], &[], "hide_seconds=4 min_hunters=2"), &wishes);
        yard.start_round(1);
        // Dot has spent a life as a hunter, and so comes back as a watcher.
        yard.acts([Act::Leave(DOT), joining(DOT, Wish::Any)]);
        yard
    };
    let (mut still, mut busy) = (start(), start());
    for tick in 0.. {
        still.wait(1);
        match tick {
            0 => busy.wear(ANN, SOFA),
            1 => busy.wear(CAT, CHAIR),
            2 => busy.press(ANN, Action::Become(PieceId(0))),
            3 => busy.press(CAT, Action::ToggleFace),
            4 => busy.press(CAT, Action::Bookmark),
            // At rest right beside the hunter.
            ..90 => busy.run(ANN, Vec3::Z, 1),
            _ => busy.wait(1),
        }
        if busy.state.phase == Phase::Seek {
            break;
        }
        for viewer in [BOB, DOT, LATE] {
            assert_eq!(still.view(viewer), busy.view(viewer), "{viewer:?} at {tick}");
        }
    }
    assert_eq!(props_in(&busy.view(BOB)).len(), 2, "and on the seek's first tick they get it all");
    assert_ne!(still.view(ANN), busy.view(ANN));
}

#[test]
fn during_the_seek_nothing_ties_a_disguise_to_a_name() {
    // The same match, but for which of two props does what.
    let play = |first: PlayerId, second: PlayerId| {
        let mut yard = Yard::seek(3, "round_seconds=31 auto_taunt_seconds=0");
        for (player, kind, handle, x) in [(first, CHAIR, 200, 0.0), (second, SOFA, 201, 9.0)] {
            yard.wear(player, kind);
            yard.put(player, v(x, 0.0, 0.0));
            yard.body_mut(player).handle = Handle(handle);
        }
        yard.acts([joining(LATE, Wish::Any)]);
        let mut views = Vec::new();
        for tick in 0..200 {
            let mut controls =
                vec![yard.firing(BOB, v(0.0, if tick < 20 { 0.45 } else { 9.0 }, 0.0))];
            controls.push((
                first,
                Controls {
                    action: Some(Action::Taunt(Some(TauntId(2)))),
                    ..Controls::idle(Aim { yaw: Angle::ZERO, pitch: Angle::degrees(tick) })
                },
            ));
            controls.sort_by_key(|(player, _)| *player);
            yard.control(&controls);
            views.push((yard.view(BOB), yard.view(LATE)));
        }
        assert!(
            yard.player(first).points > 0
                && yard.health(first) < 98
                && yard.state.next_beacon.is_some()
        );
        views
    };
    let views = play(ANN, CAT);
    assert!(views == play(CAT, ANN));
    let heard = |(view, _): &(View, View)| {
        view.events.iter().any(|event| matches!(event.what, What::Taunted { .. }))
    };
    assert!(views.iter().any(heard));
}

#[test]
fn a_shown_face_is_known_and_points_reach_hunters_at_the_result() {
    let mut yard = Yard::seek(2, "round_seconds=2 intermission_seconds=5");
    yard.wear(ANN, CHAIR);
    yard.press(ANN, Action::Taunt(None));
    assert!(yard.view(BOB).sighting_of(ANN).is_none());
    yard.press(ANN, Action::ToggleFace);
    assert!(yard.view(BOB).sighting_of(ANN).is_some());
    assert_eq!([ANN, BOB].map(|viewer| yard.view(viewer).standing(ANN).unwrap().points), [2, 0]);
    yard.wait(120);
    assert_eq!(yard.view(BOB).standing(ANN).unwrap().points, yard.player(ANN).points);
}

#[test]
fn handles_are_shuffled_each_round() {
    let mut yard = Yard::seek(2, "round_seconds=1 rounds_per_map=99");
    let mut handles: Vec<Handle> =
        (0..8).map(|seed| (yard.start_round(seed), yard.body(ANN).handle).1).collect();
    handles.sort();
    handles.dedup();
    assert!(handles.len() >= 7);
}

#[test]
fn a_taunt_carries_only_so_far() {
    for (distance, is_heard) in [(59.0, true), (61.0, false)] {
        let mut yard = Yard::seek(2, "");
        yard.put(BOB, v(distance, 0.0, 0.0));
        yard.press(ANN, Action::Taunt(None));
        assert_eq!(!yard.view(BOB).events.is_empty(), is_heard);
    }
}

#[test]
fn whoever_is_out_watches_what_the_setting_allows_and_late_arrivals_what_hunters_know() {
    let (second_hunter, props, hunters) = (DOT, [Side::Props], [Side::Hunters]);
    let both = [Side::Props, Side::Hunters];
    for (camera, out_prop, out_hunter) in
        [("own_side", &props[..], &hunters[..]), ("anybody", &both, &both), ("nobody", &[], &[])]
    {
        let wishes = [Wish::Prop, Wish::Hunter, Wish::Prop, Wish::Hunter];
        let mut yard = Yard::warm_up(
            arena(&[CHAIR], &[], &format!("min_hunters=2 spectate_camera={camera}")),
            &wishes,
        );
        yard.start_round(1);
        yard.wait_for_the_seek();
        yard.wear(CAT, CHAIR);
        yard.put(ANN, v(0.0, -40.0, 0.0));
        yard.put(second_hunter, v(0.0, -40.0, 0.0));
        yard.acts([joining(LATE, Wish::Any)]);

        for (viewer, expected) in [(ANN, out_prop), (second_hunter, out_hunter), (LATE, &hunters)] {
            let view = yard.view(viewer);
            let may_follow = |side: &Side| {
                view.sightings.iter().any(|each| {
                    each.side == *side && each.identity.is_some_and(|who| who.may_follow)
                })
            };
            assert_eq!(
                both.into_iter().filter(may_follow).collect::<Vec<_>>(),
                expected,
                "{viewer:?} with {camera}"
            );
            assert_eq!(view.sighting_of(CAT).is_some(), expected.contains(&Side::Props));
            assert_eq!(view.sightings.is_empty(), expected.is_empty());
        }
    }
}
