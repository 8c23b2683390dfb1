use ph_net::PeerEvent;
use ph_player::Ending;
use ph_protocol::{Denial, ToHost, encode};

use super::*;

fn ending_of(network: &mut Network, key: &Keypair, join: Join) -> Option<Ending> {
    let node = network.connect(key.clone(), join);
    wait(network, 40);
    network.nodes[node].client.ending.clone()
}

#[test]
fn a_client_that_was_killed_is_let_in_at_once_with_its_health_and_cooldowns() {
    for (ticks_away, is_dropped) in [(10, false), (600, true)] {
        let mut network = network(
            YARD,
            "hide_seconds=1 taunt_cooldown=50",
            conditions(40, 0, 0.0),
            1,
            &[Wish::Hunter],
        );
        let (key, join) = (Keypair::generate(), Join { wish: Wish::Prop, ..BotPlayer::join(1) });
        network.connect(key.clone(), join.clone());
        wait_for(&mut network, Phase::Seek);
        for _ in 0..25 {
            network.tick(|_, _, _| {
                Some(Controls {
                    fire: true,
                    action: Some(Action::Taunt(None)),
                    ..Controls::default()
                })
            });
        }
        wait(&mut network, 30);
        network.nodes[1].is_on = false;
        wait(&mut network, ticks_away);
        let before = player(&network, 1).clone();
        assert_eq!(before.dropped_until.is_some(), is_dropped);

        let (again, mut body) = (network.connect(key, join), None);
        for _ in 0..40 {
            network.tick(|nth, _, view| {
                body = body.or(view.body.filter(|_| nth == again));
                None
            });
        }
        let cooldown = |body: &Body| body.hider().unwrap().taunts.ready_at;
        let (body, before) = (body.unwrap(), before.body.unwrap());
        assert!(before.health < Health::FULL && cooldown(&before) > state(&network).tick);
        assert_eq!(
            (body.handle, body.health, cooldown(&body)),
            (before.handle, before.health, cooldown(&before))
        );
        assert_eq!(player(&network, 1).dropped_until, None);
    }
}

#[test]
fn each_refusal_gives_its_true_reason() {
    let mut network = serve(&content(YARD, ""), conditions(20, 0, 0.0), 1, |setup| {
        (setup.config.max_players, setup.config.password) = (2, Some("sesame".into()))
    });
    let join = |name: &str, password: &str| Join {
        password: password.into(),
        ..Join::new(name.parse().unwrap())
    };
    let [ann, bob, cat] = [(); 3].map(|()| Keypair::generate());
    let denied = |denial| Some(Ending::Denied(denial));

    assert_eq!(ending_of(&mut network, &ann, join("Ann", "sesame")), None);
    assert_eq!(ending_of(&mut network, &bob, join("aNN", "sesame")), denied(Denial::NameTaken));
    let forged = Join { name: serde_json::from_str("\"<b>\"").unwrap(), ..join("Bob", "sesame") };
    assert_eq!(ending_of(&mut network, &bob, forged), denied(Denial::BadName));
    assert!(network.server.log.take().iter().all(|(_, line)| !line.contains("<b>")));
    assert_eq!(ending_of(&mut network, &bob, join("Bob", "sesame")), None);
    assert_eq!(ending_of(&mut network, &cat, join("Cat", "sesame")), denied(Denial::Full));
    assert_eq!(ending_of(&mut network, &ann, join("Ann", "sesame")), None);
    assert_eq!(network.nodes[0].client.ending, denied(Denial::Replaced));

    (0..3).for_each(|_| {
        assert_eq!(ending_of(&mut network, &bob, join("Bob", "open")), denied(Denial::Password))
    });
    assert_eq!(
        ending_of(&mut network, &bob, join("Bob", "sesame")),
        denied(Denial::TooManyGuesses)
    );
    wait(&mut network, 600);
    assert_eq!(ending_of(&mut network, &bob, join("Bob", "sesame")), None);

    network.server.close(network.now());
    wait(&mut network, 10);
    assert_eq!(network.nodes.last().unwrap().client.ending, denied(Denial::Closed));
}

