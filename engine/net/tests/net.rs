//! The link, rows, snapshots and inputs, with no game.

use std::net::SocketAddr;
use std::time::Duration;

use ph_lockstep::Tick;
use ph_math::Rng;
use ph_net::*;

const PEER: ph_net::Address =
    ph_net::Address::Udp(SocketAddr::new(std::net::IpAddr::V4(std::net::Ipv4Addr::LOCALHOST), 9));

/// A dialer and a listener with weather between them.
struct Pair {
    now: Duration,
    dialer: Dialer,
    listener: Listener,
    up: Weather<Vec<u8>>,
    down: Weather<Vec<u8>>,
    /// All that the dialer has sent.
    overheard: Vec<Vec<u8>>,
}

impl Pair {
    fn new(loss: f64, version: u32, expected: impl Fn(&Keypair) -> Option<Fingerprint>) -> Self {
        let each_way = Conditions {
            delay: Duration::from_millis(50),
            jitter: Duration::from_millis(60),
            loss,
            duplication: loss,
        };
        let host = Keypair::generate();
        let dialer = Dialer::new(
            Keypair::generate(),
            version,
            ph_net::Carrier::Udp,
            expected(&host),
            Duration::ZERO,
        );
        let (up, down) = (Weather::new(each_way, 1), Weather::new(each_way, 2));
        Self {
            now: Duration::ZERO,
            dialer,
            listener: Listener::new(host, 1),
            up,
            down,
            overheard: Vec::new(),
        }
    }

    fn run(&mut self, ticks: u32) -> Result<(), DialError> {
        for _ in 0..ticks {
            self.now += Duration::from_millis(16);
            while let Some(datagram) = self.down.arrival(self.now) {
                self.dialer.receive(self.now, &datagram)?;
            }
            let mut sent = self.dialer.update(self.now)?;
            sent.extend(
                self.dialer
                    .link()
                    .into_iter()
                    .flat_map(|link| link.send(self.now, b"a secret state", 4)),
            );
            sent.iter().for_each(|datagram| self.up.send(self.now, datagram.clone()));
            self.overheard.extend(sent);
            while let Some(datagram) = self.up.arrival(self.now) {
                self.listener.receive(self.now, PEER, &datagram);
            }
            self.listener.update(self.now);
            self.listener.send(self.now, PEER, &[7; MAX_STATE_BYTES], 4);
            for (_, datagram) in self.listener.outgoing.drain(..) {
                assert!(datagram.len() <= MAX_DATAGRAM_BYTES);
                self.down.send(self.now, datagram);
            }
        }
        Ok(())
    }
}

#[test]
fn messages_of_any_size_arrive_whole_once_and_in_order_through_loss_and_reordering() {
    let mut pair = Pair::new(0.2, 1, |host| Some(host.fingerprint()));
    pair.run(120).unwrap();
    let mut rng = Rng::from_number(1);
    let messages: Vec<Vec<u8>> = [0, 1, 1096, 16_000, 5, 200_000, 1]
        .map(|length| (0..length).map(|_| rng.bits() as u8).collect())
        .into();
    messages.iter().for_each(|message| pair.listener.link(PEER).unwrap().send_message(message));
    pair.run(600).unwrap();
    assert!(std::iter::from_fn(|| pair.dialer.link().unwrap().take_message()).eq(messages));
    assert_eq!(pair.listener.link(PEER).unwrap().backlog(), 0);
}

#[test]
fn nothing_is_readable_on_the_wire_and_nothing_counts_twice_cut_or_changed() {
    let mut pair = Pair::new(0.0, 1, |_| None);
    pair.run(100).unwrap();
    assert!(
        pair.listener
            .events
            .iter()
            .any(|(_, event)| *event == PeerEvent::State(b"a secret state".into()))
    );
    assert!(!pair.overheard.concat().windows(6).any(|bytes| bytes == b"secret"));

    pair.listener.events.clear();
    let fresh = pair.dialer.link().unwrap().send(pair.now, b"fresh", 0).remove(0);
    let damaged = (0..fresh.len()).flat_map(|at| {
        [fresh[..at].to_vec(), [&fresh[..at], &[!fresh[at]], &fresh[at + 1..]].concat()]
    });
    for datagram in
        pair.overheard[..50].iter().cloned().chain(damaged).chain([fresh.clone(), fresh.clone()])
    {
        pair.listener.receive(pair.now, PEER, &datagram);
    }
    assert_eq!(pair.listener.events, [(PEER, PeerEvent::State(b"fresh".into()))]);
}

#[test]
fn another_version_or_key_is_refused_by_name_before_the_host_learns_who_called() {
    assert_eq!(Pair::new(0.0, 2, |_| None).run(60), Err(DialError::Version { ours: 2, theirs: 1 }));
    let mut pair = Pair::new(0.0, 1, |_| Some(Keypair::generate().fingerprint()));
    assert!(matches!(pair.run(60), Err(DialError::Key { .. })));
    assert_eq!(pair.listener.events, []);
}

#[test]
fn a_message_over_the_limit_ends_the_link_and_a_flood_is_cut_off() {
    let mut pair = Pair::new(0.0, 1, |_| None);
    pair.run(60).unwrap();
    pair.listener.events.clear();
    for _ in 0..5000 {
        let datagram = pair.dialer.link().unwrap().send(pair.now, b"more", 0).remove(0);
        pair.listener.receive(pair.now, PEER, &datagram);
    }
    assert!((1900..=2000).contains(&pair.listener.events.len()));
    pair.dialer.link().unwrap().send_message(&[0; 5000]);
    pair.run(120).unwrap();
    assert_eq!(pair.listener.events.last(), Some(&(PEER, PeerEvent::Lost)));
}

