//! Each rule, on a small yard that the test furnishes.

mod disguises;
mod hunting;
mod knowing;
mod party;
mod roster;
mod rounds;
mod settings;
mod taunts;
mod yard;
