//! One end of an authenticated connection.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Carrier;
use crate::datagram::{Datagram, MAX_DATAGRAM_BYTES, encode};
use crate::framing::{Framing, Room};
use crate::reliable::{Ack, Inbox, Outbox};
use crate::window::Window;

/// The most that [`Link::send`] takes as its state.
pub const MAX_STATE_BYTES: usize = 1130;
/// The most that [`Link::send_aside`] takes.
pub const MAX_ASIDE_BYTES: usize = 120;
/// Twice what the busiest honest peer sends. Any more in a second are dropped unread.
const MAX_DATAGRAMS_PER_SECOND: u32 = 2000;
/// Between two sends.
const MAX_ASIDES: usize = 32;
/// For the number of the first, and their count.
const ASIDES_HEAD_BYTES: usize = 6;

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
    /// The number of the first to go out. So many of them have been sent once.
    first_aside: u32,
    asides_sent_once: usize,
    asides_out: Vec<Vec<u8>>,
    asides_in: Vec<Vec<u8>>,
    asides_seen: Window,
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
        let (
            next_nonce,
            nonces,
            outbox,
            first_aside,
            asides_sent_once,
            asides_out,
            asides_in,
            asides_seen,
            allowance,
            traffic,
        ) = Default::default();
        let (framing, inbox) = (carrier.framing(now), Inbox::new(max_message_bytes));
        Self {
            noise,
            next_nonce,
            nonces,
            framing,
            outbox,
            inbox,
            first_aside,
            asides_sent_once,
            asides_out,
            asides_in,
            asides_seen,
            allowance,
            traffic,
        }
    }

    /// Queues a message, which will arrive once and in order.
    pub fn send_message(&mut self, message: &[u8]) {
        self.outbox.push(message);
    }

    /// Queues something that is no use late, such as speech. It goes with the next two sends, and arrives
    /// once or not at all. One that is too large, or one too many, is dropped.
    pub fn send_aside(&mut self, aside: Vec<u8>) {
        if aside.len() <= MAX_ASIDE_BYTES
            && self.asides_out.len() < self.asides_sent_once + MAX_ASIDES
        {
            self.asides_out.push(aside);
        }
    }

    /// Whether any has not been sent at all, which may be worth a send of its own.
    pub fn has_new_asides(&self) -> bool {
        self.asides_out.len() > self.asides_sent_once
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
        std::mem::take(&mut self.asides_in)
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
            let (mut state, mut first, mut asides) =
                (Some(state), self.first_aside, &self.asides_out[..]);
            while let Some(state) = state.take().or((!asides.is_empty()).then_some(&[])) {
                let mut bytes = state.len() + ASIDES_HEAD_BYTES;
                let fitting: Vec<&[u8]> = asides
                    .iter()
                    .map(Vec::as_slice)
                    .take_while(|aside| {
                        bytes += 1 + aside.len();
                        bytes <= MAX_STATE_BYTES
                    })
                    .collect();
                let count = fitting.len();
                post(if count == 0 { Load::Nothing } else { Load::Asides(first, fitting) }, state);
                (first, asides) = (first.wrapping_add(count as u32), &asides[count..]);
            }
            let due = std::iter::from_fn(|| self.outbox.due(now)).take(segments);
            due.for_each(|(number, bytes)| post(Load::Segment(number, &bytes), &[]));
        }
        self.first_aside = self
            .first_aside
            .wrapping_add(self.asides_out.drain(..self.asides_sent_once).len() as u32);
        self.asides_sent_once = self.asides_out.len();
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
            Load::Asides(first, asides) => {
                let new = (0..)
                    .zip(asides)
                    .take(2 * MAX_ASIDES)
                    .filter(|(nth, _)| self.asides_seen.is_new(first.wrapping_add(*nth)));
                self.asides_in = new.map(|(_, aside)| aside.into()).collect();
            }
        }
        (!state.is_empty()).then(|| state.into())
    }

    fn is_allowed(&mut self, now: Duration) -> bool {
        let taken = if self.allowance.0 == now.as_secs() { self.allowance.1 } else { 0 };
        self.allowance = (now.as_secs(), taken.saturating_add(1));
        taken < MAX_DATAGRAMS_PER_SECOND
    }

    fn seal_pending(&mut self) -> Vec<Vec<u8>> {
        let packets = self.framing.take_packets();
        let seal = |packet: Vec<u8>| {
            // A nonce must never be used twice, so after years on end a link falls silent.
            let nonce = self.next_nonce;
            self.next_nonce = nonce.checked_add(1)?;
            let mut datagram = Datagram::Sealed { nonce }.encode();
            let head = datagram.len();
            datagram.resize(MAX_DATAGRAM_BYTES, 0);
            let length =
                self.noise.write_message(nonce.into(), &packet, &mut datagram[head..]).ok()?;
            datagram.truncate(head + length);
            self.traffic.bytes_sent += datagram.len() as u64;
            Some(datagram)
        };
        packets.into_iter().filter_map(seal).collect()
    }
}
