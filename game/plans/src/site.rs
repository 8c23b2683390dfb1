//! Places and directions on the ground plan. North is -z and east is +x.

use anyhow::Result;
use ph_math::{Angle, Fx, Rotation, Vec3};
use ph_physics::Bounds;

use crate::finish::Finish;
use crate::words::unknown;

/// What a statement's numbers are measured from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Site {
    /// The storey's floor, or where a group is put.
    pub origin: Vec3,
    pub yaw: Angle,
    /// Its place in the building's list.
    pub room: Option<usize>,
    /// What the finish `given` stands for inside a group.
    pub paint: Option<Finish>,
    /// How many groups deep it is.
    pub depth: usize,
}

impl Site {
    pub(crate) fn locate(&self, local: Vec3) -> Vec3 {
        self.origin + Rotation::from_yaw(self.yaw).apply(local)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    North,
    East,
    South,
    West,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];
    pub(crate) const NAMES: [&str; 4] = ["north", "east", "south", "west"];

    pub(crate) fn named(word: &str) -> Result<Self> {
        let index = Self::NAMES.iter().position(|name| *name == word);
        index.map(|index| Self::ALL[index]).ok_or_else(|| unknown("side", word, Self::NAMES))
    }

    /// Of something whose front faces this way.
    pub(crate) fn yaw(self) -> Angle {
        Angle::degrees(180 - 90 * self as i32)
    }

    pub(crate) fn outwards(self) -> Vec3 {
        [-Vec3::Z, Vec3::X, Vec3::Z, -Vec3::X][self as usize]
    }

    /// The axis that a wall on this side runs along.
    pub(crate) fn along(self) -> Vec3 {
        [Vec3::X, Vec3::Z][self as usize % 2]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// A rectangle on the ground plan. Its corners' heights are zero.
#[derive(Clone, Copy)]
pub(crate) struct Rect {
    pub min: Vec3,
    pub max: Vec3,
}

impl Rect {
    pub(crate) fn between(a: Vec3, b: Vec3) -> Self {
        Self { min: a.zip(b, Fx::min).flat(), max: a.zip(b, Fx::max).flat() }
    }

    pub(crate) fn size(self) -> Vec3 {
        self.max - self.min
    }

    pub(crate) fn centre(self) -> Vec3 {
        self.min.lerp(self.max, Fx::HALF)
    }

    /// The point that is these shares of the way east and south.
    pub(crate) fn share(self, east: Fx, south: Fx) -> Vec3 {
        self.min + Vec3::new(self.size().x * east, Fx::ZERO, self.size().z * south)
    }

    pub(crate) fn grown(self, margin: Fx) -> Self {
        let margin = Vec3::splat(margin).flat();
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// From this side to the opposite one.
    pub(crate) fn span(self, side: Side) -> Fx {
        self.size().dot(side.outwards()).abs()
    }

    /// The point of a side that is at this x, or at this z.
    pub(crate) fn on_side(self, side: Side, at: Fx) -> Vec3 {
        let middle = self.centre() + side.outwards() * self.span(side).half();
        middle + side.along() * (at - middle.dot(side.along()))
    }

    /// The least and greatest x, or z, along a side.
    pub(crate) fn extent(self, side: Side) -> [Fx; 2] {
        [self.min, self.max].map(|corner| corner.dot(side.along()))
    }

    /// The strip that is between `near` and `far` inwards from a side.
    pub(crate) fn strip(self, side: Side, near: Fx, far: Fx) -> Self {
        let [a, b] = self.extent(side).map(|end| self.on_side(side, end));
        Self::between(a - side.outwards() * near, b - side.outwards() * far)
    }

    pub(crate) fn between_heights(self, bottom: Fx, top: Fx) -> Bounds {
        Bounds { min: self.min + Vec3::up(bottom), max: self.max + Vec3::up(top) }
    }
}
