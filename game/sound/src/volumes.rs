//! The player's sliders.

use serde::{Deserialize, Serialize};

/// Each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Volumes {
    pub master: f32,
    pub effects: f32,
    pub taunts: f32,
    pub voices: f32,
}

/// Which slider a sound follows, besides the master.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Slider {
    Effects,
    Taunts,
    Voices,
}

impl Default for Volumes {
    fn default() -> Self {
        Self { master: 0.8, effects: 1.0, taunts: 1.0, voices: 1.0 }
    }
}

impl Volumes {
    /// Squared, so that a slider's travel sounds even.
    pub(crate) fn gain(&self, slider: Slider) -> f32 {
        let own = match slider {
            Slider::Effects => self.effects,
            Slider::Taunts => self.taunts,
            Slider::Voices => self.voices,
        };
        let gain = |volume: f32| if volume > 0.0 { volume.min(1.0).powi(2) } else { 0.0 };
        gain(self.master) * gain(own)
    }
}
