//! Reading JSON with errors that say where.

use std::fmt;

use serde::Deserialize;

use crate::plain;

/// Something wrong at a place in a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct Problem {
    /// Such as `boxes[3].size`.
    pub place: String,
    pub cause: String,
}

impl Problem {
    pub(crate) fn new(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self { place: plain(&place.to_string()), cause: plain(&cause.to_string()) }
    }
}

/// Parses `text`, and tells `on_unknown_key` of each key that `T` has no use for.
pub(crate) fn parse<'a, T: Deserialize<'a>>(
    text: &'a str,
    mut on_unknown_key: impl FnMut(serde_ignored::Path),
) -> Result<T, Problem> {
    let mut json = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(serde_ignored::Deserializer::new(
        &mut json,
        &mut on_unknown_key,
    ))
    .map_err(|error| match error.path().to_string().trim_end_matches(['.', '?']) {
        "" => Problem::new("the top level", error.inner()),
        path => Problem::new(path, error.inner()),
    })?;
    json.end().map_err(|error| Problem::new("the end", error))?;
    Ok(value)
}
