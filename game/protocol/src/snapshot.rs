//! A view as a table of rows. Nothing goes into one but the player's own view and inputs.

use std::collections::VecDeque;
use std::rc::Rc;

use ph_content::Weapon;
use ph_lockstep::Tick;
use ph_math::{Angle, Fx, Vec3};
use ph_net::{MAX_STATE_BYTES, Row, SnapshotSender, Table};
use ph_rules::{
    Aim, Controls, Event, Figure, Handle, Identity, MAX_PLAYERS, Phase, PlayerId, Shape, Shuffle,
    Side, Sighting, Standing, Surroundings, View,
};
use serde::{Deserialize, Serialize};

/// The keys, in the order in which rows matter.
const HEAD: u32 = 0;
const BODY: u32 = 1;
/// These seldom change, but in a crowd they would never fit after the sightings, which always do.
const STANDINGS: u32 = 2;
const SIGHTINGS: u32 = STANDINGS + MAX_PLAYERS as u32;
const NOTES: u32 = SIGHTINGS + 256;
/// A player who acknowledges nothing loses the oldest.
const MAX_NOTES: usize = 256;

/// A moving figure is placed to 1/256 m, and turned to 1/1,024 of a turn.
const COARSE_BITS: u32 = 24;
const COARSE_STEPS: i32 = 64;

/// Something that a player must get once, and in order. It is in every snapshot until one of those
/// is acknowledged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Note {
    Event(Event),
    /// The host applied these controls on this tick, and they are not what the player sent for it.
    Applied(Controls),
    /// From this tick on, the host moves the player's body in these surroundings.
    Surroundings(Surroundings),
    /// The player has a new body, which faces this way.
    Faced(Aim),
}

/// Starts a player's state. Their inputs follow it.
#[derive(Serialize, Deserialize)]
pub struct Heard {
    /// The match's.
    pub number: u8,
    /// The latest snapshot that has come.
    pub latest: Option<Tick>,
}

impl Heard {
    /// Also gives the bytes that follow.
    pub fn read(state: &[u8]) -> Option<(Self, &[u8])> {
        postcard::take_from_bytes(state).ok()
    }
}

/// A snapshot's first row.
#[derive(Serialize, Deserialize)]
pub struct Head {
    /// How far past the snapshot's tick the host has the player's inputs.
    pub input_lead: i32,
    /// The notes that the host still has to send, by number.
    pub notes: std::ops::Range<u32>,
    round: u32,
    phase: Phase,
    phase_ends: Tick,
    is_beacon_lit: bool,
    shuffle: Shuffle,
}

/// A sighting, with what changes most first.
#[derive(Serialize, Deserialize)]
struct Seen {
    x: i64,
    z: i64,
    yaw: i16,
    pitch: i16,
    y: i64,
    /// From the figure's yaw, which it mostly follows.
    aim_yaw: i16,
    /// Then the pose is exact, so that a hunter's prediction meets what the host's hunter meets.
    is_exact: bool,
    is_at_rest: bool,
    side: Side,
    shape: Shape,
    who: Option<(PlayerId, Option<Weapon>, bool)>,
}

impl Seen {
    fn new(Sighting { figure, side, is_at_rest, identity, .. }: &Sighting) -> Self {
        let is_exact = *is_at_rest && matches!(figure.shape, Shape::Prop { .. });
        let [x, y, z] = figure.feet.to_array().map(|part| {
            if is_exact { part.to_bits() } else { ((part.to_bits() >> (COARSE_BITS - 1)) + 1) >> 1 }
        });
        let coarse = |angle: Angle| (angle.steps() / COARSE_STEPS) as i16;
        let aim = identity
            .map_or(Aim { yaw: figure.yaw + Angle::HALF, pitch: Angle::ZERO }, |who| who.aim);
        Self {
            x,
            z,
            yaw: if is_exact { figure.yaw.steps() as i16 } else { coarse(figure.yaw) },
            pitch: coarse(aim.pitch),
            y,
            aim_yaw: coarse(aim.yaw + Angle::HALF - figure.yaw),
            is_exact,
            is_at_rest: *is_at_rest,
            side: *side,
            shape: figure.shape,
            who: identity.map(|who| (who.player, who.weapon, who.may_follow)),
        }
    }

