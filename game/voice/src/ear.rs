//! Packets in as they come, and samples out at an even pace.

use std::collections::VecDeque;

use opus_pure::OpusDecoder;

use crate::{FRAME, PACKET_BYTES, RATE, tamed};

/// The first packet waits this long, for later ones that may be slower or need their second sending.
const HEAD_START: usize = 3 * FRAME;
/// After so many frames in a row have had to be made up with nothing behind them, the speaker has stopped.
const MOST_MADE_UP: u8 = 3;
/// A late packet is held against the delay for so many frames. Three at once make that a frame longer.
const LATE_PACKET: u8 = 40;
/// With more than this waiting, frames are skipped, so that a stall does not become a lasting delay.
const MOST_BEHIND: usize = 8;
/// A packet that is further ahead than this, or behind, belongs to another stretch of speech.
const MOST_APART: i8 = 48;

pub struct Ear {
    decoder: OpusDecoder,
    /// The number of the first in `frames`, while the speaker is speaking.
    next: Option<u8>,
    frames: VecDeque<Option<Vec<u8>>>,
    has_begun: bool,
    made_up: u8,
    lateness: u8,
    ready: VecDeque<f32>,
    /// How many frames have been lost, late or damaged, and were filled in from those before.
    pub concealed: u64,
}

impl Default for Ear {
    fn default() -> Self {
        Self {
            decoder: OpusDecoder::new(RATE as i32, 1).expect("Opus takes this rate"),
            next: None,
            frames: VecDeque::new(),
            has_begun: false,
            made_up: 0,
            lateness: 0,
            ready: VecDeque::new(),
            concealed: 0,
        }
    }
}

impl Ear {
    pub fn is_hearing(&self) -> bool {
        self.next.is_some()
    }

    /// Takes any bytes at all.
    pub fn take(&mut self, packet: &[u8]) {
        if !(2..=PACKET_BYTES).contains(&packet.len()) {
            return;
        }
        let (number, frame) = (packet[0], &packet[1..]);
        let place = self
            .next
            .map(|next| number.wrapping_sub(next).cast_signed())
            .filter(|place| (-MOST_APART..=MOST_APART).contains(place));
        match place {
            None => {
                self.next = Some(number);
                self.frames = [Some(frame.into())].into();
                self.has_begun = false;
                self.made_up = 0;
                self.ready = vec![0.0; HEAD_START].into();
            }
            Some(place @ 0..) => {
                self.frames.resize(self.frames.len().max(place as usize + 1), None);
                self.frames[place as usize] = Some(frame.into());
            }
            Some(_) if self.has_begun || self.frames.len() > MOST_APART as usize => {
                self.lateness = self.lateness.saturating_add(LATE_PACKET)
            }
            Some(place) => {
                for _ in place..0 {
                    self.frames.push_front(None);
                }
                self.frames[0] = Some(frame.into());
                self.next = Some(number);
            }
        }
    }

    /// The next sample, which is silence if there is no speech.
    pub fn sample(&mut self) -> f32 {
        if self.ready.is_empty() && self.next.is_some() {
            self.decode();
        }
        self.ready.pop_front().unwrap_or(0.0)
    }

    fn decode(&mut self) {
        let skipped =
            if self.frames.len() > MOST_BEHIND { self.frames.len() - MOST_BEHIND / 2 } else { 0 };
        self.frames.drain(..skipped);
        let waits = self.lateness > 2 * LATE_PACKET;
        self.lateness = if waits { 0 } else { self.lateness.saturating_sub(1) };
        let frame = if waits { Some(None) } else { self.frames.pop_front() };
        self.made_up = if frame.is_some() { 0 } else { self.made_up + 1 };
        self.next = self
            .next
            .map(|next| next.wrapping_add(skipped as u8 + u8::from(!waits)))
            .filter(|_| self.made_up < MOST_MADE_UP);
        self.has_begun = true;

        let mut samples = [0.0; FRAME];
        let mut decode = |bytes: &[u8]| {
            self.decoder.decode(bytes, FRAME, &mut samples).is_ok_and(|count| count == FRAME)
        };
        if frame.flatten().is_none_or(|frame| !decode(&frame)) {
            decode(&[]);
            self.concealed += 1;
        }
        self.ready.extend(samples.map(tamed));
    }
}
