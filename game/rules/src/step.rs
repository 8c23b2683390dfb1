//! One tick.

use arrayvec::ArrayVec;
use ph_content::Settings;
use ph_lockstep::Simulation;

use crate::{
    Action, Arena, Body, Cause, Controls, Event, MAX_PLAYERS, Past, Phase, PlayerId, Reward, State,
    TICK_RATE, TickInput, What,
};

/// The game.
pub struct PropHunt;

impl Simulation for PropHunt {
    const NAME: &str = "prop-hunt";
    const RULES: u32 = 8;
    const TICK_RATE: u32 = TICK_RATE;

    type Content = Arena;
    type State = State;
    type Memory = Past;
    type Input = TickInput;
    type Event = Event;

    fn start(arena: &Arena) -> State {
        State::new(arena.settings())
    }

    fn step(
        arena: &Arena,
        state: &mut State,
        past: &mut Past,
        input: &TickInput,
        events: &mut Vec<Event>,
    ) {
        let mut turn = Turn {
            arena: arena.under(state.shuffle),
            settings: arena.settings(),
            state,
            past,
            events,
        };
        let blockers = turn.blockers();
        turn.apply_acts(&input.acts);
        turn.state.tick = turn.state.tick + 1;
        turn.let_dropped_players_go();

        let controls = turn.controls_by_seat(&input.controls);
        turn.set_bookmarks(&controls);
        // Shots come before the props' own keys, so a prop that is found cannot change its way out.
        turn.use_weapons(&controls);
        turn.move_bodies(&controls, &blockers);
        turn.leave_clones(&controls);
        turn.catch_falls();
        turn.run_taunts(&controls);
        turn.pay_for_faces();

        turn.turn_the_found();
        turn.advance_phase();
        turn.run_beacon();
        turn.arm_the_last_prop();
        turn.freeze(&input.acts);
        turn.past.remember(turn.state, turn.settings);
    }
}

/// Each player's controls, in the order of the state's list. `None` for one who sent none.
pub(crate) type SeatControls<'a> = ArrayVec<Option<&'a Controls>, MAX_PLAYERS>;

/// A tick in the making. Each rule adds its part in its own file.
pub(crate) struct Turn<'a> {
    /// Under this round's shuffle.
    pub arena: Arena,
    pub settings: &'a Settings,
    pub state: &'a mut State,
    pub past: &'a mut Past,
    events: &'a mut Vec<Event>,
}

impl Turn<'_> {
    fn controls_by_seat<'c>(&self, sent: &'c [(PlayerId, Controls)]) -> SeatControls<'c> {
        let mut sent = sent.iter().peekable();
        let seats = self.state.players.iter().map(|player| {
            while sent.next_if(|(id, _)| *id < player.id).is_some() {}
            let (_, controls) = sent.next_if(|(id, _)| *id == player.id)?;
            (player.dropped_until.is_none() && !player.is_frozen && self.state.phase != Phase::Over)
                .then_some(controls)
        });
        seats.collect()
    }

    fn set_bookmarks(&mut self, controls: &SeatControls) {
        for (seat, controls) in controls.iter().enumerate() {
            if controls.is_some_and(|controls| controls.action == Some(Action::Bookmark)) {
                self.tell(seat, What::Bookmark);
            }
        }
    }

    pub(crate) fn seats(&self) -> std::ops::Range<usize> {
        0..self.state.players.len()
    }

    pub(crate) fn body(&mut self, seat: usize) -> Option<&mut Body> {
        self.state.players[seat].body.as_mut()
    }

    /// Whether somebody who was in has left in this tick.
    pub(crate) fn has_had_a_leaver(&self) -> bool {
        self.events.iter().any(|event| matches!(event.what, What::Out { cause: Cause::Left, .. }))
    }

    /// Adds an event about the whole match.
    pub(crate) fn announce(&mut self, what: What) {
        self.events.push(Event { player: None, what });
    }

    /// Adds an event about one player.
    pub(crate) fn tell(&mut self, seat: usize, what: What) {
        self.events.push(Event { player: Some(self.state.players[seat].id), what });
    }

    /// The one way that points are earned. A dropped player earns none.
    pub(crate) fn award(&mut self, seat: usize, points: u32, reward: Reward) {
        let player = &mut self.state.players[seat];
        if points > 0 && player.dropped_until.is_none() {
            player.points = player.points.saturating_add(points);
            self.tell(seat, What::Scored { points, reward });
        }
    }

    /// The one way that a player goes out. Taking the body means that it can happen only once.
    pub(crate) fn put_out(&mut self, seat: usize, cause: Cause, by: Option<PlayerId>) {
        if let Some(body) = self.state.players[seat].body.take() {
            self.tell(seat, What::Out { cause, by, at: body.motion.position });
        }
    }
}
