//! Which key does what. Keys go by their place on the keyboard, so WASD is a diamond on any layout.

use std::collections::BTreeMap;

use eframe::egui::{Event, Key, PointerButton};
use ph_content::hint;
use ph_rules::Way;
use serde::{Deserialize, Serialize};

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
    Clone,
    Taunt,
    NextTaunt,
    Reload,
    /// By its place among the weapons that hunters carry.
    Weapon(usize),
    Perspective,
    Scores,
    Chat,
    Talk,
    Vote,
    Bookmark,
    Network,
    Help,
    Menu,
}

/// A key or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Key(Key),
    Mouse(PointerButton),
}

const MOUSE_BUTTONS: [(PointerButton, &str); 5] = [
    (PointerButton::Primary, "Click"),
    (PointerButton::Secondary, "RightClick"),
    (PointerButton::Middle, "MiddleClick"),
    (PointerButton::Extra1, "Mouse4"),
    (PointerButton::Extra2, "Mouse5"),
];

/// On macOS, Ctrl with Space, an arrow or a click belongs to the system, and so do the F keys. A
/// browser has Ctrl+W and the F keys.
const fn unless_taken(usual: Key, instead: Key) -> Button {
    Button::Key(if cfg!(any(target_os = "macos", target_family = "wasm")) {
        instead
    } else {
        usual
    })
}

/// Each command with its name in the settings file, its words in the menu, and its usual key.
pub(crate) const COMMANDS: [(Command, &str, &str, Button); 32] = {
    use Button::Key as K;
    [
        (Command::Forward, "forward", "Forward", K(Key::W)),
        (Command::Back, "back", "Back", K(Key::S)),
        (Command::Left, "left", "Left", K(Key::A)),
        (Command::Right, "right", "Right", K(Key::D)),
        (Command::Jump, "jump", "Jump", K(Key::Space)),
        (Command::Crouch, "crouch", "Crouch", unless_taken(Key::ControlLeft, Key::X)),
        (Command::Walk, "walk", "Walk", K(Key::ShiftLeft)),
        (Command::Become, "become", "Become", K(Key::E)),
        (Command::Face, "face", "Show your face", K(Key::Q)),
        (Command::Lock, "lock", "Lock your turn", K(Key::C)),
        (Command::Tilt(Way::More), "tilt_forward", "Tilt forward", K(Key::ArrowUp)),
        (Command::Tilt(Way::Less), "tilt_back", "Tilt back", K(Key::ArrowDown)),
        (Command::Lean(Way::Less), "lean_left", "Lean left", K(Key::ArrowLeft)),
        (Command::Lean(Way::More), "lean_right", "Lean right", K(Key::ArrowRight)),
        (Command::Upright, "upright", "Stand upright", K(Key::Z)),
        (Command::Clone, "clone", "Leave a clone", K(Key::G)),
        (Command::Taunt, "taunt", "Taunt", K(Key::T)),
        (Command::NextTaunt, "next_taunt", "Pick a taunt", unless_taken(Key::F3, Key::Y)),
        (Command::Fire, "fire", "Fire", Button::CLICK),
        (Command::Reload, "reload", "Reload", K(Key::R)),
        (Command::Weapon(0), "weapon_1", "Weapon 1", K(Key::Num1)),
        (Command::Weapon(1), "weapon_2", "Weapon 2", K(Key::Num2)),
        (Command::Weapon(2), "weapon_3", "Weapon 3", K(Key::Num3)),
        (Command::Perspective, "camera", "Camera", unless_taken(Key::F5, Key::P)),
        (Command::Scores, "scores", "Scores", K(Key::Tab)),
        (Command::Chat, "chat", "Chat", K(Key::Enter)),
        (Command::Talk, "talk", "Talk", K(Key::V)),
        (Command::Vote, "vote", "Vote for a map", K(Key::M)),
        (Command::Bookmark, "bookmark", "Bookmark", unless_taken(Key::F8, Key::B)),
        (Command::Network, "connection", "Connection", unless_taken(Key::F2, Key::N)),
        (Command::Help, "help", "List of keys", K(Key::H)),
        (Command::Menu, "menu", "Menu", K(Key::Escape)),
    ]
};

