//! The whole state of a match.

use arrayvec::ArrayVec;
use ph_content::{Settings, Winner};
use ph_lockstep::Tick;
use ph_math::Rng;
use serde::{Deserialize, Serialize};

use crate::{Body, Double, Name, Outfit, Shuffle, ticks};

pub const MAX_PLAYERS: usize = 64;
/// With the bodies, these must not use up the handles.
pub const MAX_CLONES: usize = 64;
pub(crate) const MAX_FIGURES: usize = MAX_PLAYERS + MAX_CLONES;
/// Past this many, whoever left first is forgotten.
const MAX_DEPARTED: usize = 4 * MAX_PLAYERS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    pub tick: Tick,
    /// The round being played or just over, from 1. In the warm-up it is how many count as played.
    pub round: u32,
    pub phase: Phase,
    pub phase_ends: Tick,
    /// In order of id.
    pub players: ArrayVec<Player, MAX_PLAYERS>,
    /// The people who have left, the latest last. Joining again gains them nothing, and loses nothing.
    pub departed: ArrayVec<Departed, MAX_DEPARTED>,
    /// The props that were drawn this round, or that began the seek if those were more.
    pub most_props: u32,
    /// When the beacon next pulses, once it is lit.
    pub next_beacon: Option<Tick>,
    /// In order of handle.
    pub clones: ArrayVec<Double, MAX_CLONES>,
    pub shuffle: Shuffle,
    pub rng: Rng,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    WarmUp,
    Hide,
    Seek,
    Result(Winner),
    /// The last round's result has been shown.
    Over,
}

/// An identity, for the length of one match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    Props,
    Hunters,
}

/// The side that a player would like.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    Hunter,
    #[default]
    Any,
    Prop,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    pub is_bot: bool,
    pub wish: Wish,
    pub outfit: Outfit,
    /// Set while the connection is lost: when they count as having left.
    pub dropped_until: Option<Tick>,
    /// By an admin.
    pub is_frozen: bool,
    pub points: u32,
    /// Their points when the round began, which is all that hunters may know of a prop's.
    pub points_before_round: u32,
    pub turns_as_hunter: u32,
    /// The side that they have had a life on this round, even if they are now out.
    pub side: Option<Side>,
    /// Their last side in the match that this one goes on from, for its first draw.
    pub side_before: Option<Side>,
    /// They were found this round and now hunt. They win with neither side, or it would pay to be found.
    pub is_turned: bool,
    /// A player who is out, or watching, has no body at all.
    pub body: Option<Body>,
}

/// What is kept of a [`Player`] who has left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Departed {
    pub id: PlayerId,
    pub points: u32,
    pub points_before_round: u32,
    pub turns_as_hunter: u32,
    pub side: Option<Side>,
    pub side_before: Option<Side>,
    pub is_turned: bool,
}

impl Phase {
    /// Whether a round is under way and not yet decided.
    pub fn is_in_play(self) -> bool {
        matches!(self, Self::Hide | Self::Seek)
    }
}

impl State {
    /// The state at tick 0.
    pub fn new(settings: &Settings) -> Self {
        Self {
            tick: Tick(0),
            round: 0,
            phase: Phase::WarmUp,
            phase_ends: Tick(ticks(settings.warmup_seconds)),
            players: ArrayVec::new(),
            departed: ArrayVec::new(),
            most_props: 0,
            next_beacon: None,
            clones: ArrayVec::new(),
            shuffle: Shuffle::default(),
            rng: Rng::from_number(0),
        }
    }

    pub fn player(&self, id: PlayerId) -> Option<&Player> {
        self.seat_of(id).map(|seat| &self.players[seat])
    }

    /// Whether the time has come for the host to send [`Act::StartRound`](crate::Act::StartRound).
    pub fn is_round_due(&self) -> bool {
        matches!(self.phase, Phase::WarmUp | Phase::Result(_)) && self.tick >= self.phase_ends
    }

    /// How many of a side are still in.
    pub fn alive(&self, side: Side) -> u32 {
        self.bodies().filter(|body| body.side() == side).count() as u32
    }

    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.players.iter().filter_map(|player| player.body.as_ref())
    }

    /// A player's place in the list. It holds only until somebody joins or leaves.
    pub(crate) fn seat_of(&self, id: PlayerId) -> Option<usize> {
        self.players.binary_search_by_key(&id, |player| player.id).ok()
    }
}
