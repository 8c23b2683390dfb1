//! What a box is made of.

use serde::de::value::{Error, StrDeserializer};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    WoodFloor,
    Parquet,
    Gym,
    Tile,
    TileCheck,
    TileSmall,
    Carpet,
    Paint,
    Plaster,
    Ceiling,
    Brick,
    Stone,
    Concrete,
    Sidewalk,
    Asphalt,
    Grass,
    Dirt,
    Sand,
    Rubber,
    Roof,
    Wood,
    Metal,
    Locker,
    Chalkboard,
    Whiteboard,
    Glass,
    Water,
    Line,
    Hedge,
    Fabric,
    /// Also what any unknown name is read as.
    #[default]
    #[serde(other)]
    Flat,
}

impl Material {
    pub(crate) fn is_known(name: &str) -> bool {
        name == "flat" || Self::deserialize(StrDeserializer::<Error>::new(name)) != Ok(Self::Flat)
    }
}
