//! A recording that a command was given.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use ph_content::plain;
use ph_lockstep::Tick;
use ph_record::{Error, Playback, Recording};
use ph_recording::{MatchFormat, Summary, Time};

use crate::Verdict;

pub(crate) struct Opened {
    /// The path, safe to print.
    pub name: String,
    pub recording: Arc<Recording>,
    pub summary: Summary,
}

pub(crate) fn name_of(path: &Path) -> String {
    plain(&path.to_string_lossy())
}

impl Opened {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let recording = Arc::new(ph_recording::open(path).context(name.clone())?);
        let summary = Summary::read(&recording).context(name.clone())?;
        if !recording.is_complete() && summary.damage.is_empty() {
            eprintln!("warning: {name} is incomplete: it stops at {}", Time(recording.last_tick()));
        }
        Ok(Self { name, recording, summary })
    }

    /// Puts the file's name on an error.
    pub(crate) fn named<T>(&self, result: Result<T, Error>) -> Result<T> {
        result.with_context(|| self.name.clone())
    }

    /// A playback that stands at `tick`.
    pub(crate) fn play_from(&self, tick: Tick) -> Result<Playback<MatchFormat>> {
        let mut playback = self.named(Playback::new(self.recording.clone()))?;
        self.named(playback.seek(tick))?;
        Ok(playback)
    }

    /// A review that stands at a moment which the user gave as a time.
    #[cfg(feature = "window")]
    pub(crate) fn review_at(&self, tick: Option<Tick>) -> Result<ph_client::Review> {
        let mut review = self.named(ph_client::Review::new(self.recording.clone()))?;
        let (tick, last) = (tick.unwrap_or(review.view().tick), self.recording.last_tick());
        if tick > last {
            bail!("{}: it ends at {}, before {}", self.name, Time(last), Time(tick));
        }
        self.named(review.go_to(tick))?;
        Ok(review)
    }

    /// The ticks of one round, or else all of them.
    pub(crate) fn ticks_of(&self, round: Option<u32>) -> Result<RangeInclusive<Tick>> {
        let Some(number) = round else { return Ok(Tick(0)..=Tick(u32::MAX)) };
        if self.summary.round(number).is_none()
            && let Some(damage) = self.summary.damage.first()
        {
            bail!("{}: round {number} cannot be found, and {damage}", self.name);
        }
        let rounds: Vec<String> =
            self.summary.rounds.iter().map(|round| round.round.to_string()).collect();
        let round = self.summary.round(number).with_context(|| match rounds.as_slice() {
            [] => format!("{}: no round starts in it", self.name),
            _ => format!("{}: there is no round {number}; it has {}", self.name, rounds.join(", ")),
        })?;
        Ok(round.first_tick..=round.last_tick)
    }

    /// Reports the parts that could not be read, after a command has shown the rest.
    pub(crate) fn report_damage<'a>(&self, damage: impl IntoIterator<Item = &'a Error>) -> Verdict {
        damage.into_iter().fold(Verdict::Fine, |_, error| {
            eprintln!("error: {}: {error}", self.name);
            Verdict::Unusable
        })
    }
}
