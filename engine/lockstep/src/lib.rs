//! Deterministic simulations, and the chain of hashes that shows that two runs agree.
//!
//! A game implements [`Simulation`]. A [`Runner`] steps it and hashes every tick, and
//! [`differences`] says where two states part. Nothing here reads a clock, a file or a socket.
#![deny(clippy::float_arithmetic, clippy::disallowed_types, missing_docs)]

mod diff;
mod runner;
mod simulation;
mod tick;

pub use diff::{Difference, differences};
pub use runner::{Checkpoint, Runner, TickHash};
pub use simulation::Simulation;
pub use tick::Tick;
