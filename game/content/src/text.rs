//! Text that people wrote.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub(crate) const MAX_ID_LETTERS: usize = 48;

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is larger than the limit of {0} MB")]
    TooLarge(u64),
    #[error("line {0}: this is not UTF-8 or UTF-16 text; save the file as UTF-8")]
    Encoding(usize),
}

/// Reads UTF-8, or the UTF-16 that a byte-order mark announces.
pub fn read_text(path: &Path, limit_megabytes: u64) -> Result<String, TextError> {
    let limit = limit_megabytes * 1_000_000;
    let mut bytes = Vec::new();
    if File::open(path)?.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(TextError::TooLarge(limit_megabytes));
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (text, _, true) => {
            let sound_lines =
                text.split('\n').take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER));
            Err(TextError::Encoding(sound_lines.count() + 1))
        }
    }
}

/// The text with its control characters spelled out, so that it cannot drive a terminal.
pub fn plain(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// Whether this can be the id of a map or a prop.
pub fn is_id(text: &str) -> bool {
    let is_allowed = |letter: u8| matches!(letter, b'a'..=b'z' | b'0'..=b'9' | b'_');
    (1..=MAX_ID_LETTERS).contains(&text.len()) && text.bytes().all(is_allowed)
}

/// The known word that is most like a mistyped one.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    known.into_iter().min_by_key(|word| strsim::levenshtein(&typed, word)).unwrap_or_default()
}
