//! From a frame to the models to draw.

use std::sync::Arc;

use glam::{Affine3A, Mat3A, Vec3, Vec3A, Vec4};
use ph_math::Fx;
use ph_models::Detail;
use ph_rules::{Arena, KindId, PieceId, Placed, Shuffle, Surface, What};

use crate::building::{Blocks, Extent, Rect};
use crate::instance::Model;
use crate::light::{Glow, Lighting};
use crate::meshes::{Gear, MeshId};
use crate::people::{self, Part};
use crate::ration::Ration;
use crate::sun::Sun;
use crate::{Camera, Frame, Highlight, Quality, Subject, effects, to_glam, to_matrix};

/// A thing shades the floor below it until it is this high above it.
const HIGHEST_CONTACT: f32 = 1.6;
/// The first clears rugs and painted lines.
const LIFT_ON_A_FLOOR: f32 = 0.027;
const LIFT_ON_A_TABLE: f32 = 0.006;
/// A rug or a mat has no contact shade of its own, and takes that of what stands on it.
const FLATTEST: f32 = 0.06;
/// A thing that is off the floor, with its back this near a wall, hangs there.
const BRACKET: f32 = 0.1;
/// A thing on the line between two floors stands on both.
const SEAM: f32 = 0.001;
/// For lighting all of a map's furniture, and again for finding what it stands on.
const FURNISHING_STEPS: usize = 200_000_000;
const ALLOWED: Vec3 = Vec3::new(1.0, 0.92, 0.45);
const REFUSED: Vec3 = Vec3::new(0.95, 0.22, 0.18);
const CUT_WALL: Vec4 = Vec4::new(0.27, 0.24, 0.23, 1.0);

/// A piece of furniture or a disguise, ready to draw. There is one way to make both.
struct Thing {
    kind: KindId,
    /// Its mesh is the near one.
    model: Model,
    contact: Option<Model>,
    base: f32,
    middle: Vec3,
    reach: f32,
    shadow: Option<Rect>,
}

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
struct Sight<F> {
    camera: Camera,
    may_see: F,
    /// A thing is drawn in full within this many times its reach.
    detail_range: f32,
}

impl<F: Fn(Vec3, f32) -> bool> Sight<F> {
    /// `None` if it is out of the picture. The margin is for its contact shade.
    fn detail_of(&self, base: f32, middle: Vec3, reach: f32) -> Option<Detail> {
        let is_seen = self.camera.cut_above.is_none_or(|cut| base < cut - 0.3)
            && (self.may_see)(middle, reach + 0.4);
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
        let (sight, mut cast) =
            (Sight { camera, may_see: camera.sight_test(aspect), detail_range }, Cast::default());
        self.present().for_each(|thing| sight.add(thing, &mut cast));
        let muzzles: Vec<_> = frame
            .subjects
            .iter()
            .map(|subject| self.add_body(subject, frame, &sight, &mut cast))
            .collect();

        for effect in &frame.effects {
            let owner = frame.subjects.iter().position(|body| {
                body.sighting.identity.is_some_and(|who| Some(who.player) == effect.event.player)
            });
            effects::glowing(
                effect,
                owner.and_then(|place| muzzles[place]),
                camera.eye,
                &mut cast.glowing,
            );
            let parts = effects::burst_hunter(effect);
            if let Some((_, pose, _)) = parts.first() {
                cast.lit.extend(dress(&parts, Detail::Near, &self.light_at(pose.translation)));
            }
        }
        self.add_marks(frame, &sight, &mut cast);
        // Where two things tie for a pixel, the winner must not depend on which is a player.
        [&mut cast.lit, &mut cast.contacts]
            .into_iter()
            .for_each(|models| models.sort_unstable_by_key(Model::rank));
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
        sight: &Sight<impl Fn(Vec3, f32) -> bool>,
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
        let (middle, contact) = (
            feet + Vec3::Y * height / 2.0,
            self.contact(feet, Mat3A::IDENTITY, Vec3::new(0.5, height, 0.5), None),
        );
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
        let (figure, mut disguises) = (subject.sighting.figure, Vec::new());
        let bounds = figure.loose_bounds(&self.arena);
        let others = frame.subjects.iter().map(|other| &other.sighting);
        for other in others.filter(|other| other.figure.loose_bounds(&self.arena).touches(&bounds))
        {
            if let Some(placed) = other.figure.placed(&self.arena) {
                let solids = placed.solids(self.arena.kind(placed.kind));
                disguises.extend(solids.map(|solid| (solid, Surface::Figure(other.handle))));
            }
        }
        self.arena
            .for_bodies()
            .with_loose(&disguises)
            .land(
                &figure.shape.hull(&self.arena),
                figure.feet + ph_math::Vec3::up(Fx::milli(30)),
                Fx::milli(250),
            )
            .is_none()
    }