#[test]
fn a_host_that_is_not_there_or_goes_away_is_reported() {
    let mut network = network(YARD, "", conditions(20, 0, 0.0), 1, &[Wish::Any]);
    wait(&mut network, 60);
    network.down.conditions.loss = 1.0;
    network.connect(Keypair::generate(), BotPlayer::join(1));
    wait(&mut network, 9 * TICK_RATE);
    assert_eq!(
        [0, 1].map(|nth| network.nodes[nth].client.ending.clone()),
        [Some(Ending::Lost), Some(Ending::Unreachable)]
    );
}

#[test]
fn an_empty_server_stands_still_and_a_lobby_waits_for_its_host() {
    let mut network =
        serve(&content(YARD, "minimum_players=3"), conditions(20, 0, 0.0), 1, |setup| {
            setup.is_a_lobby = true
        });
    wait(&mut network, 100);
    assert!(network.server.host().is_none());
    network.connect(Keypair::generate(), BotPlayer::join(0));
    wait(&mut network, 600);
    assert_eq!((state(&network).phase, state(&network).players.len()), (Phase::WarmUp, 3));
    network.server.start(&[Override::new("minimum_players", 5)]);
    wait_for(&mut network, Phase::Hide);
    assert_eq!(network.nodes[0].arena.as_ref().unwrap().settings().minimum_players, 5);

    let now = network.now();
    network.nodes[0].client.leave(now);
    wait(&mut network, 10);
    let stopped = state(&network).tick;
    wait(&mut network, 100);
    assert_eq!(state(&network).tick, stopped);
}

#[test]
fn everybody_keeps_each_match_late_arrivals_too_and_plays_on_into_the_next() {
    let settings = "minimum_players=4 hide_seconds=2 round_seconds=6 rounds_per_map=2";
    let mut network = network(DEFAULT_MAP, settings, conditions(100, 30, 0.05), 1, &[Wish::Any]);
    wait_for(&mut network, Phase::Seek);
    network.connect(Keypair::generate(), BotPlayer::join(1));
    wait(&mut network, 120);
    assert!(player(&network, 1).body.is_some(), "it takes over a bot");
    wait_for(&mut network, Phase::Over);
    let (whole, hash) = (
        network.server.archive.released().to_vec(),
        network.server.host().unwrap().runner().now().hash,
    );
    wait_for(&mut network, Phase::Hide);
    assert!(verified(&whole).is_complete() && verified(&whole).final_hash().unwrap() == Some(hash));
    for (nth, node) in network.nodes.iter().enumerate() {
        assert!(
            node.recordings[0] == whole
                && node.recordings.len() == 2
                && player(&network, nth).body.is_some()
        );
    }
}

