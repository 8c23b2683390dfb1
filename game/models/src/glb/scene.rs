//! The default scene's nodes, flattened into one mesh.

use std::collections::HashMap;

use glam::{Mat3, Mat4, Quat, Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Index, Node};

use super::file::{Column, File, item};
use super::material::{Material, Materials, Texture, to_srgb};
use super::{GlbError, NODE_DEPTH_MAX, TRIANGLES_MAX, broken};
use crate::{Mesh, Vertex};

/// How far towards its triangle's middle a corner's texture is read. In a palette texture a corner
/// often lies exactly on the edge between two colours.
const SAMPLE_INSET: f32 = 0.05;

pub(super) fn flatten(file: &File) -> Result<Mesh, GlbError> {
    let root = &file.root;
    let scene = item(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?;
    let mut builder = Builder::default();
    let mut is_seen = vec![false; root.nodes.len()];
    let mut waiting: Vec<_> = scene.nodes.iter().map(|node| (*node, Mat4::IDENTITY, 1)).collect();
    while let Some((index, parent, depth)) = waiting.pop() {
        let node = item(&root.nodes, index, "node")?;
        if std::mem::replace(&mut is_seen[index.value()], true) {
            return Err(broken("a node contains itself or has two parents"));
        }
        if depth > NODE_DEPTH_MAX {
            return Err(GlbError::TooDeep);
        }
        let place = parent * transform(node);
        if let Some(mesh) = node.mesh {
            for primitive in &item(&root.meshes, mesh, "mesh")?.primitives {
                builder.add(file, primitive, place)?;
            }
        }
        let children = node.children.as_deref().unwrap_or_default();
        if waiting.len() + children.len() > root.nodes.len() {
            return Err(broken("a node contains itself or has two parents"));
        }
        waiting.extend(children.iter().map(|child| (*child, place, depth + 1)));
    }
    Ok(builder.mesh)
}

fn transform(node: &Node) -> Mat4 {
    if let Some(matrix) = &node.matrix {
        return Mat4::from_cols_array(matrix);
    }
    let rotation =
        node.rotation.map_or(Vec4::W, |rotation| Vec4::from(rotation.0).normalize_or(Vec4::W));
    Mat4::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        Quat::from_vec4(rotation),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}

#[derive(Default)]
struct Builder {
    mesh: Mesh,
    materials: Materials,
    /// Triangles so far, and one for each primitive that had none, so that the work is bounded.
    spent: usize,
}

impl Builder {
    fn add(&mut self, file: &File, primitive: &Primitive, place: Mat4) -> Result<(), GlbError> {
        let positions = attribute(file, primitive, Semantic::Positions)?
            .ok_or_else(|| broken("a mesh has no positions"))?;
        let triangles = self.triangles(file, primitive, &positions)?;
        let material = self.materials.get(file, primitive.material)?;
        let normals = attribute(file, primitive, Semantic::Normals)?;
        let colouring = Colouring::read(file, primitive, &material)?;
        let linear = Mat3::from_mat4(place);
        let is_mirrored = linear.determinant() < 0.0;
        let normal_place = linear.inverse().transpose();
        let mut shared = HashMap::new();
        for mut corners in triangles {
            if is_mirrored {
                corners.reverse();
            }
            let points =
                three(&positions, corners)?.map(|point| linear * point + place.w_axis.truncate());
            if !points.iter().all(|point| point.is_finite()) {
                return Err(GlbError::NotFinite);
            }
            let flat = (points[1] - points[0]).cross(points[2] - points[0]).normalize_or(Vec3::Y);
            let normals =
                normals.as_ref().map_or(Ok([Vec3::ZERO; 3]), |normals| three(normals, corners))?;
            let colours = colouring.at(corners)?;
            let triangle = [0, 1, 2].map(|corner| {
                let normal = (normal_place * normals[corner]).normalize_or(flat);
                let colour = colours[corner];
                let key = (corners[corner], normal.to_array().map(f32::to_bits), colour);
                *shared.entry(key).or_insert_with(|| {
                    let (position, finish) = (points[corner], material.finish);
                    self.mesh.vertices.push(Vertex { position, normal, colour, finish });
                    self.mesh.vertices.len() as u32 - 1
                })
            });
            self.mesh.triangles.push(triangle);
        }
        Ok(())
    }

    /// The primitive's triangles as vertex numbers. Points and lines have none.
    fn triangles(
        &mut self,
        file: &File,
        primitive: &Primitive,
        positions: &Column,
    ) -> Result<Vec<[usize; 3]>, GlbError> {
        let indices = primitive.indices.map(|index| file.column(index)).transpose()?;
        let length = indices.as_ref().unwrap_or(positions).count;
        let (count, corners): (usize, fn(usize) -> [usize; 3]) = match primitive.mode {
            Checked::Valid(Mode::Triangles) => (length / 3, |n| [3 * n, 3 * n + 1, 3 * n + 2]),
            Checked::Valid(Mode::TriangleStrip) => {
                (length.saturating_sub(2), |n| [n, n + 1 + n % 2, n + 2 - n % 2])
            }
            Checked::Valid(Mode::TriangleFan) => (length.saturating_sub(2), |n| [0, n + 1, n + 2]),
            _ => (0, |_| [0; 3]),
        };
        self.spent += count.max(1);
        if self.spent > TRIANGLES_MAX {
            return Err(GlbError::TooManyTriangles);
        }
        let vertices = |corners: [usize; 3]| match &indices {
            Some(indices) => Ok(three(indices, corners)?.map(|index| index.x as usize)),
            None => Ok(corners),
        };
        (0..count).map(corners).map(vertices).collect()
    }
}

/// All that goes into a primitive's colours.
struct Colouring<'a> {
    factor: Vec3,
    tints: Option<Column<'a>>,
    /// With the coordinates that it is laid by.
    texture: Option<(&'a Texture, Column<'a>)>,
}

