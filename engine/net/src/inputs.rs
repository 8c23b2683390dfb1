//! Inputs, each for one tick, which repeat until they are acknowledged.

use std::collections::{BTreeMap, VecDeque};

use ph_lockstep::Tick;
use serde::{Serialize, de::DeserializeOwned};

use crate::Row;
use crate::row::{read, write};

/// The most inputs in a packet, and the furthest ahead that one may be.
const MAX_INPUTS: usize = 60;
const MAX_LEAD_TICKS: u32 = 120;

/// The player's end.
#[derive(Default)]
pub struct InputSender {
    first: Tick,
    unacknowledged: VecDeque<Row>,
}

impl InputSender {
    /// Adds the input for `tick`, which should be the one after the last.
    pub fn push(&mut self, tick: Tick, input: &impl Serialize) {
        if tick != self.first + self.unacknowledged.len() as u32 {
            (self.first, self.unacknowledged) = (tick, VecDeque::new());
        }
        self.unacknowledged.push_back(Row::of(input));
        self.acknowledge(tick - MAX_INPUTS as u32);
    }

    /// Notes that the host has all inputs up to `tick`.
    pub fn acknowledge(&mut self, tick: Tick) {
        while self.first <= tick && self.unacknowledged.pop_front().is_some() {
            self.first = self.first + 1;
        }
    }

    /// Adds the oldest inputs that fit within `limit` to `out`, each as its difference from the last.
    pub fn write(&self, limit: usize, out: &mut Vec<u8>) {
        write(&self.first, out);
        let mut base = &Row::default();
        for row in &self.unacknowledged {
            let before = out.len();
            row.write_delta(std::mem::replace(&mut base, row), out);
            if out.len() > limit {
                return out.truncate(before);
            }
        }
    }
}

/// The host's end. It gives one input a tick, so sending more gains nothing.
pub struct InputQueue<T> {
    waiting: BTreeMap<Tick, T>,
    newest: Tick,
}

impl<T> Default for InputQueue<T> {
    fn default() -> Self {
        Self { waiting: BTreeMap::new(), newest: Tick(0) }
    }
}

impl<T: DeserializeOwned> InputQueue<T> {
    /// The tick to acknowledge.
    pub fn newest(&self) -> Tick {
        self.newest
    }

    /// Takes in what a sender wrote, but nothing twice and nothing from far beyond `now`.
    pub fn read(&mut self, now: Tick, mut bytes: &[u8]) -> Option<()> {
        let (first, mut row) = (read::<Tick>(&mut bytes)?, Row::default());
        for tick in (0..MAX_INPUTS as u32)
            .map(|after| first + after)
            .take_while(|tick| *tick <= now + MAX_LEAD_TICKS)
        {
            row = Row::read_delta(&row, &mut bytes)?;
            if tick > self.newest && tick + MAX_LEAD_TICKS >= now {
                self.waiting.insert(tick, row.value()?);
                self.newest = tick;
            }
        }
        Some(())
    }

    /// The inputs that came too late for their ticks, oldest first, and the one for `tick` if it is here.
    pub fn take(&mut self, tick: Tick) -> (Vec<T>, Option<T>) {
        let late = self.waiting.extract_if(..tick, |_, _| true).map(|(_, input)| input).collect();
        (late, self.waiting.remove(&tick))
    }
}
