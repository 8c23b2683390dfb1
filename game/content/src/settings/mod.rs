//! The settings. Each is declared once, below, and its default, range, help and entry in the
//! manual all follow from that.

mod value;

use std::str::FromStr;

use ph_math::Fx;
use serde::{Deserialize, Serialize};

use value::{Allowed, AnyOf, AtMostOne, OneOf, PropIds, Switch, number, whole};
pub use value::{HunterPick, Preset, SpectateCamera, Weapon, Winner};

use crate::hint;

/// A setting as the manual lists it.
pub struct SettingInfo {
    pub key: &'static str,
    pub default: &'static str,
    pub allowed: String,
    /// The ends of its range, or each of its choices, as they are typed.
    pub edges: Vec<String>,
    pub help: &'static str,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("{0:?} is not of the form KEY=VALUE")]
    NoValue(String),
    #[error("there is no setting {key:?}{hint}")]
    Unknown { key: String, hint: String },
    #[error("{key} cannot be {value:?}: it takes {allowed}")]
    Value { key: &'static str, value: String, allowed: String },
    #[error("banned_props names {id:?}, and there is no such prop{hint}")]
    UnknownProp { id: String, hint: String },
    #[error("{0} cannot be more than {1}")]
    Order(&'static str, &'static str),
}

macro_rules! settings {
    ($(#[doc = $help:literal] $key:ident: $type:ty = $default:literal, $allowed:expr;)*) => {
        /// The numbers and choices of the rules. Lengths are metres, times seconds, angles degrees.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(default)]
        pub struct Settings {
            $(#[doc = $help] pub $key: $type,)*
        }

        impl Default for Settings {
            fn default() -> Self {
                Self { $($key: $allowed.parse($default).expect("a default is allowed"),)* }
            }
        }

        impl Settings {
            /// Every setting, in the manual's order.
            pub fn list() -> Vec<SettingInfo> {
                vec![$(SettingInfo {
                    key: stringify!($key),
                    default: $default,
                    allowed: $allowed.describe(),
                    edges: $allowed.edges(),
                    help: $help.trim(),
                },)*]
            }

            /// The first setting that has a value which it does not allow.
            pub(crate) fn first_out_of_range(&self) -> Option<&'static str> {
                [$((stringify!($key), $allowed.allows(&self.$key))),*]
                    .into_iter()
                    .find_map(|(key, is_allowed)| (!is_allowed).then_some(key))
            }

            fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
                match key {
                    $(stringify!($key) => self.$key = parse(stringify!($key), value, $allowed)?,)*
                    _ => {
                        let hint = hint(key, [$(stringify!($key)),*]);
                        return Err(SettingError::Unknown { key: key.into(), hint });
                    }
                }
                Ok(())
            }
        }
    };
}

settings! {
    /// How long the warm-up before the first round lasts.
    warmup_seconds: Fx = "8", number("0", "600");
    /// How long the props have to hide.
    hide_seconds: Fx = "30", number("0", "3600");
    /// How long the hunters have to seek.
    round_seconds: Fx = "300", number("1", "36000");
    /// How long a round's result is shown.
    intermission_seconds: Fx = "12", number("0", "600");
    /// The rounds in a match.
    rounds_per_map: u32 = "4", whole(1, 10_000);
    /// Who wins when time runs out.
    timeout_winner: Winner = "props", OneOf(Winner::ALL);
    /// There is one hunter for so many players, rounded to the nearest.
    players_per_hunter: Fx = "3", number("1", "64");
    /// The fewest hunters.
    min_hunters: u32 = "1", whole(1, 63);
    /// The most hunters.
    max_hunters: u32 = "8", whole(1, 63);
    /// How hunters are drawn.
    hunter_pick: HunterPick = "random", OneOf(HunterPick::ALL);
    /// Whether the draw honours a wish for a side.
    allow_side_choice: bool = "true", Switch;
    /// How long a dropped player's body waits for them.
    reconnect_seconds: Fx = "20", number("0", "3600");
    /// Bots fill the match up to this many players.
    minimum_players: u32 = "4", whole(0, 64);
    /// Whom a player who is out may watch.
    spectate_camera: SpectateCamera = "own_side", OneOf(SpectateCamera::ALL);

    /// Metres a second at a run. Walking and crouching are 0.45 of it.
    run_speed: Fx = "6.5", number("0.5", "30");
    /// How high a jump goes.
    jump_height: Fx = "1.15", number("0", "10");
    /// The pull downwards, in metres a second each second.
    gravity: Fx = "20", number("1", "100");

    /// How near a prop must be to a piece to become it.
    disguise_reach: Fx = "3", number("0.5", "20");
    /// A piece whose longest side is shorter than this is too small to wear.
    prop_min_dimension: Fx = "0.1", number("0", "10");
    /// A piece of more cubic metres than this is too big to wear.
    prop_max_volume: Fx = "8", number("0", "1000");
    /// Props that may not be worn.
    banned_props: Vec<String> = "", PropIds;
    /// The health of a disguise of one cubic metre, before the limits.
    prop_health_scale: Fx = "190", number("1", "10000");
    /// The power of a disguise's volume that its health grows by.
    prop_health_exponent: Fx = "0.45", number("0", "3");
    /// The least health of a disguise.
    prop_health_min: u32 = "10", whole(1, 10_000);
    /// The most health of a disguise.
    prop_health_max: u32 = "200", whole(1, 10_000);
    /// How far one key press tilts or leans a disguise.
    tilt_step: Fx = "15", number("1", "90");
    /// How far a disguise can tilt or lean.
    max_tilt: Fx = "90", number("0", "180");
    /// What showing your face pays during the seek.
    reveal_points_per_second: u32 = "1", whole(0, 1000);
    /// For how long it pays.
    reveal_paid_seconds: Fx = "20", number("0", "3600");
    /// How long in disguise it takes to be paid in full again.
    reveal_cooldown: Fx = "10", number("0", "3600");

    /// A hunter's health.
    hunter_health: u32 = "100", whole(1, 10_000);
    /// What hunters carry. They start with the first.
    hunter_weapons: Vec<Weapon> = "smg,shotgun,hatchet", AnyOf(Weapon::ALL);
    /// The share of its damage that a hit on real furniture costs the hunter.
    decoy_penalty: Fx = "0.2", number("0", "100");
    /// The least that such a hit costs.
    decoy_penalty_min: Fx = "1", number("0", "10000");

    /// How far a taunt carries.
    taunt_range: Fx = "60", number("0", "4000");
    /// What a chosen taunt pays.
    taunt_points: u32 = "2", whole(0, 1000);
    /// The wait after a taunt has ended.
    taunt_cooldown: Fx = "2", number("0", "3600");
    /// A prop that stays within this distance is forced to taunt.
    auto_taunt_radius: Fx = "1.5", number("0", "100");
    /// How long it may stay there. 0 turns forced taunts off.
    auto_taunt_seconds: Fx = "45", number("0", "3600");
    /// What a forced taunt pays.
    forced_taunt_points: u32 = "0", whole(0, 1000);
    /// The beacon starts with this long to go. 0 turns that off.
    beacon_seconds_left: Fx = "30", number("0", "36000");
    /// The beacon starts when the props are down to this many from more. 0 turns that off.
    beacon_props_left: u32 = "1", whole(0, 63);
    /// The time from one pulse of the beacon to the next.
    beacon_period: Fx = "2", number("0.25", "600");

    /// What each player on the winning side gets.
    winner_points: u32 = "10", whole(0, 1000);
    /// What finding a prop pays.
    find_points: u32 = "5", whole(0, 1000);
    /// What a prop gets for lasting the round.
    survive_points: u32 = "5", whole(0, 1000);

    /// `party` makes the next five 2, 25, true, shotgun and 0.15, and keeps the beacon for the last 15 seconds.
    preset: Preset = "classic", OneOf(Preset::ALL);
    /// How many copies of itself a prop may leave in a round.
    clones_per_round: u32 = "0", whole(0, 16);
    /// The health that a hunter gets back for a find.
    heal_on_find: u32 = "0", whole(0, 10_000);
    /// Whether a prop that is found comes back as a hunter.
    found_props_hunt: bool = "false", Switch;
    /// What the last prop may fight back with.
    last_prop_weapon: Option<Weapon> = "none", AtMostOne(Weapon::ALL);
    /// The share of the small furniture that is absent each round.
    furniture_shuffle: Fx = "0", number("0", "1");
}

/// With the found hunting too, the usual beacon would leave the props hardly a round.
const PARTY: [(&str, &str); 7] = [
    ("clones_per_round", "2"),
    ("heal_on_find", "25"),
    ("found_props_hunt", "true"),
    ("last_prop_weapon", "shotgun"),
    ("furniture_shuffle", "0.15"),
    ("beacon_seconds_left", "15"),
    ("beacon_props_left", "0"),
];

fn parse<A: Allowed>(key: &'static str, value: &str, allowed: A) -> Result<A::Value, SettingError> {
    let refusal = || SettingError::Value { key, value: value.into(), allowed: allowed.describe() };
    allowed.parse(&value.trim().to_lowercase()).filter(|it| allowed.allows(it)).ok_or_else(refusal)
}

impl Settings {
    /// The defaults, with each override applied in turn. A preset never undoes one, whichever is first.
    pub fn with(overrides: impl IntoIterator<Item = Override>) -> Result<Self, SettingError> {
        let mut settings = Self::default();
        let overrides: Vec<Override> = overrides.into_iter().collect();
        overrides.iter().try_for_each(|each| settings.set(&each.key, &each.value))?;
        let is_left = |(key, _): &(&str, &str)| overrides.iter().all(|each| each.key != *key);
        if settings.preset == Preset::Party {
            PARTY
                .into_iter()
                .filter(is_left)
                .try_for_each(|(key, value)| settings.set(key, value))?;
        }
        if settings.min_hunters > settings.max_hunters {
            return Err(SettingError::Order("min_hunters", "max_hunters"));
        }
        if settings.prop_health_min > settings.prop_health_max {
            return Err(SettingError::Order("prop_health_min", "prop_health_max"));
        }
        Ok(settings)
    }
}

/// A value for one setting, as `KEY=VALUE` gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Override {
    key: String,
    value: String,
}

impl Override {
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn value(&self) -> &str {
        &self.value
    }

    pub fn new(key: &str, value: impl ToString) -> Self {
        Self { key: key.trim().to_lowercase(), value: value.to_string() }
    }
}

impl FromStr for Override {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let (key, value) =
            text.split_once('=').ok_or_else(|| SettingError::NoValue(text.into()))?;
        let parsed = Self::new(key, value);
        Settings::default().set(&parsed.key, &parsed.value)?;
        Ok(parsed)
    }
}
