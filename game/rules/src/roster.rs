//! Joining, dropping, returning and leaving.

use crate::step::Turn;
use crate::{Act, Cause, Departed, Name, Phase, Player, PlayerId, Side, What, Wish, ticks};

impl Departed {
    pub(crate) fn with_nothing(id: PlayerId) -> Self {
        Self {
            id,
            points: 0,
            points_before_round: 0,
            turns_as_hunter: 0,
            side: None,
            side_before: None,
            is_turned: false,
        }
    }
}

impl Turn<'_> {
    pub(crate) fn apply_acts(&mut self, acts: &[Act]) {
        for act in acts {
            match *act {
                Act::Join { player, name, is_bot, wish } => self.join(player, name, is_bot, wish),
                Act::Drop(player) => self.with_seat(player, Self::drop_out),
                Act::Return(player) => self.with_seat(player, Self::come_back),
                Act::Leave(player) => self.with_seat(player, Self::leave),
                Act::Wish(player, wish) => {
                    self.with_seat(player, |turn, seat| turn.state.players[seat].wish = wish)
                }
                Act::StartRound(seed) => self.start_round(seed),
                Act::Decree(player, decree) => match self.state.seat_of(player) {
                    Some(seat) => self.decree(seat, decree),
                    None => self.credit_the_absent(player, decree),
                },
                Act::LightTheBeacon => self.light_the_beacon(),
                Act::Resume(rounds_played) => self.resume(rounds_played),
                Act::Dress(player, outfit) => {
                    self.with_seat(player, |turn, seat| turn.state.players[seat].outfit = outfit)
                }
            }
        }
    }

    pub(crate) fn let_dropped_players_go(&mut self) {
        for seat in self.seats().rev() {
            if self.state.players[seat].dropped_until.is_some_and(|until| self.state.tick > until) {
                self.leave(seat);
            }
        }
    }

    fn with_seat(&mut self, player: PlayerId, act: impl FnOnce(&mut Self, usize)) {
        if let Some(seat) = self.state.seat_of(player) {
            act(self, seat);
        }
    }

    fn join(&mut self, id: PlayerId, name: Name, is_bot: bool, wish: Wish) {
        let players = &mut self.state.players;
        let Err(seat) = players.binary_search_by_key(&id, |player| player.id) else { return };
        if players.is_full() {
            return;
        }
        // Starting level with the others keeps a newcomer from hunting round after round.
        let level = players.iter().map(|player| player.turns_as_hunter).min().unwrap_or(0);
        let departed = &mut self.state.departed;
        let Departed {
            points,
            points_before_round,
            turns_as_hunter,
            side,
            side_before,
            is_turned,
            ..
        } = match departed.iter().position(|gone| gone.id == id) {
            Some(place) => departed.remove(place),
            None => Departed::with_nothing(id),
        };
        let (turns_as_hunter, dropped_until, body) = (turns_as_hunter.max(level), None, None);
        players.insert(
            seat,
            Player {
                id,
                name,
                is_bot,
                wish,
                outfit: Default::default(),
                is_frozen: false,
                dropped_until,
                points,
                points_before_round,
                turns_as_hunter,
                side,
                side_before,
                is_turned,
                body,
            },
        );
        self.tell(seat, What::Joined { name, is_bot });
        self.find_a_part(seat);
    }

    fn drop_out(&mut self, seat: usize) {
        let until = self.state.tick + ticks(self.settings.reconnect_seconds);
        let player = &mut self.state.players[seat];
        if player.dropped_until.is_none() {
            player.dropped_until = Some(until);
            self.tell(seat, What::Dropped);
        }
    }

    fn come_back(&mut self, seat: usize) {
        if self.state.players[seat].dropped_until.take().is_some() {
            self.tell(seat, What::Returned);
            self.find_a_part(seat);
        }
    }

    fn leave(&mut self, seat: usize) {
        if self.state.phase.is_in_play() {
            self.put_out(seat, Cause::Left, None);
        }
        self.tell(seat, What::Left);
        let Player {
            id,
            is_bot,
            points,
            points_before_round,
            turns_as_hunter,
            side,
            side_before,
            is_turned,
            ..
        } = self.state.players.remove(seat);
        if is_bot {
            return;
        }
        if self.state.departed.is_full() {
            self.state.departed.remove(0);
        }
        // A life in the warm-up is not one that counts.
        let side = side.filter(|_| self.state.phase != Phase::WarmUp);
        self.state.departed.push(Departed {
            id,
            points,
            points_before_round,
            turns_as_hunter,
            side,
            side_before,
            is_turned,
        });
    }

    /// Gives an arrival a body, if the phase allows it and they have not had their life.
    fn find_a_part(&mut self, seat: usize) {
        let player = &self.state.players[seat];
        if player.side.is_some() {
            return;
        }
        match self.state.phase {
            Phase::WarmUp | Phase::Hide => {
                self.spawn(seat, Side::Props, self.state.alive(Side::Props))
            }
            Phase::Seek if !player.is_bot => self.take_over_a_bot(seat),
            _ => {}
        }
    }

    fn take_over_a_bot(&mut self, seat: usize) {
        let players = &self.state.players;
        let wished = match players[seat].wish {
            Wish::Hunter if self.settings.allow_side_choice => Side::Hunters,
            _ => Side::Props,
        };
        let live_bots =
            self.seats().filter(|&other| players[other].is_bot && players[other].body.is_some());
        let Some(bot) = live_bots.min_by_key(|&bot| players[bot].side != Some(wished)) else {
            return;
        };

        let bot_id = players[bot].id;
        let Some(body) = self.state.players[bot].body.take() else { return };
        (self.state.players[seat].body, self.state.players[seat].side) =
            (Some(body), Some(body.side()));
        self.tell(seat, What::TookOver { bot: bot_id });
        self.tell(seat, What::Spawned { side: body.side() });
        self.leave(bot);
    }
}
