//! How well a bot plays. A skill changes its senses and its judgement, never the rules.

use ph_math::Fx;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// All that differs between skills.
pub(crate) struct Knack {
    /// From noticing something to firing at it, and from being hit to running.
    pub reaction_ticks: u32,
    /// How long it chases or flees before it has to catch its breath.
    pub stamina_ticks: u32,

    /// The share of the map's furniture that a hunter remembers.
    pub recall: Fx,
    /// Scales the chance of trying something that looks out of place.
    pub suspicion: Fx,
    /// Movement this near is never missed. At twice as far it is missed in every other glance.
    pub sharp_sight: Fx,
    /// A sound is misplaced by up to this share of its distance.
    pub ear_error: Fx,
    /// How far off its aim may be at something on the run.
    pub hurried_degrees: Fx,

    /// How many pieces a prop tries spots round before it takes the best.
    pub pieces_weighed: u32,
    /// How far it may misjudge how odd a spot looks.
    pub misjudgement: Fx,
    /// The chance that it sees a forced taunt coming.
    pub foresight: Fx,
    /// It hears a hunter's steps this far off.
    pub earshot: Fx,
}

const EASY: Knack = Knack {
    reaction_ticks: 42,
    stamina_ticks: 360,
    recall: Fx::milli(800),
    suspicion: Fx::milli(450),
    sharp_sight: Fx::int(2),
    ear_error: Fx::milli(300),
    hurried_degrees: Fx::int(15),
    pieces_weighed: 2,
    misjudgement: Fx::milli(700),
    foresight: Fx::milli(600),
    earshot: Fx::int(6),
};

const NORMAL: Knack = Knack {
    reaction_ticks: 28,
    stamina_ticks: 600,
    recall: Fx::milli(920),
    suspicion: Fx::milli(750),
    sharp_sight: Fx::int(3),
    ear_error: Fx::milli(180),
    hurried_degrees: Fx::int(11),
    pieces_weighed: 8,
    misjudgement: Fx::milli(150),
    foresight: Fx::milli(960),
    earshot: Fx::int(11),
};

const HARD: Knack = Knack {
    reaction_ticks: 16,
    stamina_ticks: 1200,
    recall: Fx::milli(970),
    suspicion: Fx::milli(1300),
    sharp_sight: Fx::int(5),
    ear_error: Fx::milli(100),
    hurried_degrees: Fx::int(7),
    pieces_weighed: 16,
    misjudgement: Fx::milli(30),
    foresight: Fx::ONE,
    earshot: Fx::int(15),
};

impl Skill {
    pub(crate) fn knack(self) -> &'static Knack {
        match self {
            Self::Easy => &EASY,
            Self::Normal => &NORMAL,
            Self::Hard => &HARD,
        }
    }
}
