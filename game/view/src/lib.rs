//! The picture: a [`Frame`] in, pixels out.
//!
//! A [`Reel`] turns a run of views into a frame for any moment between two ticks. A [`Renderer`]
//! draws it, for a window or for a file. Nothing here feeds back into the simulation, and nothing
//! here knows more than the views that it is given.

mod boxes;
mod camera;
mod effects;
mod frame;
mod gpu;
mod materials;
mod people;
mod pick;
mod reel;
mod scenery;

pub use camera::{Camera, Look};
pub use frame::{Frame, Highlight, Subject, side_colour};
pub use gpu::{GpuError, Offscreen, PICTURE_FORMAT, Picture, Renderer};
pub use pick::{aim_at_crosshair, aimed_piece};
pub use reel::Reel;

/// A simulation's point, for drawing.
pub fn to_glam(point: ph_math::Vec3) -> glam::Vec3 {
    point.to_f32().into()
}

fn to_fixed(point: glam::Vec3) -> ph_math::Vec3 {
    point.to_array().map(to_fx).into()
}

fn to_fx(value: f32) -> ph_math::Fx {
    ph_math::Fx::from_f64(value.into()).unwrap_or_default()
}
