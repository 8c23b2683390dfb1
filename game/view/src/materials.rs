//! How each material looks.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use ph_content::{MapBox, Material};

use crate::{linear, rgb};

/// A tint glows from 1, and is all glow from here.
const FULL_GLOW: f32 = 1.8;

/// Cells and grain, laid out in world space so that neighbouring boxes meet without a seam.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct Pattern {
    /// A cell's width and height.
    cell: [f32; 2],
    /// How far each row is shifted from the last, in cells.
    stagger: f32,
    /// How much darker the joints are. Below zero they are mortar.
    joint: f32,
    /// How much the cells differ at random.
    mottle: f32,
    /// How much darker every other cell is.
    check: f32,
    /// 1 turns the cells a quarter turn in every other square.
    weave: f32,
    gloss: f32,
    /// The width and height of a blotch of smooth grain.
    grain_size: [f32; 2],
    grain: f32,
    /// Metres a second at which the grain drifts.
    flow: f32,
}

impl Pattern {
    const PLAIN: Self = Self::cells([1.0; 2], 0.0, 0.0, 0.0);

    const fn cells(cell: [f32; 2], stagger: f32, joint: f32, mottle: f32) -> Self {
        Self {
            cell,
            stagger,
            joint,
            mottle,
            check: 0.0,
            weave: 0.0,
            gloss: 0.0,
            grain_size: [1.0; 2],
            grain: 0.0,
            flow: 0.0,
        }
    }

    const fn grained(self, grain_size: [f32; 2], grain: f32) -> Self {
        Self { grain_size, grain, ..self }
    }

    const fn glossy(self, gloss: f32) -> Self {
        Self { gloss, ..self }
    }

