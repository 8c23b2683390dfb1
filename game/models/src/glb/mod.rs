//! An owner's model, from binary glTF.
//!
//! Only the `gltf` crate's JSON types are used: its readers panic on some broken files.

mod file;
mod material;
mod scene;
mod voxels;

use glam::Vec3;

use crate::{Mesh, solids};

/// The largest file that [`measure_glb`] reads.
pub const GLB_BYTES_MAX: usize = 8 << 20;
/// Parsed JSON can take a hundred times the room of its text.
const JSON_BYTES_MAX: usize = 1 << 20;
pub(crate) const TRIANGLES_MAX: usize = 20_000;
const SIDE_MIN: f32 = 0.02;
pub(crate) const SIDE_MAX: f32 = 20.0;
const NODE_DEPTH_MAX: usize = 64;
/// Of all its textures together.
const PIXELS_MAX: usize = 2048 * 2048;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum GlbError {
    #[error("the file is larger than {} MB", GLB_BYTES_MAX >> 20)]
    TooLarge,
    #[error("the file has more than {} MB of JSON", JSON_BYTES_MAX >> 20)]
    TooMuchJson,
    #[error("the file is not binary glTF 2.0 (.glb)")]
    NotGlb,
    #[error("the file is broken: {0}")]
    Broken(String),
    #[error("the model needs {0:?}, which is outside it; export it with everything embedded")]
    External(String),
    #[error("the model uses {0}, which is not supported")]
    Unsupported(String),
    #[error("the model has no triangles")]
    Empty,
    #[error("the model has more than {TRIANGLES_MAX} triangles")]
    TooManyTriangles,
    #[error("the model's textures have more than {PIXELS_MAX} pixels in all")]
    TooManyPixels,
    #[error("the model's nodes are nested more than {NODE_DEPTH_MAX} deep")]
    TooDeep,
    #[error("the model has a position that is not a finite number")]
    NotFinite,
    #[error(
        "the model is {:.3} by {:.3} by {:.3} m; each side must be {SIDE_MIN} to {SIDE_MAX} m",
        .0.x, .0.y, .0.z
    )]
    Size(Vec3),
}

fn broken(cause: &str) -> GlbError {
    GlbError::Broken(cause.to_owned())
}

/// A model whose origin is the middle of its base.
#[derive(Clone, Debug)]
pub struct Measured {
    /// To the millimetre.
    pub size: Vec3,
    /// The least and greatest corners of at most twelve boxes, to the millimetre.
    pub solids: Vec<[Vec3; 2]>,
    pub mesh: Mesh,
}

/// Reads the default scene of a `.glb` and finds its size and solids. No input makes it panic.
pub fn measure_glb(bytes: &[u8]) -> Result<Measured, GlbError> {
    let mut mesh = scene::flatten(&file::File::read(bytes)?)?;
    if mesh.triangles.is_empty() {
        return Err(GlbError::Empty);
    }
    let bounds = mesh.bounds();
    let size = (bounds.size() * 1000.0).round() / 1000.0;
    if size.min_element() < SIDE_MIN || size.max_element() > SIDE_MAX {
        return Err(GlbError::Size(size));
    }
    let base = bounds.centre().with_y(bounds.min.y);
    mesh.vertices.iter_mut().for_each(|vertex| vertex.position -= base);
    Ok(Measured { size, solids: solids::settle(voxels::boxes(&mesh), size), mesh })
}
