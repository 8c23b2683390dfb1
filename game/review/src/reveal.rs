//! What everybody is shown when a round is over, from its recording.

use std::io::Cursor;

use ph_lockstep::Tick;
use ph_record::Recording;
use ph_recording::Summary;
use ph_rules::{Cause, PlayerId, Side, TICK_RATE, View, Viewer, What};

use crate::awards::{Award, awards};
use crate::{Source, Tape};

const BEFORE_THE_FIND: u32 = 2 * TICK_RATE;
const AFTER_THE_FIND: u32 = 3 * TICK_RATE / 4;
/// How long each survivor is looked at. If there is less than the least for each, some are left out.
const LOOK: std::ops::RangeInclusive<u32> = TICK_RATE..=5 * TICK_RATE / 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhibit {
    LastFind { hunter: PlayerId, prop: PlayerId },
    Survivor(PlayerId),
}

struct Part {
    exhibit: Exhibit,
    /// In the recording.
    from: Tick,
    ticks: u32,
}

pub struct Reveal {
    pub awards: Vec<Award>,
    /// If not, it is from an excerpt, and has no awards.
    pub is_whole: bool,
    tape: Tape,
    parts: Vec<Part>,
    end: Tick,
}

impl Reveal {
    /// One that lasts at most `ticks`. `None` if these bytes do not hold the round's end yet.
    pub fn new(recording: &[u8], round: u32, ticks: u32) -> Option<Self> {
        let recording = Recording::open(Cursor::new(recording.to_vec())).ok()?;
        let summary = Summary::read(&recording).ok()?;
        let round = *summary.round(round)?;
        let end = round.result_tick?;
        let mut tape = Tape::new(recording.into(), summary.into(), Source::Recorded).ok()?;
        let find = last_find(&tape, round.first_tick, end);
        tape.load(end..=end, Viewer::Reviewer);
        let props = tape
            .view(end)?
            .standings
            .iter()
            .filter(|each| each.is_in && each.side == Some(Side::Props));
        let mut survivors: Vec<_> = props.collect();
        survivors.sort_by_key(|each| each.is_bot);

        let find = find
            .filter(|find| find.ticks + LOOK.start() * u32::from(!survivors.is_empty()) <= ticks);
        let left = ticks - find.as_ref().map_or(0, |find| find.ticks);
        let each = (left / survivors.len().max(1) as u32).clamp(*LOOK.start(), *LOOK.end());
        let tour = survivors.iter().take((left / each) as usize).map(|who| Part {
            exhibit: Exhibit::Survivor(who.id),
            from: end,
            ticks: each,
        });
        let parts = find.into_iter().chain(tour).collect();
        // An excerpt has too little of the round to judge it by.
        let is_whole = tape.recording.gaps().next().is_none();
        let awards = if is_whole { awards(&tape, &round) } else { Vec::new() };
        Some(Self { awards, is_whole, tape, parts, end })
    }

    /// What is shown so many ticks in, for how many it has been, and the view. `None` once it is over.
    pub fn at(&mut self, mut ticks: u32) -> Option<(Exhibit, u32, View)> {
        let mut parts = self.parts.iter();
        let mut part = parts.next()?;
        while ticks >= part.ticks {
            ticks -= part.ticks;
            part = parts.next()?;
        }
        // The round's last moment is held for as long as is needed.
        let (tick, recorded) = (part.from + ticks, self.end.min(part.from + ticks));
        self.tape.load(recorded..=recorded, Viewer::Reviewer);
        let mut view = View { tick, ..self.tape.view(recorded)?.clone() };
        view.events
            .retain(|_| tick == recorded && matches!(part.exhibit, Exhibit::LastFind { .. }));
        Some((part.exhibit, ticks, view))
    }
}

fn last_find(tape: &Tape, start: Tick, end: Tick) -> Option<Part> {
    let played = start..=end;
    let finds = tape.events(&played).filter_map(|(tick, event)| match event.what {
        What::Out { cause: Cause::Found, by, .. } => {
            Some((tick, Exhibit::LastFind { hunter: by?, prop: event.player? }))
        }
        _ => None,
    });
    let (tick, exhibit) = finds.last()?;
    let from = start.max(tick - BEFORE_THE_FIND);
    Some(Part { exhibit, from, ticks: tick.since(from) + AFTER_THE_FIND })
}
