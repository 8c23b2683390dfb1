//! A bad network, from a seed.

use std::collections::BTreeMap;
use std::time::Duration;

use ph_math::Rng;

/// How bad one direction of a network is.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conditions {
    /// The mean time that a datagram takes.
    pub delay: Duration,
    /// The spread of those times, evenly either side of the mean. It reorders datagrams.
    pub jitter: Duration,
    /// The share that is lost, from 0 to 1.
    pub loss: f64,
    /// The share that arrives twice.
    pub duplication: f64,
}

/// Carries things from one virtual time to a later one, or loses them.
pub struct Weather<T> {
    /// These may be changed at any time.
    pub conditions: Conditions,
    rng: Rng,
    /// By time of arrival, and then of sending.
    on_the_way: BTreeMap<(Duration, u64), T>,
    sent: u64,
}

impl<T: Clone> Weather<T> {
    /// The same seed and sendings give the same arrivals.
    pub fn new(conditions: Conditions, seed: u64) -> Self {
        Self { conditions, rng: Rng::from_number(seed), on_the_way: BTreeMap::new(), sent: 0 }
    }

    /// Puts something on its way.
    pub fn send(&mut self, now: Duration, item: T) {
        let Conditions { delay, jitter, loss, duplication } = self.conditions;
        let mut draw = || f64::from(self.rng.bits() as u32) / (f64::from(u32::MAX) + 1.0);
        let copies = if draw() < loss { 0 } else { 1 + u32::from(draw() < duplication) };
        for _ in 0..copies {
            self.sent += 1;
            let takes = (delay + jitter.mul_f64(draw())).saturating_sub(jitter / 2);
            self.on_the_way.insert((now + takes, self.sent), item.clone());
        }
    }

    /// The next thing that has arrived by `now`.
    pub fn arrival(&mut self, now: Duration) -> Option<T> {
        self.on_the_way
            .first_entry()
            .filter(|first| first.key().0 <= now)
            .map(|first| first.remove())
    }
}
