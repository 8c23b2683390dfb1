//! Every model that a match can show, in one list of vertices.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3};
use ph_content::PropKind;
use ph_models::{Detail, Finish, Mesh, Model};
use ph_rules::{Arena, KindId};

use crate::to_glam;

/// For a prop that this build has no model of.
const STAND_IN: [u8; 3] = [190, 170, 140];

/// A model's vertex, as the shader reads it.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Vertex {
    position: [f32; 3],
    /// The fourth number is 127 where the instance's tint applies.
    normal: [i8; 4],
    /// The fourth is 255 for a surface that glows.
    colour: [u8; 4],
}

/// A place among the meshes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MeshId(u32);

/// The models that are not furniture. The first three are two metres across, about their middles.
#[derive(Clone, Copy)]
pub(crate) enum Gear {
    Cube,
    Ball,
    /// It faces up.
    Square,
    Head,
    Hair,
    Beard,
    Cap,
    Mask,
    Torso,
    Vest,
    UpperArm,
    Forearm,
    Thigh,
    Shin,
    Smg,
    Shotgun,
    Hatchet,
}

/// In the order of [`Gear`], from its fourth on.
const GEAR_IDS: [&str; 14] = [
    "head",
    "hair",
    "beard",
    "cap",
    "mask",
    "torso",
    "vest",
    "upper_arm",
    "forearm",
    "thigh",
    "shin",
    "smg",
    "shotgun",
    "hatchet",
];
const GEAR_COUNT: u32 = 3 + GEAR_IDS.len() as u32;

impl MeshId {
    pub(crate) fn gear(gear: Gear, detail: Detail) -> Self {
        Self(2 * gear as u32 + u32::from(detail == Detail::Far))
    }

    pub(crate) fn prop(kind: KindId, detail: Detail) -> Self {
        Self(2 * (GEAR_COUNT + u32::from(kind.0)) + u32::from(detail == Detail::Far))
    }
}

/// A mesh's indices.
#[derive(Clone, Default)]
pub(crate) struct Parts {
    pub opaque: Range<u32>,
    pub glass: Range<u32>,
}

#[derive(Default)]
pub(crate) struct Meshes {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
    parts: Vec<Parts>,
}

impl Meshes {
    pub(crate) fn new(arena: &Arena) -> Self {
        let mut meshes = Self::default();
        for shape in [cubes([Affine3A::IDENTITY], [255; 3]), ball(), square()] {
            meshes.add_both(&shape, true);
        }
        for model in GEAR_IDS.map(|id| ph_models::gear(id).expect("the gear is tested")) {
            meshes.add_model(model, true);
        }
        for kind in &arena.content().props {
            // A recording may be older than this build's model, which then need not fit its solids.
            let built_in = ph_models::prop(&kind.id)
                .filter(|model| model.size.abs_diff_eq(to_glam(kind.size), 0.002));
            match (kind.model.as_deref().and_then(Mesh::unpack), built_in) {
                (Some(own), _) => meshes.add_both(&own, false),
                (None, Some(model)) => meshes.add_model(model, false),
                (None, None) => meshes.add_both(&solids_of(kind), false),
            }
        }
        meshes
    }

    /// Nothing, for a kind of prop that only a forged state could name.
    pub(crate) fn parts(&self, id: MeshId) -> Parts {
        self.parts.get(id.0 as usize).cloned().unwrap_or_default()
    }

    fn add_model(&mut self, model: &Model, greys_take_a_tint: bool) {
        for detail in [Detail::Near, Detail::Far] {
            self.add(&model.mesh(detail), greys_take_a_tint);
        }
    }

    /// One mesh for near and far alike.
    fn add_both(&mut self, mesh: &Mesh, greys_take_a_tint: bool) {
        self.add(mesh, greys_take_a_tint);
        self.parts.extend_from_within(self.parts.len() - 1..);
    }

    fn add(&mut self, mesh: &Mesh, greys_take_a_tint: bool) {
        // WebGL2 cannot add a base to each index, so that is done here.
        let base = self.vertices.len() as u32;
        self.vertices.extend(mesh.vertices.iter().map(|vertex| {
            let [red, green, blue] = vertex.colour;
            let [x, y, z] = vertex.normal.to_array().map(|part| (part * 127.0).round() as i8);
            let takes_a_tint = greys_take_a_tint && red == green && green == blue;
            Vertex {
                position: vertex.position.into(),
                normal: [x, y, z, 127 * i8::from(takes_a_tint)],
                colour: [red, green, blue, 255 * u8::from(vertex.finish == Finish::Glow)],
            }
        }));
        let [opaque, glass] = [false, true].map(|is_glass| {
            let first = self.indices.len() as u32;
            let triangles = mesh.triangles.iter().filter(|[corner, ..]| {
                (mesh.vertices[*corner as usize].finish == Finish::Glass) == is_glass
            });
            self.indices.extend(triangles.flatten().map(|corner| base + corner));
            first..self.indices.len() as u32
        });
        self.parts.push(Parts { opaque, glass });
    }
}

fn solids_of(kind: &PropKind) -> Mesh {
    let places = kind.solids.iter().map(|part| {
        let (min, max) = (to_glam(part.min), to_glam(part.max));
        Affine3A::from_translation(min.midpoint(max)) * Affine3A::from_scale((max - min) / 2.0)
    });
    cubes(places, STAND_IN)
}

/// Flat-shaded, from triangles.
fn faceted(triangles: impl IntoIterator<Item = [Vec3; 3]>, colour: [u8; 3]) -> Mesh {
    let vertices: Vec<_> = triangles
        .into_iter()
        .flat_map(|[a, b, c]| {
            let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
            [a, b, c].map(|position| ph_models::Vertex {
                position,
                normal,
                colour,
                finish: Finish::Matte,
            })
        })
        .collect();
    let triangles =
        (0..vertices.len() as u32 / 3).map(|nth| [0, 1, 2].map(|corner| 3 * nth + corner));
    Mesh { triangles: triangles.collect(), vertices }
}

fn face(middle: Vec3, across: Vec3, up: Vec3) -> [[Vec3; 3]; 2] {
    let [a, b, c, d] =
        [-across - up, across - up, up - across, across + up].map(|corner| middle + corner);
    [[a, b, c], [c, b, d]]
}

fn square() -> Mesh {
    faceted(face(Vec3::ZERO, Vec3::Z, Vec3::X), [255; 3])
}

fn cubes(places: impl IntoIterator<Item = Affine3A>, colour: [u8; 3]) -> Mesh {
    let sides = (0..6).flat_map(|side| {
        let [out, across, up] = [0, 1, 2].map(|next| Vec3::AXES[(side + next) % 3]);
        let sign = if side < 3 { 1.0 } else { -1.0 };
        face(out * sign, across * sign, up)
    });
    faceted(
        places.into_iter().flat_map(|place| {
            sides.clone().map(move |corners| corners.map(|corner| place.transform_point3(corner)))
        }),
        colour,
    )
}

/// An octahedron with each face in four.
fn ball() -> Mesh {
    let octants = (0..8_u32).flat_map(|signs| {
        let [a, mut b, mut c] = [0, 1, 2]
            .map(|axis| Vec3::AXES[axis] * if signs >> axis & 1 == 0 { 1.0 } else { -1.0 });
        if signs.count_ones() % 2 == 1 {
            std::mem::swap(&mut b, &mut c);
        }
        let [ab, bc, ca] = [a + b, b + c, c + a].map(Vec3::normalize);
        [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]]
    });
    faceted(octants, [255; 3])
}
