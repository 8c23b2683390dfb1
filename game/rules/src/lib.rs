//! Prop Hunt as a [`Simulation`](ph_lockstep::Simulation), and what each viewer may know of it.
//!
//! [`PropHunt`] steps a [`State`] by a [`TickInput`]; `step.rs` lists what happens, in order.
//! [`View`] is the one filter between that state and anybody who plays.
//!
//! No float, clock, thread or unordered collection may enter this crate, no input may make it
//! panic, and a tick allocates nothing. Any change to what it computes must raise
//! [`PropHunt::RULES`](ph_lockstep::Simulation::RULES).
#![deny(clippy::float_arithmetic, clippy::disallowed_types)]

mod admin;
mod arena;
mod beacon;
mod body;
mod clones;
mod disguise;
mod draw;
mod event;
mod figure;
mod health;
mod input;
mod movement;
mod name;
mod outfit;
mod past;
mod predict;
mod reveal;
mod reversals;
mod roster;
mod round;
mod shot;
mod shuffle;
mod spawn;
mod state;
mod step;
mod taunt;
mod time;
mod view;
mod weapon;

pub use admin::Decree;
pub use arena::{Arena, Kind, KindId, Piece, PieceId, Solids, Surface};
pub use body::{Body, Handle, Hider, PERSON, Role, Stance};
pub use clones::Double;
pub use disguise::{Disguise, Refusal};
pub use event::{Cause, Event, Reward, What};
pub use figure::{Figure, Limb, Placed, Shape};
pub use health::Health;
pub use input::{Act, Action, Aim, Controls, Lag, TickInput, Way};
pub use name::{Name, NameError};
pub use outfit::Outfit;
pub use past::Past;
pub use predict::Surroundings;
pub use reveal::Reveal;
pub use shuffle::Shuffle;
pub use state::{Departed, MAX_CLONES, MAX_PLAYERS, Phase, Player, PlayerId, Side, State, Wish};
pub use step::PropHunt;
pub use taunt::{TauntClock, TauntId};
pub use time::{TICK_RATE, ticks};
pub use view::{Identity, Sighting, Standing, View, Viewer};
pub use weapon::{Arms, WeaponSpec};
