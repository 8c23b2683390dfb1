//! The phases of a round, and who wins it.

use arrayvec::ArrayVec;
use ph_content::Winner;
use ph_math::{Fx, Rng, Seed};

use crate::step::Turn;
use crate::{Cause, MAX_PLAYERS, Phase, Reward, Side, What, draw, ticks};

impl Turn<'_> {
    pub(crate) fn start_round(&mut self, seed: Seed) {
        let is_here = |seat: &usize| self.state.players[*seat].dropped_until.is_none();
        let mut seats: ArrayVec<usize, MAX_PLAYERS> = self.seats().filter(is_here).collect();
        if !self.state.is_round_due() || seats.len() < 2 {
            return;
        }
        self.state.rng = Rng::new(seed);
        draw::put_hunters_first(&mut seats, self.state, self.settings);
        let hunters = draw::hunters_among(&seats, self.state, self.settings);

        for player in &mut self.state.players {
            (player.side, player.body, player.points_before_round) = (None, None, player.points);
            (player.is_frozen, player.is_turned) = (false, false);
        }
        for gone in &mut self.state.departed {
            (gone.side, gone.points_before_round, gone.is_turned) = (None, gone.points, false);
        }
        self.state.round = self.state.round.saturating_add(1);
        self.begin_the_hide(&mut seats, hunters);
    }

    /// When the last hunter leaves in the hide, others are drawn from the props. They have seen where
    /// the rest were going, so everybody starts again, with other furniture missing and the whole time.
    fn draw_again(&mut self) {
        let players = &self.state.players;
        let is_in =
            |seat: &usize| players[*seat].body.is_some() && players[*seat].dropped_until.is_none();
        let mut seats: ArrayVec<usize, MAX_PLAYERS> = self.seats().filter(is_in).collect();
        if seats.len() < 2 {
            return;
        }
        draw::put_hunters_first(&mut seats, self.state, self.settings);
        // Whoever is out stays out, and one who has dropped still has a body to return to.
        let is_away =
            |seat: &usize| self.state.players[*seat].body.is_some() && !seats.contains(seat);
        let away: ArrayVec<usize, MAX_PLAYERS> = self.seats().filter(is_away).collect();
        for player in self.state.players.iter_mut().filter(|player| player.body.is_some()) {
            player.side = None;
            player.body = None;
            player.points = player.points_before_round;
        }
        let hunters = draw::share_of_hunters(seats.len(), self.settings);
        seats.extend(away);
        self.begin_the_hide(&mut seats, hunters);
    }

    /// The first so many of `seats` hunt.
    fn begin_the_hide(&mut self, seats: &mut [usize], hunters: usize) {
        self.past.forget();
        self.state.clones.clear();
        (self.state.most_props, self.state.next_beacon) = ((seats.len() - hunters) as u32, None);
        self.enter(Phase::Hide, self.settings.hide_seconds);
        self.announce(What::RoundStarted { round: self.state.round });
        self.shuffle_the_furniture();

        let (hunters, props) = seats.split_at_mut(hunters);
        for (side, seats) in [(Side::Hunters, hunters), (Side::Props, props)] {
            // The draw's order follows wishes and past rounds, which must not say who starts where.
            let mut places: ArrayVec<u32, MAX_PLAYERS> = (0..seats.len() as u32).collect();
            self.state.rng.shuffle(&mut places);
            seats.sort_unstable();
            for (&seat, place) in seats.iter().zip(places) {
                self.spawn(seat, side, place);
                let turns = &mut self.state.players[seat].turns_as_hunter;
                *turns = turns.saturating_add((side == Side::Hunters).into());
            }
        }
    }

    pub(crate) fn catch_falls(&mut self) {
        let kill_y = self.arena.content().map.kill_y;
        for seat in self.seats() {
            if self.body(seat).is_some_and(|body| body.motion.position.y < kill_y) {
                match self.state.phase {
                    Phase::WarmUp => self.spawn(seat, Side::Props, seat as u32),
                    _ => self.put_out(seat, Cause::Fell, None),
                }
            }
        }
    }

    /// The outcome is derived afresh on every tick, so no way of going out can be overlooked.
    pub(crate) fn advance_phase(&mut self) {
        if self.state.phase == Phase::Hide
            && self.state.alive(Side::Hunters) == 0
            && self.has_had_a_leaver()
        {
            self.draw_again();
        }
        let is_time_up = self.state.tick >= self.state.phase_ends;
        let sides_left = (self.state.alive(Side::Props) > 0, self.state.alive(Side::Hunters) > 0);
        match (self.state.phase, sides_left) {
            (Phase::Hide | Phase::Seek, (false, false)) => self.end_round(Winner::Draw),
            (Phase::Hide | Phase::Seek, (false, true)) => self.end_round(Winner::Hunters),
            (Phase::Hide | Phase::Seek, (true, false)) => self.end_round(Winner::Props),
            (Phase::Seek, _) if is_time_up => self.end_round(self.settings.timeout_winner),
            // With no hunter here the hide goes on, until one is back or others are drawn.
            (Phase::Hide, _) if is_time_up && self.is_a_hunter_here() => {
                self.enter(Phase::Seek, self.settings.round_seconds);
                self.announce(What::SeekStarted);
            }
            _ => {}
        }
        let was_last = self.state.round >= self.settings.rounds_per_map;
        if was_last && self.state.is_round_due() {
            self.state.phase = Phase::Over;
            self.announce(What::MatchEnded);
        }
    }

    fn is_a_hunter_here(&self) -> bool {
        let mut here = self.state.players.iter().filter(|player| player.dropped_until.is_none());
        here.any(|player| player.body.is_some_and(|body| body.side() == Side::Hunters))
    }

    fn end_round(&mut self, winner: Winner) {
        self.enter(Phase::Result(winner), self.settings.intermission_seconds);
        self.state.next_beacon = None;
        self.announce(What::RoundEnded { round: self.state.round, winner });
        for seat in self.seats() {
            let player = &self.state.players[seat];
            let survived = player.body.is_some_and(|body| body.side() == Side::Props);
            if !player.is_turned
                && matches!(
                    (player.side, winner),
                    (Some(Side::Props), Winner::Props) | (Some(Side::Hunters), Winner::Hunters)
                )
            {
                self.award(seat, self.settings.winner_points, Reward::Win);
            }
            if survived {
                self.award(seat, self.settings.survive_points, Reward::Survival);
            }
        }
    }

    fn enter(&mut self, phase: Phase, seconds: Fx) {
        (self.state.phase, self.state.phase_ends) = (phase, self.state.tick + ticks(seconds));
    }
}
