//! What happened in one round, read from the track.

use std::collections::BTreeMap;

use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_record::{Error, Note};
use ph_recording::{RoundSummary, Track, event_of};
use ph_rules::{Cause, Figure, KindId, PlayerId, Shape, Side, State, TICK_RATE, What};

use crate::opened::Opened;

const TICKS_BETWEEN_LOOKS: u32 = 10;
/// A path gains a point once its player is this far from the last, and a hide ends.
const STRIDE: Fx = Fx::milli(700);
const SHORTEST_HIDE_TICKS: u32 = 3 * TICK_RATE;
/// Half an hour of running. A longer path is not drawn further.
const MOST_POINTS: usize = 10_000;

#[derive(Default)]
pub(super) struct Story {
    pub lives: BTreeMap<PlayerId, Life>,
    /// Those of three seconds or more.
    pub hides: Vec<Hide>,
    pub damage: Vec<Error>,
}

pub(super) struct Life {
    pub side: Side,
    pub path: Vec<Vec3>,
    pub end: Option<End>,
    /// For a prop: whether they wore a disguise and had stopped when the seek began.
    pub was_ready: Option<bool>,
    /// For how many ticks of the seek they wore each disguise.
    pub worn: BTreeMap<KindId, u32>,
    pub last_worn: Option<KindId>,
    /// When the path last grew.
    moved: Tick,
    hide: Option<Hide>,
}

#[derive(Clone, Copy)]
pub(super) struct End {
    pub tick: Tick,
    pub cause: Cause,
    pub by: Option<PlayerId>,
    pub at: Vec3,
}

/// A stay in one disguise in one spot, during the seek.
#[derive(Clone, Copy)]
pub(super) struct Hide {
    pub player: PlayerId,
    pub kind: KindId,
    pub figure: Figure,
    pub ticks: u32,
}

impl Story {
    pub(super) fn read(opened: &Opened, track: &Track, round: &RoundSummary) -> Self {
        let Opened { recording, summary, .. } = opened;
        let last = round.result_tick.unwrap_or(round.last_tick);
        let ticks = round.first_tick..=last;
        let seek = round.seek_tick.unwrap_or(last)..last;
        let mut story = Self::default();
        story.damage =
            track.look_through(recording, summary, &ticks, TICKS_BETWEEN_LOOKS, |state| {
                story.look(state, seek.contains(&state.tick));
            });
        for entry in recording.chunks_of(&ticks).iter().filter(|entry| entry.has_landmarks()) {
            // The summary has told of any that cannot be read.
            for note in recording.notes(entry).unwrap_or_default() {
                if ticks.contains(&note.tick) {
                    story.note_end(&note);
                }
            }
        }
        story.hides.extend(story.lives.values().filter_map(|life| life.hide));
        story.hides.retain(|hide| hide.ticks >= SHORTEST_HIDE_TICKS);
        story
    }

    fn note_end(&mut self, note: &Note) {
        if note.event["event"] == "out"
            && let Some(event) = event_of(note)
            && let What::Out { cause, by, at } = event.what
            && let Some(life) = event.player.and_then(|id| self.lives.get_mut(&id))
        {
            life.end.get_or_insert(End { tick: note.tick, cause, by, at });
        }
    }

    fn look(&mut self, state: &State, is_the_seek: bool) {
        for player in &state.players {
            let Some(body) = &player.body else { continue };
            let life = self.lives.entry(player.id).or_insert_with(|| Life::new(body.side()));
            // A prop who is found and goes on to hunt is told of as a prop.
            if life.side != body.side() {
                continue;
            }
            let figure = body.figure();
            life.extend_path(figure.feet, state.tick);
            if is_the_seek && life.side == Side::Props {
                self.hides.extend(life.look_at_hiding(player.id, figure, state.tick));
            }
        }
    }
}

impl Life {
    fn new(side: Side) -> Self {
        let (path, end, was_ready, worn, last_worn, moved, hide) = Default::default();
        Self { side, path, end, was_ready, worn, last_worn, moved, hide }
    }

    fn extend_path(&mut self, feet: Vec3, now: Tick) {
        let has_moved = self.path.last().is_none_or(|last| !last.is_within(STRIDE, feet));
        if has_moved && self.path.len() < MOST_POINTS {
            self.path.push(feet);
            self.moved = now;
        }
    }

    /// Gives the hide that has just ended, if it was long enough to tell of.
    fn look_at_hiding(&mut self, player: PlayerId, figure: Figure, now: Tick) -> Option<Hide> {
        let worn = if let Shape::Prop { kind, .. } = figure.shape { Some(kind) } else { None };
        self.last_worn = worn;
        self.was_ready.get_or_insert(worn.is_some() && now.since(self.moved) >= TICK_RATE / 2);
        let ended = self.hide.take_if(|hide| {
            Some(hide.kind) != worn || !hide.figure.feet.is_within(STRIDE, figure.feet)
        });
        if let Some(kind) = worn {
            *self.worn.entry(kind).or_default() += TICKS_BETWEEN_LOOKS;
            let hide = self.hide.get_or_insert(Hide { player, kind, figure, ticks: 0 });
            hide.ticks += TICKS_BETWEEN_LOOKS;
        }
        ended.filter(|hide| hide.ticks >= SHORTEST_HIDE_TICKS)
    }

    pub(super) fn was_found(&self) -> bool {
        self.end.is_some_and(|end| end.cause == Cause::Found)
    }
}
