//! What happened in one round, read from the track.

use std::collections::BTreeMap;

use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_record::Error;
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
        let (mut story, recording) = (Self::default(), &opened.recording);
        let ticks = round.first_tick..=round.result_tick.unwrap_or(round.last_tick);
        story.damage =
            track.look_through(recording, &opened.summary, &ticks, TICKS_BETWEEN_LOOKS, |state| {
                story.look(
                    state,
                    round
                        .seek_tick
                        .is_some_and(|start| (start..*ticks.end()).contains(&state.tick)),
                );
            });
        // The summary has told of any of these that cannot be read.
        let notes = recording
            .chunks_of(&ticks)
            .iter()
            .filter(|entry| entry.has_landmarks())
            .flat_map(|entry| recording.notes(entry))
            .flatten();
        for note in notes.filter(|note| ticks.contains(&note.tick) && note.event["event"] == "out")
        {
            if let Some(event) = event_of(&note)
                && let What::Out { cause, by, at } = event.what
                && let Some(life) = event.player.and_then(|id| story.lives.get_mut(&id))
            {
                life.end.get_or_insert(End { tick: note.tick, cause, by, at });
            }
        }
        story.hides.extend(story.lives.values().filter_map(|life| life.hide));
        story.hides.retain(|hide| hide.ticks >= SHORTEST_HIDE_TICKS);
        story
    }

    fn look(&mut self, state: &State, is_the_seek: bool) {
        for (player, body) in
            state.players.iter().filter_map(|player| Some((player.id, player.body?)))
        {
            let figure = body.figure();
            let life = self.lives.entry(player).or_insert_with(|| Life::new(body.side()));
            // A prop who is found and goes on to hunt is told of as a prop.
            if life.side != body.side() {
                continue;
            }
            if life.path.len() < MOST_POINTS
                && life.path.last().is_none_or(|last| !last.is_within(STRIDE, figure.feet))
            {
                life.path.push(figure.feet);
                life.moved = state.tick;
            }
            if !is_the_seek || life.side != Side::Props {
                continue;
            }
            life.last_worn =
                if let Shape::Prop { kind, .. } = figure.shape { Some(kind) } else { None };
            life.was_ready.get_or_insert(
                life.last_worn.is_some() && state.tick.since(life.moved) >= TICK_RATE / 2,
            );
            let ended = life.hide.take_if(|hide| {
                Some(hide.kind) != life.last_worn
                    || !hide.figure.feet.is_within(STRIDE, figure.feet)
            });
            self.hides.extend(ended.filter(|hide| hide.ticks >= SHORTEST_HIDE_TICKS));
            if let Some(kind) = life.last_worn {
                *life.worn.entry(kind).or_default() += TICKS_BETWEEN_LOOKS;
                life.hide.get_or_insert(Hide { player, kind, figure, ticks: 0 }).ticks +=
                    TICKS_BETWEEN_LOOKS;
            }
        }
    }
}

impl Life {
    fn new(side: Side) -> Self {
        let (path, end, was_ready, worn, last_worn, moved, hide) = Default::default();
        Self { side, path, end, was_ready, worn, last_worn, moved, hide }
    }

    pub(super) fn was_found(&self) -> bool {
        self.end.is_some_and(|end| end.cause == Cause::Found)
    }
}
