//! All that one picture shows.

use glam::Vec3;
use ph_rules::{Handle, PieceId, Side, Sighting, What};

use crate::Camera;

/// One moment, ready to draw.
pub struct Frame {
    pub camera: Camera,
    pub subjects: Vec<Subject>,
    /// The body that the camera is in. Only its weapon is drawn.
    pub seen_from: Option<Handle>,
    pub highlight: Option<Highlight>,
    /// Bodies to show in one colour, through whatever is in front of them.
    pub silhouettes: Vec<(Subject, Vec3)>,
    /// Recent events, each with its age in seconds.
    pub effects: Vec<(f32, What)>,
}

/// A body between two ticks.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub sighting: Sighting,
    pub look: crate::Look,
}

/// The piece that a prop is looking at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Highlight {
    pub piece: PieceId,
    pub is_allowed: bool,
}

/// Blue and orange stay apart for those who cannot tell red from green.
pub fn side_colour(side: Side) -> Vec3 {
    match side {
        Side::Props => Vec3::new(0.30, 0.68, 1.0),
        Side::Hunters => Vec3::new(1.0, 0.52, 0.16),
    }
}
