//! What happens in a match.

use ph_content::{Weapon, Winner};
use ph_math::{Fx, Vec3};
use serde::{Deserialize, Serialize};

use crate::{KindId, Name, PieceId, PlayerId, Refusal, Shuffle, Side, TauntId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// Who it happened to, or who did it. A view leaves this out where it is a secret.
    pub player: Option<PlayerId>,
    pub what: What,
}

/// Recordings of every age are read into this, so a field that is added needs `#[serde(default)]`.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::VariantNames,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum What {
    Joined {
        name: Name,
        is_bot: bool,
    },
    Dropped,
    Returned,
    Left,
    TookOver {
        bot: PlayerId,
    },

    RoundStarted {
        round: u32,
    },
    /// The player has a life on this side.
    Spawned {
        side: Side,
    },
    SeekStarted,
    RoundEnded {
        round: u32,
        winner: Winner,
    },
    MatchEnded,

    Disguised {
        kind: KindId,
        at: Vec3,
    },
    ShowedFace {
        at: Vec3,
    },
    Refused {
        reason: Refusal,
    },

    Fired {
        weapon: Weapon,
        from: Vec3,
        to: Vec3,
    },
    /// The shooter hit somebody.
    Hit {
        at: Vec3,
    },
    /// The player was hit.
    Hurt {
        damage: u32,
    },
    /// The hunter hit real furniture, and paid for it.
    Decoy {
        piece: PieceId,
        cost: Fx,
    },
    Out {
        cause: Cause,
        by: Option<PlayerId>,
        at: Vec3,
    },

    Taunted {
        taunt: TauntId,
        is_forced: bool,
        at: Vec3,
    },
    BeaconLit,
    /// The beacon gave this prop away.
    Beacon {
        at: Vec3,
    },

    Scored {
        points: u32,
        reward: Reward,
    },
    Bookmark,
    Renamed {
        name: Name,
    },
    Frozen {
        is_frozen: bool,
    },

    /// Some furniture is absent for this round.
    Shuffled {
        shuffle: Shuffle,
    },
    Cloned {
        at: Vec3,
    },
    /// The hunter hit a clone, which is gone, and paid as for furniture.
    Popped {
        at: Vec3,
        cost: Fx,
    },
    Healed {
        points: u32,
    },
    /// The last prop may fight back.
    Armed {
        weapon: Weapon,
    },
}

impl What {
    /// The name of each kind of event, as JSON has it.
    pub const NAMES: &[&str] = <Self as strum::VariantNames>::VARIANTS;
}

/// Why a player is out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Found,
    Decoy,
    Fell,
    Left,
    /// By an admin.
    Slain,
    /// A hunter, by the last prop.
    Shot,
}

/// What points were for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    Win,
    Find,
    Survival,
    Taunt,
    Face,
}
