//! Who hunts.

use ph_content::{HunterPick, Settings};
use ph_math::Fx;

use crate::{Departed, MAX_PLAYERS, Phase, Player, Side, State, Wish};

impl Player {
    /// In the latest round. A warm-up, where everybody is a prop, is not one.
    pub fn last_side(&self, phase: Phase) -> Option<Side> {
        if phase == Phase::WarmUp { self.side_before } else { self.side }
    }
}

impl Departed {
    /// See [`Player::last_side`].
    pub fn last_side(&self, phase: Phase) -> Option<Side> {
        if phase == Phase::WarmUp { self.side_before } else { self.side }
    }
}

/// Orders `seats` by who is to hunt next.
pub(crate) fn put_hunters_first(seats: &mut [usize], state: &mut State, settings: &Settings) {
    state.rng.shuffle(seats);
    let mut lot = [0; MAX_PLAYERS];
    seats.iter().enumerate().for_each(|(place, &seat)| lot[seat] = place);

    let was = |seat: usize, side: Side| state.players[seat].last_side(state.phase) == Some(side);
    seats.sort_unstable_by_key(|&seat| {
        let player = &state.players[seat];
        let wish = if settings.allow_side_choice { player.wish } else { Wish::Any };
        let turns = match settings.hunter_pick {
            HunterPick::Random => 0,
            HunterPick::Queue => player.turns_as_hunter,
            HunterPick::Swap => (!was(seat, Side::Props)).into(),
        };
        (wish, turns, was(seat, Side::Hunters), lot[seat])
    });
}

/// How many of two or more `seats` hunt in a new round.
pub(crate) fn hunters_among(seats: &[usize], state: &State, settings: &Settings) -> usize {
    let was_a_prop =
        |seat: &&usize| state.players[**seat].last_side(state.phase) == Some(Side::Props);
    match seats.iter().filter(was_a_prop).count() as u32 {
        last_props @ 1.. if settings.hunter_pick == HunterPick::Swap => {
            within_limits(last_props, seats.len(), settings)
        }
        _ => share_of_hunters(seats.len(), settings),
    }
}

/// How many of two or more players hunt, going by their number alone.
pub(crate) fn share_of_hunters(players: usize, settings: &Settings) -> usize {
    let share = Fx::int(players as i32) / settings.players_per_hunter;
    within_limits(share.round() as u32, players, settings)
}

fn within_limits(hunters: u32, players: usize, settings: &Settings) -> usize {
    (hunters.max(settings.min_hunters).min(settings.max_hunters) as usize).clamp(1, players - 1)
}
