//! Drawing with wgpu, within what WebGL2 can do.

mod offscreen;
mod pipelines;
mod renderer;

pub use offscreen::{GpuError, Offscreen, Picture};
pub use pipelines::COLOUR_FORMAT as PICTURE_FORMAT;
pub use renderer::Renderer;
