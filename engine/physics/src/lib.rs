//! Collision for a deterministic game: rotated boxes, rays, and a swept capsule that walks.
//!
//! A [`World`] holds the solids that never move. A [`Space`] is what one query sees: the part of
//! the world that it chooses to keep, and any loose solids that it brings along. [`drive`] moves
//! a [`Hull`] through a space for one tick.
//!
//! There are no floats, clocks or rigid bodies here. A query allocates only when more than 128
//! solids are within its reach.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, missing_docs)]

mod bounds;
mod contact;
mod grid;
mod hull;
mod motor;
mod ray;
mod room;
mod solid;
mod space;
mod sweep;
mod walk;

pub use bounds::Bounds;
pub use hull::{Hull, SKIN};
pub use motor::{Gait, Intent, Motion, drive};
pub use ray::{Ray, RayHit};
pub use room::find_room;
pub use solid::Solid;
pub use space::{Space, World};
pub use walk::Footing;
