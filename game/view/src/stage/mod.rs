//! From a frame to the models to draw.

mod marks;
mod thing;

use std::sync::Arc;

use glam::{Mat3A, Vec3, Vec3A, Vec4};
use ph_math::Fx;
use ph_models::Detail;
use ph_rules::{Arena, Shuffle, Surface};

use crate::building::{Blocks, Extent, Rect};
use crate::camera::Frustum;
use crate::instance::Model;
use crate::light::{Glow, Lighting};
use crate::meshes::MeshId;
use crate::people::{self, Part};
use crate::ration::Ration;
use crate::sun::Sun;
use crate::{Camera, Frame, Quality, Subject, effects, to_glam};
use thing::Thing;

/// For lighting all of a map's furniture, and again for finding what it stands on.
const FURNISHING_STEPS: usize = 200_000_000;

/// All that one body adds to the shadow map, and where.
#[derive(Clone, PartialEq)]
pub(crate) struct Caster {
    pub models: Vec<Model>,
    pub place: Rect,
}

/// What to draw, list by list, in the order of drawing.
#[derive(Default)]
pub(crate) struct Cast {
    pub lit: Vec<Model>,
    pub contacts: Vec<Model>,
    pub glowing: Vec<Model>,
    /// Drawn through everything.
    pub silhouettes: Vec<Model>,
    pub casters: Vec<Caster>,
}

/// A map's light and furniture, which are the same in every frame.
pub(crate) struct Stage {
    pub arena: Arc<Arena>,
    pub blocks: Blocks,
    pub sun: Sun,
    pub lighting: Lighting,
    quality: Quality,
    furniture: Vec<Thing>,
    shuffle: Shuffle,
}

/// What a camera needs to be asked about each thing.
struct Sight {
    camera: Camera,
    frustum: Frustum,
    /// A thing is drawn in full within this many times its reach.
    detail_range: f32,
}

impl Sight {
    /// `None` if it is out of the picture. The margin is for its contact shade.
    fn detail_of(&self, base: f32, middle: Vec3, reach: f32) -> Option<Detail> {
        let is_seen = self.camera.cut_above.is_none_or(|cut| base < cut - 0.3)
            && self.frustum.may_see(middle, reach + 0.4);
        let is_near = middle.distance(self.camera.eye) < (reach + 0.2) * self.detail_range;
        is_seen.then_some(if is_near { Detail::Near } else { Detail::Far })
    }

    fn add(&self, thing: &Thing, cast: &mut Cast) {
        if let Some(detail) = self.detail_of(thing.base, thing.middle, thing.reach) {
            cast.lit.push(Model { mesh: MeshId::prop(thing.kind, detail), ..thing.model });
            cast.contacts.extend(thing.contact);
        }
    }

    /// In one colour, exactly over the thing as it is drawn.
    fn coat(&self, thing: &Thing, colour: Vec4) -> Option<Model> {
        let detail = self.detail_of(thing.base, thing.middle, thing.reach)?;
        Some(Model { mesh: MeshId::prop(thing.kind, detail), ..thing.model.in_colour(colour) })
    }
}

impl Stage {
    pub(crate) fn new(arena: Arc<Arena>, quality: Quality) -> Self {
        let (blocks, sun) = (Blocks::new(&arena.content().map), Sun::new(arena.content()));
        let lighting = Lighting::new(&arena.content().map, &blocks, &sun);
        let mut stage = Self {
            arena,
            blocks,
            sun,
            lighting,
            quality,
            furniture: Vec::new(),
            shuffle: Shuffle::default(),
        };
        stage.furniture =
            stage.arena.pieces().map(|(_, piece)| stage.thing(&piece.placed, true)).collect();
        stage
    }

    pub(crate) fn cast(&self, frame: &Frame, aspect: f32) -> Cast {
        let camera = frame.camera;
        let detail_range =
            0.5 / (camera.field_of_view / 2.0).tan() / self.quality.least_share_for_detail();
        let sight = Sight { camera, frustum: camera.frustum(aspect), detail_range };
        let mut cast = Cast::default();
        for thing in self.present() {
            sight.add(thing, &mut cast);
        }
        let mut muzzles = Vec::new();
        for subject in &frame.subjects {
            let muzzle = self.add_body(subject, frame, &sight, &mut cast);
            muzzles.extend(subject.sighting.identity.map(|who| who.player).zip(muzzle));
        }
        for effect in &frame.effects {
            let muzzle = muzzles.iter().find(|(owner, _)| Some(*owner) == effect.event.player);
            effects::glowing(effect, muzzle.map(|(_, at)| *at), camera.eye, &mut cast.glowing);
            let parts = effects::burst_hunter(effect);
            if let Some((_, pose, _)) = parts.first() {
                cast.lit.extend(dress(&parts, Detail::Near, &self.light_at(pose.translation)));
            }
        }
        self.add_marks(frame, &sight, &mut cast);
        // Where two things tie for a pixel, the winner must not depend on which is a player.
        cast.lit.sort_unstable_by_key(Model::rank);
        cast.contacts.sort_unstable_by_key(Model::rank);
        cast.glowing.sort_by_key(|model| model.mesh);
        cast
    }

