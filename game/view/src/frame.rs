//! All that one picture shows.

use glam::Vec3;
use ph_rules::{Event, Handle, Outfit, PieceId, Shuffle, Side, Sighting};

use crate::Camera;

/// One moment, ready to draw.
pub struct Frame {
    pub camera: Camera,
    /// Which furniture is absent.
    pub shuffle: Shuffle,
    pub subjects: Vec<Subject>,
    /// The body that the camera is in. Only its weapon is drawn.
    pub seen_from: Option<Handle>,
    pub highlight: Option<Highlight>,
    /// Bodies to show in one colour, through whatever is in front of them.
    pub silhouettes: Vec<(Subject, Vec3)>,
    /// Oldest first.
    pub effects: Vec<Effect>,
    /// The match's time, which moves clouds, water and legs. It starts again every hour.
    pub seconds: f32,
}

/// A body between two ticks.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub sighting: Sighting,
    pub look: crate::Look,
    pub outfit: Outfit,
    pub velocity: Vec3,
    pub seconds_since_firing: Option<f32>,
    /// How far a reload has got, from 0 to 1. It is known only of the viewer's own weapon.
    pub reloaded: Option<f32>,
}

impl From<Sighting> for Subject {
    /// Standing still.
    fn from(sighting: Sighting) -> Self {
        let look = sighting.identity.map(|who| who.aim).unwrap_or_default().into();
        Self {
            sighting,
            look,
            outfit: Outfit::default(),
            velocity: Vec3::ZERO,
            seconds_since_firing: None,
            reloaded: None,
        }
    }
}

/// A recent event.
#[derive(Clone, Copy, Debug)]
pub struct Effect {
    /// In seconds.
    pub age: f32,
    pub event: Event,
    /// That of whoever it is about.
    pub outfit: Outfit,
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