#[test]
fn a_stranger_never_gets_more_than_it_sent_and_only_a_neighbour_gets_the_advert() {
    let (mut listener, mut rng) = (Listener::new(Keypair::generate(), 1), Rng::from_number(1));
    listener.advert = Some(b"a game".into());
    let mut replies = 0;
    for _ in 0..20_000 {
        let datagram: Vec<u8> = (0..rng.below(300)).map(|_| rng.below(10) as u8).collect();
        listener.receive(Duration::ZERO, PEER, &datagram);
        replies += listener
            .outgoing
            .drain(..)
            .inspect(|(_, reply)| assert!(reply.len() <= datagram.len()))
            .count();
    }
    assert!(replies > 100 && listener.events.is_empty());

    // Nothing is sent anywhere: these addresses are only values.
    for (from, is_answered) in [([192, 168, 0, 9], true), ([203, 0, 113, 9], false)] {
        listener.receive(Duration::ZERO, SocketAddr::from((from, 9)).into(), &search_datagram());
        assert_eq!(
            listener
                .outgoing
                .pop()
                .is_some_and(|(_, reply)| read_advert(&reply) == Some(b"a game")),
            is_answered
        );
    }
}

type Value = (u8, i64, Vec<u8>, Option<u128>);

fn any_value(rng: &mut Rng) -> Value {
    let bytes = (0..rng.below(20)).map(|_| *rng.pick(&[0, 1, 0x80, 0xff]).unwrap()).collect();
    (
        rng.bits() as u8,
        rng.bits() as i64 >> rng.below(64),
        bytes,
        (rng.below(2) == 0).then_some(u128::MAX),
    )
}

#[test]
fn snapshots_arrive_exactly_through_loss_and_what_does_not_fit_follows() {
    let (mut sender, mut receiver, mut rng) =
        (SnapshotSender::default(), SnapshotReceiver::default(), Rng::from_number(1));
    let mut values = std::collections::BTreeMap::new();
    for tick in (1..1000).map(Tick) {
        for _ in 0..[if tick.0 % 200 == 1 { 300 } else { 3 }, 0][usize::from(tick.0 % 200 > 150)] {
            values.insert(rng.below(200), any_value(&mut rng));
            values.remove(&rng.below(400));
        }
        let (table, mut bytes): (Table, _) = (
            values
                .iter()
                .map(|(key, value)| (*key, Row::of(value).into()))
                .collect::<Vec<_>>()
                .into(),
            Vec::new(),
        );
        sender.write(tick, &table, 1000, &mut bytes);
        assert!(bytes.len() <= 1000);
        if rng.below(4) > 0 || tick.0 % 200 == 199 {
            let (_, read) = receiver.read(&bytes).unwrap().clone();
            assert!(receiver.read(&bytes).is_none());
            if tick.0 % 200 == 199 {
                assert!(
                    read.range(0..u32::MAX)
                        .map(|(key, row)| (key, row.value::<Value>().unwrap()))
                        .eq(values.clone())
                        && bytes.len() < 8
                );
            }
        }
        receiver
            .latest()
            .filter(|_| rng.below(3) > 0)
            .into_iter()
            .for_each(|latest| sender.acknowledge(latest));
        let mut damaged = bytes.clone();
        damaged[rng.below(bytes.len() as u32) as usize] = rng.bits() as u8;
        SnapshotReceiver::default()
            .read(&damaged)
            .into_iter()
            .flat_map(|(_, table)| table.range(0..u32::MAX))
            .for_each(|(_, row)| drop(row.value::<Value>()));
    }
}

#[test]
fn each_input_is_given_once_one_a_tick_and_none_from_the_far_future() {
    let (mut sender, mut queue) = (InputSender::default(), InputQueue::<u32>::default());
    let deliver = |sender: &InputSender, queue: &mut InputQueue<u32>| {
        let mut bytes = Vec::new();
        sender.write(1000, &mut bytes);
        queue.read(Tick(12), &bytes);
    };
    for tick in 10..20 {
        sender.push(Tick(tick), &tick);
        deliver(&sender, &mut queue);
    }
    assert_eq!(queue.take(Tick(12)), (vec![(Tick(10), 10), (Tick(11), 11)], Some(12)));
    deliver(&sender, &mut queue);
    assert_eq!(queue.take(Tick(13)), (vec![], Some(13)));
    sender.acknowledge(queue.newest());
    sender.push(Tick(5000), &5000);
    deliver(&sender, &mut queue);
    assert_eq!(queue.newest(), Tick(19));
}

#[test]
fn after_the_host_has_stalled_the_input_clock_falls_in_again_without_going_back() {
    let (mut clocks, mut latest) = (Clocks::new(60, 23.0), 0.0);
    let mut read = |frame: u32, host_tick: u32| {
        let now = Duration::from_secs(frame.into()) / 60;
        clocks.observe(now, Tick(host_tick), None);
        let time = clocks.read(now).unwrap().0;
        assert!(time > latest - 1e-6, "{time} came after {latest}");
        latest = time;
        time - f64::from(host_tick)
    };
    let usual = (0..300).map(|frame| read(frame, frame)).last().unwrap();
    let leads: Vec<f64> = (500..2500).map(|frame| read(frame, frame - 200)).collect();
    assert!(leads[0] > 200.0 && (leads[leads.len() - 1] - usual).abs() < 0.1, "{leads:?}");
}
