//! One round between bots, stepped straight on the rules. The tests play by this too.

use std::time::{Duration, Instant};

use ph_bots::{Bot, Navigator, Skill};
use ph_content::Winner;
use ph_lockstep::Simulation;
use ph_math::{Rng, Seed};
use ph_rules::{
    Act, Arena, Event, Past, Phase, PlayerId, PropHunt, Side, State, TickInput, View, Viewer, What,
    Wish,
};

/// Who plays.
#[derive(Clone, Copy)]
pub(crate) struct Teams {
    pub bots: u32,
    pub props: Skill,
    pub hunters: Skill,
}

pub(crate) struct Round<'a> {
    pub arena: &'a Arena,
    pub state: State,
    /// The latest tick's.
    pub input: TickInput,
    pub events: Vec<Event>,
    /// How long the bots took over it, views and routes included.
    pub thought: Duration,
    /// Whoever is taken out of here stands still.
    pub bots: Vec<(PlayerId, Bot)>,
    past: Past,
    view: View,
}

impl<'a> Round<'a> {
    /// At the start of the hide.
    pub(crate) fn new(arena: &'a Arena, teams: Teams, seed: u64) -> Self {
        let mut rng = Rng::from_number(seed);
        let mut seed = || -> Seed { std::array::from_fn(|_| rng.bits() as u8) };
        let (input, events, thought, bots, past, view) = Default::default();
        let state = PropHunt::start(arena);
        let mut round = Self { arena, state, input, events, thought, bots, past, view };
        round.input.acts.extend((0..teams.bots).map(|id| Act::Join {
            player: PlayerId(id),
            name: format!("Bot {id}").parse().expect("this is a name"),
            is_bot: true,
            wish: Wish::Any,
        }));
        while round.state.phase == Phase::WarmUp {
            round.input.acts.push(Act::StartRound(seed()));
            round.step();
        }
        for player in &round.state.players {
            let skill = if player.side == Some(Side::Props) { teams.props } else { teams.hunters };
            round.bots.push((player.id, Bot::with_skill(seed(), skill)));
        }
        round
    }

    pub(crate) fn winner(&self) -> Option<Winner> {
        if let Phase::Result(winner) = self.state.phase { Some(winner) } else { None }
    }

    pub(crate) fn has(&self, is_it: impl Fn(&What) -> bool) -> bool {
        self.events.iter().any(|event| is_it(&event.what))
    }

    /// From now on this side stands still.
    pub(crate) fn still(&mut self, side: Side) {
        self.bots.retain(|(id, _)| self.state.player(*id).and_then(|it| it.side) != Some(side));
    }

    pub(crate) fn tick(&mut self, navigator: &mut Navigator) {
        self.think(navigator);
        let start = Instant::now();
        navigator.work(self.arena);
        self.thought += start.elapsed();
        self.step();
    }

    pub(crate) fn think(&mut self, navigator: &mut Navigator) {
        let start = Instant::now();
        self.input.controls.clear();
        for (id, bot) in &mut self.bots {
            if self.state.player(*id).is_some_and(|player| player.body.is_some()) {
                self.view.update(self.arena, &self.state, &self.events, Viewer::Player(*id));
                let controls = bot.think(self.arena, &self.view, navigator);
                self.input.controls.extend(controls.map(|controls| (*id, controls)));
            }
        }
        self.thought = start.elapsed();
    }

    pub(crate) fn step(&mut self) {
        self.events.clear();
        PropHunt::step(self.arena, &mut self.state, &mut self.past, &self.input, &mut self.events);
        self.input.acts.clear();
    }
}
