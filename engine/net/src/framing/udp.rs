//! laminar frames the packets, sends heartbeats and notices silence.
//!
//! Its reliable modes are not used: they resend only after 33 later packets, never resend a last one, and
//! join fragments in the order that they arrive. It sits inside the encryption, so no stranger reaches it.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use laminar::{Config, Connection, ConnectionMessenger, Packet, SocketEvent, VirtualConnection};

use super::{Framing, HEARTBEAT, Room, TIME_OUT};

/// In laminar's header: the delivery and the ordering, where 0 is unreliable and unordered.
const GUARANTEES: std::ops::Range<usize> = 3..5;

pub(super) struct Laminar {
    connection: VirtualConnection,
    messenger: Messenger,
    /// laminar wants instants, so the caller's time is counted from an arbitrary one.
    epoch: Instant,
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

impl Laminar {
    pub(super) fn new(now: Duration) -> Self {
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
            messenger,
            epoch,
        }
    }
}

impl Framing for Laminar {
    fn room(&self, _: Duration) -> Room {
        Room::Plenty
    }

    fn wrap(&mut self, now: Duration, payload: Vec<u8>) {
        let packet = Packet::unreliable(self.connection.remote_address, payload);
        self.connection.process_event(&mut self.messenger, packet, self.epoch + now);
    }

    fn unwrap(&mut self, now: Duration, packet: &[u8]) -> Option<Vec<u8>> {
        packet.get(GUARANTEES).filter(|guarantees| *guarantees == [0, 0])?;
        self.connection.process_packet(&mut self.messenger, packet, self.epoch + now);
        self.messenger.received.take().map(|packet| packet.payload().into())
    }

    fn keep_alive(&mut self, now: Duration) -> bool {
        let is_alive = !self.connection.should_drop(&mut self.messenger, self.epoch + now);
        self.connection.update(&mut self.messenger, self.epoch + now);
        is_alive
    }

    fn take_packets(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.messenger.to_send)
    }
}
