//! The picture: a [`Frame`] in, pixels out.
//!
//! A [`Reel`] turns a run of views into a frame for any moment between two ticks. A [`Renderer`]
//! draws it, for a window or for a file. Nothing here feeds back into the simulation, and nothing
//! here knows more than the views that it is given. A picture depends on its frame alone, so a moment
//! looks the same in the game, in a replay and in a still.

mod building;
mod camera;
mod effects;
mod frame;
mod gpu;
mod instance;
mod light;
mod materials;
mod meshes;
mod people;
mod pick;
mod quality;
mod ration;
mod reel;
mod stage;
mod sun;
mod viewpoints;

pub use camera::{Camera, Look};
pub use frame::{Effect, Frame, Highlight, Subject, side_colour};
pub use gpu::{GpuError, Offscreen, PICTURE_FORMAT, Picture, Renderer};
pub use pick::{aim_at_crosshair, aimed_piece, piece_to_become};
pub use quality::Quality;
pub use reel::Reel;
pub use viewpoints::viewpoints;

/// A simulation's point, for drawing.
pub fn to_glam(point: ph_math::Vec3) -> glam::Vec3 {
    point.to_f32().into()
}

pub fn to_fixed(point: glam::Vec3) -> ph_math::Vec3 {
    point.to_array().map(to_fx).into()
}

fn to_fx(value: f32) -> ph_math::Fx {
    ph_math::Fx::from_f64(value.into()).unwrap_or_default()
}

fn to_matrix(rotation: &ph_math::Rotation) -> glam::Mat3A {
    let [x, y, z] = rotation.axes.map(|axis| to_glam(axis).into());
    glam::Mat3A::from_cols(x, y, z)
}

/// A colour as a screen shows it.
fn rgb(colour: ph_content::Colour) -> glam::Vec3 {
    colour.0.map(ph_math::Fx::to_f32).into()
}

/// The light that a screen's colour stands for. A square is near enough to sRGB's curve, and is cheap
/// to undo for every pixel.
fn linear(colour: glam::Vec3) -> glam::Vec3 {
    colour * colour
}
