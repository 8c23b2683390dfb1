use super::*;

/// Runs, jumps, crouches, tilts, and becomes whatever is in reach, wherever that takes it.
fn romp(rng: &mut Rng, held: &mut Controls, arena: &Arena, view: &View) -> Option<Controls> {
    let body = view.body?;
    held.aim.yaw =
        held.aim.yaw + Angle::from_steps(i32::from(held.right) * 3 + rng.below(40) as i32);
    if rng.below(25) > 0 {
        return Some(*held);
    }
    let [jump, crouch, rests] = [(); 3].map(|()| rng.below(4) == 0);
    let [forward, right] = [127, rng.bits() as i8].map(|push| if rests { 0 } else { push });
    *held = Controls { forward, right, jump, crouch, aim: held.aim, ..Controls::default() };
    let near: Vec<PieceId> = arena
        .pieces()
        .filter(|(_, piece)| piece.placed.origin.is_within(Fx::int(3), body.motion.position))
        .map(|(id, _)| id)
        .collect();
    let wear = rng.pick(&near).copied().map_or(Action::ToggleFace, Action::Become);
    Some(Controls {
        action: rng
            .pick(&[
                wear,
                wear,
                wear,
                Action::ToggleFace,
                Action::Tilt(Way::More),
                Action::ToggleLock,
            ])
            .copied(),
        ..*held
    })
}

/// The checks and corrections of a match in which half romp and half are bots.
fn romping_match(map: &str, rtt_ms: u64, seed: u64) -> (u64, u64) {
    let mut network = network(
        map,
        "hide_seconds=4 round_seconds=16 rounds_per_map=9",
        conditions(rtt_ms, 30, 0.05),
        seed,
        &[Wish::Any; 6],
    );
    let (mut rng, mut held) = (Rng::from_number(seed), [Controls::default(); 3]);
    let (mut bots, mut disguises) = ([0, 1, 2].map(BotPlayer::new), 0);
    for _ in 0..45 * TICK_RATE {
        network.tick(|nth, arena, view| match held.get_mut(nth) {
            Some(held) => romp(&mut rng, held, arena, view),
            None => bots[nth - 3].think(Duration::ZERO, arena, view),
        });
        let events = network.server.host().into_iter().flat_map(|host| host.runner().events());
        disguises += events.filter(|event| matches!(event.what, What::Disguised { .. })).count();
    }
    assert!(disguises > 10);
    network.nodes.iter().fold((0, 0), |(checks, corrections), node| {
        assert!(node.faults.is_empty(), "at {rtt_ms} ms with seed {seed}: {}", node.faults[0]);
        assert_eq!(node.client.ending, None);
        (checks + node.client.stats().hull_checks, corrections + node.client.stats().corrections)
    })
}

