//! What props, people and weapons look like, and the solid boxes that follow them.
//!
//! The built-in models are text (`assets/*.models`, described in `docs/models.md`) and an owner's
//! are binary glTF. This crate opens no file, draws nothing and knows none of the game's rules.

mod bounds;
mod catalogue;
mod glb;
mod mesh;
mod misfit;
mod model;
mod packed;
mod part;
mod piece;
mod shapes;
mod solids;
mod text;
mod trigonometry;

pub use catalogue::{gear, prop, props};
pub use glb::{GLB_BYTES_MAX, GlbError, Measured, measure_glb};
pub use mesh::{Detail, Finish, Mesh, Vertex};
pub use misfit::misfits;
pub use model::Model;
