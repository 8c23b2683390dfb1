//! Text that people wrote.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Stands in each picture, clip and page that our programs write, so that they know their own.
pub const MAKER: &str = "Made by the Prop Hunt tools";
pub const MAX_ID_LETTERS: usize = 48;
/// Marks of no width, and those that change the direction of text.
const UNSEEN: [std::ops::RangeInclusive<char>; 5] = [
    '\u{061c}'..='\u{061c}',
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

/// Whether a letter could drive a terminal, break a line or turn it round.
pub fn is_unprintable(letter: char) -> bool {
    let is_hidden = is_unseen(letter) && !JOINERS.contains(&letter);
    letter.is_control() || is_hidden || matches!(letter, '\u{2028}' | '\u{2029}')
}

/// The text with each [unprintable](is_unprintable) letter spelled out.
pub fn plain(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unprintable(letter) {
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

/// The known word that a mistyped one was probably meant to be, if any is near. Unless one is only a
/// slip away, a name that has all of it in comes first, as `lounge_sofa` does for `sofa`.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let most_slips = (typed.chars().count() / 3).max(1);
    let ranked = |known: &'a str| {
        let word = known.to_lowercase();
        let distance = strsim::osa_distance(&typed, &word);
        let has_it_as_a_word = word.split(['_', ' ']).any(|part| part == typed);
        let has_it = typed.len() >= 3 && word.contains(&typed);
        let rank = (word != typed, !has_it_as_a_word, distance > 1, !has_it, distance);
        (has_it_as_a_word || has_it || distance <= most_slips).then_some((rank, known))
    };
    known.into_iter().filter_map(ranked).min_by_key(|(rank, _)| *rank).map(|(_, word)| word)
}

/// What ends a message about an unknown word: the [`nearest`] known one, or nothing.
pub fn hint<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, known).map_or_default(|word| format!("; the nearest is {word}"))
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
        assert_eq!(nearest(typed, known), Some(expected));
    }
    assert_eq!(nearest("pvp", ["port", "motd"]), None);
}
