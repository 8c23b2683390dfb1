//! A map, as its file has it. `docs/maps.md` describes the format.

mod check;
mod files;
mod load;
mod material;

use ph_math::{Angle, Fx, Vec3};
use serde::{Deserialize, Serialize};

pub use files::MapFiles;
pub use load::{DEFAULT_MAP, LoadedMap, MapError, built_in_maps, load_map, parse_map};
pub use material::Material;

use crate::{Colour, Override, metres};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a map: an object with a format, a kind, an id, boxes and spawns")]
pub struct Map {
    format: Fx,
    kind: String,
    pub id: String,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub author: String,
    #[serde(default)]
    pub blurb: String,
    #[serde(default)]
    round_seconds: Fx,
    #[serde(default)]
    hide_seconds: Fx,
    #[serde(default)]
    players_per_hunter: Fx,
    /// Below this height a player is out.
    #[serde(default = "whole::<-30>", deserialize_with = "metres::height")]
    pub kill_y: Fx,
    #[serde(default)]
    pub environment: Environment,
    pub boxes: Vec<MapBox>,
    #[serde(default)]
    pub props: Vec<Placement>,
    #[serde(default)]
    pub lights: Vec<Light>,
    pub spawns: Spawns,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, expecting = "an object of colours and numbers")]
pub struct Environment {
    pub sky_top: Colour,
    pub sky_horizon: Colour,
    pub ground: Colour,
    pub sun_colour: Colour,
    pub ambient: Colour,
    pub sun_pitch: Angle,
    pub sun_yaw: Angle,
    pub sun_energy: Fx,
    pub ambient_energy: Fx,
    /// A density: 0.0025 is a light haze.
    pub fog: Fx,
}

/// A wall, a floor, or any other part of the building.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a box: an object with `at` and `size`")]
pub struct MapBox {
    /// The centre.
    #[serde(with = "metres::point")]
    pub at: Vec3,
    #[serde(with = "metres::size")]
    pub size: Vec3,
    #[serde(default)]
    pub yaw: Angle,
    #[serde(default)]
    pub mat: Material,
    #[serde(default = "white")]
    pub tint: Colour,
    #[serde(default = "yes")]
    pub solid: bool,
    #[serde(default = "yes")]
    pub visible: bool,
}

/// A piece of furniture.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a prop: an object with `id` and `at`")]
pub struct Placement {
    pub id: String,
    /// The middle of its base.
    #[serde(with = "metres::point")]
    pub at: Vec3,
    #[serde(default)]
    pub yaw: Angle,
    #[serde(default)]
    pub pitch: Angle,
    #[serde(default)]
    pub roll: Angle,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a light: an object with `at`")]
pub struct Light {
    #[serde(with = "metres::point")]
    pub at: Vec3,
    #[serde(default = "whole::<8>")]
    pub range: Fx,
    #[serde(default = "whole::<1>")]
    pub energy: Fx,
    #[serde(default = "white")]
    pub colour: Colour,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "an object with the lists `props` and `hunters`")]
pub struct Spawns {
    pub props: Vec<Spawn>,
    pub hunters: Vec<Spawn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a spawn: an object with `at` and `yaw`")]
pub struct Spawn {
    /// The feet.
    #[serde(with = "metres::point")]
    pub at: Vec3,
    #[serde(default)]
    pub yaw: Angle,
}

impl Map {
    /// The name to show.
    pub fn title(&self) -> &str {
        if self.name.is_empty() { &self.id } else { &self.name }
    }

    /// The settings that this map asks for, each with its key. Zero means the default.
    pub(crate) fn overrides(&self) -> impl Iterator<Item = (&'static str, Override)> {
        [
            ("round_seconds", self.round_seconds),
            ("hide_seconds", self.hide_seconds),
            ("players_per_hunter", self.players_per_hunter),
        ]
        .into_iter()
        .filter(|(_, value)| *value != Fx::ZERO)
        .map(|(key, value)| (key, Override::new(key, value)))
    }
}

impl Environment {
    /// The pitch is that of the sun's rays, so one above zero puts it below the horizon.
    pub fn is_sun_down(&self) -> bool {
        self.sun_pitch.sin_cos().0 > Fx::ZERO
    }
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            sky_top: Colour::percent([30, 52, 86]),
            sky_horizon: Colour::percent([76, 85, 94]),
            ground: Colour::percent([32, 36, 28]),
            sun_colour: Colour::percent([100, 96, 88]),
            ambient: Colour::percent([70, 72, 78]),
            sun_pitch: Angle::degrees(-55),
            sun_yaw: Angle::degrees(30),
            sun_energy: Fx::milli(1100),
            ambient_energy: Fx::milli(550),
            fog: Fx::ZERO,
        }
    }
}

fn whole<const N: i32>() -> Fx {
    Fx::int(N)
}

fn white() -> Colour {
    Colour::WHITE
}

fn yes() -> bool {
    true
}
