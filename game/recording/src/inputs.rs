//! A chunk's inputs, laid out so that they deflate well.
//!
//! Each player's controls become columns of differences. Keys seldom change, and a hand changes its
//! speed only a little from tick to tick, so nearly every number is zero or close to it.

use ph_math::Angle;
use ph_rules::{Act, Action, Aim, Controls, Lag, MAX_PLAYERS, PlayerId, TickInput};
use serde::{Deserialize, Serialize};

const COLUMNS: usize = 6;
/// How many times each column is differenced. For the aim, twice: that leaves its acceleration.
const ORDERS: [usize; COLUMNS] = [1, 1, 1, 1, 2, 2];

/// Several times what a full server sends. An act takes 76 times the room once it is unpacked.
const MAX_PACKED_BYTES: usize = 1 << 20;

/// Ticks in a row in which the same players sent controls, and only the first has acts.
#[derive(Serialize, Deserialize)]
struct Stretch {
    ticks: u16,
    acts: Vec<Act>,
    players: Vec<Lane>,
}

/// One player's controls over a stretch.
#[derive(Serialize, Deserialize)]
struct Lane {
    player: PlayerId,
    actions: Vec<(u16, Action)>,
    columns: [Vec<i16>; COLUMNS],
}

pub(crate) fn pack(inputs: &[TickInput]) -> postcard::Result<Vec<u8>> {
    let same_players = |a: &TickInput, b: &TickInput| {
        a.controls.iter().map(|sent| sent.0).eq(b.controls.iter().map(|sent| sent.0))
    };
    let stretches = inputs.chunk_by(|a, b| b.acts.is_empty() && same_players(a, b)).map(|ticks| {
        let lane = |(place, sent): (usize, &(PlayerId, Controls))| {
            Lane::new(sent.0, ticks.iter().map(|tick| tick.controls[place].1))
        };
        let players = ticks[0].controls.iter().enumerate().map(lane).collect();
        Stretch { ticks: ticks.len() as u16, acts: ticks[0].acts.clone(), players }
    });
    let packed = postcard::to_allocvec(&stretches.collect::<Vec<_>>())?;
    if packed.len() > MAX_PACKED_BYTES {
        Err(postcard::Error::SerializeBufferFull)
    } else {
        Ok(packed)
    }
}

pub(crate) fn unpack(packed: &[u8], count: usize) -> Option<Vec<TickInput>> {
    if packed.len() > MAX_PACKED_BYTES {
        return None;
    }
    let mut inputs = Vec::with_capacity(count);
    for Stretch { ticks, acts, players } in postcard::from_bytes::<Vec<Stretch>>(packed).ok()? {
        let first = inputs.len();
        if first + usize::from(ticks) > count || players.len() > MAX_PLAYERS {
            return None;
        }
        inputs.resize_with(first + usize::from(ticks), || TickInput {
            acts: Vec::new(),
            controls: Vec::with_capacity(players.len()),
        });
        inputs.get_mut(first)?.acts = acts;
        players.into_iter().try_for_each(|lane| lane.add_to(&mut inputs[first..]))?;
    }
    Some(inputs)
}

impl Lane {
    fn new(player: PlayerId, ticks: impl Iterator<Item = Controls> + Clone) -> Self {
        let columns = std::array::from_fn(|column| {
            let mut values: Vec<i16> =
                ticks.clone().map(|controls| row_of(&controls)[column]).collect();
            for _ in 0..ORDERS[column] {
                values
                    .iter_mut()
                    .fold(0, |before, value| std::mem::replace(value, value.wrapping_sub(before)));
            }
            // What is missing at the end reads back as zeros.
            while values.pop_if(|value| *value == 0).is_some() {}
            values
        });
        let actions =
            (0..).zip(ticks).filter_map(|(tick, controls)| Some((tick, controls.action?)));
        Self { player, actions: actions.collect(), columns }
    }

    fn add_to(mut self, inputs: &mut [TickInput]) -> Option<()> {
        for (values, order) in self.columns.iter_mut().zip(ORDERS) {
            values.resize(inputs.len(), 0);
            for _ in 0..order {
                values.iter_mut().fold(0, |sum, value| {
                    *value = value.wrapping_add(sum);
                    *value
                });
            }
        }
        for (tick, input) in inputs.iter_mut().enumerate() {
            input.controls.push((
                self.player,
                controls_of(self.columns.each_ref().map(|values| values[tick])),
            ));
        }
        self.actions.into_iter().try_for_each(|(tick, action)| {
            inputs.get_mut(usize::from(tick))?.controls.last_mut()?.1.action = Some(action);
            Some(())
        })
    }
}

fn row_of(controls: &Controls) -> [i16; COLUMNS] {
    // Naming every field means that a new one cannot be forgotten here.
    let Controls { forward, right, aim, jump, crouch, walk, fire, lag, action: _ } = *controls;
    let keys =
        [jump, crouch, walk, fire].into_iter().fold(0, |bits, key| bits << 1 | i16::from(key));
    [
        forward.into(),
        right.into(),
        keys,
        lag.0 as i16,
        aim.yaw.steps() as i16,
        aim.pitch.steps() as i16,
    ]
}

fn controls_of([forward, right, keys, lag, yaw, pitch]: [i16; COLUMNS]) -> Controls {
    let [jump, crouch, walk, fire] = [8, 4, 2, 1].map(|bit| keys & bit != 0);
    let aim = Aim { yaw: Angle::from_steps(yaw.into()), pitch: Angle::from_steps(pitch.into()) };
    Controls {
        forward: forward as i8,
        right: right as i8,
        aim,
        jump,
        crouch,
        walk,
        fire,
        lag: Lag(lag as u16),
        action: None,
    }
}

#[test]
fn a_chunk_of_a_million_acts_is_neither_written_nor_read() {
    let acts = |count| vec![Act::LightTheBeacon; count];
    let packed = |count| pack(&[TickInput { acts: acts(count), controls: Vec::new() }]);
    assert_eq!(unpack(&packed(20_000).unwrap(), 1).unwrap()[0].acts.len(), 20_000);
    assert!(packed(1 << 20).is_err());
    let forged = [Stretch { ticks: 1, acts: acts(1 << 20), players: Vec::new() }];
    assert!(unpack(&postcard::to_allocvec(&forged[..]).unwrap(), 1).is_none());
}
