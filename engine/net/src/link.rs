//! One end of an authenticated connection.
//!
//! laminar frames the packets, sends heartbeats and notices silence. Its reliable modes are not
//! used: they resend only after 33 later packets, never resend a last one, and join fragments in
//! the order that they arrive. It sits inside the encryption, so no stranger reaches it.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use laminar::{Config, Connection, ConnectionMessenger, Packet, SocketEvent, VirtualConnection};
use serde::{Deserialize, Serialize};

use crate::datagram::{Datagram, MAX_DATAGRAM_BYTES, encode};
use crate::reliable::{Ack, Inbox, Outbox};

/// The most that [`Link::send`] takes as its state.
pub const MAX_STATE_BYTES: usize = 1130;
const TIME_OUT: Duration = Duration::from_secs(8);
const HEARTBEAT: Duration = Duration::from_millis(500);
/// Twice what the busiest honest peer sends. Any more in a second are dropped unread.
const MAX_DATAGRAMS_PER_SECOND: u32 = 2000;
/// In laminar's header: the delivery and the ordering, where 0 is unreliable and unordered.
const GUARANTEES: std::ops::Range<usize> = 3..5;

/// What a link has carried. Bytes are UDP payloads.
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
    segment: Option<(u32, &'a [u8])>,
}

/// What laminar hands back.
struct Messenger {
    config: Config,
    to_send: Vec<Vec<u8>>,
    received: Option<Packet>,
}

impl ConnectionMessenger<SocketEvent> for Messenger {
    fn config(&self) -> &Config {
        &self.config
    }

    fn send_event(&mut self, _: &SocketAddr, event: SocketEvent) {
        if let SocketEvent::Packet(packet) = event {
            self.received = Some(packet);
        }
    }

    fn send_packet(&mut self, _: &SocketAddr, payload: &[u8]) {
        self.to_send.push(payload.into());
    }
}

/// Reliable ordered messages, and beside them a state of which only the latest matters.
pub struct Link {
    noise: snow::StatelessTransportState,
    next_nonce: u32,
    /// Noise would accept a replay. These are the nonces seen, back from the highest.
    seen: u128,
    connection: VirtualConnection,
    messenger: Messenger,
    /// laminar wants instants, so the caller's time is counted from an arbitrary one.
    epoch: Instant,
    outbox: Outbox,
    inbox: Inbox,
    /// The present second, and the datagrams taken in it.
    allowance: (u64, u32),
    traffic: Traffic,
}

impl Link {
    pub(crate) fn new(
        noise: snow::StatelessTransportState,
        now: Duration,
        max_message_bytes: usize,
    ) -> Self {
        let config = Config {
            idle_connection_timeout: TIME_OUT,
            heartbeat_interval: Some(HEARTBEAT),
            fragment_reassembly_buffer_size: 1,
            ..Config::default()
        };
        let (mut messenger, epoch) =
            (Messenger { config, to_send: Vec::new(), received: None }, Instant::now());
        Self {
            connection: VirtualConnection::create_connection(
                &mut messenger,
                ([0; 4], 0).into(),
                epoch + now,
            ),
            noise,
            next_nonce: 0,
            seen: 0,
            messenger,
            epoch,
            outbox: Outbox::default(),
            inbox: Inbox::new(max_message_bytes),
            allowance: (0, 0),
            traffic: Traffic::default(),
        }
    }

    /// Queues a message, which will arrive once and in order.
    pub fn send_message(&mut self, message: &[u8]) {
        self.outbox.push(message);
    }

    /// About how many bytes of messages have not been acknowledged yet.
    pub fn backlog(&self) -> usize {
        self.outbox.backlog()
    }

    /// The next whole message from the other end.
    pub fn take_message(&mut self) -> Option<Vec<u8>> {
        self.inbox.pop()
    }

    /// What it has carried so far.
    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// The datagrams to send now: `state`, which may be empty, and then up to `segments` of messages.
    pub fn send(&mut self, now: Duration, state: &[u8], segments: usize) -> Vec<Vec<u8>> {
        let (ack, time) = (self.inbox.ack(), self.epoch + now);
        let mut payloads = vec![[&encode(&Envelope { ack, segment: None }), state].concat()];
        let due = std::iter::from_fn(|| self.outbox.due(now)).take(segments);
        payloads.extend(
            due.map(|(number, bytes)| encode(&Envelope { ack, segment: Some((number, &bytes)) })),
        );
        for payload in payloads {
            self.connection.process_event(
                &mut self.messenger,
                Packet::unreliable(self.connection.remote_address, payload),
                time,
            );
        }
        self.seal_pending()
    }

    /// The heartbeat, if one is due. `None` once the other end has gone quiet or broken the rules.
    pub(crate) fn keep_alive(&mut self, now: Duration) -> Option<Vec<Vec<u8>>> {
        if self.inbox.is_broken
            || self.connection.should_drop(&mut self.messenger, self.epoch + now)
        {
            return None;
        }
        self.connection.update(&mut self.messenger, self.epoch + now);
        Some(self.seal_pending())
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
        if !self.is_new(nonce)
            || !self.is_allowed(now)
            || packet[..length].get(GUARANTEES)? != [0, 0]
        {
            return None;
        }
        self.traffic.bytes_received += bytes as u64;
        self.traffic.datagrams_received += 1;

        self.connection.process_packet(&mut self.messenger, &packet[..length], self.epoch + now);
        let packet = self.messenger.received.take()?;
        let (Envelope { ack, segment }, state) =
            postcard::take_from_bytes(packet.payload()).ok()?;
        self.outbox.acknowledge(ack);
        if let Some((number, bytes)) = segment {
            self.inbox.receive(number, bytes);
        }
        (!state.is_empty()).then(|| state.into())
    }

    fn is_new(&mut self, nonce: u32) -> bool {
        let (count, highest) = (u64::from(nonce) + 1, &mut self.traffic.datagrams_expected);
        if count > *highest {
            self.seen = self.seen.unbounded_shl((count - *highest).min(128) as u32);
            *highest = count;
        }
        let bit = 1u128.unbounded_shl((*highest - count) as u32);
        let is_new = bit != 0 && self.seen & bit == 0;
        self.seen |= bit;
        is_new
    }

    fn is_allowed(&mut self, now: Duration) -> bool {
        let taken = if self.allowance.0 == now.as_secs() { self.allowance.1 } else { 0 };
        self.allowance = (now.as_secs(), taken.saturating_add(1));
        taken < MAX_DATAGRAMS_PER_SECOND
    }

    fn seal_pending(&mut self) -> Vec<Vec<u8>> {
        let packets = std::mem::take(&mut self.messenger.to_send);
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
