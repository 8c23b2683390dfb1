//! The events that are worth a mark on the timeline.

use std::collections::BTreeMap;

use ph_lockstep::Tick;
use ph_record::Recording;
use ph_recording::event_of;
use ph_rules::{Cause, Event, PlayerId, TICK_RATE, What};

/// A few milliseconds' worth, and four minutes of play.
const CHUNKS_AT_A_TIME: usize = 140;
/// A hunter's decoys this close together are one wrong guess.
const BURST_TICKS: u32 = 2 * TICK_RATE;
/// Days of real play. A forged recording may not fill the memory.
const MOST_MARKS: usize = 500_000;

/// Where two fall on one spot, the later kind is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkKind {
    Taunt,
    Decoy,
    /// A player is out, but was not found.
    Mishap,
    Find,
    Bookmark,
}

#[derive(Clone, Copy, Debug)]
pub struct Mark {
    pub tick: Tick,
    pub kind: MarkKind,
    pub event: Event,
}

/// They are read a part at a time, so that a long recording opens at once.
#[derive(Default)]
pub struct Marks {
    found: Vec<Mark>,
    chunks_read: usize,
    last_decoys: BTreeMap<Option<PlayerId>, Tick>,
}

impl MarkKind {
    pub const ALL: [Self; 5] = [Self::Find, Self::Decoy, Self::Taunt, Self::Mishap, Self::Bookmark];

    pub fn title(self) -> &'static str {
        match self {
            Self::Taunt => "taunt",
            Self::Decoy => "decoy",
            Self::Mishap => "out",
            Self::Find => "find",
            Self::Bookmark => "bookmark",
        }
    }

    /// For where there is only text.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Taunt => "♪",
            Self::Decoy => "▲",
            Self::Mishap => "■",
            Self::Find => "◆",
            Self::Bookmark => "▼",
        }
    }

    fn of(what: &What) -> Option<Self> {
        match what {
            What::Taunted { .. } => Some(Self::Taunt),
            What::Decoy { .. } => Some(Self::Decoy),
            What::Out { cause: Cause::Found, .. } => Some(Self::Find),
            What::Out { .. } => Some(Self::Mishap),
            What::Bookmark => Some(Self::Bookmark),
            _ => None,
        }
    }
}

impl Marks {
    /// Those that have been read so far, in order.
    pub fn all(&self) -> &[Mark] {
        &self.found
    }

    /// How many come at or before `tick`.
    pub fn count_until(&self, tick: Tick) -> usize {
        self.found.partition_point(|mark| mark.tick <= tick)
    }

    /// Reads on a little, and says whether there was anything left to read.
    pub fn read_more(&mut self, recording: &Recording) -> bool {
        let unread = &recording.chunks()[self.chunks_read..];
        for entry in unread.iter().take(CHUNKS_AT_A_TIME) {
            self.chunks_read += 1;
            for note in recording.notes(entry).unwrap_or_default() {
                // Most notes are shots, and are not worth decoding.
                let name = note.event["event"].as_str().filter(|_| entry.holds(note.tick));
                if matches!(name, Some("taunted" | "decoy" | "out" | "bookmark"))
                    && let Some(event) = event_of(&note)
                {
                    self.add(note.tick, event);
                }
            }
        }
        !unread.is_empty()
    }

    fn add(&mut self, tick: Tick, event: Event) {
        let has_room = self.found.len().max(self.last_decoys.len()) < MOST_MARKS;
        let Some(kind) = MarkKind::of(&event.what).filter(|_| has_room) else { return };
        if kind == MarkKind::Decoy
            && let Some(last) = self.last_decoys.insert(event.player, tick)
            && tick.since(last) <= BURST_TICKS
        {
            return;
        }
        self.found.push(Mark { tick, kind, event });
    }
}
