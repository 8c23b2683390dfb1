//! What happened in one round, read from the track and its events.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_record::{Error, Recording};
use ph_recording::{RoundSummary, Track, event_of};
use ph_rules::{Cause, Event, Figure, KindId, PlayerId, Shape, Side, State, TICK_RATE, What};

use super::disguises::Disguises;
use crate::opened::Opened;

const TICKS_BETWEEN_LOOKS: u32 = 10;
/// A path gains a point once its player is this far from the last, and a hide ends.
const STRIDE: Fx = Fx::milli(700);
const SHORTEST_HIDE_TICKS: u32 = 3 * TICK_RATE;
/// Half an hour of running. A longer path is not drawn further.
const MOST_POINTS: usize = 10_000;
/// Most events are shots, and only these are worth decoding.
const EVENTS_READ: [&str; 8] = [
    "spawned",
    "took_over",
    "seek_started",
    "disguised",
    "showed_face",
    "hurt",
    "out",
    "round_ended",
];

#[derive(Default)]
pub(super) struct Story {
    pub lives: BTreeMap<PlayerId, Life>,
    /// Those of three seconds or more.
    pub hides: Vec<Hide>,
    pub disguises: Disguises,
    pub damage: Vec<Error>,
}

pub(super) struct Life {
    pub side: Side,
    pub path: Vec<Vec3>,
    /// There are several only if an admin brought them back.
    pub ends: Vec<End>,
    /// Whether they still play on this side.
    pub is_in: bool,
    /// For a bot: who was given its body, and when.
    pub taken_over: Option<(PlayerId, Tick)>,
    /// For a prop who was in when the seek began: whether they wore a disguise and had stopped.
    pub was_ready: Option<bool>,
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
                story.look(state, &seek);
            });
        story.read_events(recording, &ticks);
        story.hides.extend(story.lives.values().filter_map(|life| life.hide));
        story.hides.retain(|hide| hide.ticks >= SHORTEST_HIDE_TICKS);
        story
    }

    pub(super) fn hides_of(&self, player: PlayerId) -> impl Iterator<Item = &Hide> {
        self.hides.iter().filter(move |hide| hide.player == player)
    }

    fn read_events(&mut self, recording: &Recording, ticks: &RangeInclusive<Tick>) {
        let notes = recording.chunks_of(ticks).iter().flat_map(|entry| {
            // Looking through the track has told of any chunk that cannot be read.
            recording.notes(entry).unwrap_or_default()
        });
        // What comes before the round's start on its first tick belongs to the phase before.
        let notes = notes.filter(|note| ticks.contains(&note.tick)).skip_while(|note| {
            note.tick == *ticks.start() && note.event["event"] != "round_started"
        });
        for note in notes {
            if EVENTS_READ.iter().any(|name| note.event["event"] == *name)
                && let Some(event) = event_of(&note)
            {
                self.disguises.note(note.tick, &event);
                self.note(note.tick, &event);
            }
        }
    }

    fn note(&mut self, tick: Tick, event: &Event) {
        let Some(player) = event.player else { return };
        match event.what {
            What::Spawned { side } => {
                // A life may be so short that no look at the track fell within it.
                let life = self.lives.entry(player).or_insert_with(|| Life::new(side));
                if life.ends.is_empty() {
                    life.side = side;
                }
                life.is_in = life.side == side;
            }
            What::TookOver { bot } => {
                if let Some(life) = self.end_life(bot) {
                    life.taken_over = Some((player, tick));
                }
            }
            What::Out { cause, by, at } => {
                if let Some(life) = self.end_life(player) {
                    life.ends.push(End { tick, cause, by, at });
                }
            }
            _ => {}
        }
    }

    /// `None` if it had ended already.
    fn end_life(&mut self, player: PlayerId) -> Option<&mut Life> {
        let life = self.lives.get_mut(&player).filter(|life| life.is_in)?;
        life.is_in = false;
        Some(life)
    }

    fn look(&mut self, state: &State, seek: &Range<Tick>) {
        for player in &state.players {
            let Some(body) = &player.body else { continue };
            let life = self.lives.entry(player.id).or_insert_with(|| Life::new(body.side()));
            // A prop who is found and goes on to hunt is told of as a prop.
            if life.side != body.side() {
                continue;
            }
            let figure = body.figure();
            life.extend_path(figure.feet, state.tick);
            if seek.contains(&state.tick) && life.side == Side::Props {
                if state.tick.since(seek.start) < TICKS_BETWEEN_LOOKS {
                    let has_stopped = state.tick.since(life.moved) >= TICK_RATE / 2;
                    life.was_ready = Some(body.worn().is_some() && has_stopped);
                }
                self.hides.extend(life.look_at_hiding(player.id, figure));
            }
        }
    }
}

impl Life {
    fn new(side: Side) -> Self {
        let (path, ends, taken_over, was_ready, moved, hide) = Default::default();
        Self { side, path, ends, is_in: true, taken_over, was_ready, moved, hide }
    }

    /// The style sheet's name for their side.
    pub(super) fn class(&self) -> &'static str {
        match self.side {
            Side::Props => "props",
            Side::Hunters => "hunters",
        }
    }

    fn extend_path(&mut self, feet: Vec3, now: Tick) {
        let has_moved = self.path.last().is_none_or(|last| !last.is_within(STRIDE, feet));
        if has_moved && self.path.len() < MOST_POINTS {
            self.path.push(feet);
            self.moved = now;
        }
    }

    /// Gives the hide that has just ended, if it was long enough to tell of.
    fn look_at_hiding(&mut self, player: PlayerId, figure: Figure) -> Option<Hide> {
        let worn = if let Shape::Prop { kind, .. } = figure.shape { Some(kind) } else { None };
        let ended = self.hide.take_if(|hide| {
            Some(hide.kind) != worn || !hide.figure.feet.is_within(STRIDE, figure.feet)
        });
        if let Some(kind) = worn {
            let hide = self.hide.get_or_insert(Hide { player, kind, figure, ticks: 0 });
            hide.ticks += TICKS_BETWEEN_LOOKS;
        }
        ended.filter(|hide| hide.ticks >= SHORTEST_HIDE_TICKS)
    }
}
