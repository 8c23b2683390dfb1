//! One end of an authenticated connection.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Carrier;
use crate::asides::{self, Asides};
use crate::datagram::{Datagram, MAX_DATAGRAM_BYTES, encode};
use crate::framing::{Framing, Room};
use crate::reliable::{Ack, Inbox, Outbox};
use crate::window::Window;

/// The most that [`Link::send`] takes as its state.
pub const MAX_STATE_BYTES: usize = 1130;
/// Twice what the busiest honest peer sends. Any more in a second are dropped unread.
const MAX_DATAGRAMS_PER_SECOND: u32 = 2000;

/// What a link has carried. Bytes are those of its datagrams.
#[derive(Clone, Copy, Debug, Default)]
#[allow(missing_docs)]
pub struct Traffic {
    pub bytes_sent: u64,
    pub bytes_received: u64,
    pub datagrams_received: u64,
    /// How many the other end has sent, as far as its numbering shows.
    pub datagrams_expected: u64,
}

/// Followed by the state, if there is one.
#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    ack: Ack,
    #[serde(borrow)]
    load: Load<'a>,
}

#[derive(Serialize, Deserialize)]
enum Load<'a> {
    Nothing,
    Segment(u32, &'a [u8]),
    /// With the number of the first.
    Asides(u32, #[serde(borrow)] Vec<&'a [u8]>),
}

/// Reliable ordered messages, a state of which only the latest matters, and asides.
pub struct Link {
    noise: snow::StatelessTransportState,
    next_nonce: u32,
    /// Noise would accept a replay.
    nonces: Window,
    framing: Box<dyn Framing>,
    outbox: Outbox,
    inbox: Inbox,
    asides: Asides,
    /// The present second, and the datagrams taken in it.
    allowance: (u64, u32),
    traffic: Traffic,
}

impl Link {
    pub(crate) fn new(
        noise: snow::StatelessTransportState,
        carrier: Carrier,
        now: Duration,
        max_message_bytes: usize,
    ) -> Self {
        Self {
            noise,
            next_nonce: 0,
            nonces: Window::default(),
            framing: carrier.framing(now),
            outbox: Outbox::default(),
            inbox: Inbox::new(max_message_bytes),
            asides: Asides::default(),
            allowance: (0, 0),
            traffic: Traffic::default(),
        }
    }

    /// Queues a message, which will arrive once and in order.
    pub fn send_message(&mut self, message: &[u8]) {
        self.outbox.push(message);
    }

    /// Queues something that is no use late, such as speech. It goes with the next two sends, and arrives
    /// once or not at all. One that is too large, or one too many, is dropped.
    pub fn send_aside(&mut self, aside: Vec<u8>) {
        self.asides.push(aside);
    }

    /// Whether any has not been sent at all, which may be worth a send of its own.
    pub fn has_new_asides(&self) -> bool {
        self.asides.has_unsent()
    }

    /// About how many bytes of messages have not been acknowledged yet.
    pub fn backlog(&self) -> usize {
        self.outbox.backlog()
    }

    /// The next whole message from the other end.
    pub fn take_message(&mut self) -> Option<Vec<u8>> {
        self.inbox.pop()
    }

    /// Those that came with the latest datagram.
    pub fn take_asides(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.asides.arrived)
    }

    /// What it has carried so far.
    pub fn traffic(&self) -> Traffic {
        Traffic { datagrams_expected: self.nonces.count, ..self.traffic }
    }

    /// The datagrams to send now: `state`, which may be empty, and then up to `segments` of messages.
    pub fn send(&mut self, now: Duration, state: &[u8], segments: usize) -> Vec<Vec<u8>> {
        let (ack, room) = (self.inbox.ack(), self.framing.room(now));
        let mut post = |load: Load, state: &[u8]| {
            self.framing.wrap(now, [&encode(&Envelope { ack, load }), state].concat())
        };
        if room == Room::StateAlone {
            post(Load::Nothing, state);
        } else if room == Room::Plenty {
            // Asides ride with the state, as many as fit, and the rest go after it.
            let (mut first, mut waiting) = self.asides.waiting();
            let mut state = state;
            loop {
                let (fitting, rest) =
                    asides::fit(waiting, MAX_STATE_BYTES.saturating_sub(state.len()));
                let load = Load::Asides(first, fitting.iter().map(Vec::as_slice).collect());
                post(if fitting.is_empty() { Load::Nothing } else { load }, state);
                if rest.is_empty() {
                    break;
                }
                (first, waiting, state) = (first.wrapping_add(fitting.len() as u32), rest, &[]);
            }
            let due = std::iter::from_fn(|| self.outbox.due(now)).take(segments);
            due.for_each(|(number, bytes)| post(Load::Segment(number, &bytes), &[]));
        }
        self.asides.count_a_send();
        self.seal_pending()
    }

    /// The heartbeat, if one is due. `None` once the other end has gone quiet or broken the rules.
    pub(crate) fn keep_alive(&mut self, now: Duration) -> Option<Vec<Vec<u8>>> {
        (!self.inbox.is_broken && self.framing.keep_alive(now)).then(|| self.seal_pending())
    }

    /// Takes in a sealed datagram of `bytes` in all, and gives its state if it is genuine and new.
    pub(crate) fn receive(
        &mut self,
        now: Duration,
        nonce: u32,
        sealed: &[u8],
        bytes: usize,
    ) -> Option<Vec<u8>> {
        let mut packet = [0; MAX_DATAGRAM_BYTES];
        let length = self.noise.read_message(nonce.into(), sealed, &mut packet).ok()?;
        if !self.nonces.is_new(nonce) || !self.is_allowed(now) {
            return None;
        }
        self.traffic.bytes_received += bytes as u64;
        self.traffic.datagrams_received += 1;

        let payload = self.framing.unwrap(now, &packet[..length])?;
        let (Envelope { ack, load }, state) = postcard::take_from_bytes(&payload).ok()?;
        self.outbox.acknowledge(ack);
        match load {
            Load::Nothing => {}
            Load::Segment(number, bytes) => self.inbox.receive(number, bytes),
            Load::Asides(first, asides) => self.asides.receive(first, &asides),
        }
        (!state.is_empty()).then(|| state.into())
    }

    fn is_allowed(&mut self, now: Duration) -> bool {
        let taken = if self.allowance.0 == now.as_secs() { self.allowance.1 } else { 0 };
        self.allowance = (now.as_secs(), taken.saturating_add(1));
        taken < MAX_DATAGRAMS_PER_SECOND
    }

    fn seal_pending(&mut self) -> Vec<Vec<u8>> {
        self.framing.take_packets().iter().filter_map(|packet| self.seal(packet)).collect()
    }

    /// Lets a fuzzer send what no honest peer would.
    #[cfg(fuzzing)]
    pub fn seal_anything(&mut self, packet: &[u8]) -> Option<Vec<u8>> {
        self.seal(packet)
    }

    fn seal(&mut self, packet: &[u8]) -> Option<Vec<u8>> {
        // A nonce must never be used twice, so after years on end a link falls silent.
        let nonce = self.next_nonce;
        self.next_nonce = nonce.checked_add(1)?;
        let mut datagram = Datagram::Sealed { nonce }.encode();
        let head = datagram.len();
        datagram.resize(MAX_DATAGRAM_BYTES, 0);
        let length = self.noise.write_message(nonce.into(), packet, &mut datagram[head..]).ok()?;
        datagram.truncate(head + length);
        self.traffic.bytes_sent += datagram.len() as u64;
        Some(datagram)
    }
}