    fn sighting(self, handle: Handle) -> Sighting {
        let feet: Vec3 = [self.x, self.y, self.z]
            .map(|bits| Fx::from_bits(if self.is_exact { bits } else { bits << COARSE_BITS }))
            .into();
        let fine = |coarse: i16| Angle::from_steps(i32::from(coarse) * COARSE_STEPS);
        let yaw = if self.is_exact { Angle::from_steps(self.yaw.into()) } else { fine(self.yaw) };
        let aim = Aim { yaw: yaw + Angle::HALF + fine(self.aim_yaw), pitch: fine(self.pitch) };
        let identity = self.who.map(|(player, weapon, may_follow)| Identity {
            player,
            aim,
            weapon,
            may_follow,
        });
        Sighting {
            handle,
            side: self.side,
            figure: Figure { shape: self.shape, feet, yaw },
            is_at_rest: self.is_at_rest,
            identity,
        }
    }
}

/// Makes one player's snapshots.
#[derive(Default)]
pub struct SnapshotWriter {
    sender: SnapshotSender,
    notes: VecDeque<Rc<Row>>,
    first_note: u32,
    /// The last that were noted, unless that note may have been lost.
    surroundings: Option<Surroundings>,
}

impl SnapshotWriter {
    pub fn note(&mut self, tick: Tick, note: &Note) {
        if self.notes.len() == MAX_NOTES {
            self.drop_note();
            self.surroundings = None;
        }
        self.notes.push_back(Row::of(&(tick, note)).into());
    }

    /// Those of the player's body in `tick`. They are noted only if the player may not have them.
    pub fn surround(&mut self, tick: Tick, surroundings: Surroundings) {
        if self.surroundings.as_ref() != Some(&surroundings) {
            self.note(tick, &Note::Surroundings(surroundings.clone()));
            self.surroundings = Some(surroundings);
        }
    }

    pub fn acknowledge(&mut self, tick: Tick) {
        self.sender.acknowledge(tick);
        while self
            .sender
            .base()
            .is_some_and(|(_, table)| table.get(NOTES + self.first_note).is_some())
        {
            self.drop_note();
        }
    }

    /// The snapshot of `view` in match `number`, for a player whose inputs have come up to `newest_input`.
    pub fn write(
        &mut self,
        number: u8,
        view: &View,
        newest_input: Tick,
        shared: &mut SharedRows,
    ) -> Vec<u8> {
        let View { round, phase, phase_ends, is_beacon_lit, shuffle, .. } = *view;
        let input_lead = (i64::from(newest_input.0) - i64::from(view.tick.0)) as i32;
        let notes = self.first_note..self.first_note + self.notes.len() as u32;
        let head = Head {
            input_lead,
            notes: notes.clone(),
            round,
            phase,
            phase_ends,
            is_beacon_lit,
            shuffle,
        };

        let mut rows =
            Vec::with_capacity(2 + view.sightings.len() + view.standings.len() + self.notes.len());
        rows.push((HEAD, Row::of(&head).into()));
        rows.extend(view.body.map(|body| (BODY, Row::of(&body).into())));
        for each in &view.standings {
            let slot = shared.slot_of(each.id, view);
            rows.push((STANDINGS + slot as u32, shared.standings.row(slot, each, Row::of)));
        }
        rows.sort_by_key(|(key, _)| *key);
        let others = view
            .sightings
            .iter()
            .filter(|each| view.body.is_none_or(|body| body.handle != each.handle));
        rows.extend(others.map(|each| {
            (
                SIGHTINGS + u32::from(each.handle.0),
                shared.sightings.row(each.handle.0.into(), each, |each| Row::of(&Seen::new(each))),
            )
        }));
        rows.extend(notes.map(|number| NOTES + number).zip(self.notes.iter().cloned()));

        let mut out = Vec::with_capacity(MAX_STATE_BYTES);
        out.push(number);
        self.sender.write(view.tick, &rows.into(), MAX_STATE_BYTES, &mut out);
        out
    }

