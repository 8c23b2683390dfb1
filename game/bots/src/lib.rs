//! Bots: a [`View`](ph_rules::View) in, [`Controls`](ph_rules::Controls) out.
//!
//! A bot knows the map and its own view, and never sees the state. It lives outside the simulation
//! and is recorded like a person, so a better bot breaks no recording. It uses no float or clock,
//! so the same seed plays the same match everywhere.
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod atlas;
mod bot;
mod breath;
mod hand;
mod hider;
mod hunter;
mod nav;
mod oddness;
mod sight;
mod skill;
mod thing;
mod walker;

pub use bot::Bot;
pub use nav::Navigator;
pub use skill::Skill;