    /// True if that changes the furniture.
    pub(crate) fn shuffle(&mut self, shuffle: Shuffle) -> bool {
        let has_changed = std::mem::replace(&mut self.shuffle, shuffle) != shuffle;
        if has_changed {
            self.arena = Arc::new(self.arena.under(shuffle));
        }
        has_changed
    }

    fn present(&self) -> impl Iterator<Item = &Thing> {
        self.arena
            .pieces()
            .zip(&self.furniture)
            .filter(|((id, _), _)| self.arena.is_there(*id))
            .map(|(_, thing)| thing)
    }

    /// The furniture whose shadows are wanted.
    pub(crate) fn casters(&self, is_wanted: impl Fn(&Rect) -> bool) -> impl Iterator<Item = Model> {
        self.present()
            .filter(move |thing| thing.shadow.as_ref().is_some_and(&is_wanted))
            .map(|thing| thing.model)
    }

    /// Gives where its muzzle is, if it has one.
    fn add_body(
        &self,
        subject: &Subject,
        frame: &Frame,
        sight: &Sight,
        cast: &mut Cast,
    ) -> Option<Vec3> {
        let figure = subject.sighting.figure;
        if frame.seen_from == Some(subject.sighting.handle) {
            let (parts, muzzle) = people::own_weapon(subject, &frame.camera, frame.seconds);
            cast.lit.extend(dress(&parts, Detail::Near, &self.light_at(frame.camera.eye.into())));
            return muzzle;
        }
        if let Some(placed) = figure.placed(&self.arena) {
            let thing =
                self.thing(&placed, subject.sighting.is_at_rest || subject.velocity == Vec3::ZERO);
            sight.add(&thing, cast);
            cast.casters
                .extend(thing.shadow.map(|place| Caster { models: vec![thing.model], place }));
            return None;
        }
        let (feet, height) = (to_glam(figure.feet), figure.shape.hull(&self.arena).height.to_f32());
        let middle = feet + Vec3::Y * height / 2.0;
        let contact = self.contact(feet, Mat3A::IDENTITY, Vec3::new(0.5, height, 0.5), None);
        let (parts, muzzle) =
            people::person(subject, self.is_airborne(subject, frame), frame.seconds);
        // A low ceiling can press a chase camera into its own player's head.
        let is_in_the_way = sight.camera.eye.distance(feet + Vec3::Y * (height - 0.2)) < 0.45;
        if let Some(detail) = sight.detail_of(feet.y, middle, 1.3).filter(|_| !is_in_the_way) {
            cast.lit.extend(dress(&parts, detail, &self.light_at(middle.into())));
            cast.contacts.extend(contact);
        }
        let place = self.sun.place_of(Extent::around(middle.into(), Vec3A::new(1.2, 1.5, 1.2)));
        cast.casters.extend(place.map(|place| Caster {
            models: dress(&parts, Detail::Far, &Glow::FULL).collect(),
            place,
        }));
        muzzle
    }

    /// Each thing gets the same, whether it is a piece or a player.
    fn ration(&self) -> Ration {
        Ration::new(FURNISHING_STEPS / self.arena.pieces().len().max(1), 1)
    }

    fn light_at(&self, point: Vec3A) -> Glow {
        self.lighting.around(point, &self.blocks, &mut self.ration())
    }

    /// A hunter can stand on a disguise, and must look no different there than on the real piece.
    fn is_airborne(&self, subject: &Subject, frame: &Frame) -> bool {
        let figure = subject.sighting.figure;
        let mut disguises = Vec::new();
        let bounds = figure.loose_bounds(&self.arena);
        let others = frame.subjects.iter().map(|other| &other.sighting);
        for other in others.filter(|other| other.figure.loose_bounds(&self.arena).touches(&bounds))
        {
            if let Some(placed) = other.figure.placed(&self.arena) {
                let solids = placed.solids(self.arena.kind(placed.kind));
                disguises.extend(solids.map(|solid| (solid, Surface::Figure(other.handle))));
            }
        }
        let space = self.arena.for_bodies().with_loose(&disguises);
        let from = figure.feet + ph_math::Vec3::up(Fx::milli(30));
        space.land(&figure.shape.hull(&self.arena), from, Fx::milli(250)).is_none()
    }
}

fn dress(parts: &[Part], detail: Detail, light: &Glow) -> impl Iterator<Item = Model> {
    parts.iter().map(move |(gear, pose, tint)| {
        Model::lit(MeshId::gear(*gear, detail), *pose, light, tint.extend(0.0))
    })
}
