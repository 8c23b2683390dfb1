//! A mesh at a pose.

use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use ph_models::Detail;

use crate::light::Glow;
use crate::meshes::{Gear, MeshId};

/// What the shader reads for each. Nothing in it can tell a disguise from a real piece.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct Instance {
    /// The rows of its place in the world.
    pose: [Vec4; 3],
    light: [Vec4; 3],
    /// A screen's colour, and an opacity. A lit model has instead how dark it is towards its base.
    tint: Vec4,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Model {
    pub mesh: MeshId,
    pub instance: Instance,
}

impl Model {
    pub(crate) fn lit(mesh: MeshId, pose: Affine3A, light: &Glow, tint: Vec4) -> Self {
        let pose = Mat4::from(pose);
        Self {
            mesh,
            instance: Instance {
                pose: [0, 1, 2].map(|row| pose.row(row)),
                light: light.rows(),
                tint,
            },
        }
    }

    /// For the shaders that draw in one colour.
    pub(crate) fn flat(mesh: MeshId, pose: Affine3A, colour: Vec4) -> Self {
        Self::lit(mesh, pose, &Glow::FULL, colour)
    }

    /// A cube that is drawn out from one point to another.
    pub(crate) fn bar(from: Vec3, to: Vec3, thickness: f32, colour: Vec4) -> Self {
        let half = Vec3::new(thickness, thickness, from.distance(to)) / 2.0;
        let rotation = Quat::from_rotation_arc(Vec3::Z, (to - from).normalize_or(Vec3::Z));
        let pose = Affine3A::from_scale_rotation_translation(half, rotation, from.midpoint(to));
        Self::flat(MeshId::gear(Gear::Cube, Detail::Near), pose, colour)
    }

    pub(crate) fn in_colour(self, colour: Vec4) -> Self {
        Self { instance: Instance { tint: colour, ..self.instance }, ..self }
    }

    /// An order that depends only on what is drawn, and puts like meshes together.
    pub(crate) fn rank(&self) -> (MeshId, [u32; 3]) {
        (self.mesh, self.instance.pose.map(|row| row.w.to_bits()))
    }
}
