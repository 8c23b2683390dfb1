//! The start of a file.

use std::io::{self, Read};
use std::sync::Arc;

use ph_lockstep::{Checkpoint, Simulation, Tick};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::block::{self, HEAD_BYTES, Head, MAX_BYTES, flag};
use crate::format::ContentOf;
use crate::{Channel, Error, Format};

/// The version of the file's layout. It says nothing of any game's rules.
pub const FORMAT_VERSION: u16 = 1;
/// As in PNG, the line ends catch a transfer that took the file for text.
const SIGNATURE: [u8; 10] = *b"\x89PHREC\r\n\x1a\n";
/// The signature and the version.
pub(crate) const BYTES_BEFORE_HEAD: usize = SIGNATURE.len() + 2;
pub(crate) const MAX_CHANNELS: usize = 64;

/// What a recording says of itself. It is JSON, so that it can be read under any rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    /// The game's [`Simulation::NAME`].
    pub game: String,
    /// Its [`Simulation::RULES`].
    pub rules: u32,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// What the track follows.
    pub channels: Vec<Channel<String>>,
    /// The game's content. The first hash covers exactly these bytes.
    pub content: Box<RawValue>,
    /// Only a recording that starts after tick 0 has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<Opening>,
    /// Whether a script gave the inputs, so that nothing is lost if the file is made again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_scripted: bool,
}

/// Where a recording that was cut from a longer one starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opening {
    /// The tick of its first keyframe.
    pub tick: Tick,
    /// What [`Format::opening`] made of the state there.
    pub story: Value,
}

impl Opening {
    /// For the header of a recording that starts at `start`.
    pub fn of<F: Format>(start: &Checkpoint<F::Game>) -> Option<Self> {
        (start.tick > Tick(0)).then(|| Self { tick: start.tick, story: F::opening(&start.state) })
    }
}

impl Header {
    /// The header of a new recording.
    pub fn new<F: Format>(content: Box<RawValue>) -> Self {
        let channels = F::CHANNELS.iter().map(Channel::to_owned).collect();
        let (game, rules, tick_rate) = (F::Game::NAME.into(), F::Game::RULES, F::Game::TICK_RATE);
        Self { game, rules, tick_rate, channels, content, opening: None, is_scripted: false }
    }

    /// The content, provided that this build has the rules that it was recorded under.
    pub fn load_content<F: Format>(&self) -> Result<Arc<ContentOf<F>>, Error> {
        if self.game != F::Game::NAME {
            return Err(Error::OtherGame(self.game.clone()));
        }
        if self.rules != F::Game::RULES {
            return Err(Error::OtherRules { recorded: self.rules, ours: F::Game::RULES });
        }
        if self.tick_rate != F::Game::TICK_RATE {
            return Err(Error::Header("its tick rate is not that of its rules".into()));
        }
        F::load_content(self.content.get()).map(Arc::new).map_err(Error::Header)
    }

    pub(crate) fn encode(&self) -> io::Result<Vec<u8>> {
        let payload = block::deflate(&serde_json::to_vec(self)?, MAX_BYTES)?;
        let block = block::frame(flag::HEADER, Tick(0), 0, &payload);
        Ok([&SIGNATURE[..], &FORMAT_VERSION.to_le_bytes(), &block].concat())
    }

    pub(crate) fn read(mut from: impl Read) -> Result<Self, Error> {
        let damaged = |cause: &str| Error::Header(cause.into());
        let cut = || damaged("the file ends inside it");
        if read_array(&mut from)? != Some(SIGNATURE) {
            return Err(Error::NotARecording);
        }
        let version = u16::from_le_bytes(read_array(&mut from)?.ok_or_else(cut)?);
        if version != FORMAT_VERSION {
            return Err(Error::OtherFormat(version));
        }
        let head = Head::parse(&read_array::<HEAD_BYTES>(&mut from)?.ok_or_else(cut)?)
            .filter(|head| head.has(flag::HEADER))
            .ok_or_else(|| damaged("its checksum is wrong, or it claims over 64 MiB"))?;
        let payload = head
            .read_payload(from)?
            .ok_or_else(|| damaged("it is cut short, or its checksum is wrong"))?;
        let json = block::inflate(&payload, MAX_BYTES)
            .ok_or_else(|| damaged("it does not inflate to 64 MiB or less"))?;
        let header: Self =
            serde_json::from_slice(&json).map_err(|error| damaged(&error.to_string()))?;
        if header.tick_rate == 0 || !(1..=MAX_CHANNELS).contains(&header.channels.len()) {
            return Err(damaged("its tick rate or number of channels is out of range"));
        }
        Ok(header)
    }
}

/// The next `N` bytes, or `None` if the file ends first.
pub(crate) fn read_array<const N: usize>(mut from: impl Read) -> io::Result<Option<[u8; N]>> {
    let mut bytes = [0; N];
    match from.read_exact(&mut bytes) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
        result => result.map(|()| Some(bytes)),
    }
}
