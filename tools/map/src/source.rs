//! Where a map comes from: a built-in id, a map file or a plan.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use ph_cli::name_of;
use ph_content::{Library, LoadedMap, Map, Problem};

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
    let (LoadedMap { map, warnings }, lines_of_pieces) = ph_plans::load_map(path, library())?;
    Ok(Source { map, warnings, lines_of_pieces })
}
