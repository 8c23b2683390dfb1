//! What a server tells a player beside the match itself.

use ph_content::is_unseen;
use ph_recording::Statistics;
use ph_rules::{Name, PlayerId};
use serde::{Deserialize, Serialize};

/// In letters. A longer line is cut.
pub const LONGEST_LINE: usize = 240;
/// A larger packet of voice is not passed on.
pub const MAX_SPEECH_BYTES: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    Line(Line),
    /// The vote for the next map as it stands, or that there is none.
    Ballot(Option<Ballot>),
    /// The player's own statistics on this server: on joining, and after each round.
    Progress(Statistics),
    /// Whether anybody would be sent the player's voice.
    MayTalk(bool),
    /// Whether the warm-up lasts until the host starts the match.
    IsALobby(bool),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// `None` is the server itself, which no player can pose as.
    pub from: Option<Name>,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ballot {
    pub choices: Vec<Choice>,
    /// The map changes in a few seconds, and not when the match ends.
    pub is_urgent: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    pub title: String,
    pub votes: u8,
    pub is_mine: bool,
}

/// A packet of somebody's voice. It has no place, so it cannot give a prop away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speech {
    pub from: PlayerId,
    pub packet: Vec<u8>,
}

/// One line of bounded length, with single spaces, and nothing that could drive a terminal or turn
/// the text round.
pub fn tidy_words(text: &str) -> String {
    let is_a_gap = |letter: char| letter.is_control() || letter.is_whitespace();
    let seen: String =
        text.chars().filter(|letter| !is_unseen(*letter)).take(LONGEST_LINE).collect();
    seen.split(is_a_gap).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
