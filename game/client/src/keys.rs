//! Which key does what. Keys go by their place on the keyboard, so WASD is a diamond on any layout.

use eframe::egui::{Event, InputState, Key, PointerButton};
use ph_rules::Way;

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Forward,
    Left,
    Back,
    Right,
    Jump,
    Crouch,
    Walk,
    Fire,
    Become,
    Face,
    Lock,
    Tilt(Way),
    Lean(Way),
    Upright,
    Taunt,
    NextTaunt,
    Reload,
    /// By its place among the weapons that hunters carry.
    Weapon(usize),
    Perspective,
    Scores,
    Bookmark,
    Network,
    Help,
    Menu,
}

/// On macOS, Ctrl with Space, an arrow or a click belongs to the system.
const CROUCH: Key = if cfg!(target_os = "macos") { Key::X } else { Key::ControlLeft };

const BINDINGS: [(Key, Command); 28] = [
    (Key::W, Command::Forward),
    (Key::A, Command::Left),
    (Key::S, Command::Back),
    (Key::D, Command::Right),
    (Key::Space, Command::Jump),
    (CROUCH, Command::Crouch),
    (Key::ShiftLeft, Command::Walk),
    (Key::E, Command::Become),
    (Key::Q, Command::Face),
    (Key::C, Command::Lock),
    (Key::ArrowUp, Command::Tilt(Way::More)),
    (Key::ArrowDown, Command::Tilt(Way::Less)),
    (Key::ArrowRight, Command::Lean(Way::More)),
    (Key::ArrowLeft, Command::Lean(Way::Less)),
    (Key::Z, Command::Upright),
    (Key::T, Command::Taunt),
    (Key::F3, Command::NextTaunt),
    (Key::R, Command::Reload),
    (Key::Num1, Command::Weapon(0)),
    (Key::Num2, Command::Weapon(1)),
    (Key::Num3, Command::Weapon(2)),
    (Key::F5, Command::Perspective),
    (Key::Tab, Command::Scores),
    (Key::F8, Command::Bookmark),
    (Key::F2, Command::Network),
    (Key::H, Command::Help),
    (Key::F1, Command::Help),
    (Key::Escape, Command::Menu),
];

impl Command {
    /// The name of the key that does this.
    pub(crate) fn key_name(self) -> &'static str {
        match BINDINGS.iter().find(|(_, command)| *command == self) {
            Some((Key::ControlLeft, _)) => "Ctrl",
            Some((Key::ShiftLeft, _)) => "Shift",
            Some((Key::Escape, _)) => "Esc",
            Some((key, _)) => key.name(),
            None => "Click",
        }
    }
}

#[derive(Default)]
pub(crate) struct Keys {
    held: Vec<Command>,
}

impl Keys {
    /// Takes in a frame's events, and gives the commands that were newly pressed, in order.
    pub(crate) fn read(&mut self, input: &InputState) -> Vec<Command> {
        let mut presses = Vec::new();
        for event in &input.events {
            let (command, is_down) = match *event {
                Event::Key { key, physical_key, pressed, .. } => {
                    let binding =
                        BINDINGS.iter().find(|(bound, _)| *bound == physical_key.unwrap_or(key));
                    let Some(&(_, command)) = binding else { continue };
                    (command, pressed)
                }
                Event::PointerButton { button: PointerButton::Primary, pressed, .. } => {
                    (Command::Fire, pressed)
                }
                // The release of a key would go to the other window.
                Event::WindowFocused(false) => {
                    self.held.clear();
                    continue;
                }
                _ => continue,
            };
            if !is_down {
                self.held.retain(|held| *held != command);
            } else if !self.is_held(command) {
                self.held.push(command);
                presses.push(command);
            }
        }
        presses
    }

    pub(crate) fn is_held(&self, command: Command) -> bool {
        self.held.contains(&command)
    }
}
