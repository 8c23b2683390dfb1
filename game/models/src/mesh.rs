//! Triangles ready to draw.

use glam::Vec3;

use crate::bounds::Bounds;

/// How a surface takes the light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    Matte,
    Glow,
    Glass,
}

/// How much of a model to build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Near,
    /// For beyond about 8 m: no bevels, fewer sides and no tiny parts.
    Far,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    /// In sRGB.
    pub colour: [u8; 3],
    pub finish: Finish,
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    /// Anticlockwise seen from outside. Back faces are not meant to be drawn.
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Each triangle's corners, leaving out any that names a missing vertex.
    pub(crate) fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let position = |index: u32| Some(self.vertices.get(index as usize)?.position);
        self.triangles
            .iter()
            .filter_map(move |&[a, b, c]| Some([position(a)?, position(b)?, position(c)?]))
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.corners().flatten())
    }
}
