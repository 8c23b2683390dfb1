use super::*;

/// All that the hunters' side is shown until the seek's first tick, and how many bytes came to it.
/// Node 1 hunts throughout, node 2 hunts, drops and returns, and node 3 hunts, leaves and watches.
fn hide(is_busy: bool) -> (Vec<(usize, View)>, Vec<u64>, View) {
    let mut network = network(
        YARD,
        "hide_seconds=8 min_hunters=3",
        conditions(60, 0, 0.0),
        1,
        &[Wish::Prop, Wish::Hunter],
    );
    let keys = [Keypair::generate(), Keypair::generate()];
    let connect_both = |network: &mut Network| {
        for (nth, key) in (2..).zip(&keys) {
            network.connect(key.clone(), Join { wish: Wish::Hunter, ..BotPlayer::join(nth) });
        }
    };
    connect_both(&mut network);
    wait_for(&mut network, Phase::Hide);

    let (mut views, mut bytes, mut first_of_the_seek) = (Vec::new(), Vec::new(), None);
    for tick in 0..600 {
        let now = network.now();
        match tick {
            100 => network.nodes[3].client.leave(now),
            120 => (2..4).for_each(|nth| network.nodes[nth].is_on = false),
            150 => connect_both(&mut network),
            _ => {}
        }
        network.tick(|nth, _, view| {
            match (nth, view.phase) {
                (0, _) => {}
                (_, Phase::Hide) => views.push((nth, view.clone())),
                (1, Phase::Seek) => drop(first_of_the_seek.get_or_insert(view.clone())),
                _ => {}
            }
            let action = (tick == 30).then_some(Action::Become(PieceId(0)));
            (nth == 0 && is_busy && view.phase == Phase::Hide).then_some(Controls {
                forward: if (40..90).contains(&tick) { -127 } else { 0 },
                action,
                ..Controls::default()
            })
        });
        if state(&network).phase == Phase::Hide {
            bytes.extend(
                network.nodes[1..].iter().map(|node| node.client.stats().traffic.bytes_received),
            );
        }
    }
    assert!(player(&network, 2).body.is_some() && player(&network, 3).body.is_none());
    let (first, truth) = (first_of_the_seek.unwrap(), player(&network, 0).body.unwrap());
    if is_busy {
        assert_eq!(
            first.sighting(truth.handle).unwrap().figure,
            truth.figure(),
            "right on the seek's first tick"
        );
    }
    (views, bytes, first)
}

#[test]
fn until_the_seek_the_hunters_side_gets_the_same_whatever_the_props_do() {
    let (still, busy) = (hide(false), hide(true));
    assert!([1, 4, 5].iter().all(|nth| still.0.iter().any(|(seen_by, _)| seen_by == nth)));
    assert!(still.0 == busy.0 && still.1 == busy.1);
    assert_ne!(still.2, busy.2);
}

#[test]
fn in_the_seek_a_hunter_is_sent_no_name_points_or_recording_of_a_disguised_prop() {
    let mut network = network(
        YARD,
        "hide_seconds=2 round_seconds=10 intermission_seconds=5",
        conditions(100, 30, 0.05),
        1,
        &[Wish::Prop, Wish::Hunter],
    );
    wait_for(&mut network, Phase::Hide);
    let (prop, mut taunts) = (player(&network, 0).id, 0);
    while state(&network).phase.is_in_play() {
        network.tick(|nth, _, view| {
            if nth == 1 && view.phase == Phase::Seek {
                assert!(
                    view.sighting_of(prop).is_none() && view.standing(prop).unwrap().points == 0
                );
                assert!(view.events.iter().all(|event| event.player != Some(prop)));
                taunts += view
                    .events
                    .iter()
                    .filter(|event| matches!(event.what, What::Taunted { .. }))
                    .count();
            }
            let action = if view.body?.worn().is_none() {
                Action::Become(PieceId(0))
            } else {
                Action::Taunt(None)
            };
            Some(Controls { action: Some(action), ..Controls::default() })
        });
        assert!(network.nodes[1].recordings.concat().is_empty());
    }
    assert!(taunts >= 2);
    wait(&mut network, 200);
    assert_eq!(
        verified(&network.nodes[1].recordings[0]).last_tick(),
        state(&network).phase_ends - 300
    );
}
