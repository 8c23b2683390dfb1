//! A match's content, made ready to play on.

use ph_content::{Content, MapBox, Material, Problem, PropKind, Settings};
use ph_math::{Fx, Rotation, Vec3};
use ph_physics::{Gait, Hull, Solid, Space, World};
use serde::{Deserialize, Serialize};

use crate::{Handle, PERSON, Placed, Refusal, disguise, movement};

/// A box that is not solid hides what is behind it, unless it is as thin as a painted line.
const THINNEST_VEIL: Fx = Fx::milli(15);

/// A kind of prop: its place in the content's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KindId(pub u16);

/// A piece of furniture: its place in the map's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PieceId(pub u16);

/// What a solid is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Wall,
    /// Stops bodies and shots, but not sight.
    Glass,
    /// An invisible wall, which stops only bodies.
    Barrier,
    /// A box that is seen but not solid, which stops only sight.
    Veil,
    Piece(PieceId),
    Figure(Handle),
}

impl Surface {
    pub fn stops_bodies(&self) -> bool {
        *self != Self::Veil
    }

    pub fn stops_shots(&self) -> bool {
        !matches!(self, Self::Veil | Self::Barrier)
    }

    pub fn stops_sight(&self) -> bool {
        !matches!(self, Self::Glass | Self::Barrier)
    }

    /// Whether it is a part of the building that nobody can reach through.
    pub fn is_wall(&self) -> bool {
        matches!(self, Self::Wall | Self::Glass)
    }
}

/// A kind of prop, with what follows from its size and the settings.
pub struct Kind {
    pub prop: PropKind,
    pub hull: Hull,
    pub health: u32,
    /// From its middle to a corner.
    pub reach: Fx,
    /// Why it cannot be worn, if it cannot.
    pub refusal: Option<Refusal>,
}

/// A piece of real furniture.
pub struct Piece {
    pub placed: Placed,
    /// Its solids' places in the world's list.
    solids: std::ops::Range<usize>,
}

pub struct Arena {
    content: Content,
    world: World<Surface>,
    kinds: Vec<Kind>,
    /// Stands in for a kind that does not exist, which only a forged state could name.
    nothing: Kind,
    pieces: Vec<Piece>,
    gait: Gait,
}

impl Arena {
    pub fn new(content: Content) -> Self {
        let settings = &content.settings;
        let kinds: Vec<Kind> =
            content.props.iter().map(|prop| Kind::new(prop.clone(), settings)).collect();
        let (id, title, solids, model) = Default::default();
        let nothing = Kind::new(
            PropKind { id, title, size: Vec3::ZERO, wearable: false, solids, model },
            settings,
        );

        let solid_of = |each: &MapBox| Solid::new(each.at, each.size, Rotation::from_yaw(each.yaw));
        let mut solids: Vec<_> = content
            .map
            .boxes
            .iter()
            .filter_map(|each| Some((solid_of(each), surface_of(each)?)))
            .collect();
        let mut pieces = Vec::new();
        for each in &content.map.props {
            let Some(index) = content.kind_index(&each.id) else { continue };
            let rotation = Rotation::new(each.yaw, each.pitch, each.roll);
            let placed = Placed { kind: KindId(index as u16), origin: each.at, rotation };
            let (first, surface) = (solids.len(), Surface::Piece(PieceId(pieces.len() as u16)));
            solids.extend(placed.solids(&kinds[index]).map(|solid| (solid, surface)));
            pieces.push(Piece { placed, solids: first..solids.len() });
        }
        Self {
            world: World::new(solids),
            gait: movement::gait(settings),
            content,
            kinds,
            nothing,
            pieces,
        }
    }

    /// From the JSON that a recording keeps.
    pub fn from_json(text: &str) -> Result<Self, Problem> {
        Content::from_json(text).map(Self::new)
    }

    pub fn content(&self) -> &Content {
        &self.content
    }

    pub fn settings(&self) -> &Settings {
        &self.content.settings
    }

    /// How every hull handles under these settings.
    pub fn gait(&self) -> &Gait {
        &self.gait
    }

    pub fn world(&self) -> &World<Surface> {
        &self.world
    }

    /// What a hull moves through, leaving other players aside.
    pub fn for_bodies(&self) -> Space<'_, Surface, impl Fn(&Surface) -> bool + Copy> {
        self.world.only(Surface::stops_bodies)
    }

    pub fn kind(&self, id: KindId) -> &Kind {
        self.kinds.get(usize::from(id.0)).unwrap_or(&self.nothing)
    }

    pub fn piece(&self, id: PieceId) -> Option<&Piece> {
        self.pieces.get(usize::from(id.0))
    }

    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (PieceId, &Piece)> {
        self.pieces.iter().enumerate().map(|(index, piece)| (PieceId(index as u16), piece))
    }

    pub fn solids_of<'a>(&'a self, piece: &Piece) -> impl Iterator<Item = &'a Solid> + use<'a> {
        self.world.solids()[piece.solids.clone()].iter().map(|(solid, _)| solid)
    }
}

fn surface_of(each: &MapBox) -> Option<Surface> {
    let is_thick = each.size.to_array().iter().all(|side| *side >= THINNEST_VEIL);
    match (each.mat, each.solid, each.visible) {
        (Material::Water, ..) | (_, false, false) | (Material::Glass, false, _) => None,
        (_, false, true) => is_thick.then_some(Surface::Veil),
        (_, true, false) => Some(Surface::Barrier),
        (Material::Glass, ..) => Some(Surface::Glass),
        _ => Some(Surface::Wall),
    }
}

impl Kind {
    fn new(prop: PropKind, settings: &Settings) -> Self {
        let height = prop.size.y.clamp(Fx::milli(300), Fx::milli(2200));
        let radius = prop.size.x.min(prop.size.z).half().clamp(Fx::milli(140), Fx::milli(550));
        let step = (height * Fx::milli(450)).min(PERSON.step);
        let health = settings.prop_health_scale * prop.volume().pow(settings.prop_health_exponent);
        Self {
            hull: Hull { radius: radius.min(height.half()), height, step },
            health: (health.round() as u32)
                .max(settings.prop_health_min)
                .min(settings.prop_health_max),
            reach: prop.size.length().half() + Fx::milli(2),
            refusal: disguise::refusal_of(&prop, settings),
            prop,
        }
    }
}
