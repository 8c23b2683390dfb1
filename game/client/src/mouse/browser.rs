//! Mouse look, through the page's pointer lock.

use eframe::egui::Context;
use glam::Vec2;

use crate::window::{hold_pointer, take_motion};

#[derive(Default)]
pub(crate) struct Mouse {
    is_withheld: bool,
}

impl Mouse {
    /// Holds or frees the pointer, and gives how many counts it has moved, right and down.
    pub(crate) fn motion(&mut self, _: &Context, _: &eframe::Frame, hold: bool) -> Vec2 {
        let (is_held, motion) = (hold_pointer(hold), Vec2::from_slice(&take_motion()));
        self.is_withheld = hold && !is_held;
        if hold { motion } else { Vec2::ZERO }
    }

    /// Whether the game wants the pointer, and will not get it until there is a click.
    pub(crate) fn is_withheld(&self) -> bool {
        self.is_withheld
    }
}
