//! From the track back to a state that can be shown. This needs none of the recorded rules.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ph_content::{Content, Weapon};
use ph_lockstep::{Simulation, Tick};
use ph_math::{Angle, Fx, Vec3};
use ph_physics::Motion;
use ph_record::{ChunkEntry, Error, Note, Recording, Samples};
use ph_rules::{
    Aim, Arena, Arms, Body, Disguise, Double, Event, Handle, Health, Hider, KindId, MAX_CLONES,
    MAX_PLAYERS, Outfit, Phase, Player, PlayerId, PropHunt, Role, Side, Stance, State, TICK_RATE,
    ticks,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::format::{FIRST_CLONE, NONE};
use crate::{MatchFormat, Summary};

/// What is needed to read one recording's track.
pub struct Track {
    pub arena: Arc<Arena>,
    /// Whether this build has other rules than the recording, and so cannot re-simulate it.
    pub has_other_rules: bool,
    channels: Vec<String>,
    first_phase_ends: Option<Tick>,
}

/// One player's values at one tick.
struct Row<'a>(&'a [String], &'a [i32]);

impl Row<'_> {
    /// `None` where the channel does not apply, or is newer than the recording.
    fn some(&self, channel: &str) -> Option<i32> {
        self.any(channel).filter(|value| *value != NONE)
    }

    fn number(&self, channel: &str) -> i32 {
        self.any(channel).unwrap_or(0)
    }

    fn any(&self, channel: &str) -> Option<i32> {
        self.1.get(self.0.iter().position(|name| name == channel)?).copied()
    }

    fn angle(&self, channel: &str) -> Angle {
        Angle::from_steps(self.number(channel))
    }

    fn side(&self, channel: &str) -> Option<Side> {
        self.some(channel).map(|side| if side == 0 { Side::Props } else { Side::Hunters })
    }

    fn outfit(&self) -> Option<Outfit> {
        let colour = |channel| self.some(channel)?.to_be_bytes().last_chunk().copied();
        let has_beard = self.number("beard") != 0;
        Some(Outfit { shirt: colour("shirt")?, hair: colour("hair")?, has_beard })
    }

    fn body(&self, handle: Handle) -> Option<Body> {
        let arms = self
            .some("weapon")
            .and_then(|held| Weapon::ALL.get(held as usize).copied())
            .map(Arms::holding);
        let role = match self.side("side")? {
            Side::Hunters => Role::Hunter(arms.unwrap_or(Arms::holding(Weapon::Smg))),
            Side::Props => {
                let disguise = self.some("prop").map(|kind| Disguise {
                    kind: KindId(kind as u16),
                    tilt: self.angle("tilt").to_degrees(),
                    lean: self.angle("lean").to_degrees(),
                    locked_yaw: self.some("locked_yaw").map(Angle::from_steps),
                });
                Role::Prop(Hider { disguise, arms, ..Hider::default() })
            }
        };
        let position = Vec3::milli(self.number("x"), self.number("y"), self.number("z"));
        Some(Body {
            handle,
            motion: Motion { position, ..Motion::default() },
            aim: Aim { yaw: self.angle("yaw"), pitch: self.angle("pitch") },
            stance: if self.number("crouched") == 0 { Stance::Standing } else { Stance::Crouching },
            health: Health(Fx::milli(self.number("health"))),
            role,
        })
    }
}

impl Track {
    pub fn new(recording: &Recording) -> Result<Self, Error> {
        let header = recording.header();
        let arena = match header.load_content::<MatchFormat>() {
            Err(Error::OtherRules { .. }) if header.tick_rate == TICK_RATE => {
                let content = Content::from_json_of_other_rules(header.content.get());
                Arc::new(Arena::new(content.map_err(|problem| Error::Header(problem.to_string()))?))
            }
            arena => arena?,
        };
        let story = header.opening.as_ref().map(|opening| &opening.story);
        Ok(Self {
            arena,
            has_other_rules: header.rules != PropHunt::RULES,
            channels: header.channels.iter().map(|channel| channel.name.clone()).collect(),
            first_phase_ends: story.and_then(|story| Tick::deserialize(&story["phase_ends"]).ok()),
        })
    }

