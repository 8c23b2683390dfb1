//! How long a server's ticks take.

use std::fmt;
use std::time::Duration;

const STEP: Duration = Duration::from_micros(50);
const STEPS: usize = 400;

/// A histogram, so that a month of ticks takes no more room than a minute.
pub struct TickTimes {
    counts: [u64; STEPS],
    total: Duration,
    longest: Duration,
}

impl TickTimes {
    pub(crate) fn new() -> Self {
        Self { counts: [0; STEPS], total: Duration::ZERO, longest: Duration::ZERO }
    }

    pub(crate) fn add(&mut self, time: Duration) {
        self.counts[((time.as_micros() / STEP.as_micros()) as usize).min(STEPS - 1)] += 1;
        (self.total, self.longest) = (self.total + time, self.longest.max(time));
    }
}

impl fmt::Display for TickTimes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (ticks, mut so_far) = (self.counts.iter().sum::<u64>(), 0);
        let has_enough = |count: &u64| {
            so_far += count;
            so_far * 100 >= ticks * 99
        };
        let slow = STEP * (self.counts.iter().position(has_enough).unwrap_or(STEPS) as u32 + 1);
        let mean = self.total.as_micros() / u128::from(ticks.max(1));
        write!(
            f,
            "{ticks} ticks with players on: a mean of {mean} µs, 99% under {} µs, and at most {} µs",
            slow.as_micros(),
            self.longest.as_micros()
        )
    }
}
