//! One bot, on whichever side it is drawn.

use ph_math::{Angle, Rng, Seed, Vec3};
use ph_rules::{Action, Aim, Arena, Body, Controls, Handle, Phase, PlayerId, Side, View};

use crate::hand::Hand;
use crate::hider::Hider;
use crate::hunter::Hunter;
use crate::skill::Knack;
use crate::{Navigator, Skill};

/// Bots push the stick in steps of this much. Finer ones steer no better, and swell a recording.
const STICK_STEP: i32 = 32;

pub struct Bot {
    rng: Rng,
    skill: Skill,
    life: Option<Life>,
}

/// What a bot keeps for as long as it has one body.
struct Life {
    of: (u32, Handle, Side),
    hand: Hand,
    mind: Mind,
}

enum Mind {
    Hider(Box<Hider>),
    Hunter(Box<Hunter>),
}

/// All that a bot has to go on in one tick.
pub(crate) struct Senses<'a> {
    pub arena: &'a Arena,
    pub view: &'a View,
    pub me: PlayerId,
    pub body: &'a Body,
    pub eye: Vec3,
    /// The way that it faces, on the level.
    pub ahead: Vec3,
    pub knack: &'static Knack,
    pub navigator: &'a mut Navigator,
    pub rng: &'a mut Rng,
}

/// What a bot wants this tick. Its hand then turns towards `look` as fast as a hand can.
#[derive(Default)]
pub(crate) struct Intention {
    /// A level direction, of length one for full speed.
    pub go: Vec3,
    /// A direction of any length.
    pub look: Option<Vec3>,
    /// How far off the hand may be, if what it looks at is on the run.
    pub hurried_error: Option<Angle>,
    pub jump: bool,
    pub walk: bool,
    pub action: Option<Action>,
}

impl Senses<'_> {
    pub(crate) fn feet(&self) -> Vec3 {
        self.body.motion.position
    }

    /// True once in so many ticks, and not on the same tick for every bot.
    pub(crate) fn every(&self, ticks: u32) -> bool {
        self.view.tick.0.wrapping_add(self.me.0).is_multiple_of(ticks)
    }
}

impl Bot {
    pub fn new(seed: Seed) -> Self {
        Self::with_skill(seed, Skill::default())
    }

    pub fn with_skill(seed: Seed, skill: Skill) -> Self {
        Self { rng: Rng::new(seed), skill, life: None }
    }

    /// The bot's controls for the next tick, if it has a body.
    pub fn think(
        &mut self,
        arena: &Arena,
        view: &View,
        navigator: &mut Navigator,
    ) -> Option<Controls> {
        let (me, body) = (view.me?, view.body.as_ref()?);
        let (arena, of) = (&arena.under(view.shuffle), (view.round, body.handle, body.side()));
        self.life.take_if(|life| life.of != of);
        let life = self.life.get_or_insert_with(|| {
            let mind = match body.side() {
                Side::Props => Mind::Hider(Box::default()),
                Side::Hunters => Mind::Hunter(Box::new(Hunter::new(&mut self.rng))),
            };
            Life { of, hand: Hand::default(), mind }
        });

        let eye = body.eye(arena);
        let knack = self.skill.knack();
        let rng = &mut self.rng;
        let ahead = Vec3::looking(body.aim.yaw, Angle::ZERO);
        let mut senses = Senses { arena, view, me, body, eye, ahead, knack, navigator, rng };
        let intention = match (&mut life.mind, view.phase) {
            (Mind::Hider(hider), Phase::WarmUp | Phase::Hide | Phase::Seek) => {
                hider.think(&mut senses)
            }
            (Mind::Hunter(hunter), Phase::Seek) => hunter.think(&mut senses),
            _ => Intention::default(),
        };

        let aim = life.hand.turn(body.aim, intention.look, intention.hurried_error, senses.rng);
        let fire = view.phase == Phase::Seek
            && match &life.mind {
                Mind::Hunter(hunter) => hunter.pulls_trigger(&senses, aim),
                Mind::Hider(hider) => hider.pulls_trigger(&senses, aim),
            };
        Some(intention.controls(aim, fire))
    }
}

impl Intention {
    fn controls(self, aim: Aim, fire: bool) -> Controls {
        let Self { go, jump, walk, action, .. } = self;
        let mut controls = Controls { aim, fire, jump, walk, action, ..Controls::default() };
        if go != Vec3::ZERO {
            controls.head(go);
            controls.forward = coarse(controls.forward);
            controls.right = coarse(controls.right);
        }
        controls
    }
}

fn coarse(push: i8) -> i8 {
    let steps = (i32::from(push).abs() + STICK_STEP / 2) / STICK_STEP;
    (steps * STICK_STEP).min(Controls::FULL.into()) as i8 * push.signum()
}
