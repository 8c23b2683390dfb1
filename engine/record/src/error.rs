//! What can be wrong with a recording.

use ph_lockstep::Tick;

use crate::{FORMAT_VERSION, FieldsAt};

/// Why a recording cannot be read, or does not verify.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("this is not a recording: it does not start with a recording's signature")]
    NotARecording,
    #[error(
        "this recording has format {0}, and this build reads format {FORMAT_VERSION}; update to open it"
    )]
    OtherFormat(u16),
    #[error("the header is damaged: {0}")]
    Header(String),
    #[error("this is a recording of another game, {0:?}")]
    OtherGame(String),
    #[error(
        "this was recorded under rules version {recorded}, and this build has {ours}, so it cannot be re-simulated"
    )]
    OtherRules { recorded: u32, ours: u32 },
    #[error(
        "ticks {first} to {last} are damaged, near byte {offset}: {cause}; play can go on from the next keyframe"
    )]
    Damaged { first: Tick, last: Tick, offset: u64, cause: &'static str },
    #[error("all that comes after tick {last_sound} is damaged, from byte {offset}")]
    DamagedEnd { last_sound: Tick, offset: u64 },
    #[error("there is no tick {asked}: the recording runs from tick {first} to {last}")]
    NoSuchTick { asked: Tick, first: Tick, last: Tick },
    /// Playing the inputs gave something other than what was recorded. `keyframe` compares the two
    /// states, recorded one first, at the next keyframe.
    #[error("tick {tick} differs: {what}")]
    Diverged { tick: Tick, what: &'static str, keyframe: Option<FieldsAt> },
}

impl Error {
    /// The first tick that is damaged or differs, if the fault lies with certain ticks.
    pub fn first_bad_tick(&self) -> Option<Tick> {
        match self {
            Self::Damaged { first: tick, .. } | Self::Diverged { tick, .. } => Some(*tick),
            Self::DamagedEnd { last_sound, .. } => Some(*last_sound + 1),
            _ => None,
        }
    }

    pub(crate) fn diverged(tick: Tick, what: &'static str) -> Self {
        Self::Diverged { tick, what, keyframe: None }
    }
}
