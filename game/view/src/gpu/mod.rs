//! Drawing with wgpu, within what WebGL2 can do.

mod memory;
mod offscreen;
mod pipelines;
mod renderer;
mod shadows;
mod uniform;

pub use offscreen::{GpuError, Offscreen, Picture};
pub use pipelines::PICTURE_FORMAT;
pub use renderer::Renderer;
