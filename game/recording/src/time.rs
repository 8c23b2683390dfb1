//! Moments in a match, as people write them.

use std::fmt;
use std::str::FromStr;

use ph_lockstep::Tick;
use ph_math::Fx;
use ph_rules::{TICK_RATE, ticks};

/// A tick, read as `m:ss`, `h:mm:ss` or seconds, and shown as the first two. `{:#}` adds hundredths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Time(pub Tick);

#[derive(Debug, thiserror::Error)]
#[error("a time is m:ss or seconds, such as 1:30 or 90.5")]
pub struct TimeError;

impl FromStr for Time {
    type Err = TimeError;

    fn from_str(text: &str) -> Result<Self, TimeError> {
        let parts: Vec<Fx> = text
            .trim()
            .split(':')
            .map(str::parse)
            .collect::<Result<_, _>>()
            .map_err(|_| TimeError)?;
        let is_sound = parts.len() <= 3
            && parts.iter().all(|part| *part >= Fx::ZERO)
            && parts[1..].iter().all(|part| *part < Fx::int(60));
        let seconds = parts.into_iter().fold(Fx::ZERO, |sum, part| sum * 60 + part);
        is_sound.then(|| Self(Tick(ticks(seconds)))).ok_or(TimeError)
    }
}

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.0.0 / TICK_RATE;
        let hundredths = self.0.0 % TICK_RATE * 100 / TICK_RATE;
        let fraction = if f.alternate() { format!(".{hundredths:02}") } else { String::new() };
        f.pad(&match (whole / 3600, whole / 60 % 60, whole % 60) {
            (0, minutes, seconds) => format!("{minutes}:{seconds:02}{fraction}"),
            (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}{fraction}"),
        })
    }
}
