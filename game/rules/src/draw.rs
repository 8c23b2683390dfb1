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

/// Orders two or more `seats` with the next round's hunters first, and says how many those are.
pub(crate) fn hunters_first(seats: &mut [usize], state: &mut State, settings: &Settings) -> usize {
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

    let last_props = seats.iter().filter(|&&seat| was(seat, Side::Props)).count() as u32;
    let wanted = match settings.hunter_pick {
        HunterPick::Swap if last_props > 0 => last_props,
        _ => (Fx::int(seats.len() as i32) / settings.players_per_hunter).round() as u32,
    };
    (wanted.max(settings.min_hunters).min(settings.max_hunters) as usize).clamp(1, seats.len() - 1)
}