impl<'a> Colouring<'a> {
    fn read(
        file: &File<'a>,
        primitive: &Primitive,
        material: &'a Material,
    ) -> Result<Self, GlbError> {
        let tints = attribute(file, primitive, Semantic::Colors(0))?;
        let texture = match &material.texture {
            Some((texture, set)) => {
                attribute(file, primitive, Semantic::TexCoords(*set))?.map(|at| (&**texture, at))
            }
            None => None,
        };
        Ok(Self { factor: material.factor, tints, texture })
    }

    fn at(&self, corners: [usize; 3]) -> Result<[[u8; 3]; 3], GlbError> {
        let tints =
            self.tints.as_ref().map_or(Ok([Vec3::ONE; 3]), |tints| three(tints, corners))?;
        let texels = match &self.texture {
            Some((texture, at)) => inset(three(at, corners)?).map(|at| texture.sample(at)),
            None => [Vec3::ONE; 3],
        };
        Ok([0, 1, 2].map(|at| (self.factor * tints[at] * texels[at]).to_array().map(to_srgb)))
    }
}

fn attribute<'a>(
    file: &File<'a>,
    primitive: &Primitive,
    name: Semantic,
) -> Result<Option<Column<'a>>, GlbError> {
    let index = primitive.attributes.get(&Checked::Valid(name));
    index.map(|index| file.column(*index)).transpose()
}

fn three(column: &Column, [a, b, c]: [usize; 3]) -> Result<[Vec3; 3], GlbError> {
    Ok([column.get(a)?, column.get(b)?, column.get(c)?].map(Vec4::truncate))
}

fn inset(corners: [Vec3; 3]) -> [Vec2; 3] {
    let middle = corners.iter().sum::<Vec3>() / 3.0;
    corners.map(|corner| corner.lerp(middle, SAMPLE_INSET).truncate())
}
