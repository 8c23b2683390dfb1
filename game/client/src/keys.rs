//! Which commands are held down.

use eframe::egui::{Event, InputState};

use crate::bindings::{Bindings, Button, Command};

#[derive(Default)]
pub(crate) struct Keys {
    held: Vec<(Button, Command)>,
}

impl Keys {
    /// Takes in a frame's events, and gives the commands that were newly pressed, in order.
    pub(crate) fn read(&mut self, input: &InputState, bindings: &Bindings) -> Vec<Command> {
        let mut presses = Vec::new();
        for event in &input.events {
            match Button::of(event) {
                // The release of a key would go to the other window.
                None if *event == Event::WindowFocused(false) => self.held.clear(),
                Some((button, false)) => self.held.retain(|(held, _)| *held != button),
                Some((button, true)) if self.held.iter().all(|(held, _)| *held != button) => {
                    let command = bindings.command_of(button);
                    self.held.extend(command.map(|command| (button, command)));
                    presses.extend(command);
                }
                _ => {}
            }
        }
        presses
    }

    pub(crate) fn is_held(&self, command: Command) -> bool {
        self.held.iter().any(|(_, held)| *held == command)
    }
}
