//! A player in a scene, and what it has been told to do.

use std::collections::VecDeque;

use ph_math::{Fx, Vec3};
use ph_rules::{Aim, Body, Controls, Figure, Lag, Name, PlayerId};

/// This near to a place counts as being there.
pub(super) const THERE: Fx = Fx::milli(60);

pub(super) struct Actor {
    pub name: Name,
    pub id: PlayerId,
    /// For the next tick only.
    pub controls: Controls,
    pub aim: Option<Aim>,
    pub crouches: bool,
    /// Where it is going, and whether at a walk.
    pub course: Option<(Vec3, bool)>,
    /// How it has looked lately, the latest first.
    figures: VecDeque<Figure>,
}

impl Actor {
    pub(super) fn new(name: Name, id: PlayerId) -> Self {
        Self {
            name,
            id,
            controls: Controls::default(),
            aim: None,
            crouches: false,
            course: None,
            figures: VecDeque::new(),
        }
    }

    pub(super) fn next_controls(&mut self, body: &Body) -> Controls {
        let mut controls = std::mem::take(&mut self.controls);
        controls.aim = self.aim.take().unwrap_or(body.aim);
        controls.crouch = self.crouches;
        self.course.take_if(|(to, _)| to.is_within(THERE, body.motion.position.flat()));
        if let Some((to, walks)) = self.course {
            // Easing off over the last metre stops it on the spot.
            controls.head((to - body.motion.position).flat().at_most(Fx::ONE));
            controls.walk = walks;
        }
        controls
    }

    /// Takes note of how a tick has left it.
    pub(super) fn observe(&mut self, body: Option<Body>) {
        if let Some(body) = body {
            self.figures.push_front(body.figure());
            self.figures.truncate(Lag::MAX_TICKS as usize + 1);
        } else {
            self.course = None;
            self.controls = Controls::default();
            self.figures.clear();
        }
    }

    pub(super) fn as_seen(&self, lag: Lag) -> Option<&Figure> {
        self.figures.get(lag.ticks().round() as usize)
    }
}
