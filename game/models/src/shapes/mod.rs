//! The shapes that parts are made of. Each is built about the origin with y up.

mod block;
mod lathe;
mod rock;
mod shell;
mod sweep;

use glam::{Vec2, Vec3, Vec3Swizzles};
pub(crate) use lathe::{Lathe, Outline, Profile};
pub(crate) use shell::{Face, Role, Shading, Shell};

use crate::Detail;
use crate::bounds::Bounds;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// With no bevel given, it has a small one if it is thick enough to show it.
    Box {
        bevel: Option<f32>,
    },
    Soft,
    Pillow,
    /// One face, looking up.
    Patch(Outline),
    Lathe(Lathe),
    /// `sunk` is the share of its height that is cut off below.
    Rock {
        seed: u32,
        sunk: f32,
        cuts: usize,
    },
    Rod {
        path: Vec<Vec3>,
        width: f32,
        bend: f32,
        sides: Option<usize>,
    },
    Leaf {
        spine: [Vec3; 3],
        width: f32,
    },
}

/// How a shape's top differs from its base, in shares of its width and depth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Top {
    /// How much is left.
    pub taper: Vec2,
    /// How far it is shifted.
    pub lean: Vec2,
}

impl Shape {
    pub(crate) fn build(&self, size: Vec3, top: Top, detail: Detail) -> Shell {
        let mut shell = match (self, detail) {
            (Self::Rod { path, width, bend, sides }, _) => {
                return sweep::rod(path, [*width, width * top.taper.x], *bend, *sides, detail);
            }
            (Self::Leaf { spine, width }, _) => return sweep::leaf(*spine, *width, detail),
            (Self::Box { .. } | Self::Soft, Detail::Far) => block::plain(size),
            (Self::Box { bevel }, Detail::Near) => block::bevelled(size, *bevel),
            (Self::Soft, Detail::Near) => block::soft(size),
            (Self::Pillow, _) => block::pillow(detail),
            (Self::Patch(outline), _) => outline.patch(size, detail),
            (Self::Lathe(lathe), _) => lathe.build(size, detail),
            (Self::Rock { seed, sunk, cuts }, _) => rock::rock(*seed, *sunk, *cuts, size, detail),
        };
        // However few its sides, a shape fills its box.
        let built = Bounds::around(shell.points.iter().copied());
        for point in &mut shell.points {
            *point = built.carry(*point, Bounds::centred(Vec3::ZERO, size));
            let height = point.y / size.y.max(1e-6) + 0.5;
            let (scale, shift) = (Vec2::ONE.lerp(top.taper, height), top.lean * height);
            *point = *point * scale.extend(1.0).xzy() + shift.extend(0.0).xzy() * size;
        }
        shell
    }
}
