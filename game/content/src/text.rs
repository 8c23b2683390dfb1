//! Text that people wrote.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub const MAX_ID_LETTERS: usize = 48;
/// Marks of no width, and those that change the direction of text.
const UNSEEN: [std::ops::RangeInclusive<char>; 4] = [
    '\u{200b}'..='\u{200f}',
    '\u{202a}'..='\u{202e}',
    '\u{2060}'..='\u{2069}',
    '\u{feff}'..='\u{feff}',
];

/// Of those, these are ordinary spelling in Persian and the scripts of India, and join emoji.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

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
    text_from(File::open(path)?, limit_megabytes)
}

/// As [`read_text`], for a file that is open or in memory.
pub fn text_from(source: impl Read, limit_megabytes: u64) -> Result<String, TextError> {
    let limit = limit_megabytes * 1_000_000;
    let mut bytes = Vec::new();
    if source.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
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

pub fn is_unseen(letter: char) -> bool {
    UNSEEN.iter().any(|range| range.contains(&letter))
}

/// The text with whatever could drive a terminal, break a line or turn it round spelled out.
pub fn plain(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        let is_hidden = is_unseen(letter) && !JOINERS.contains(&letter);
        if letter.is_control() || is_hidden || matches!(letter, '\u{2028}' | '\u{2029}') {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// Whether this can be the id of a map or a prop.
pub fn is_id(text: &str) -> bool {
    (1..=MAX_ID_LETTERS).contains(&text.len()) && text.chars().all(is_id_letter)
}

pub fn is_id_letter(letter: char) -> bool {
    matches!(letter, 'a'..='z' | '0'..='9' | '_')
}

/// The known word that is most like a mistyped one. Unless one is only a slip away, a name that has
/// all of it in comes first, as `lounge_sofa` does for `sofa`.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> &'a str {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let unlikeness = |word: &&str| {
        let word = word.to_lowercase();
        let distance = strsim::osa_distance(&typed, &word);
        let has_it_as_a_word = word.split(['_', ' ']).any(|part| part == typed);
        let has_it = typed.len() >= 3 && word.contains(&typed);
        (word != typed, !has_it_as_a_word, distance > 1, !has_it, distance)
    };
    known.into_iter().min_by_key(unlikeness).unwrap_or_default()
}

#[test]
fn plain_text_cannot_break_or_turn_a_line() {
    assert_eq!(plain("Zoë\n\u{202e}\u{2028}"), r"Zoë\n\u{202e}\u{2028}");
    assert_eq!(plain("خانه\u{200c}ها"), "خانه\u{200c}ها");
}

#[test]
fn the_nearest_name_has_the_typed_word_in_it_or_is_a_slip_away() {
    let known =
        ["log", "soda", "lounge_sofa_long", "lounge_sofa", "table", "tablet_stand", "Sad trombone"];
    for (typed, expected) in [
        ("sofa", "lounge_sofa"),
        ("SODA", "soda"),
        ("tabel", "table"),
        ("tablet", "tablet_stand"),
        ("tabl", "table"),
        ("tromb", "Sad trombone"),
    ] {
        assert_eq!(nearest(typed, known), expected);
    }
}