    /// Each channel's name with a player's value.
    pub fn named<'a>(&'a self, values: &'a [i32]) -> impl Iterator<Item = (&'a str, i32)> {
        self.channels.iter().map(String::as_str).zip(values.iter().copied())
    }

    /// Makes `state` show `tick`. Poses are within 2 cm, and what the track does not keep, such as
    /// speeds and ammunition, is at rest. It is for looking at, and cannot be played on from.
    pub fn restore(&self, summary: &Summary, tick: Tick, samples: &Samples, state: &mut State) {
        state.tick = tick;
        (state.round, state.phase, state.phase_ends) = self.phase_at(summary, tick);
        state.shuffle = summary.round_at(tick).map(|round| round.shuffle).unwrap_or_default();
        state.clones.clear();
        let clones = samples.iter().filter(|(actor, _)| *actor >= FIRST_CLONE).take(MAX_CLONES);
        let clones = (MAX_PLAYERS as u8..)
            .zip(clones)
            .filter_map(|(handle, (_, values))| Row(&self.channels, values).body(Handle(handle)));
        state
            .clones
            .extend(clones.map(|body| Double { handle: body.handle, figure: body.figure() }));
        state.players.clear();
        let mut is_taken = [false; MAX_PLAYERS];
        for (actor, values) in
            samples.iter().filter(|(actor, _)| *actor < FIRST_CLONE).take(MAX_PLAYERS)
        {
            // A body keeps its handle when others come and go, unless two ids give the same one.
            let mut handles = (0..MAX_PLAYERS).map(|step| (actor as usize + step) % MAX_PLAYERS);
            let handle =
                handles.find(|it| !std::mem::replace(&mut is_taken[*it], true)).unwrap_or(0);
            let (id, row) = (PlayerId(actor), Row(&self.channels, values));
            let known = summary.players.get(&id);
            let name = known.and_then(|known| known.name.parse().ok());
            let points = row.number("points") as u32;
            state.players.push(Player {
                id,
                name: name.unwrap_or_else(|| "Somebody".parse().expect("this is a name")),
                is_bot: known.is_some_and(|known| known.is_bot),
                wish: Default::default(),
                outfit: row.outfit().unwrap_or_default(),
                dropped_until: None,
                is_frozen: false,
                is_turned: false,
                points,
                points_before_round: points,
                turns_as_hunter: 0,
                side: row.side("life").or(row.side("side")),
                side_before: None,
                body: row.body(Handle(handle as u8)),
            });
        }
    }

    /// Shows `visit` one of these ticks in so many. Gives what could not be read.
    pub fn look_through(
        &self,
        recording: &Recording,
        summary: &Summary,
        ticks: &RangeInclusive<Tick>,
        every: u32,
        mut visit: impl FnMut(&State),
    ) -> Vec<Error> {
        let mut state = State::new(self.arena.settings());
        let look = |entry: &ChunkEntry| {
            for (tick, samples) in
                (1..).map(|nth| entry.start() + nth).zip(&recording.track(entry)?)
            {
                if ticks.contains(&tick) && tick.since(*ticks.start()).is_multiple_of(every) {
                    self.restore(summary, tick, samples, &mut state);
                    visit(&state);
                }
            }
            Ok(())
        };
        recording.chunks_of(ticks).iter().map(look).filter_map(Result::err).collect()
    }

    fn phase_at(&self, summary: &Summary, tick: Tick) -> (u32, Phase, Tick) {
        let (settings, round) = (self.arena.settings(), summary.round_at(tick));
        let begun = |start: Option<Tick>| start.filter(|start| *start <= tick);
        let (phase, start, seconds) = match (begun(summary.match_ended), round) {
            (Some(end), _) => (Phase::Over, end, Fx::ZERO),
            (None, None) => (Phase::WarmUp, summary.first_tick, settings.warmup_seconds),
            (None, Some(round)) => {
                match (begun(round.result_tick).zip(round.winner), begun(round.seek_tick)) {
                    (Some((start, winner)), _) => {
                        (Phase::Result(winner), start, settings.intermission_seconds)
                    }
                    (None, Some(start)) => (Phase::Seek, start, settings.round_seconds),
                    (None, None) => (Phase::Hide, round.first_tick, settings.hide_seconds),
                }
            }
        };
        let ends = self.first_phase_ends.filter(|_| start == summary.first_tick);
        // A round is started by an act, which comes before its tick.
        let start = start - u32::from(phase == Phase::Hide);
        (round.map_or(0, |round| round.round), phase, ends.unwrap_or(start + ticks(seconds)))
    }
}

/// Undoes [`MatchFormat::note`](ph_record::Format::note). `None` for an event that this build's
/// rules do not have.
pub fn event_of(note: &Note) -> Option<Event> {
    let mut fields = note.event.as_object()?.clone();
    let (name, player) = (fields.remove("event")?, fields.remove("player"));
    let what =
        if fields.is_empty() { name } else { json!({name.as_str()?: Value::Object(fields)}) };
    serde_json::from_value(json!({"player": player, "what": what})).ok()
}
