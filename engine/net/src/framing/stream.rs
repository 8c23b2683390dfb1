//! A stream loses nothing, so what a slow reader has not read would wait for it in every buffer on the
//! way. Each packet therefore says which was the last to be read, and a sender who gets too far ahead
//! sends only its latest state, now and then.

use std::time::Duration;

use super::{Framing, HEARTBEAT, Room, TIME_OUT};

const MOST_AHEAD: Duration = Duration::from_secs(1);

pub(super) struct Flow {
    /// The number of the last packet each way, and when that was.
    sent: (u16, Duration),
    read: (u16, Duration),
    /// A packet that the other end has not read yet.
    awaited: Option<(u16, Duration)>,
    packets: Vec<Vec<u8>>,
}

impl Flow {
    pub(super) fn new(now: Duration) -> Self {
        Self { sent: (0, now), read: (0, now), awaited: None, packets: Vec::new() }
    }
}

impl Framing for Flow {
    fn room(&self, now: Duration) -> Room {
        match self.awaited {
            Some((_, since)) if now > since + MOST_AHEAD && now < self.sent.1 + HEARTBEAT / 2 => {
                Room::None
            }
            Some((_, since)) if now > since + MOST_AHEAD => Room::StateAlone,
            _ => Room::Plenty,
        }
    }

    fn wrap(&mut self, now: Duration, payload: Vec<u8>) {
        self.sent = (self.sent.0.wrapping_add(1), now);
        self.awaited.get_or_insert(self.sent);
        self.packets
            .push([&self.sent.0.to_le_bytes()[..], &self.read.0.to_le_bytes(), &payload].concat());
    }

    fn unwrap(&mut self, now: Duration, packet: &[u8]) -> Option<Vec<u8>> {
        let (&[a, b, c, d], payload) = packet.split_first_chunk()?;
        self.read = (u16::from_le_bytes([a, b]), now);
        self.awaited.take_if(|(number, _)| {
            u16::from_le_bytes([c, d]).wrapping_sub(*number).cast_signed() >= 0
        });
        Some(payload.into())
    }

    fn keep_alive(&mut self, now: Duration) -> bool {
        if now >= self.sent.1 + HEARTBEAT {
            self.wrap(now, Vec::new());
        }
        now < self.read.1 + TIME_OUT
    }

    fn take_packets(&mut self) -> Vec<Vec<u8>> {
        std::mem::take(&mut self.packets)
    }
}
