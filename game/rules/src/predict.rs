//! A player's own body, a tick ahead of what the host has said. It runs the step's own code.

use ph_physics::Bounds;
use serde::{Deserialize, Serialize};

use crate::movement::{Blocker, REACH_IN_A_TICK};
use crate::{Arena, Body, Controls, Figure, Handle, Phase, Shape, Shuffle, Side, View};

/// All that a body's next tick depends on, beside the body and its controls.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Surroundings {
    /// Whether it may only look round.
    pub is_held: bool,
    pub shuffle: Shuffle,
    /// The resting disguises within its reach, if it is a hunter's.
    pub blockers: Vec<(Handle, Figure)>,
}

impl Surroundings {
    /// For the tick after `view`.
    pub fn of(arena: &Arena, view: &View, body: &Body) -> Self {
        let is_hunter = body.side() == Side::Hunters;
        let reach = Bounds::around(body.motion.position, REACH_IN_A_TICK);
        let blockers = view.sightings.iter().filter(|each| {
            let is_a_disguise = matches!(each.figure.shape, Shape::Prop { .. });
            is_hunter
                && is_a_disguise
                && each.is_at_rest
                && each.figure.loose_bounds(arena).touches(&reach)
        });
        Self {
            is_held: view.phase == Phase::Over
                || view.is_frozen()
                || (is_hunter && view.phase == Phase::Hide),
            shuffle: view.shuffle,
            blockers: blockers.map(|each| (each.handle, each.figure)).collect(),
        }
    }
}

impl Body {
    /// Moves and changes this body as the step will.
    pub fn predict(&mut self, arena: &Arena, controls: &Controls, surroundings: &Surroundings) {
        let blockers = surroundings
            .blockers
            .iter()
            .map(|&(handle, figure)| Blocker::new(arena, handle, figure));
        let controls = if surroundings.is_held { Controls::idle(controls.aim) } else { *controls };
        self.advance(&arena.under(surroundings.shuffle), &controls, &blockers.collect::<Vec<_>>());
    }
}
