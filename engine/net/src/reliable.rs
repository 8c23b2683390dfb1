//! Ordered messages of any size, as numbered segments that repeat until they are acknowledged.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

const SEGMENT_BYTES: usize = 1100;
/// As many segments as an acknowledgement's mask can speak of.
const WINDOW: u32 = 64;
const RESEND_AFTER: Duration = Duration::from_millis(200);

/// Which segments have arrived: all before `next`, and those after it that `mask` has a bit for.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Ack {
    next: u32,
    mask: u64,
}

#[derive(Default)]
pub(crate) struct Outbox {
    unsent: VecDeque<u8>,
    next: u32,
    /// Each with the time at which it is next due.
    in_flight: BTreeMap<u32, (Duration, Vec<u8>)>,
}

impl Outbox {
    pub(crate) fn push(&mut self, message: &[u8]) {
        self.unsent.extend((message.len() as u32).to_le_bytes());
        self.unsent.extend(message);
    }

    pub(crate) fn backlog(&self) -> usize {
        self.unsent.len() + self.in_flight.len() * SEGMENT_BYTES
    }

    pub(crate) fn acknowledge(&mut self, ack: Ack) {
        self.in_flight.retain(|number, _| {
            number
                .checked_sub(ack.next)
                .is_some_and(|after| after >= WINDOW || ack.mask >> after & 1 == 0)
        });
    }

    /// The next segment that is due, old ones first.
    pub(crate) fn due(&mut self, now: Duration) -> Option<(u32, Vec<u8>)> {
        let oldest = self.in_flight.keys().next().copied().unwrap_or(self.next);
        if !self.unsent.is_empty() && self.next - oldest < WINDOW {
            let bytes = self.unsent.drain(..self.unsent.len().min(SEGMENT_BYTES)).collect();
            self.in_flight.insert(self.next, (now, bytes));
            self.next += 1;
        }
        let (number, (due, bytes)) = self.in_flight.iter_mut().find(|(_, (due, _))| *due <= now)?;
        *due = now + RESEND_AFTER;
        Some((*number, bytes.clone()))
    }
}

pub(crate) struct Inbox {
    next: u32,
    early: BTreeMap<u32, Vec<u8>>,
    stream: Vec<u8>,
    max_message_bytes: usize,
    /// The other end announced a message over the limit.
    pub is_broken: bool,
}

impl Inbox {
    pub(crate) fn new(max_message_bytes: usize) -> Self {
        Self {
            next: 0,
            early: BTreeMap::new(),
            stream: Vec::new(),
            max_message_bytes,
            is_broken: false,
        }
    }

    pub(crate) fn ack(&self) -> Ack {
        Ack {
            next: self.next,
            mask: self.early.keys().fold(0, |mask, number| mask | 1 << (number - self.next)),
        }
    }

    pub(crate) fn receive(&mut self, number: u32, bytes: &[u8]) {
        if number.checked_sub(self.next).is_some_and(|after| after < WINDOW) && !self.is_broken {
            self.early.insert(number, bytes.into());
        }
        while let Some(bytes) = self.early.remove(&self.next) {
            self.stream.extend(bytes);
            self.next = self.next.saturating_add(1);
        }
    }

    pub(crate) fn pop(&mut self) -> Option<Vec<u8>> {
        let (length, rest) = self.stream.split_first_chunk()?;
        let length = u32::from_le_bytes(*length) as usize;
        self.is_broken |= length > self.max_message_bytes;
        let message = rest.get(..length).filter(|_| !self.is_broken)?.to_vec();
        self.stream.drain(..4 + length);
        Some(message)
    }
}