impl Button {
    pub(crate) const CLICK: Self = Self::Mouse(PointerButton::Primary);

    /// The button of an event, and whether it went down.
    pub(crate) fn of(event: &Event) -> Option<(Self, bool)> {
        match *event {
            Event::Key { key, physical_key, pressed, .. } => {
                Some((Self::Key(physical_key.unwrap_or(key)), pressed))
            }
            Event::PointerButton { button, pressed, .. } => Some((Self::Mouse(button), pressed)),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Key(Key::ControlLeft) => "Ctrl",
            Self::Key(Key::ShiftLeft) => "Shift",
            Self::Key(Key::AltLeft) => "Alt",
            Self::Key(Key::Escape) => "Esc",
            Self::Key(key) => key.name(),
            Self::Mouse(button) => MOUSE_BUTTONS
                .iter()
                .find(|(known, _)| *known == button)
                .map_or("Mouse", |(_, name)| name),
        }
    }

    fn named(name: &str) -> Result<Self, String> {
        let all = || {
            Key::ALL
                .iter()
                .copied()
                .map(Self::Key)
                .chain(MOUSE_BUTTONS.map(|(button, _)| Self::Mouse(button)))
        };
        let found = all()
            .find(|button| button.name().eq_ignore_ascii_case(name.trim()))
            .or(Key::from_name(name).map(Self::Key));
        found
            .ok_or_else(|| format!("there is no key {name:?}{}", hint(name, all().map(Self::name))))
    }
}

/// A button for each of [`COMMANDS`]. No two are the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<String, String>", into = "BTreeMap<String, String>")]
pub(crate) struct Bindings([Button; COMMANDS.len()]);

impl Default for Bindings {
    fn default() -> Self {
        Self(COMMANDS.map(|(.., button)| button))
    }
}

impl Bindings {
    pub(crate) fn command_of(&self, button: Button) -> Option<Command> {
        self.0.iter().position(|bound| *bound == button).map(|place| COMMANDS[place].0)
    }

    pub(crate) fn name_of(&self, command: Command) -> &'static str {
        COMMANDS
            .iter()
            .position(|(known, ..)| *known == command)
            .map_or("?", |place| self.0[place].name())
    }

    /// A command that had the button gets this one's old button, so none is left without.
    /// Gives that command's place.
    pub(crate) fn bind(&mut self, place: usize, button: Button) -> Option<usize> {
        let other = self.0.iter().position(|bound| *bound == button);
        match other {
            Some(other) => self.0.swap(place, other),
            None => self.0[place] = button,
        }
        other.filter(|other| *other != place)
    }
}

impl From<Bindings> for BTreeMap<String, String> {
    fn from(Bindings(buttons): Bindings) -> Self {
        COMMANDS
            .iter()
            .zip(buttons)
            .map(|((_, id, ..), button)| (id.to_string(), button.name().into()))
            .collect()
    }
}

impl TryFrom<BTreeMap<String, String>> for Bindings {
    type Error = String;

    fn try_from(names: BTreeMap<String, String>) -> Result<Self, String> {
        let (mut bindings, mut taken) = (Self::default(), Vec::new());
        for (id, name) in &names {
            let unknown = || {
                format!("there is no command {id:?}{}", hint(id, COMMANDS.map(|(_, id, ..)| id)))
            };
            let place =
                COMMANDS.iter().position(|(_, known, ..)| known == id).ok_or_else(unknown)?;
            let button = Button::named(name)?;
            if let Some((other, _)) = taken.iter().find(|(_, used)| *used == button) {
                return Err(format!("{} is given to both {other} and {id}", button.name()));
            }
            taken.push((id, button));
            bindings.bind(place, button);
        }
        Ok(bindings)
    }
}
