//! The reliable messages.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use ph_content::{Clip, Content};
use ph_lockstep::Simulation;
use ph_rules::{Name, Outfit, PlayerId, PropHunt, Wish};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::tidy_words;

/// Raised with any change to what is sent.
const PROTOCOL: u32 = 6;
/// Both ends must have the same protocol and the same rules.
pub const VERSION: u32 = PROTOCOL * 1000 + PropHunt::RULES;
const MAX_CONTENT_BYTES: u64 = 64 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Join {
    pub name: Name,
    pub password: String,
    pub wish: Wish,
    pub outfit: Outfit,
}

impl Join {
    /// With no password, no wish and the usual outfit.
    pub fn new(name: Name) -> Self {
        Self { name, password: String::new(), wish: Wish::Any, outfit: Outfit::default() }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ToHost {
    Join(Join),
    /// The player does not have the content that the welcome named.
    NeedContent,
    Leave,
    /// In place of joining: asks for each match's recording as it is written. The name is for an
    /// admin to let them in by.
    Follow(Option<Name>),
    /// A line of chat, or a command.
    Say(String),
}

impl From<Join> for ToHost {
    fn from(join: Join) -> Self {
        Self::Join(join)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub enum ToPlayer {
    Denied(Denial),
    /// A match has begun, or the player has come into one. Its snapshots and inputs carry `number`.
    Welcome {
        number: u8,
        you: PlayerId,
        content_hash: [u8; 32],
    },
    /// See [`pack_content`].
    Content(Vec<u8>),
    /// The next bytes of this match's recording, from its start.
    Recording(Vec<u8>),
    /// To a follower: the bytes from here on are a new match's. It also says that they are let in.
    NextRecording,
    Notice(crate::Notice),
    /// A recording with gaps, which has just what the last round's reveal shows.
    Excerpt(Vec<u8>),
}

/// Why a player is not let in, or not kept.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Denial {
    #[error("The game is full. Try again when somebody has left")]
    Full,
    #[error("This game has a password. Ask the host for it")]
    NeedsPassword,
    #[error("That is not the password. Check it with the host")]
    Password,
    #[error(
        "There have been too many wrong passwords from your address. Wait ten seconds and try again"
    )]
    TooManyGuesses,
    #[error("There have been too many joins from your address. Wait a moment and try again")]
    TooManyJoins,
    #[error(
        "That name is kept for somebody else here. Choose another or, if it is yours on another machine or browser, import your profile from there"
    )]
    NameTaken,
    #[error("A name has 3 to 16 letters, digits, spaces, _ or -. Choose another")]
    BadName,
    #[error("You joined again from another window or machine, so this one was let go")]
    Replaced,
    #[error("The host has closed the game. Join again once they have opened it")]
    Closed,
    #[error("Following shows where every prop is, so only this server's admins and observers may")]
    NotAnObserver,
    #[error("You have a seat in this round, and following would show you every prop")]
    Seated,
    #[error("You have followed this round, so you may not play in it. Join when it is over")]
    HasFollowed,
    #[error(
        "This server lets in only those on its allowlist. Ask an admin to allow you by name, and try again"
    )]
    NotAllowed,
    #[error("An admin has kicked you{}. You may join again", because(reason))]
    Kicked { reason: String },
    #[error(
        "You are banned from this server {}{}. Only an admin can lift that",
        tidy_words(length),
        because(reason)
    )]
    Banned { length: String, reason: String },
}

fn because(reason: &str) -> String {
    if reason.is_empty() { String::new() } else { format!(": {}", tidy_words(reason)) }
}

/// What a host tells searches from its local network.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advert {
    pub name: String,
    pub people: u8,
    pub max_people: u8,
    pub has_password: bool,
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("what is sent must suit postcard")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    postcard::from_bytes(bytes).ok()
}

/// A match's content as it is sent and cached, and the hash that names it. It is the JSON, and then
/// for each taunt its clip, if it has one.
pub fn pack_content(content: &Content) -> ([u8; 32], Vec<u8>) {
    let mut bytes = encode(&content.to_json());
    for taunt in &content.taunts {
        bytes.extend(encode(&taunt.clip.as_ref().map(Clip::bytes)));
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    let packed = encoder
        .write_all(&bytes)
        .and_then(|()| encoder.finish())
        .expect("memory can be written to");
    (blake3::hash(&packed).into(), packed)
}

pub fn unpack_content(hash: &[u8; 32], packed: &[u8]) -> Result<Content, String> {
    if blake3::hash(packed) != *hash {
        return Err("it is not the one that the host named".into());
    }
    let mut bytes = Vec::new();
    DeflateDecoder::new(packed)
        .take(MAX_CONTENT_BYTES)
        .read_to_end(&mut bytes)
        .map_err(|error| error.to_string())?;
    let cut_short = |_| "it is cut short, or too large";
    let (json, mut rest) = postcard::take_from_bytes(&bytes).map_err(cut_short)?;
    let mut content = Content::from_json(json).map_err(|problem| problem.to_string())?;
    for taunt in &mut content.taunts {
        let sound: Option<&[u8]>;
        (sound, rest) = postcard::take_from_bytes(rest).map_err(cut_short)?;
        taunt.clip =
            sound.and_then(Clip::from_bytes).filter(|clip| clip.seconds() == taunt.seconds);
        if taunt.clip.is_some() != sound.is_some() {
            return Err("a taunt's sound is too long, or not of the length that it states".into());
        }
    }
    Ok(content)
}

#[cfg(test)]
mod tests {
    use ph_content::{DEFAULT_MAP, load_map};

    use super::*;

    #[test]
    fn a_clip_is_taken_only_if_it_is_as_long_as_its_taunt_says() {
        let mut content = Content::new(load_map(DEFAULT_MAP.as_ref()).unwrap().map, &[]).unwrap();
        let sent = |content: &Content| {
            let (hash, packed) = pack_content(content);
            unpack_content(&hash, &packed)
        };
        content.taunts[3].clip = Clip::from_bytes(&[7; Clip::RATE as usize]);
        assert!(sent(&content).is_err_and(|cause| cause.contains("length")));
        content.taunts[3].seconds = ph_math::Fx::ONE;
        assert!(sent(&content).unwrap() == content);
    }
}
