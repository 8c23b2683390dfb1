//! A map from whatever a user names: a built-in id, a map file or a plan.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use ph_content::{Library, LoadedMap, MapError, plain, read_text};

use crate::Built;

const MAX_PLAN_MEGABYTES: u64 = 1;

/// Also gives the line that placed each piece of furniture, if it is a plan.
pub fn load_map(id_or_path: &Path, library: &Library) -> Result<(LoadedMap, Vec<usize>)> {
    match library.load_map(id_or_path) {
        Err(MapError::Plan(_)) => {
            let Built { map, warnings, lines_of_pieces, .. } = build_file(id_or_path, library)?;
            Ok((LoadedMap { map, warnings }, lines_of_pieces))
        }
        loaded => Ok((loaded?, Vec::new())),
    }
}

pub fn build_file(path: &Path, library: &Library) -> Result<Built> {
    let build = || {
        let text = read_text(path, MAX_PLAN_MEGABYTES)?;
        let is_json = text.trim_start().starts_with(['{', '[']);
        ensure!(!is_json, "this is JSON, as a built map is, and not a plan");
        crate::build(&text, library)
    };
    build().with_context(|| plain(&path.to_string_lossy()))
}
