//! The few things that have to be said to each browser in its own protocol.

use std::path::Path;

use serde_json::Value;

/// What the browser seems to run on.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Device {
    /// It has a keyboard, a mouse, and a microphone that beeps.
    Desktop,
    /// It has a narrow screen, and tells the page that a finger is its only pointer.
    Phone,
    WithoutWebGl2,
}

impl Device {
    /// The page's width and height.
    pub(crate) fn size(self) -> [i32; 2] {
        if self == Self::Phone { [390, 660] } else { [960, 540] }
    }

    pub(crate) fn middle(self) -> [i32; 2] {
        self.size().map(|length| length / 2)
    }
}

/// Numbered as a page's events number them.
#[derive(Clone, Copy)]
pub(crate) enum Button {
    Left = 0,
    Right = 2,
}

pub(crate) enum Key {
    Character(char),
    /// Chromium takes Windows's number for such a key, and Firefox a character that stands for it.
    Named {
        name: &'static str,
        number: u8,
        stand_in: char,
    },
}

impl Key {
    #[track_caller]
    pub(crate) fn called(wanted: &str) -> Self {
        const NAMED: [(&str, u8, char); 8] = [
            ("Backspace", 8, '\u{e003}'),
            ("Tab", 9, '\u{e004}'),
            ("Enter", 13, '\u{e006}'),
            ("Escape", 27, '\u{e00c}'),
            ("ArrowLeft", 37, '\u{e012}'),
            ("ArrowUp", 38, '\u{e013}'),
            ("ArrowRight", 39, '\u{e014}'),
            ("ArrowDown", 40, '\u{e015}'),
        ];
        match NAMED.into_iter().find(|(name, ..)| *name == wanted) {
            Some((name, number, stand_in)) => Self::Named { name, number, stand_in },
            None => Self::Character(wanted.parse().expect("a key is named above, or a character")),
        }
    }
}

pub(crate) enum Logged {
    Line(String),
    Error(String),
}

pub(crate) trait Driver {
    fn go_to(&mut self, url: &str);
    fn reload(&mut self);
    /// The expression gives a promise of a string. The error is what it threw.
    fn evaluate(&mut self, expression: &str) -> Result<Value, Value>;
    /// What has been logged since this was last asked, as far as the last call.
    fn take_log(&mut self) -> Vec<Logged>;
    fn hold_key(&mut self, key: Key, is_down: bool);
    fn move_mouse(&mut self, to: [i32; 2]);
    fn move_locked_mouse(&mut self, by: [i32; 2]);
    fn hold_button(&mut self, button: Button, is_down: bool);
    fn tap(&mut self, at: [i32; 2]);
    fn drop_file(&mut self, path: &Path, at: [i32; 2]);
    fn freeze(&mut self);
    fn thaw(&mut self);
    /// A PNG, in Base64.
    fn screenshot(&mut self) -> Value;
}
