//! What a server's admins can do to a match, and what its host can carry over from another.

use serde::{Deserialize, Serialize};

use crate::step::Turn;
use crate::{Act, Cause, Departed, Name, Phase, PlayerId, Side, What};

/// Something done to one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decree {
    Slay,
    /// Holds them still until the next round, or lets them go again.
    Freeze(bool),
    /// A new body on their side, whether or not they are out.
    Respawn,
    Rename(Name),
    /// What they had in the match that this one goes on from.
    Credit {
        points: u32,
        turns_as_hunter: u32,
        side: Option<Side>,
    },
}

impl Turn<'_> {
    pub(crate) fn decree(&mut self, seat: usize, decree: Decree) {
        let (is_in_play, player) = (self.state.phase.is_in_play(), &mut self.state.players[seat]);
        match decree {
            Decree::Slay if is_in_play => self.put_out(seat, Cause::Slain, None),
            Decree::Respawn if is_in_play || self.state.phase == Phase::WarmUp => {
                let side = player.side.unwrap_or(Side::Props);
                self.spawn(seat, side, seat as u32);
            }
            Decree::Rename(name) => {
                player.name = name;
                self.tell(seat, What::Renamed { name });
            }
            Decree::Credit { points, turns_as_hunter, side }
                if self.state.phase == Phase::WarmUp =>
            {
                (player.points, player.turns_as_hunter, player.side_before) =
                    (points, turns_as_hunter, side);
            }
            _ => {}
        }
    }

    /// Points wait for one who is away, as they do for one who has left.
    pub(crate) fn credit_the_absent(&mut self, id: PlayerId, decree: Decree) {
        if let Decree::Credit { points, turns_as_hunter, side: side_before } = decree
            && self.state.phase == Phase::WarmUp
        {
            let gone =
                Departed { points, turns_as_hunter, side_before, ..Departed::with_nothing(id) };
            self.state.departed.retain(|other| other.id != id);
            self.state.departed.try_push(gone).ok();
        }
    }

    /// This comes last in a tick, so that a player's prediction of the tick never depends on it.
    pub(crate) fn freeze(&mut self, acts: &[Act]) {
        let freezes = acts.iter().filter_map(|act| {
            if let Act::Decree(player, Decree::Freeze(is_frozen)) = *act {
                Some((player, is_frozen))
            } else {
                None
            }
        });
        freezes.for_each(|(player, is_frozen): (PlayerId, bool)| {
            if let Some(seat) = self.state.seat_of(player) {
                self.state.players[seat].is_frozen = is_frozen;
                self.tell(seat, What::Frozen { is_frozen });
            }
        });
    }

    pub(crate) fn light_the_beacon(&mut self) {
        if self.state.phase == Phase::Seek && self.state.next_beacon.is_none() {
            self.state.next_beacon = Some(self.state.tick);
            self.announce(What::BeaconLit);
        }
    }

    /// The match goes on from another, which had so many rounds.
    pub(crate) fn resume(&mut self, rounds_played: u32) {
        if self.state.phase == Phase::WarmUp {
            self.state.round = rounds_played.min(self.settings.rounds_per_map - 1);
        }
    }
}
