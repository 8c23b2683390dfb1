//! Where a map comes from: a built-in id, a map file or a plan.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use ph_cli::name_of;
use ph_content::{Library, LoadedMap, Map, MapError, Problem, read_text};
use ph_plans::Built;

const MAX_PLAN_MEGABYTES: u64 = 1;

/// The built-in props, and those in the player's own folder, as the game has them.
pub(crate) fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
        let (library, warnings) =
            ph_recording::home_folder().map(|home| ph_extras::load(&home)).unwrap_or_default();
        warnings.iter().for_each(|warning| ph_cli::say!("warning: {warning}"));
        library
    });
    &LIBRARY
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

pub(crate) fn counts_of(map: &Map) -> String {
    format!("{} boxes, {} props, {} lights", map.boxes.len(), map.props.len(), map.lights.len())
}

/// A map, and what is known of where it came from.
pub(crate) struct Source {
    pub map: Map,
    pub warnings: Vec<Problem>,
    /// The line that placed each piece, if the map is from a plan.
    pub lines_of_pieces: Vec<usize>,
}

pub(crate) fn say_warnings(path: &Path, warnings: &[Problem]) {
    for warning in warnings {
        ph_cli::say!("warning: {}: {warning}", name_of(path));
    }
}

pub(crate) fn load(path: &Path) -> Result<Source> {
    match library().load_map(path) {
        Ok(LoadedMap { map, warnings }) => {
            Ok(Source { map, warnings, lines_of_pieces: Vec::new() })
        }
        Err(MapError::Plan(..)) => {
            let Built { map, warnings, lines_of_pieces, .. } = build(path)?;
            Ok(Source { map, warnings, lines_of_pieces })
        }
        Err(error) => Err(error.into()),
    }
}

pub(crate) fn build(path: &Path) -> Result<Built> {
    let text = read_text(path, MAX_PLAN_MEGABYTES).context(name_of(path))?;
    if is_json(&text) {
        bail!("{}: this is JSON, as a built map is, and not a plan", name_of(path));
    }
    ph_plans::build(&text, library()).context(name_of(path))
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}