    fn add_marks(&self, frame: &Frame, sight: &Sight<impl Fn(Vec3, f32) -> bool>, cast: &mut Cast) {
        let coat = |piece: PieceId, colour: Vec4| {
            sight.coat(self.furniture.get(usize::from(piece.0))?, colour)
        };
        if let Some(Highlight { piece, is_allowed }) = frame.highlight {
            let strength = 0.36 + 0.08 * (frame.seconds * 6.0).sin();
            cast.glowing
                .extend(coat(piece, if is_allowed { ALLOWED } else { REFUSED }.extend(strength)));
        }
        let decoys = frame.effects.iter().filter_map(|effect| match effect.event.what {
            What::Decoy { piece, .. } if effect.age < effects::DECOY_SECONDS => {
                Some((piece, effect.age))
            }
            _ => None,
        });
        // Of a burst at one piece only the latest counts.
        let latest: std::collections::BTreeMap<PieceId, f32> = decoys.collect();
        cast.glowing.extend(latest.into_iter().filter_map(|(piece, age)| {
            coat(piece, REFUSED.extend(0.6 * (1.0 - age / effects::DECOY_SECONDS)))
        }));

        for (subject, colour) in &frame.silhouettes {
            let models: Vec<Model> = match subject.sighting.figure.placed(&self.arena) {
                Some(placed) => vec![self.thing(&placed, true).model],
                None => dress(
                    &people::person(subject, self.is_airborne(subject, frame), frame.seconds).0,
                    Detail::Far,
                    &Glow::FULL,
                )
                .collect(),
            };
            cast.silhouettes
                .extend(models.into_iter().map(|model| model.in_colour(colour.extend(0.45))));
        }
        if let Some(cut) = frame.camera.cut_above {
            let walls = self.blocks.all.iter().filter(|block| {
                (block.extent.min.y..block.extent.max.y).contains(&cut) && block.is_opaque()
            });
            cast.glowing.extend(walls.map(|block| {
                let pose = Affine3A {
                    matrix3: block.axes * Mat3A::from_diagonal(block.half.into()),
                    translation: block.centre.with_y(cut),
                };
                // A wall is inked in, as on a plan, and a hill or a block of houses keeps its colour.
                let is_a_wall = block.half.x.min(block.half.z) < 0.4;
                let colour = if is_a_wall {
                    CUT_WALL
                } else {
                    (block.finish.colour.map(f32::sqrt) * 0.7).extend(1.0)
                };
                Model::flat(MeshId::gear(Gear::Square, Detail::Near), pose, colour)
            }));
        }
    }

    fn thing(&self, placed: &Placed, is_at_rest: bool) -> Thing {
        let (kind, origin) = (self.arena.kind(placed.kind), to_glam(placed.origin));
        let (size, pose) = (
            to_glam(kind.prop.size),
            Affine3A { matrix3: to_matrix(&placed.rotation), translation: origin.into() },
        );
        let (middle, reach) =
            (pose.transform_point3(Vec3::Y * size.y / 2.0), kind.reach.to_f32() + 0.02);
        // What lies flat is lit from a little above, clear of the floor.
        let light = self.light_at(middle.with_y(middle.y.max(origin.y + 0.1)).into());

        let is_upright = placed.rotation.is_upright();
        let extent = pose.matrix3.abs() * size;
        let base = middle.with_y(middle.y - extent.y / 2.0);
        let (turn, outline) =
            if is_upright { (pose.matrix3, size) } else { (Mat3A::IDENTITY, extent * 0.8) };
        // A tree or a lamp is wide only far above the floor.
        let low = kind
            .prop
            .solids
            .iter()
            .filter(|part| part.min.y < Fx::ONE)
            .map(|part| to_glam(part.min).abs().max(to_glam(part.max).abs()));
        let outline = if is_upright {
            (low.fold(Vec3::ZERO, Vec3::max) * 2.0).with_y(size.y)
        } else {
            outline
        };
        let back = middle - Vec3::from(pose.matrix3.z_axis) * size.z / 2.0;
        let darkening = if is_upright && size.y > 4.0 * FLATTEST { 1.0 } else { 0.0 };
        Thing {
            kind: placed.kind,
            model: Model::lit(
                MeshId::prop(placed.kind, Detail::Near),
                pose,
                &light,
                Vec3::ONE.extend(darkening),
            ),
            contact: self
                .contact(base, turn, outline, is_at_rest.then_some(back))
                .filter(|_| outline.y > FLATTEST && kind.prop.wearable),
            base: base.y,
            middle,
            reach,
            shadow: self.sun.place_of(Extent::around(middle.into(), (extent / 2.0 + 0.03).into())),
        }
    }

