//! Why a file is left out.

use ph_content::Clip;

use crate::{decode, props, taunts};

#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("it is not a plain file")]
    NotAFile,
    #[error("only .{} files are read here", .0.join(" and ."))]
    Extension(&'static [&'static str]),
    #[error("it is larger than the limit of {0} MB")]
    TooLarge(u64),
    #[error("there are already {0}, which is the limit")]
    TooMany(usize),
    #[error("an earlier file has the same name or title")]
    Twice,

    #[error(
        "a prop's name is its id, which is 1 to {} of a-z, 0-9 and _",
        ph_content::MAX_ID_LETTERS
    )]
    BadId,
    #[error(transparent)]
    Model(#[from] ph_models::GlbError),
    #[error("the models would be over their limit of {} MB in all", props::PACKED_BYTES_MAX >> 20)]
    NoRoom,

    #[error(
        "a taunt's title is 1 to {} letters, digits, spaces and common punctuation",
        taunts::TITLE_LETTERS_MAX
    )]
    BadTitle,
    #[error("it is broken, or is not PCM WAV or Ogg Vorbis ({0})")]
    Undecodable(String),
    #[error(
        "it has {0} samples a second, and must have {min} to {max}",
        min = decode::RATES.start(),
        max = decode::RATES.end()
    )]
    Rate(u32),
    #[error("it is silent")]
    Silent,
    #[error("it is longer than the limit of {} seconds", Clip::MAX_SECONDS)]
    TooLong,
    #[error(
        "it is longer than the limit of {} seconds, or {} with its silence",
        Clip::MAX_SECONDS,
        decode::SECONDS_MAX
    )]
    TooLongInAll,

    #[error(transparent)]
    Text(#[from] ph_content::TextError),
    #[error(transparent)]
    Json(#[from] jsonc_parser::errors::ParseError),
    #[error("it must be one object, between {{ and }}")]
    NotAnObject,
    #[error("a title is text, between double quotes")]
    NotText,
}
