//! From the rounds and times that users give to a recording's ticks.

use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};
use ph_lockstep::Tick;
use ph_recording::Time;

use crate::opened::Opened;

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
    pub(crate) fn check_reaches(&self, tick: Tick) -> Result<()> {
        ensure!(
            !self.recording.chunks().is_empty(),
            "{}: it holds no whole chunk, so no ticks",
            self.name
        );
        let last = self.summary.time_of(self.summary.last_tick);
        let asked = self.summary.time_of(tick);
        ensure!(
            tick <= self.summary.last_tick,
            "{}: it ends at {last:#}, before {asked:#}",
            self.name
        );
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
        let before = self.summary.first_tick.max(*ticks.start() - 1);
        self.summary.last_tick.min(*ticks.end()).since(before)
    }

    /// Those of one round, or else any at all, so that damage at either end is found too.
    pub(crate) fn ticks_to_check(&self, round: Option<u32>) -> Result<RangeInclusive<Tick>> {
        round.map_or(Ok(Tick(0)..=Tick(u32::MAX)), |_| self.ticks_of(round))
    }

    /// The ticks of one round, or else all that the recording holds.
    pub(crate) fn ticks_of(&self, round: Option<u32>) -> Result<RangeInclusive<Tick>> {
        let first = self.summary.first_tick + 1;
        let Some(number) = round else { return Ok(first..=self.summary.last_tick) };
        if let Some(round) = self.summary.round(number) {
            return Ok(round.first_tick.max(first)..=round.last_tick);
        }
        let Self { name, summary, .. } = self;
        if let Some(damage) = summary.damage.first() {
            bail!("{name}: round {number} cannot be found, and {damage}");
        }
        ensure!(!summary.rounds.is_empty(), "{name}: no round starts in it");
        let rounds: Vec<_> = summary.rounds.iter().map(|round| round.round.to_string()).collect();
        bail!("{name}: there is no round {number}; it has {}", rounds.join(", "))
    }
}
