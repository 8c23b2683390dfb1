//! Keeping a player in step with the host.
//!
//! A player lives at two times. Inputs are for a tick far enough ahead that they arrive before the
//! host needs them. Others are drawn far enough behind that there is a snapshot on either side.

use std::collections::VecDeque;
use std::time::Duration;

use ph_lockstep::Tick;

/// About five seconds of snapshots.
const SAMPLES: usize = 150;
/// Inputs aim to be this many ticks early even when they are among the slowest.
const SAFETY_TICKS: f64 = 3.0;
const FIRST_LEAD_TICKS: f64 = 8.0;
/// The most that either clock runs fast or slow. Nobody sees 2%.
const SLEW: f64 = 0.02;
/// Further behind than this, a clock jumps. One that is as far ahead runs at half speed instead, since
/// going back would make a second input for a tick that has one.
const JUMP_TICKS: f64 = 20.0;
/// No link that can be played on needs more. A clock that is this much too far ahead stands still.
const MOST_LEAD_SECONDS: f64 = 1.0;
const BEHIND_SECONDS: f64 = 0.1;
/// An acknowledgement that repeats more often than this is a stall, which says nothing of the link.
const MAX_REPEATS: u32 = 2;

#[derive(Default)]
struct Samples(VecDeque<f64>);

impl Samples {
    fn push(&mut self, sample: f64) {
        if self.0.len() == SAMPLES {
            self.0.pop_front();
        }
        self.0.push_back(sample);
    }

    fn percentile(&self, percent: usize) -> Option<f64> {
        let (mut all, place) = (Vec::from(self.0.clone()), self.0.len() * percent / 100);
        (place < all.len()).then(|| *all.select_nth_unstable_by(place, f64::total_cmp).1)
    }
}

/// The two clocks. Each is an offset from the player's own time, in ticks.
pub struct Clocks {
    rate: f64,
    max_delay: f64,
    arrivals: Samples,
    deadlines: Samples,
    round_trips: Samples,
    /// The last input that was acknowledged, and how many times.
    acknowledged: (Tick, u32),
    wanted: [f64; 2],
    /// The input clock and the picture's, and when they were last moved.
    offsets: Option<([f64; 2], f64)>,
}

impl Clocks {
    /// The picture is never more than `max_delay_ticks` behind the inputs, since the host would not
    /// judge a shot from further back.
    pub fn new(tick_rate: u32, max_delay_ticks: f64) -> Self {
        Self {
            rate: tick_rate.into(),
            max_delay: max_delay_ticks,
            arrivals: Samples::default(),
            deadlines: Samples::default(),
            round_trips: Samples::default(),
            acknowledged: (Tick(0), 0),
            wanted: [0.0; 2],
            offsets: None,
        }
    }

    /// Learns from the snapshot of `tick`, and from the newest input that the host had by then, with
    /// the time that it was made.
    pub fn observe(&mut self, now: Duration, tick: Tick, input: Option<(Tick, Duration)>) {
        self.arrivals.push(f64::from(tick.0) - self.in_ticks(now));
        if let Some((input, made)) = input {
            let repeats = if input == self.acknowledged.0 { self.acknowledged.1 + 1 } else { 0 };
            self.acknowledged = (input, repeats);
            if repeats <= MAX_REPEATS {
                // For the host not to run dry, the input for this tick had to be made by then.
                self.deadlines.push(f64::from(tick.0) - self.in_ticks(made));
                self.round_trips.push(now.saturating_sub(made).as_secs_f64());
            }
        }
        let arrival = self.arrivals.percentile(50).unwrap_or_default();
        let input = self
            .deadlines
            .percentile(98)
            .map_or(arrival + FIRST_LEAD_TICKS, |deadline| deadline + SAFETY_TICKS)
            .min(arrival + MOST_LEAD_SECONDS * self.rate);
        self.wanted = [input, (arrival - BEHIND_SECONDS * self.rate).max(input - self.max_delay)];
    }

    /// The time for inputs in ticks, which never goes back, and how many ticks behind that the picture
    /// is. `None` until a snapshot has come.
    pub fn read(&mut self, now: Duration) -> Option<(f64, f64)> {
        self.arrivals.0.front()?;
        let (time, is_settling) = (self.in_ticks(now), self.deadlines.0.len() < SAMPLES / 10);
        let (offsets, moved) = self.offsets.get_or_insert((self.wanted, time));
        let passed = (time - std::mem::replace(moved, time)).max(0.0);
        for (offset, wanted) in offsets.iter_mut().zip(self.wanted) {
            *offset += match wanted - *offset {
                lag if lag > JUMP_TICKS || (is_settling && lag > 0.0) => lag,
                lag if lag < -MOST_LEAD_SECONDS * self.rate => lag.max(-passed),
                lag if lag < -JUMP_TICKS => lag.max(-passed / 2.0),
                lag => lag.clamp(-SLEW * passed, SLEW * passed),
            };
        }
        Some((time + offsets[0], (offsets[0] - offsets[1]).clamp(0.0, self.max_delay)))
    }

    /// The round trip, from the quickest answers of late.
    pub fn ping(&self) -> Option<Duration> {
        self.round_trips.percentile(10).map(Duration::from_secs_f64)
    }

    fn in_ticks(&self, time: Duration) -> f64 {
        time.as_secs_f64() * self.rate
    }
}
