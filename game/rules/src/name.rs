//! Players' names.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};

const LETTERS: std::ops::RangeInclusive<usize> = 3..=16;
/// Unicode counts these as letters, but they show as nothing.
const BLANK_LETTERS: [char; 4] = ['\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];

/// A name with no control characters. One that was decoded, and not parsed, may be any other text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "ArrayString<64>")]
pub struct Name(ArrayString<64>);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a name has 3 to 16 letters, digits, spaces, _ or -, with no space at either end or beside another"
)]
pub struct NameError;

impl Name {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let is_allowed = |letter: char| {
            (letter.is_alphanumeric() && !BLANK_LETTERS.contains(&letter))
                || matches!(letter, ' ' | '_' | '-')
        };
        let is_sound = LETTERS.contains(&text.chars().count())
            && text.chars().all(is_allowed)
            && !text.split(' ').any(str::is_empty);
        ArrayString::from(text).ok().filter(|_| is_sound).map(Self).ok_or(NameError)
    }
}

/// What counts as a letter grows with each version of Unicode, and a stored name must read back in
/// every build. So decoding refuses only what could do harm.
impl TryFrom<ArrayString<64>> for Name {
    type Error = NameError;

    fn try_from(text: ArrayString<64>) -> Result<Self, NameError> {
        if text.contains(char::is_control) { Err(NameError) } else { Ok(Self(text)) }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
