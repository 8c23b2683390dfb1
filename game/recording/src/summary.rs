//! The outline of a recorded match.

use std::collections::BTreeMap;

use ph_content::{Winner, plain};
use ph_lockstep::{Simulation, Tick};
use ph_record::{Error, Note, Recording};
use ph_rules::{PlayerId, PropHunt, Shuffle};
use serde::{Deserialize, Serialize};

use crate::Time;

/// No real match has so many players or rounds, and a forged one may not fill the memory with them.
const MOST_LISTED: usize = 100_000;

/// Who played and how each round went. Its text is safe to print.
#[derive(Debug, Default)]
pub struct Summary {
    pub map: String,
    pub map_name: String,
    /// The tick before the first input, from which times count.
    pub first_tick: Tick,
    pub last_tick: Tick,
    /// Everybody who joined.
    pub players: BTreeMap<PlayerId, PlayerSummary>,
    pub rounds: Vec<RoundSummary>,
    pub match_ended: Option<Tick>,
    /// The parts that could not be read, which may hold what is missing here.
    pub damage: Vec<Error>,
}

#[derive(Debug, Serialize)]
pub struct PlayerSummary {
    pub id: PlayerId,
    pub name: String,
    pub is_bot: bool,
    /// At the end. `None` for a player who had left.
    pub points: Option<i32>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct RoundSummary {
    pub round: u32,
    pub first_tick: Tick,
    pub seek_tick: Option<Tick>,
    pub result_tick: Option<Tick>,
    /// The end of its result, or of the recording.
    pub last_tick: Tick,
    /// `None` if the recording stops before the round is decided.
    pub winner: Option<Winner>,
    #[serde(skip)]
    pub shuffle: Shuffle,
}

/// The track's events as this file needs them. They are its own types, not the rules'.
#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Landmark {
    Joined { player: PlayerId, name: String, is_bot: bool },
    RoundStarted { round: u32 },
    SeekStarted,
    RoundEnded { round: u32, winner: Winner },
    MatchEnded,
    Shuffled { shuffle: Shuffle },
    Renamed { player: PlayerId, name: String },
}

#[derive(Deserialize)]
struct ContentLabel {
    map: MapLabel,
}

#[derive(Deserialize)]
struct MapLabel {
    id: String,
    name: String,
}

impl Summary {
    pub fn read(recording: &Recording) -> Result<Self, Error> {
        let header = recording.header();
        if header.game != PropHunt::NAME {
            return Err(Error::OtherGame(header.game.clone()));
        }
        let ContentLabel { map } = serde_json::from_str(header.content.get())
            .map_err(|error| Error::Header(error.to_string()))?;
        let map_name = plain(if map.name.is_empty() { &map.id } else { &map.name });
        let mut summary = Self {
            map: plain(&map.id),
            map_name,
            first_tick: recording.first_tick(),
            last_tick: recording.last_tick(),
            damage: recording.gaps().collect(),
            ..Self::default()
        };

        let opening =
            header.opening.as_ref().and_then(|opening| opening.story["events"].as_array());
        for event in opening.into_iter().flatten() {
            summary.add(&Note { tick: recording.first_tick(), event: event.clone() });
        }
        for entry in recording.chunks().iter().filter(|entry| entry.has_landmarks()) {
            match recording.notes(entry) {
                Ok(notes) => notes.iter().for_each(|note| summary.add(note)),
                Err(error) => summary.damage.push(error),
            }
        }
        // A cut that starts with a round has nothing of the one before.
        summary.rounds.retain(|round| round.last_tick > summary.first_tick);
        if let Err(error) = summary.add_points(recording) {
            summary.damage.push(error);
        }
        summary.damage.sort_by_key(Error::first_bad_tick);
        summary.damage.dedup_by_key(|error| error.first_bad_tick());
        // Damage after a result may hide the next round's start, so the round ends where that begins.
        let starts: Vec<Tick> = summary.damage.iter().filter_map(Error::first_bad_tick).collect();
        for round in &mut summary.rounds {
            let after = round
                .result_tick
                .and_then(|result| starts.get(starts.partition_point(|start| *start <= result)));
            round.last_tick =
                after.map_or(round.last_tick, |start| round.last_tick.min(*start - 1));
        }
        Ok(summary)
    }

    pub fn round(&self, number: u32) -> Option<&RoundSummary> {
        self.rounds.iter().find(|round| round.round == number)
    }

    pub fn name_of(&self, id: PlayerId) -> Option<&str> {
        self.players.get(&id).map(|player| player.name.as_str())
    }

    /// The round that `tick` is in, or in the result of.
    pub fn round_at(&self, tick: Tick) -> Option<&RoundSummary> {
        self.rounds[..self.rounds.partition_point(|round| round.first_tick <= tick)].last()
    }

    /// A tick as people are shown it.
    pub fn time_of(&self, tick: Tick) -> Time {
        Time(Tick(tick.since(self.first_tick)))
    }

    pub fn tick_at(&self, time: Time) -> Tick {
        self.first_tick + time.0.0
    }

    fn add(&mut self, note: &Note) {
        let has_room = self.players.len().max(self.rounds.len()) < MOST_LISTED;
        let Some(landmark) = Landmark::deserialize(&note.event).ok().filter(|_| has_room) else {
            return;
        };
        let last_tick = self.last_tick;
        match (landmark, self.rounds.last_mut()) {
            (Landmark::Joined { player, name, is_bot }, _) => {
                self.players.insert(
                    player,
                    PlayerSummary { id: player, name: plain(&name), is_bot, points: None },
                );
            }
            // Its hunters have been drawn again, and only what follows counts.
            (Landmark::RoundStarted { round }, Some(again)) if again.round == round => {
                again.first_tick = note.tick
            }
            (Landmark::RoundStarted { round }, before) => {
                if let Some(before) = before {
                    before.last_tick = note.tick - 1;
                }
                self.rounds.push(RoundSummary {
                    round,
                    first_tick: note.tick,
                    seek_tick: None,
                    result_tick: None,
                    last_tick,
                    winner: None,
                    shuffle: Shuffle::default(),
                });
            }
            (Landmark::SeekStarted, Some(round)) => drop(round.seek_tick.get_or_insert(note.tick)),
            (Landmark::RoundEnded { round: number, winner }, Some(round))
                if round.round == number =>
            {
                (round.result_tick, round.winner) = (Some(note.tick), Some(winner));
            }
            (Landmark::Renamed { player, name }, _) => {
                self.players.entry(player).and_modify(|known| known.name = plain(&name));
            }
            (Landmark::Shuffled { shuffle }, Some(round)) => round.shuffle = shuffle,
            (Landmark::MatchEnded, _) => self.match_ended = Some(note.tick),
            _ => {}
        }
    }

    fn add_points(&mut self, recording: &Recording) -> Result<(), Error> {
        let channel =
            recording.header().channels.iter().position(|channel| channel.name == "points");
        let Some((entry, channel)) = recording.chunks().last().zip(channel) else { return Ok(()) };
        let at_the_end = recording.track(entry)?.pop().unwrap_or_default();
        for (actor, values) in at_the_end.iter() {
            self.players
                .entry(PlayerId(actor))
                .and_modify(|player| player.points = Some(values[channel]));
        }
        Ok(())
    }
}