/// `PH_TEST_MAPS` adds map files, with commas between.
#[test]
fn every_correction_is_explained_and_at_100_ms_they_are_rare() {
    let extra = std::env::var("PH_TEST_MAPS").unwrap_or_default();
    for map in extra.split_terminator(',').chain([DEFAULT_MAP]) {
        for rtt_ms in [0, 100, 200] {
            let (checks, corrections) = (0..6)
                .map(|seed| romping_match(map, rtt_ms, seed))
                .fold((0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
            println!("{map} at {rtt_ms} ms: {corrections} corrections in {checks} checks");
            assert!(checks > 30_000 && (rtt_ms != 100 || corrections * 100 < checks));
        }
    }
}

#[test]
fn on_a_dreadful_link_corrections_come_and_are_all_explained_and_no_key_press_is_lost_or_doubled() {
    let mut network = network(
        YARD,
        "hide_seconds=600",
        conditions(200, 80, 0.35),
        1,
        &[Wish::Prop, Wish::Hunter],
    );
    wait_for(&mut network, Phase::Hide);
    wait(&mut network, 300);
    let (mut pressed, mut applied) = (0, 0);
    for tick in 0..3000 {
        network.tick(|nth, _, view| {
            let presses = nth == 0 && tick < 2800 && view.tick.0 % 7 == 0;
            pressed += usize::from(presses);
            let aim = Aim { yaw: Angle::from_steps(view.tick.0 as i32 * 600), pitch: Angle::ZERO };
            Some(Controls {
                forward: 127,
                action: presses.then_some(Action::Bookmark),
                ..Controls::idle(aim)
            })
        });
        applied += network
            .server
            .host()
            .unwrap()
            .runner()
            .events()
            .iter()
            .filter(|event| event.what == What::Bookmark)
            .count();
    }
    assert!(pressed > 350 && applied == pressed, "{applied} of {pressed}");
    let stats = network.nodes[0].client.stats();
    assert!(stats.corrections > 0 && stats.unexplained_corrections == 0, "{stats:?}");
}

#[test]
fn a_steady_walker_is_drawn_at_a_steady_speed() {
    let mut network = network(
        YARD,
        "hide_seconds=600 run_speed=1",
        conditions(100, 30, 0.05),
        2,
        &[Wish::Prop, Wish::Hunter, Wish::Prop],
    );
    wait_for(&mut network, Phase::Hide);
    wait(&mut network, 300);
    let (walker, mut seen) = (player(&network, 0).id, Vec::new());
    for _ in 0..700 {
        network.tick(|nth, _, view| {
            seen.extend(
                view.sighting_of(walker).filter(|_| nth == 2).map(|sighting| sighting.figure.feet),
            );
            let aim = Aim::along(Vec3::milli(-1, 0, -2));
            (nth == 0).then_some(Controls { forward: -127, ..Controls::idle(aim) })
        });
    }
    assert!(seen.len() > 690);
    for pair in seen[90..].windows(2) {
        let speed = (pair[1] - pair[0]).length().to_f64() * 60.0;
        // Poses are sent to 4 mm, which is an eighth of what this walker covers between two.
        assert!((0.8..1.2).contains(&speed), "{speed}");
    }
}

#[test]
fn at_200_ms_a_shot_that_is_on_target_on_the_shooters_screen_hits_and_the_replay_agrees() {
    let settings = "hide_seconds=4 round_seconds=20 rounds_per_map=1 prop_health_min=9000 prop_health_max=9000";
    let mut network =
        network(YARD, settings, conditions(200, 30, 0.05), 3, &[Wish::Prop, Wish::Hunter]);
    wait_for(&mut network, Phase::Hide);
    let (mut on_target, mut hits) = (0, 0);
    while state(&network).phase != Phase::Over {
        network.tick(|_, arena, view| {
            let body = view.body?;
            if body.side() == Side::Props {
                // Books, 35 cm across, running in a circle at 6.5 m/s.
                let books = (body.worn().is_none() && view.tick.0 % 30 == 0)
                    .then_some(Action::Become(PieceId(1)));
                let mut controls = Controls { action: books, ..Controls::idle(body.aim) };
                let out = body.motion.position - Vec3::milli(0, 0, 3500);
                if body.worn().is_some() {
                    controls.head(
                        (out.cross(Vec3::Y).normalized()
                            + out.normalized() * (Fx::milli(1800) - out.length()))
                        .normalized(),
                    );
                }
                return Some(controls);
            }
            let prop = view.sightings.iter().find(|sighting| sighting.side == Side::Props)?;
            let fire = view.phase == Phase::Seek
                && view.tick.0 % 45 == 0
                && view.phase_ends.since(view.tick) > 60;
            on_target += usize::from(fire);
            Some(Controls {
                fire,
                ..Controls::idle(Aim::along(
                    prop.figure.feet + Vec3::milli(0, 60, 0) - body.eye(arena),
                ))
            })
        });
        hits += network
            .server
            .host()
            .unwrap()
            .runner()
            .events()
            .iter()
            .filter(|event| matches!(event.what, What::Hit { .. }))
            .count();
    }
    assert!(on_target > 20 && hits == on_target, "{hits} of {on_target}");
    let recording = verified(network.server.archive.released());
    let notes = recording.chunks().iter().flat_map(|entry| recording.notes(entry).unwrap());
    assert_eq!(notes.filter(|note| note.event["event"] == "hit").count(), hits);
}
