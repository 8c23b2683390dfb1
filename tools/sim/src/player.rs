//! A bot at a client's controls.

use std::sync::Arc;
use std::time::Duration;

use ph_bots::{Bot, Navigator};
use ph_math::Rng;
use ph_protocol::Join;
use ph_rules::{Arena, Controls, View};

pub struct BotPlayer {
    bot: Bot,
    ground: Option<(Arc<Arena>, Navigator)>,
    /// When its first view came.
    pub joined: Option<Duration>,
}

impl BotPlayer {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::from_number(seed);
        Self {
            bot: Bot::new(std::array::from_fn(|_| rng.bits() as u8)),
            ground: None,
            joined: None,
        }
    }

    /// How the nth of them asks to join.
    pub fn join(nth: usize) -> Join {
        Join::new(format!("Player {nth}").parse().expect("this is a name"))
    }

    pub fn think(&mut self, now: Duration, arena: &Arc<Arena>, view: &View) -> Option<Controls> {
        self.joined.get_or_insert(now);
        self.ground.take_if(|(known, _)| !Arc::ptr_eq(known, arena));
        let (_, navigator) =
            self.ground.get_or_insert_with(|| (arena.clone(), Navigator::new(arena)));
        navigator.work(arena);
        self.bot.think(arena, view, navigator)
    }
}