    fn drop_note(&mut self) {
        self.notes.pop_front();
        self.first_note += 1;
    }
}

/// The rows made lately, so that what many players are told, or what has not changed, is encoded once.
#[derive(Default)]
pub struct SharedRows {
    sightings: Recent<Sighting>,
    standings: Recent<Standing>,
    slots: Vec<Option<PlayerId>>,
}

impl SharedRows {
    /// A player keeps one row of the scoreboard, so that nobody's leaving changes the others'.
    fn slot_of(&mut self, player: PlayerId, view: &View) -> usize {
        self.slots.resize(MAX_PLAYERS, None);
        let mut slots = (0..MAX_PLAYERS).map(|step| (player.0 as usize + step) % MAX_PLAYERS);
        let is_free = |slot: &usize| self.slots[*slot].is_none_or(|id| view.standing(id).is_none());
        let own = slots.clone().find(|slot| self.slots[*slot] == Some(player));
        let slot =
            own.or_else(|| slots.find(is_free)).expect("a match has no more players than slots");
        self.slots[slot] = Some(player);
        slot
    }
}

/// For each place, the last few values with their rows, since the sides are told different things.
struct Recent<T>(Vec<VecDeque<(T, Rc<Row>)>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy + PartialEq> Recent<T> {
    fn row(&mut self, place: usize, value: &T, row_of: fn(&T) -> Row) -> Rc<Row> {
        const KEPT: usize = 3;
        self.0.resize_with(self.0.len().max(place + 1), VecDeque::new);
        let recent = &mut self.0[place];
        if let Some((_, row)) = recent.iter().find(|(known, _)| known == value) {
            return row.clone();
        }
        recent.truncate(KEPT - 1);
        recent.push_front((*value, row_of(value).into()));
        recent[0].1.clone()
    }
}

/// The view in a table, without events, and without a sighting of the player's own body.
pub fn read_view(tick: Tick, table: &Table, me: PlayerId) -> Option<(Head, View)> {
    let head: Head = table.get(HEAD)?.value()?;
    let sighting = |(key, row): (u32, &Row)| {
        Some(row.value::<Seen>()?.sighting(Handle((key - SIGHTINGS) as u8)))
    };
    let mut view = View {
        tick,
        round: head.round,
        phase: head.phase,
        phase_ends: head.phase_ends,
        is_beacon_lit: head.is_beacon_lit,
        shuffle: head.shuffle,
        me: Some(me),
        body: table.get(BODY).and_then(|row| row.value()),
        standings: table
            .range(STANDINGS..SIGHTINGS)
            .map(|(_, row)| row.value())
            .collect::<Option<_>>()?,
        sightings: table.range(SIGHTINGS..NOTES).map(sighting).collect::<Option<_>>()?,
        events: Vec::new(),
    };
    view.standings.sort_by_key(|standing| standing.id);
    Some((head, view))
}

pub fn read_note(table: &Table, number: u32) -> Option<(Tick, Note)> {
    table.get(NOTES.checked_add(number)?)?.value()
}

#[test]
fn surroundings_are_noted_again_once_their_note_has_been_lost() {
    let mut writer = SnapshotWriter::default();
    let mut notes_after = |other_notes: usize| {
        (0..other_notes).for_each(|_| writer.note(Tick(1), &Note::Faced(Aim::default())));
        writer.surround(Tick(1), Surroundings::default());
        writer.first_note as usize + writer.notes.len()
    };
    assert_eq!([0, 0, MAX_NOTES].map(&mut notes_after), [1, 1, MAX_NOTES + 2]);
}
