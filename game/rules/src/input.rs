//! Everything that can change a match.

use ph_content::Weapon;
use ph_math::{Angle, Fx, Seed, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Decree, Name, Outfit, PieceId, PlayerId, TauntId, Wish};

/// All that comes from outside in one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TickInput {
    /// Applied first, in order.
    pub acts: Vec<Act>,
    /// In order of id. A player who is left out stands still.
    pub controls: Vec<(PlayerId, Controls)>,
}

/// A change to who is playing, or to the match itself. One that makes no sense is ignored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    /// The host gives an identity the same id each time that it joins one match.
    Join {
        player: PlayerId,
        name: Name,
        is_bot: bool,
        wish: Wish,
    },
    /// The connection is lost. The body waits for a while.
    Drop(PlayerId),
    Return(PlayerId),
    Leave(PlayerId),
    Wish(PlayerId, Wish),
    /// Starts the next round if it is due. Until the host sends this, the match waits.
    StartRound(Seed),
    Dress(PlayerId, Outfit),
    Decree(PlayerId, Decree),
    LightTheBeacon,
    /// In the warm-up: so many rounds count as played already.
    Resume(u32),
}

/// One player's keys and mouse for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    /// From -[`FULL`](Self::FULL) to [`FULL`](Self::FULL).
    pub forward: i8,
    pub right: i8,
    pub aim: Aim,
    pub jump: bool,
    pub crouch: bool,
    pub walk: bool,
    pub fire: bool,
    /// The moment that the player saw when firing.
    pub lag: Lag,
    pub action: Option<Action>,
}

impl Controls {
    /// A key held down, or a stick pushed all the way.
    pub const FULL: i8 = i8::MAX;

    /// Standing still, and looking this way.
    pub fn idle(aim: Aim) -> Self {
        Self { aim, ..Self::default() }
    }

    /// Sets `forward` and `right` to go along a level `direction` of length one, whatever the aim.
    pub fn head(&mut self, direction: Vec3) {
        let (ahead, aside) = self.aim.level_axes();
        let push = |axis: Vec3| (direction.dot(axis) * i32::from(Self::FULL)).round() as i8;
        (self.forward, self.right) = (push(ahead), push(aside));
    }
}

/// Where a player looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    pub yaw: Angle,
    pub pitch: Angle,
}

impl Aim {
    pub fn along(direction: Vec3) -> Self {
        Self { yaw: direction.yaw(), pitch: direction.pitch() }
    }

    pub fn direction(self) -> Vec3 {
        Vec3::looking(self.yaw, self.pitch)
    }

    /// This aim, no further than straight up or down.
    pub fn limited(self) -> Self {
        Self { pitch: self.pitch.clamp(-Angle::QUARTER, Angle::QUARTER), ..self }
    }

    /// Ahead and to the right, on the level.
    pub(crate) fn level_axes(self) -> (Vec3, Vec3) {
        let (sin, cos) = self.yaw.sin_cos();
        (Vec3::new(-sin, Fx::ZERO, -cos), Vec3::new(cos, Fx::ZERO, -sin))
    }
}

/// How far the shooter's picture was behind the latest finished tick, in 256ths of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Lag(pub u16);

impl Lag {
    /// Shots are judged at most 400 ms back.
    pub const MAX_TICKS: u32 = 24;
    const PER_TICK: i32 = 256;

    pub fn from_ticks(ticks: Fx) -> Self {
        Self((ticks * Self::PER_TICK).round().clamp(0, Self::MAX_TICKS as i32 * Self::PER_TICK)
            as u16)
    }

    pub fn ticks(self) -> Fx {
        Fx::ratio(self.0.into(), Self::PER_TICK).min(Fx::int(Self::MAX_TICKS as i32))
    }
}

/// One press of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// The player names the piece, so it is the one that their screen highlighted.
    Become(PieceId),
    ToggleFace,
    ToggleLock,
    Tilt(Way),
    Lean(Way),
    Upright,
    /// A chosen taunt, or else a random one.
    Taunt(Option<TauntId>),
    Reload,
    Hold(Weapon),
    /// Marks this moment in the recording.
    Bookmark,
    Clone,
}

/// Which way to tilt or lean. `More` tips a disguise forwards, or to the player's right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Way {
    More,
    Less,
}
