//! How each material looks.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use ph_content::Material;

/// Cells laid out in world space, so that neighbouring boxes meet without a seam.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct Pattern {
    /// A cell's width and height.
    cell: [f32; 2],
    /// How far each row is shifted from the last, in cells.
    stagger: f32,
    /// How much darker the joints are. Below zero they are lighter.
    joint: f32,
    /// How much the cells differ at random.
    mottle: f32,
    /// How much darker every other cell is.
    check: f32,
    /// How much darker the box's own edges are, which shows the shape of plain furniture.
    edge: f32,
    glow: f32,
}

impl Pattern {
    const PLAIN: Self = Self::cells(1.0, 1.0, 0.0, 0.0, 0.0);
    pub(crate) const EDGED: Self = Self { edge: 0.16, ..Self::PLAIN };
    pub(crate) const GLOWING: Self = Self { glow: 1.0, ..Self::PLAIN };

    const fn cells(width: f32, height: f32, stagger: f32, joint: f32, mottle: f32) -> Self {
        Self { cell: [width, height], stagger, joint, mottle, check: 0.0, edge: 0.0, glow: 0.0 }
    }

    const fn speckled(size: f32, mottle: f32) -> Self {
        Self::cells(size, size, 0.37, 0.0, mottle)
    }
}

/// A material's own colour, its opacity and its pattern.
pub(crate) fn look_of(material: Material) -> (Vec3, f32, Pattern) {
    use Material::*;
    let (colour, pattern) = match material {
        WoodFloor => ([0.70, 0.52, 0.34], Pattern::cells(1.6, 0.18, 0.37, 0.22, 0.12)),
        Parquet => (
            [0.66, 0.47, 0.29],
            Pattern { check: 0.08, ..Pattern::cells(0.45, 0.15, 0.33, 0.2, 0.14) },
        ),
        Gym => ([0.85, 0.68, 0.44], Pattern::cells(2.4, 0.12, 0.41, 0.1, 0.08)),
        Tile => ([0.88, 0.88, 0.86], Pattern::cells(0.5, 0.5, 0.0, 0.2, 0.03)),
        TileCheck => (
            [0.92, 0.92, 0.89],
            Pattern { check: 0.3, ..Pattern::cells(0.5, 0.5, 0.0, 0.15, 0.02) },
        ),
        TileSmall => ([0.88, 0.91, 0.92], Pattern::cells(0.2, 0.2, 0.0, 0.18, 0.05)),
        Carpet | Fabric => ([0.84, 0.83, 0.81], Pattern::speckled(0.03, 0.07)),
        Paint => ([0.95, 0.94, 0.92], Pattern::PLAIN),
        Plaster => ([0.93, 0.91, 0.87], Pattern::speckled(0.05, 0.025)),
        Ceiling => ([1.0, 1.0, 0.98], Pattern::cells(1.2, 1.2, 0.0, 0.08, 0.01)),
        Brick => ([0.80, 0.52, 0.42], Pattern::cells(0.42, 0.16, 0.5, -0.25, 0.16)),
        Stone => ([0.64, 0.63, 0.60], Pattern::cells(0.7, 0.4, 0.43, 0.25, 0.16)),
        Concrete => ([0.68, 0.68, 0.66], Pattern::cells(3.0, 3.0, 0.0, 0.15, 0.04)),
        Sidewalk => ([0.74, 0.73, 0.70], Pattern::cells(1.0, 1.0, 0.0, 0.22, 0.06)),
        Asphalt => ([0.28, 0.29, 0.31], Pattern::speckled(0.05, 0.14)),
        Grass => ([0.42, 0.61, 0.30], Pattern::speckled(0.22, 0.1)),
        Dirt => ([0.49, 0.38, 0.27], Pattern::speckled(0.12, 0.12)),
        Sand => ([0.89, 0.80, 0.59], Pattern::speckled(0.06, 0.06)),
        Rubber => ([0.68, 0.33, 0.27], Pattern::cells(1.0, 1.0, 0.0, 0.15, 0.05)),
        Roof => ([0.55, 0.52, 0.52], Pattern::cells(0.4, 0.3, 0.5, 0.25, 0.12)),
        Wood => (
            [0.76, 0.60, 0.42],
            Pattern { edge: 0.12, ..Pattern::cells(2.2, 0.2, 0.41, 0.15, 0.09) },
        ),
        Metal => ([0.76, 0.78, 0.81], Pattern::EDGED),
        Locker => ([0.36, 0.52, 0.72], Pattern::cells(0.45, 1.0, 0.0, 0.45, 0.06)),
        Chalkboard => ([0.17, 0.29, 0.23], Pattern::EDGED),
        Whiteboard => ([0.98, 0.98, 0.99], Pattern::EDGED),
        Glass => ([0.74, 0.88, 0.95], Pattern::EDGED),
        Water => ([0.25, 0.58, 0.80], Pattern::speckled(0.5, 0.06)),
        Hedge => ([0.24, 0.46, 0.23], Pattern::speckled(0.12, 0.25)),
        Line | Flat => ([1.0; 3], Pattern::PLAIN),
    };
    let opacity = match material {
        Glass => 0.25,
        Water => 0.7,
        _ => 1.0,
    };
    (colour.into(), opacity, pattern)
}
