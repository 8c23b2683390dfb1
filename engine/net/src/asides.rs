//! Small things that are no use late. Each is sent twice, and arrives once or not at all.

use crate::window::Window;

/// The most that [`Link::send_aside`](crate::Link::send_aside) takes.
pub const MAX_ASIDE_BYTES: usize = 120;
/// Between two sends.
const MAX_UNSENT: usize = 32;
/// For the number of the first, and their count.
const HEAD_BYTES: usize = 6;

#[derive(Default)]
pub(crate) struct Asides {
    waiting: Vec<Vec<u8>>,
    /// The number of the first that is waiting.
    first: u32,
    /// So many of them have been sent once.
    sent_once: usize,
    seen: Window,
    /// The new ones in the latest datagram.
    pub arrived: Vec<Vec<u8>>,
}

impl Asides {
    pub(crate) fn push(&mut self, aside: Vec<u8>) {
        if aside.len() <= MAX_ASIDE_BYTES && self.waiting.len() < self.sent_once + MAX_UNSENT {
            self.waiting.push(aside);
        }
    }

    pub(crate) fn has_unsent(&self) -> bool {
        self.waiting.len() > self.sent_once
    }

    /// With the number of the first.
    pub(crate) fn waiting(&self) -> (u32, &[Vec<u8>]) {
        (self.first, &self.waiting)
    }

    pub(crate) fn count_a_send(&mut self) {
        self.waiting.drain(..self.sent_once);
        self.first = self.first.wrapping_add(self.sent_once as u32);
        self.sent_once = self.waiting.len();
    }

    pub(crate) fn receive(&mut self, first: u32, asides: &[&[u8]]) {
        let numbered = (0..).zip(asides).take(2 * MAX_UNSENT);
        let new = numbered.filter(|(nth, _)| self.seen.is_new(first.wrapping_add(*nth)));
        self.arrived = new.map(|(_, aside)| aside.to_vec()).collect();
    }
}

/// Parts them into the first that fit in so many bytes, and the rest.
pub(crate) fn fit(asides: &[Vec<u8>], room: usize) -> (&[Vec<u8>], &[Vec<u8>]) {
    let mut bytes = HEAD_BYTES;
    let overflows = |aside: &Vec<u8>| {
        bytes += 1 + aside.len();
        bytes > room
    };
    asides.split_at(asides.iter().position(overflows).unwrap_or(asides.len()))
}
