//! A recording that a command was given.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use ph_content::plain;
use ph_lockstep::{Simulation, Tick};
use ph_record::{Error, Playback, Recording};
use ph_recording::{MatchFormat, Summary, Time};
use ph_review::{Review, Source, Tape};
use ph_rules::PropHunt;

use crate::Verdict;

pub(crate) struct Opened {
    /// The path, safe to print.
    pub name: String,
    pub recording: Arc<Recording>,
    pub summary: Summary,
    has_spoken_of_the_track: Cell<bool>,
}

pub(crate) fn name_of(path: &Path) -> String {
    plain(&path.to_string_lossy())
}

/// The flags that pick a part of a recording.
#[derive(clap::Args)]
pub(crate) struct Span {
    /// One round, with its result
    #[arg(long, value_name = "N", conflicts_with_all = ["from", "to"])]
    round: Option<u32>,
    /// As m:ss or seconds [default: the start]
    #[arg(long, value_name = "TIME")]
    from: Option<Time>,
    /// [default: the end]
    #[arg(long, value_name = "TIME")]
    to: Option<Time>,
}

impl Opened {
    pub(crate) fn new(path: &Path) -> Result<Self> {
        Self::quietly(path).inspect(|opened| {
            opened.warning().into_iter().for_each(|warning| eprintln!("warning: {warning}"))
        })
    }

    /// Leaves the [`warning`](Self::warning) to the caller.
    pub(crate) fn quietly(path: &Path) -> Result<Self> {
        let name = name_of(path);
        let recording = Arc::new(ph_recording::open(path).context(name.clone())?);
        let summary = Summary::read(&recording).context(name.clone())?;
        Ok(Self { name, recording, summary, has_spoken_of_the_track: Cell::new(false) })
    }

    pub(crate) fn warning(&self) -> Option<String> {
        let Self { name, recording, summary, .. } = self;
        let is_cut_short = !recording.is_complete() && summary.damage.is_empty();
        is_cut_short.then(|| {
            format!("{name} is incomplete: it stops at {}", summary.time_of(summary.last_tick))
        })
    }

    /// Says, once, that this build cannot re-simulate it, if that is so.
    pub(crate) fn mention_other_rules(&self) {
        let (recorded, ours) = (self.recording.header().rules, PropHunt::RULES);
        if recorded != ours && !self.has_spoken_of_the_track.replace(true) {
            eprintln!(
                "warning: {} was recorded under rules version {recorded}, and this build has {ours}, so this is read from its track",
                self.name
            );
        }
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

    pub(crate) fn tape(&self, source: Source) -> Result<Tape> {
        self.mention_other_rules();
        self.named(
            Summary::read(&self.recording)
                .and_then(|summary| Tape::new(self.recording.clone(), summary, source)),
        )
    }

    /// A review that stands at a moment which the user gave as a time.
    pub(crate) fn review_at(&self, tick: Tick) -> Result<Review> {
        self.check_reaches(tick)?;
        Review::new(self.tape(Source::Recorded)?, tick).context(self.name.clone())
    }

    /// Fails if there is no picture of the present tick, and says once if it is from the track.
    #[cfg(feature = "window")]
    pub(crate) fn check_shown(&self, review: &Review) -> Result<()> {
        match review.tape.notice(review.tick()) {
            Some(damage) if review.tape.view(review.tick()).is_none() => {
                bail!("{}: {damage}", self.name)
            }
            Some(notice) if !self.has_spoken_of_the_track.replace(true) => {
                eprintln!("warning: {}: {}", self.name, plain(&notice))
            }
            _ => {}
        }
        Ok(())
    }

    fn check_reaches(&self, tick: Tick) -> Result<()> {
        let [last, asked] = [self.summary.last_tick, tick].map(|tick| self.summary.time_of(tick));
        ensure!(tick <= self.summary.last_tick, "{}: it ends at {last}, before {asked}", self.name);
        Ok(())
    }

    /// An end that is past the recording's means the recording's.
    pub(crate) fn ticks_in(&self, span: &Span) -> Result<RangeInclusive<Tick>> {
        let (first, last) = self.ticks_of(span.round)?.into_inner();
        let first = span.from.map_or(first, |from| self.summary.tick_at(from) + 1);
        self.check_reaches(first)?;
        let last = span.to.map_or(last, |to| last.min(self.summary.tick_at(to)));
        ensure!(first <= last, "--to must be later than --from");
        Ok(first..=last)
    }

    pub(crate) fn count_of(&self, ticks: &RangeInclusive<Tick>) -> u32 {
        self.summary
            .last_tick
            .min(*ticks.end())
            .since(self.summary.first_tick.max(*ticks.start() - 1))
    }

    /// Those of one round, or else any at all, so that damage at either end is found too.
    pub(crate) fn ticks_to_check(&self, round: Option<u32>) -> Result<RangeInclusive<Tick>> {
        round.map_or(Ok(Tick(0)..=Tick(u32::MAX)), |_| self.ticks_of(round))
    }

    /// The ticks of one round, or else all that the recording holds.
    pub(crate) fn ticks_of(&self, round: Option<u32>) -> Result<RangeInclusive<Tick>> {
        let first = self.summary.first_tick + 1;
        let Some(number) = round else { return Ok(first..=self.summary.last_tick) };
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
        Ok(round.first_tick.max(first)..=round.last_tick)
    }

    /// Reports the parts that could not be read, after a command has shown the rest.
    pub(crate) fn report_damage<'a>(&self, damage: impl IntoIterator<Item = &'a Error>) -> Verdict {
        damage.into_iter().fold(Verdict::Fine, |_, error| {
            eprintln!("error: {}: {error}", self.name);
            Verdict::Unusable
        })
    }
}
