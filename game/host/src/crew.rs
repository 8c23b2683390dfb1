//! The bots of one match.

use std::collections::BTreeMap;

use ph_bots::{Bot, Navigator, Skill};
use ph_lockstep::Runner;
use ph_math::Seed;
use ph_rules::{Arena, Controls, Name, PlayerId, PropHunt, State, View, Viewer};

const NAMES: [&str; 16] = [
    "Acorn", "Bobbin", "Crumpet", "Doily", "Easel", "Fig", "Gasket", "Hinge", "Inkpot", "Jam",
    "Kettle", "Ladle", "Mitten", "Noodle", "Oboe", "Pickle",
];

pub(crate) struct Crew {
    bots: BTreeMap<PlayerId, Bot>,
    navigator: Navigator,
    view: View,
}

impl Crew {
    pub(crate) fn new(arena: &Arena) -> Self {
        Self { bots: BTreeMap::new(), navigator: Navigator::new(arena), view: View::default() }
    }

    /// Makes a bot, and gives the name that it should join with.
    pub(crate) fn hire(&mut self, id: PlayerId, seed: Seed, skill: Skill) -> Name {
        self.bots.insert(id, Bot::with_skill(seed, skill));
        let (lap, name) = (id.0 as usize / NAMES.len(), NAMES[id.0 as usize % NAMES.len()]);
        let name = if lap == 0 { name.into() } else { format!("{name} {}", lap % 1000 + 1) };
        name.parse().expect("a bot's name follows the rules")
    }

    /// Forgets the bots that are no longer in the match.
    pub(crate) fn dismiss_absent(&mut self, state: &State) {
        for (id, _) in self.bots.extract_if(.., |id, _| state.player(*id).is_none()) {
            self.navigator.forget(id);
        }
    }

    /// Adds each bot's controls, worked out from its own view and nothing more.
    pub(crate) fn think(
        &mut self,
        runner: &Runner<PropHunt>,
        controls: &mut Vec<(PlayerId, Controls)>,
    ) {
        let (arena, state) = (runner.content(), &runner.now().state);
        for (&id, bot) in &mut self.bots {
            if state.player(id).is_some_and(|player| player.body.is_some()) {
                self.view.update(arena, state, runner.events(), Viewer::Player(id));
                controls.extend(
                    bot.think(arena, &self.view, &mut self.navigator).map(|chosen| (id, chosen)),
                );
            }
        }
        self.navigator.work(arena);
    }
}
