//! A shape at a pose, and its solids. The picture draws the same ones that shots meet.

use ph_math::{Angle, Fx, Rotation, Vec3};
use ph_physics::{Bounds, Solid};
use serde::{Deserialize, Serialize};

use crate::body::CROUCHED;
use crate::{Arena, Kind, KindId, PERSON};

/// A longer move between two ticks than this is a jump in place, and is not smoothed.
const TELEPORT: Fx = Fx::int(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Person { is_crouched: bool },
    Prop { kind: KindId, tilt: Angle, lean: Angle },
}

/// A body as it looks from outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Figure {
    pub shape: Shape,
    pub feet: Vec3,
    /// The turn of its model, whose front faces +z.
    pub yaw: Angle,
}

/// A part of a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limb {
    Leg,
    Torso,
    Arm,
    Head,
}

/// The middle and size of each, in millimetres. All lie within the hull's radius.
const LIMBS: [(Limb, Vec3, Vec3); 6] = [
    (Limb::Torso, Vec3::milli(0, 1140, 0), Vec3::milli(420, 640, 280)),
    (Limb::Head, Vec3::milli(0, 1630, 0), Vec3::milli(320, 340, 320)),
    (Limb::Leg, Vec3::milli(-105, 410, 0), Vec3::milli(190, 820, 240)),
    (Limb::Leg, Vec3::milli(105, 410, 0), Vec3::milli(190, 820, 240)),
    (Limb::Arm, Vec3::milli(-270, 1120, 0), Vec3::milli(120, 620, 180)),
    (Limb::Arm, Vec3::milli(270, 1120, 0), Vec3::milli(120, 620, 180)),
];

/// A kind of prop put somewhere. Real furniture and disguises both get their solids from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub kind: KindId,
    /// The middle of its base.
    pub origin: Vec3,
    pub rotation: Rotation,
}

impl Placed {
    /// In the order of the kind's parts.
    pub fn solids<'a>(&'a self, kind: &'a Kind) -> impl Iterator<Item = Solid> + 'a {
        kind.prop.solids.iter().map(|part| {
            let centre = self.origin + self.rotation.apply(part.min.lerp(part.max, Fx::HALF));
            Solid::new(centre, part.max - part.min, self.rotation)
        })
    }
}

impl Figure {
    /// Where a disguise's model is: centred on the hull at every tilt, and resting on the floor.
    pub fn placed(&self, arena: &Arena) -> Option<Placed> {
        let Shape::Prop { kind: id, tilt, lean } = self.shape else { return None };
        let mut placed =
            Placed { kind: id, origin: self.feet, rotation: Rotation::new(self.yaw, tilt, lean) };
        if !placed.rotation.is_upright() {
            let kind = arena.kind(id);
            let lowest = placed.solids(kind).map(|solid| solid.bounds().min.y).min()?;
            placed.origin -= placed.rotation.apply(Vec3::up(kind.prop.size.y.half())).flat();
            placed.origin.y += self.feet.y - lowest;
        }
        Some(placed)
    }

    /// The solids of a person. A disguise has none of these.
    pub fn limbs(&self) -> impl Iterator<Item = (Limb, Solid)> {
        let height = match self.shape {
            Shape::Person { is_crouched: true } => Some(CROUCHED.height / PERSON.height),
            Shape::Person { is_crouched: false } => Some(Fx::ONE),
            Shape::Prop { .. } => None,
        };
        let (feet, yaw) = (self.feet, self.yaw);
        height.into_iter().flat_map(move |scale| {
            let (rotation, squash) =
                (Rotation::from_yaw(yaw), move |v: Vec3| Vec3 { y: v.y * scale, ..v });
            LIMBS.map(|(limb, middle, size)| {
                (limb, Solid::new(feet + rotation.apply(squash(middle)), squash(size), rotation))
            })
        })
    }

    /// Calls `visit` with each solid, whatever the shape.
    pub fn for_each_solid(&self, arena: &Arena, mut visit: impl FnMut(Solid)) {
        match self.placed(arena) {
            Some(placed) => placed.solids(arena.kind(placed.kind)).for_each(visit),
            None => self.limbs().for_each(|(_, solid)| visit(solid)),
        }
    }

    /// Bounds that hold it at any rotation, which are far quicker to find than its solids.
    pub fn loose_bounds(&self, arena: &Arena) -> Bounds {
        let reach = match self.shape {
            Shape::Person { .. } => PERSON.height.half(),
            Shape::Prop { kind, .. } => arena.kind(kind).reach,
        };
        Bounds::around(self.feet, Vec3::splat(reach)).swept(Vec3::up(reach))
    }

    /// The figure `share` of the way to the next tick's. Screens and shots both go by this.
    pub fn towards(&self, next: &Self, share: Fx) -> Self {
        if self.shape != next.shape || !self.feet.is_within(TELEPORT, next.feet) {
            return if share < Fx::ONE { *self } else { *next };
        }
        Self {
            shape: self.shape,
            feet: self.feet.lerp(next.feet, share),
            yaw: self.yaw.lerp(next.yaw, share),
        }
    }
}
