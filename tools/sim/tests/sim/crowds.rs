//! A full server, and a link that is too slow for one.

use ph_review::{Exhibit, Reveal};

use super::*;

#[test]
fn in_a_full_server_the_scoreboard_is_the_new_rounds_from_its_first_snapshot() {
    let content = content(DEFAULT_MAP, "minimum_players=64 hide_seconds=1 round_seconds=1");
    let mut network = serve(&content, conditions(100, 0, 0.0), 1, |_| {});
    network.connect(Keypair::generate(), Join { wish: Wish::Prop, ..BotPlayer::join(0) });
    let mut compared = 0;
    for _ in 0..10 * TICK_RATE {
        let state = network.server.host().map(|host| host.state().clone());
        network.tick(|_, _, view| {
            let state = state.as_ref().filter(|it| it.round == view.round && view.round > 0)?;
            let told = view.standings.iter().map(|each| (each.id, each.side));
            assert!(
                told.eq(state.players.iter().map(|each| (each.id, each.side))),
                "{}",
                view.tick
            );
            compared += 1;
            None
        });
    }
    assert!(compared > 300 && state(&network).round > 1, "{compared}");
}

#[test]
fn on_a_slow_link_the_reveal_can_start_before_the_rounds_recording_has_come() {
    let content = content(
        DEFAULT_MAP,
        "minimum_players=16 hide_seconds=15 round_seconds=120 intermission_seconds=60",
    );
    let mut network = serve(&content, conditions(600, 0, 0.0), 1, |_| {});
    network.connect(Keypair::generate(), Join { wish: Wish::Prop, ..BotPlayer::join(0) });
    let is_over = |network: &Network| {
        network.server.host().is_some_and(|it| matches!(it.state().phase, Phase::Result(_)))
    };
    while !is_over(&network) {
        wait(&mut network, 1);
    }
    let programme = |bytes: &[u8]| {
        let mut reveal = Reveal::new(bytes, 1, 8 * TICK_RATE)?;
        Some((0..).map_while(|tick| reveal.at(tick)).collect::<Vec<_>>())
    };
    wait(&mut network, 3 * TICK_RATE / 2);
    let early = programme(&network.nodes[0].excerpt).unwrap();
    assert!(programme(&network.nodes[0].recordings[0]).is_none());
    assert!(matches!(early[0].0, Exhibit::LastFind { .. }));
    wait(&mut network, 20 * TICK_RATE);
    assert!(programme(&network.nodes[0].recordings[0]) == Some(early));
}
