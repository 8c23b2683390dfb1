//! Fixed-point maths that gives the same bits on every processor and in every build.
//!
//! Nothing here panics or wraps: results saturate. Floats appear only in `decimal`, where numbers
//! are read from people or shown to them.
//!
//! Space is right-handed with y up, and lengths are metres.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, missing_docs)]

mod angle;
mod decimal;
mod fx;
mod power;
mod rng;
mod rotation;
mod vec3;

pub use angle::Angle;
pub use fx::Fx;
pub use rng::{Rng, Seed};
pub use rotation::Rotation;
pub use vec3::Vec3;
