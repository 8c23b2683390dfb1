//! Inputs, each for one tick, which repeat until they are acknowledged.

use std::collections::{BTreeMap, VecDeque};

use ph_lockstep::Tick;
use serde::{Serialize, de::DeserializeOwned};

use crate::Row;
use crate::row::{read, write};

/// The most inputs in a packet, and the furthest ahead that one may be.
const MAX_INPUTS: usize = 60;
const MAX_LEAD_TICKS: u32 = 120;
/// Longer than a link survives in silence, so no input is given up on while it lasts.
const MAX_AGE_TICKS: u32 = 600;

/// The player's end.
#[derive(Default)]
pub struct InputSender {
    unacknowledged: VecDeque<(Tick, Row)>,
}

impl InputSender {
    /// Adds the input for `tick`, which should be later than the last.
    pub fn push(&mut self, tick: Tick, input: &impl Serialize) {
        self.unacknowledged.push_back((tick, Row::of(input)));
        if self.unacknowledged.len() > MAX_AGE_TICKS as usize {
            self.unacknowledged.pop_front();
        }
    }

    /// Notes that the host has all inputs up to `tick`.
    pub fn acknowledge(&mut self, tick: Tick) {
        self.unacknowledged.retain(|(sent, _)| *sent > tick);
    }

    /// Adds the oldest inputs in a row that fit within `limit` to `out`, each as its difference from the last.
    pub fn write(&self, limit: usize, out: &mut Vec<u8>) {
        let Some(&(first, _)) = self.unacknowledged.front() else { return };
        write(&first, out);
        let mut base = &Row::default();
        for (after, (tick, row)) in (0..).zip(&self.unacknowledged).take(MAX_INPUTS) {
            let before = out.len();
            row.write_delta(std::mem::replace(&mut base, row), out);
            if out.len() > limit || *tick != first + after {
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
            if tick > self.newest {
                let input = row.value()?;
                self.waiting.extend((tick + MAX_AGE_TICKS >= now).then_some((tick, input)));
                self.newest = tick;
            }
        }
        Some(())
    }

    /// The inputs that came too late for their ticks, oldest first, and the one for `tick` if it is here.
    pub fn take(&mut self, tick: Tick) -> (Vec<(Tick, T)>, Option<T>) {
        let late = self.waiting.extract_if(..tick, |_, _| true).collect();
        (late, self.waiting.remove(&tick))
    }
}