#[test]
fn garbage_replays_and_a_client_that_stops_reading_disturb_nobody() {
    let play = |is_noisy: bool| {
        let mut network = network(
            YARD,
            "hide_seconds=600",
            conditions(40, 0, 0.0),
            1,
            &[Wish::Prop, Wish::Hunter],
        );
        let mut rng = Rng::from_number(1);
        for tick in 0..900 {
            network.tick(|nth, _, view| {
                (nth == 0)
                    .then_some(Controls { right: (view.tick.0 * 9) as i8, ..Controls::default() })
            });
            let now = network.now();
            for _ in (0..20).filter(|_| is_noisy && tick > 60) {
                let mut garbage: Vec<u8> = (0..rng.below(1400)).map(|_| rng.bits() as u8).collect();
                garbage.iter_mut().take(1).for_each(|kind| *kind %= 10);
                network.up.send(now, (rng.below(4) as usize, garbage.clone()));
                network.down.send(now, (0, garbage));
            }
            network.up.conditions.duplication = f64::from(u8::from(is_noisy));
            // The server goes on sending to it until its link times out.
            if is_noisy && tick == 600 {
                network.nodes[1].is_on = false;
            }
        }
        assert_eq!(network.nodes[0].client.ending, None);
        (player(&network, 0).body, network.nodes[0].client.stats().corrections)
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_server_whose_sixty_four_players_all_dropped_lets_the_next_one_in() {
    let mut network =
        serve(&content(YARD, ""), conditions(20, 0, 0.0), 1, |setup| setup.config.max_players = 64);
    for nth in 0..64 {
        network.connect(Keypair::generate(), BotPlayer::join(nth));
    }
    wait(&mut network, 240);
    assert_eq!(state(&network).players.len(), 64);
    network.nodes.iter_mut().for_each(|node| node.is_on = false);
    wait(&mut network, 600);
    assert_eq!(ending_of(&mut network, &Keypair::generate(), BotPlayer::join(64)), None);
    assert!(player(&network, 64).body.is_some());
}

#[test]
fn a_key_press_outlasts_an_outage_and_a_lost_connection_is_not_a_leave() {
    let mut network =
        network(YARD, "hide_seconds=600", conditions(40, 0, 0.0), 1, &[Wish::Prop, Wish::Hunter]);
    wait_for(&mut network, Phase::Hide);
    network.up.conditions.loss = 1.0;
    let mut press = Some(Action::Become(PieceId(0)));
    (0..180).for_each(|_| {
        network.tick(|nth, _, _| {
            Some(Controls { action: press.take_if(|_| nth == 0), ..Controls::default() })
        })
    });
    network.up.conditions.loss = 0.0;
    wait(&mut network, 60);
    assert!(player(&network, 0).body.unwrap().worn().is_some());

    network.down.conditions.loss = 1.0;
    wait(&mut network, 9 * TICK_RATE);
    let now = network.now();
    network.nodes[0].client.leave(now);
    wait(&mut network, 10);
    assert!(
        network.nodes[0].client.ending == Some(Ending::Lost) && player(&network, 0).body.is_some()
    );
}

#[test]
fn closing_in_a_long_round_still_gives_everybody_all_of_it() {
    let mut network = network(
        DEFAULT_MAP,
        "minimum_players=16 hide_seconds=5",
        conditions(100, 30, 0.05),
        1,
        &[Wish::Any],
    );
    wait(&mut network, 60 * TICK_RATE);
    network.server.close(network.now());
    assert!(
        (0..8 * TICK_RATE).any(|_| (wait(&mut network, 1), network.server.listener.is_flushed()).1)
    );
    assert!(verified(&network.nodes[0].recordings[0]).is_complete());
    assert_eq!(network.nodes[0].client.ending, Some(Ending::Denied(Denial::Closed)));
}

#[test]
fn bots_give_up_their_seats_to_people() {
    let mut network = network(YARD, "minimum_players=64", conditions(20, 0, 0.0), 1, &[Wish::Any]);
    wait_for(&mut network, Phase::Hide);
    (1..3).for_each(|nth| _ = network.connect(Keypair::generate(), BotPlayer::join(nth)));
    wait(&mut network, 60);
    let people = state(&network).players.iter().filter(|player| !player.is_bot);
    assert_eq!((people.count(), state(&network).players.len()), (3, 64));
}

/// A stranger joins from that address, and leaves before the next tick.
fn come_and_go(network: &mut Network, nth: u32, ip: u32) {
    let from = ph_net::Address::Udp((std::net::Ipv4Addr::from_bits(ip), nth as u16).into());
    let join = Join::new(format!("Guest {nth:o}").parse().unwrap());
    let says = [ToHost::Join(join), ToHost::Leave].map(|it| PeerEvent::Message(encode(&it)));
    let comes = PeerEvent::Connected(format!("{nth:032}").parse().unwrap());
    let events = [comes].into_iter().chain(says).map(|event| (from, event));
    network.server.listener.events.extend(events);
    network.server.tick(Duration::from_millis(nth.into()));
}

#[test]
fn strangers_who_join_and_leave_between_two_ticks_pile_nothing_up_in_an_empty_server() {
    let mut network = serve(&content(YARD, ""), conditions(20, 0, 0.0), 1, |_| {});
    for nth in 0..1500 {
        come_and_go(&mut network, nth, nth);
        assert!(network.server.host().unwrap().acts_waiting() < 300);
    }
    // A match holds only so many, so a second has begun.
    assert!(network.server.host().unwrap().state().tick.0 < 10);
}

#[test]
fn one_address_gets_only_so_many_joins_at_once() {
    let mut network = serve(&content(YARD, ""), conditions(20, 0, 0.0), 1, |_| {});
    let mut joins = 0;
    for nth in 0..200 {
        come_and_go(&mut network, nth, 1);
        let log = network.server.log.take();
        joins += log.iter().filter(|(_, line)| line.contains(" joined (")).count();
    }
    assert_eq!(joins, 128);
}
