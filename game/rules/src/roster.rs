//! Joining, dropping, returning and leaving.

use crate::step::Turn;
use crate::{Act, Cause, Name, Phase, Player, PlayerId, Side, What, Wish, ticks};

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
        let player = Player {
            id,
            name,
            is_bot,
            wish,
            dropped_until: None,
            points: 0,
            points_before_round: 0,
            // Starting level with the others keeps a newcomer from hunting round after round.
            turns_as_hunter: players.iter().map(|player| player.turns_as_hunter).min().unwrap_or(0),
            side: None,
            body: None,
        };
        if players.try_insert(seat, player).is_ok() {
            self.tell(seat, What::Joined { name, is_bot });
            self.find_a_part(seat);
        }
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
        let player = self.state.players.remove(seat);
        if player.side.is_some() && self.state.phase.is_in_play() && !self.state.spent.is_full() {
            self.state.spent.push(player.id);
        }
    }

    /// Gives an arrival a body, if the phase allows it and they have not had their life.
    fn find_a_part(&mut self, seat: usize) {
        let (player, spent) = (&self.state.players[seat], &self.state.spent);
        if player.side.is_some() || spent.is_full() || spent.contains(&player.id) {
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
