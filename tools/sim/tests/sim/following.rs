use ph_player::Ending;
use ph_protocol::{Denial, ToHost};
use ph_record::Live;

use super::*;

const SHORT: &str = "hide_seconds=4 round_seconds=4 rounds_per_map=2";

/// Two players, of whom the first is an admin, and the keys of that one and of an observer.
fn watched_network() -> (Network, [Keypair; 2]) {
    let [admin, observer] = [(); 2].map(|()| Keypair::generate());
    let (admins, observers) = (vec![admin.fingerprint()], vec![observer.fingerprint()]);
    let mut network = serve(&content(YARD, SHORT), conditions(100, 30, 0.05), 1, |setup| {
        (setup.config.admins, setup.config.observers) = (admins, observers)
    });
    network.connect(admin.clone(), BotPlayer::join(0));
    network.connect(Keypair::generate(), BotPlayer::join(1));
    (network, [admin, observer])
}

fn answer(network: &mut Network, key: &Keypair, greeting: impl Into<ToHost>) -> Option<Ending> {
    let node = network.connect(key.clone(), greeting);
    wait(network, 90);
    let node = &network.nodes[node];
    assert!(node.client.ending.is_none() || node.recordings.is_empty());
    node.client.ending.clone()
}

#[test]
fn an_observer_gets_each_match_as_it_is_played_and_it_checks_in_lockstep() {
    let (mut network, [_, observer]) = watched_network();
    wait_for(&mut network, Phase::Hide);
    let node = network.connect(observer, ToHost::Follow(None));
    wait_for(&mut network, Phase::Seek);
    let mut live = Live::<MatchFormat>::default();
    live.feed(&network.nodes[node].recordings[0]).unwrap();
    let behind = state(&network).tick.since(live.runner().unwrap().now().tick);
    assert!(behind < 3 * TICK_RATE, "{behind}");

    wait_for(&mut network, Phase::Over);
    let hash = network.server.host().unwrap().runner().now().hash;
    wait_for(&mut network, Phase::Seek);
    let [first, second] = &network.nodes[node].recordings[..] else { panic!("not two matches") };
    assert!(verified(first).is_complete() && verified(first).final_hash().unwrap() == Some(hash));
    assert!(verified(second).last_tick() > Tick(0));
}

#[test]
fn nobody_follows_but_admins_and_observers_who_have_no_seat_in_the_round() {
    let (mut network, [admin, _]) = watched_network();
    let denied = |denial| Some(Ending::Denied(denial));
    wait_for(&mut network, Phase::Hide);
    assert_eq!(
        answer(&mut network, &Keypair::generate(), ToHost::Follow(None)),
        denied(Denial::NotAnObserver)
    );
    assert_eq!(answer(&mut network, &admin, ToHost::Follow(None)), denied(Denial::Seated));
}

#[test]
fn leaving_a_round_is_no_way_to_follow_it() {
    let (mut network, [admin, _]) = watched_network();
    (2..6).for_each(|nth| _ = network.connect(Keypair::generate(), BotPlayer::join(nth)));
    wait_for(&mut network, Phase::Hide);
    let now = network.now();
    network.nodes[0].client.leave(now);
    wait(&mut network, 30);
    assert_eq!(state(&network).players.len(), 5);
    assert_eq!(
        answer(&mut network, &admin, ToHost::Follow(None)),
        Some(Ending::Denied(Denial::Seated))
    );
    wait_for(&mut network, Phase::Over);
    assert_eq!(answer(&mut network, &admin, ToHost::Follow(None)), None);
}

#[test]
fn whoever_has_followed_a_round_cannot_join_it_and_joining_later_ends_the_following() {
    let (mut network, [_, observer]) = watched_network();
    wait_for(&mut network, Phase::Hide);
    assert_eq!(answer(&mut network, &observer, ToHost::Follow(None)), None);
    let now = network.now();
    network.nodes[2].client.leave(now);
    let refusal = answer(&mut network, &observer, BotPlayer::join(2));
    assert_eq!(refusal, Some(Ending::Denied(Denial::HasFollowed)));

    wait_for(&mut network, Phase::Over);
    let follower = network.nodes.len();
    assert_eq!(answer(&mut network, &observer, ToHost::Follow(None)), None);
    assert_eq!(answer(&mut network, &observer, BotPlayer::join(2)), None);
    assert_eq!(network.nodes[follower].client.ending, Some(Ending::Denied(Denial::Seated)));
}

#[test]
fn a_follower_who_joins_an_empty_server_gets_a_new_match_and_not_the_round_that_they_saw() {
    let (mut network, [_, observer]) = watched_network();
    wait_for(&mut network, Phase::Hide);
    assert_eq!(answer(&mut network, &observer, ToHost::Follow(None)), None);
    let now = network.now();
    network.nodes[..2].iter_mut().for_each(|node| node.client.leave(now));
    wait(&mut network, 30);
    assert!(state(&network).phase.is_in_play());
    assert_eq!(answer(&mut network, &observer, BotPlayer::join(2)), None);
    assert_eq!((state(&network).round, state(&network).players.len()), (0, 1));
}

#[test]
fn one_who_was_refused_and_has_gone_does_not_hold_up_a_server_that_stops() {
    let mut network = serve(&content(YARD, ""), conditions(20, 0, 0.0), 1, |_| {});
    let stranger = network.connect(Keypair::generate(), ToHost::Follow(None));
    wait(&mut network, 40);
    assert_eq!(network.nodes[stranger].client.ending, Some(Ending::Denied(Denial::NotAnObserver)));
    network.nodes[stranger].is_on = false;
    network.server.close(network.now());
    wait(&mut network, 60);
    assert!(network.server.listener.is_flushed());
}
