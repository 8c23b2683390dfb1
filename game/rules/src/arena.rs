//! A match's content, made ready to play on.

use std::sync::Arc;

use ph_content::{Content, MapBox, Material, Problem, PropKind, Settings};
use ph_math::{Fx, Rotation, Vec3};
use ph_physics::{Bounds, Gait, Hull, Solid, Space, World};
use serde::{Deserialize, Serialize};

use crate::{Handle, PERSON, Placed, Refusal, Shuffle, disguise, movement, shuffle};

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
    /// Whether a shuffle may take it.
    may_go: bool,
}

/// The map as it stands in one round. Copies share all but which furniture is absent, so they are cheap.
#[derive(Clone)]
pub struct Arena {
    built: Arc<Built>,
    shuffle: Shuffle,
}

/// An arena's solids.
#[derive(Clone, Copy)]
pub struct Solids<'a>(&'a Arena);

impl<'a> Solids<'a> {
    /// Those that are there, and pass `keep`.
    #[inline]
    pub fn only<F: Fn(&Surface) -> bool + Copy>(
        self,
        keep: F,
    ) -> Space<'a, Surface, impl Fn(&Surface) -> bool + Copy + use<'a, F>> {
        let is_there = move |surface: &Surface| match surface {
            Surface::Piece(id) => self.0.is_there(*id),
            _ => true,
        };
        self.0.built.world.only(move |surface| keep(surface) && is_there(surface))
    }

    /// All of the map's, those of absent furniture too.
    pub fn solids(self) -> &'a [(Solid, Surface)] {
        self.0.built.world.solids()
    }

    pub fn bounds(self) -> Bounds {
        self.0.built.world.bounds()
    }
}

struct Built {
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
        let nothing = Kind::new(
            PropKind {
                id: Default::default(),
                title: Default::default(),
                size: Vec3::ZERO,
                wearable: false,
                solids: Default::default(),
                model: Default::default(),
            },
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
            pieces.push(Piece { placed, solids: first..solids.len(), may_go: false });
        }
        let (world, mut looks_left) = (World::new(solids), shuffle::LOOKS);
        for index in (0..pieces.len()).filter(|_| settings.furniture_shuffle > Fx::ZERO) {
            let (Piece { placed, solids, .. }, base_of) =
                (&pieces[index], |other: PieceId| pieces[usize::from(other.0)].placed.origin);
            let bounds = world.solids()[solids.clone()]
                .iter()
                .map(|(solid, _)| solid.bounds())
                .reduce(|all, more| all.union(more));
            pieces[index].may_go = bounds.is_some_and(|bounds| {
                shuffle::may_go(
                    &world,
                    PieceId(index as u16),
                    &kinds[usize::from(placed.kind.0)],
                    bounds,
                    base_of,
                    &mut looks_left,
                )
            });
        }
        Self {
            built: Arc::new(Built {
                world,
                gait: movement::gait(settings),
                content,
                kinds,
                nothing,
                pieces,
            }),
            shuffle: Shuffle::default(),
        }
    }

    /// The same map, with the furniture that a round's shuffle leaves.
    pub fn under(&self, shuffle: Shuffle) -> Self {
        Self { built: self.built.clone(), shuffle }
    }

    /// False for a piece that the shuffle has taken.
    #[inline]
    pub fn is_there(&self, id: PieceId) -> bool {
        let is_taken = |piece: &Piece| {
            piece.may_go && self.shuffle.takes(id, self.settings().furniture_shuffle)
        };
        self.shuffle == Shuffle::default() || !self.piece(id).is_some_and(is_taken)
    }

    /// From the JSON that a recording keeps.
    pub fn from_json(text: &str) -> Result<Self, Problem> {
        Content::from_json(text).map(Self::new)
    }

    pub fn content(&self) -> &Content {
        &self.built.content
    }

    pub fn settings(&self) -> &Settings {
        &self.built.content.settings
    }

    /// How every hull handles under these settings.
    pub fn gait(&self) -> &Gait {
        &self.built.gait
    }

    pub fn world(&self) -> Solids<'_> {
        Solids(self)
    }

    /// What a hull moves through, leaving other players aside.
    pub fn for_bodies(&self) -> Space<'_, Surface, impl Fn(&Surface) -> bool + Copy> {
        self.world().only(Surface::stops_bodies)
    }

    pub fn kind(&self, id: KindId) -> &Kind {
        self.built.kinds.get(usize::from(id.0)).unwrap_or(&self.built.nothing)
    }

    pub fn piece(&self, id: PieceId) -> Option<&Piece> {
        self.built.pieces.get(usize::from(id.0))
    }

    /// Absent ones too.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (PieceId, &Piece)> {
        self.built.pieces.iter().enumerate().map(|(index, piece)| (PieceId(index as u16), piece))
    }

    pub fn solids_of<'a>(&'a self, piece: &Piece) -> impl Iterator<Item = &'a Solid> + use<'a> {
        self.built.world.solids()[piece.solids.clone()].iter().map(|(solid, _)| solid)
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
