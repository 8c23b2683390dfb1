//! The party preset over a bad network.

use super::*;

#[test]
fn bots_use_all_of_it_and_no_correction_is_unexplained_and_the_recording_verifies() {
    let settings =
        "preset=party hide_seconds=25 round_seconds=70 rounds_per_map=12 auto_taunt_seconds=15";
    let mut network = network("ph_home", settings, conditions(100, 30, 0.05), 1, &[Wish::Any; 7]);
    let (mut bots, mut counts) = ([0, 1, 2, 3, 4, 5, 6].map(BotPlayer::new), [0; 6]);
    wait_for(&mut network, Phase::WarmUp);
    while counts.contains(&0) || state(&network).round < 3 {
        assert_ne!(state(&network).phase, Phase::Over, "{counts:?}");
        network.tick(|nth, arena, view| bots[nth].think(Duration::ZERO, arena, view));
        for event in network.server.host().unwrap().runner().events() {
            let is_a_props = event
                .player
                .and_then(|id| state(&network).player(id))
                .is_some_and(|player| player.side == Some(Side::Props));
            match event.what {
                What::Shuffled { .. } => counts[0] += 1,
                What::Cloned { .. } => counts[1] += 1,
                What::Popped { .. } => counts[2] += 1,
                What::Healed { .. } => counts[3] += 1,
                What::Spawned { side: Side::Hunters } if state(&network).phase == Phase::Seek => {
                    counts[4] += 1
                }
                What::Fired { .. } if is_a_props => counts[5] += 1,
                _ => {}
            }
        }
    }
    network.server.close(network.now());
    network.nodes.iter().for_each(|node| assert_eq!(node.faults, [""; 0]));
    assert!(verified(network.server.archive.released()).is_complete());
}

#[test]
fn a_hunter_is_told_of_a_clone_only_what_they_are_told_of_a_disguise_at_rest() {
    let mut network = network(
        YARD,
        "clones_per_round=1 hide_seconds=4",
        conditions(20, 0, 0.0),
        1,
        &[Wish::Prop, Wish::Hunter],
    );
    wait_for(&mut network, Phase::Hide);
    wait(&mut network, 30);
    let (mut presses, mut seen) =
        (vec![Action::Clone, Action::Become(PieceId(0))], View::default());
    for _ in 0..300 {
        network.tick(|nth, _, view| {
            if nth == 1 {
                assert!(view.events.iter().all(|event| !matches!(event.what, What::Cloned { .. })));
                assert!(view.phase == Phase::Seek || view.sightings.len() == 1);
                seen = view.clone();
            }
            Some(Controls {
                action: presses.pop_if(|_| nth == 0 && view.tick.0.is_multiple_of(10)),
                ..Controls::default()
            })
        });
    }
    let [one, other] =
        seen.sightings.iter().filter(|each| each.side == Side::Props).collect::<Vec<_>>()[..]
    else {
        panic!("{seen:?}")
    };
    assert_eq!(Sighting { handle: other.handle, ..*one }, *other);
}
