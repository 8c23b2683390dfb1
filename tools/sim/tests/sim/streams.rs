//! Players whose datagrams go by a stream, as a browser's do.

use ph_net::Carrier;

use super::*;

fn on_a_stream() -> Network {
    let mut network = serve(
        &content(YARD, "minimum_players=8 hide_seconds=600"),
        conditions(40, 0, 0.0),
        1,
        |_| {},
    );
    network.carrier = Carrier::Stream;
    network.connect(Keypair::generate(), BotPlayer::join(0));
    wait_for(&mut network, Phase::Hide);
    network
}

#[test]
fn a_reader_who_falls_behind_is_sent_little_and_is_up_to_date_as_soon_as_it_reads_again() {
    let mut network = on_a_stream();
    // For six seconds all that is sent to it waits, as in a socket's buffer.
    let (mut unread, hour) = (Vec::new(), Duration::from_secs(3600));
    for _ in 0..6 * TICK_RATE {
        wait(&mut network, 1);
        unread.extend(std::iter::from_fn(|| network.down.arrival(hour)));
    }
    assert!((30..60).contains(&unread.len()), "{}", unread.len());
    let now = network.now();
    unread.iter().for_each(|(_, datagram)| network.nodes[0].client.receive(now, datagram));
    let behind =
        |network: &Network| state(network).tick.since(network.nodes[0].client.stats().host_tick);
    assert!(behind(&network) <= TICK_RATE / 3, "{}", behind(&network));
    wait(&mut network, TICK_RATE);
    assert!(
        behind(&network) < 5
            && network.nodes[0].client.ending.is_none()
            && network.nodes[0].faults.is_empty()
    );
}

#[test]
fn a_hidden_tab_that_runs_once_a_second_keeps_its_place_for_a_minute() {
    let mut network = on_a_stream();
    for _ in 0..60 {
        network.nodes[0].is_on = false;
        let unread: Vec<_> = (0..TICK_RATE - 1)
            .flat_map(|_| {
                (
                    wait(&mut network, 1),
                    std::iter::from_fn(|| network.down.arrival(Duration::MAX)).collect::<Vec<_>>(),
                )
                    .1
            })
            .collect();
        let now = network.now();
        unread.iter().for_each(|(_, datagram)| network.nodes[0].client.receive(now, datagram));
        network.nodes[0].is_on = true;
        wait(&mut network, 1);
    }
    let checks = network.nodes[0].client.stats().hull_checks;
    wait(&mut network, 3 * TICK_RATE);
    assert!(player(&network, 0).dropped_until.is_none() && network.nodes[0].faults.is_empty());
    assert!(network.nodes[0].client.stats().hull_checks > checks + 45);
}
