//! What comes through a sound link: a player's messages and inputs at the host, and a host's messages
//! and snapshots at the player.
#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use ph_fuzz::{CONTENT, KEY, TICK, Table, address, input_of, sow, steps};
use ph_host::{Host, Secret};
use ph_lockstep::Tick;
use ph_net::{Carrier, InputSender, Listener, MAX_STATE_BYTES, PeerEvent};
use ph_player::Client;
use ph_protocol::{
    Denial, Heard, Join, Line, Note, Notice, SharedRows, SnapshotWriter, Speech, ToHost, ToPlayer,
    VERSION, encode, pack_content,
};
use ph_rules::{Action, Controls, PieceId, PlayerId, Surroundings, Wish};

const MESSAGE: u8 = 0;
const STATE: u8 = 1;
const ASIDE: u8 = 2;
const KINDS: u8 = 3;

static PACKED: LazyLock<([u8; 32], Vec<u8>)> = LazyLock::new(|| pack_content(&CONTENT));

libfuzzer_sys::fuzz_target!(init: sow("message", seeds()), |bytes: &[u8]| {
    match bytes.split_first() {
        Some((end, rest)) if end & 1 == 0 => at_the_host(rest),
        Some((_, rest)) => at_the_player(rest),
        None => {}
    }
});

fn at_the_host(input: &[u8]) {
    let mut table = Table::default();
    for (kind, bytes) in steps(input) {
        let event =
            [PeerEvent::Message, PeerEvent::State, PeerEvent::Aside][usize::from(kind % KINDS)];
        table.hear(kind / KINDS % 3, event(bytes.into()));
    }
}

fn at_the_player(input: &[u8]) {
    let (mut listener, mut now) = (Listener::new(KEY.clone(), VERSION), Duration::ZERO);
    let mut client = Client::new(KEY.clone(), Carrier::Udp, None, join(), now);
    let welcome =
        encode(&ToPlayer::Welcome { number: 1, you: PlayerId(0), content_hash: PACKED.0 });
    let handshake = [(ASIDE, &[][..]); 3].into_iter().chain([(MESSAGE, &welcome[..])]);
    for (kind, bytes) in handshake.chain(steps(input)) {
        now += TICK * (1 + u32::from(kind / KINDS));
        client.offer_content(Some(&PACKED.1));
        client.advance(now, |_| Some(busy()));
        client.outgoing.drain(..).for_each(|datagram| listener.receive(now, address(0), &datagram));
        listener.update(now);
        let mut state = &bytes[..0];
        match (kind % KINDS, listener.link(address(0))) {
            (MESSAGE, Some(link)) => link.send_message(bytes),
            (ASIDE, Some(link)) => link.send_aside(bytes.into()),
            _ => state = &bytes[..bytes.len().min(MAX_STATE_BYTES)],
        }
        listener.send(now, address(0), state, 4);
        listener.outgoing.drain(..).for_each(|(_, datagram)| client.receive(now, &datagram));
    }
    let shown = client.ending.map(|ending| ending.to_string()).unwrap_or_default();
    assert!(!shown.contains(char::is_control), "the host can drive a terminal: {shown:?}");
}

fn join() -> Join {
    Join::new("Cat".parse().unwrap())
}

fn busy() -> Controls {
    let action = Some(Action::Become(PieceId(0)));
    Controls { forward: 90, fire: true, jump: true, action, ..Controls::default() }
}

fn seeds() -> [Vec<u8>; 4] {
    let (mut sender, mut inputs) =
        (InputSender::default(), encode(&Heard { number: 1, latest: Some(Tick(2)) }));
    (1..12).for_each(|tick| sender.push(Tick(tick), &busy()));
    sender.write(MAX_STATE_BYTES, &mut inputs);
    let up = [ToHost::NeedContent, ToHost::Say("Hi".into()), ToHost::Follow(None), join().into()]
        .iter()
        .zip([MESSAGE, MESSAGE, MESSAGE + 2 * KINDS, MESSAGE + 2 * KINDS])
        .map(|(message, kind)| (kind, encode(message)))
        .chain([(STATE, inputs.clone()), (STATE + KINDS, inputs), (ASIDE, vec![1; 30])])
        .chain([(MESSAGE, encode(&ToHost::Leave))])
        .collect::<Vec<_>>();
    let down = [
        ToPlayer::Notice(Notice::Line(Line { from: None, text: "Hi".into() })),
        ToPlayer::Notice(Notice::Progress(Default::default())),
        ToPlayer::Recording(vec![1]),
        ToPlayer::Denied(Denial::Kicked { reason: "Why".into() }),
    ]
    .map(|message| (MESSAGE, encode(&message)));
    let speech = (ASIDE, encode(&Speech { from: PlayerId(1), packet: vec![1; 30] }));
    [
        [vec![0], input_of(up)].concat(),
        [vec![1], input_of([speech].into_iter().chain(down))].concat(),
        [vec![1], input_of(snapshots([Wish::Prop, Wish::Hunter]))].concat(),
        [vec![1], input_of(snapshots([Wish::Hunter, Wish::Prop]))].concat(),
    ]
}

/// The first player's, each against the one before.
fn snapshots(wishes: [Wish; 2]) -> Vec<(u8, Vec<u8>)> {
    let mut host = Host::new(CONTENT.clone(), Secret::from_number(1));
    let players = wishes.map(|wish| host.join(join().name, wish));
    let (mut writer, mut shared) = (SnapshotWriter::default(), SharedRows::default());
    let snapshot = |_| {
        players.iter().for_each(|player| host.control(*player, busy()));
        host.tick();
        let view = host.view(players[0]);
        let others = [Note::Applied(busy()), Note::Surroundings(Surroundings::default())];
        let notes = view.events.iter().copied().map(Note::Event).chain(others);
        notes.for_each(|note| writer.note(view.tick, &note));
        let bytes = writer.write(1, &view, view.tick, &mut shared);
        writer.acknowledge(view.tick);
        (STATE, bytes)
    };
    (0..12).map(snapshot).collect()
}