    /// Whether drawing it with no pattern at all would lose next to nothing.
    pub(crate) fn is_faint(&self) -> bool {
        self.joint.abs() + self.mottle + self.check + self.grain < 0.12
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Finish {
    /// The share of light that it gives back.
    pub colour: Vec3,
    pub opacity: f32,
    /// From 0 to 1: how much of its colour is its own light.
    pub glow: f32,
    pub pattern: Pattern,
}

impl Finish {
    pub(crate) fn of(each: &MapBox) -> Self {
        let (colour, pattern) = look_of(each.mat);
        let tint = rgb(each.tint);
        let opacity = match each.mat {
            Material::Glass => 0.16,
            Material::Water => 0.72,
            _ => 1.0,
        };
        let glow = ((tint.max_element() - 1.0) / (FULL_GLOW - 1.0)).clamp(0.0, 1.0);
        Self { colour: linear(Vec3::from(colour) * tint), opacity, glow: glow * glow, pattern }
    }
}

fn look_of(material: Material) -> ([f32; 3], Pattern) {
    use Material::*;
    const PLAIN: Pattern = Pattern::PLAIN;
    let cells = Pattern::cells;
    match material {
        WoodFloor => (
            [0.70, 0.52, 0.34],
            cells([1.6, 0.18], 0.37, 0.42, 0.24).grained([0.7, 0.025], 0.16).glossy(0.25),
        ),
        Parquet => (
            [0.66, 0.47, 0.29],
            Pattern {
                weave: 1.0,
                ..cells([0.6, 0.15], 0.0, 0.4, 0.3).grained([0.4, 0.02], 0.14).glossy(0.3)
            },
        ),
        Gym => (
            [0.85, 0.68, 0.44],
            cells([2.4, 0.12], 0.41, 0.2, 0.16).grained([0.9, 0.03], 0.08).glossy(0.45),
        ),
        Tile => (
            [0.88, 0.88, 0.86],
            cells([0.5, 0.5], 0.0, 0.35, 0.06).grained([0.3, 0.3], 0.05).glossy(0.4),
        ),
        TileCheck => (
            [0.92, 0.92, 0.89],
            Pattern { check: 0.55, ..cells([0.5, 0.5], 0.0, 0.2, 0.04).glossy(0.4) },
        ),
        TileSmall => ([0.88, 0.91, 0.92], cells([0.2, 0.2], 0.0, 0.32, 0.1).glossy(0.4)),
        Carpet => {
            ([0.84, 0.83, 0.81], cells([0.02, 0.02], 0.37, 0.0, 0.16).grained([0.35, 0.35], 0.08))
        }
        Fabric => (
            [0.84, 0.83, 0.81],
            Pattern {
                check: 0.08,
                ..cells([0.015, 0.015], 0.0, 0.0, 0.05).grained([0.12, 2.0], 0.16)
            },
        ),
        Paint => ([0.95, 0.94, 0.92], PLAIN),
        Plaster => ([0.93, 0.91, 0.87], PLAIN.grained([0.22, 0.16], 0.06)),
        Ceiling => ([1.0, 1.0, 0.98], cells([1.2, 1.2], 0.0, 0.1, 0.015)),
        Brick => {
            ([0.80, 0.52, 0.42], cells([0.36, 0.13], 0.5, -0.8, 0.34).grained([0.9, 0.7], 0.12))
        }
        Stone => {
            ([0.64, 0.63, 0.60], cells([0.7, 0.4], 0.43, 0.5, 0.32).grained([0.14, 0.1], 0.16))
        }
        Concrete => {
            ([0.68, 0.68, 0.66], cells([3.0, 3.0], 0.0, 0.3, 0.07).grained([0.6, 0.6], 0.1))
        }
        Sidewalk => {
            ([0.74, 0.73, 0.70], cells([1.0, 1.0], 0.0, 0.42, 0.12).grained([0.25, 0.25], 0.08))
        }
        Asphalt => {
            ([0.33, 0.34, 0.36], cells([0.025, 0.025], 0.37, 0.0, 0.3).grained([1.6, 1.6], 0.18))
        }
        Grass => {
            ([0.44, 0.61, 0.30], cells([0.045, 0.07], 0.37, 0.0, 0.16).grained([1.5, 1.5], 0.26))
        }
        Dirt => {
            ([0.51, 0.40, 0.28], cells([0.04, 0.04], 0.37, 0.0, 0.14).grained([0.7, 0.7], 0.28))
        }
        Sand => {
            ([0.89, 0.80, 0.59], cells([0.02, 0.02], 0.37, 0.0, 0.08).grained([0.9, 0.22], 0.14))
        }
        Rubber => {
            ([0.68, 0.33, 0.27], cells([1.0, 1.0], 0.0, 0.3, 0.1).grained([0.04, 0.04], 0.14))
        }
        Roof => ([0.55, 0.52, 0.52], cells([0.36, 0.24], 0.5, 0.5, 0.26)),
        Wood => ([0.76, 0.60, 0.42], cells([2.2, 0.2], 0.41, 0.3, 0.16).grained([0.8, 0.03], 0.16)),
        Metal => ([0.76, 0.78, 0.81], PLAIN.grained([1.5, 0.02], 0.07).glossy(0.7)),
        Locker => ([0.36, 0.52, 0.72], cells([0.45, 1.0], 0.0, 0.8, 0.14).glossy(0.4)),
        Chalkboard => ([0.19, 0.31, 0.25], PLAIN.grained([0.5, 0.16], 0.35)),
        Whiteboard => ([0.98, 0.98, 0.99], PLAIN.glossy(0.8)),
        Glass => ([0.74, 0.88, 0.95], PLAIN.glossy(1.0)),
        Water => (
            [0.25, 0.62, 0.78],
            Pattern { flow: 0.25, ..PLAIN.grained([0.55, 0.3], 0.55).glossy(1.0) },
        ),
        Hedge => {
            ([0.27, 0.49, 0.24], cells([0.09, 0.07], 0.43, 0.0, 0.5).grained([0.35, 0.3], 0.55))
        }
        Line | Flat => ([1.0; 3], PLAIN),
    }
}