    /// A soft shade under a thing of this size. One that is at rest gives the middle of its back. Only
    /// the building is asked what is there, since a table may be a player.
    fn contact(
        &self,
        base: Vec3,
        turn: Mat3A,
        size: Vec3,
        resting_back: Option<Vec3>,
    ) -> Option<Model> {
        let (foot, is_at_rest, mut ration) =
            (Vec3A::from(base), resting_back.is_some(), self.ration());
        let below = Extent::at(foot + Vec3A::Y * FLATTEST).with(foot - Vec3A::Y * HIGHEST_CONTACT);
        let floors = self.blocks.near(below.grown(SEAM), &mut ration).filter(|(_, block)| {
            block.is_solid
                && block.is_opaque()
                && block.distance_to(foot.with_y(block.centre.y)) < SEAM
        });
        let height = floors
            .map(|(_, floor)| base.y - floor.extent.max.y)
            .fold(HIGHEST_CONTACT, f32::min)
            .max(0.0);
        let mut hangs = |back: Vec3A| {
            let mut near = self.blocks.near(Extent::at(back).grown(BRACKET), &mut ration);
            near.any(|(_, block)| block.distance_to(back) < BRACKET)
        };
        let (drop, lift, fringe) = match resting_back {
            Some(back) if height > 2.0 * FLATTEST && hangs(back.into()) => return None,
            // On a table it keeps close, or it would hang over the edge.
            Some(_) if height > 2.0 * FLATTEST => (0.0, LIFT_ON_A_TABLE, 0.025),
            _ => (
                if is_at_rest { 0.0 } else { height },
                LIFT_ON_A_FLOOR,
                (0.02 + 0.3 * size.min_element()).min(0.24),
            ),
        };
        let half = (size / 2.0 + fringe).with_y(1.0);
        let pose = Affine3A {
            matrix3: turn * Mat3A::from_diagonal(half),
            translation: (base + Vec3::Y * (lift - drop)).into(),
        };
        let softness = (half / (2.2 * fringe)).max(Vec3::ONE);
        let shade = Vec4::new(softness.x, softness.z, 0.0, 0.36 * (1.0 - drop / HIGHEST_CONTACT));
        (drop < HIGHEST_CONTACT)
            .then(|| Model::flat(MeshId::gear(Gear::Square, Detail::Near), pose, shade))
    }
}

fn dress(parts: &[Part], detail: Detail, light: &Glow) -> impl Iterator<Item = Model> {
    parts.iter().map(move |(gear, pose, tint)| {
        Model::lit(MeshId::gear(*gear, detail), *pose, light, tint.extend(0.0))
    })
}

#[test]
fn nothing_that_hangs_on_a_wall_has_a_shade_in_the_air_below_it() {
    let mut map = ph_content::parse_map(
        r#"{"format": 1, "kind": "prophunt_map", "id": "wall",
        "boxes": [{"at": [0, -0.5, 0], "size": [90, 1, 90]}, {"at": [0, 9, -0.5], "size": [90, 18, 1]}],
        "spawns": {"props": [{"at": [0, 0, 9]}], "hunters": [{"at": [2, 0, 9]}]}}"#,
    )
    .unwrap()
    .map;
    let mut shades = |up: i32, out: i32| {
        let level = ph_math::Angle::ZERO;
        let place = |kind: &ph_content::PropKind| ph_content::Placement {
            id: kind.id.clone(),
            at: ph_math::Vec3::milli(0, up, out + kind.size.z.half().to_milli()),
            yaw: level,
            pitch: level,
            roll: level,
        };
        map.props = ph_content::catalogue().values().map(place).collect();
        let arena = Arena::new(ph_content::Content::new(map.clone(), &[]).unwrap());
        let stage = Stage::new(Arc::new(arena), Quality::Low);
        stage.furniture.iter().filter(|thing| thing.contact.is_some()).count()
    };
    assert_eq!(shades(1200, 50), 0);
    // On the floor, or on what may be a table, they keep it.
    assert!(shades(0, 50) > 100 && shades(1200, 500) == shades(0, 50));
}
