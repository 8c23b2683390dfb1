//! Lines for a server's owner.

use std::fmt;

use ph_content::plain;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Info,
    /// What players say.
    Chat,
    /// What admins do.
    Admin,
    Warning,
    Error,
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{self:?}").to_uppercase())
    }
}

/// Whatever goes in, each entry comes out as one line that cannot drive a terminal.
#[derive(Debug, Default)]
pub struct Log(Vec<(Level, String)>);

impl Log {
    pub fn add(&mut self, level: Level, text: impl fmt::Display) {
        self.0.push((level, plain(&text.to_string())));
    }

    pub fn info(&mut self, text: impl fmt::Display) {
        self.add(Level::Info, text);
    }

    pub fn take(&mut self) -> Vec<(Level, String)> {
        std::mem::take(&mut self.0)
    }
}
