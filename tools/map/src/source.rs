//! Where a map comes from: a built-in id, a map file or a plan.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Context, Result, bail};
use ph_cli::name_of;
use ph_content::{Library, LoadedMap, Map, built_in_maps, read_text};

use crate::plan::{self, Built};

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

pub(crate) fn load(path: &Path) -> Result<LoadedMap> {
    if is_a_plan(path) {
        Ok(LoadedMap { map: build(path)?.map, warnings: Vec::new() })
    } else {
        Ok(library().load_map(path)?)
    }
}

pub(crate) fn build(path: &Path) -> Result<Built> {
    let text = read_text(path, MAX_PLAN_MEGABYTES).context(name_of(path))?;
    if is_json(&text) {
        bail!("{}: this is JSON, as a built map is, and not a plan", name_of(path));
    }
    plan::build(&text).context(name_of(path))
}

/// By its extension, or else by how it starts, since editors add `.txt` unasked.
fn is_a_plan(path: &Path) -> bool {
    if has_extension(path, "json") || built_in_maps().any(|id| path == Path::new(id)) {
        return false;
    }
    has_extension(path, "plan")
        || (path.is_file() && read_text(path, MAX_PLAN_MEGABYTES).is_ok_and(|text| !is_json(&text)))
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}
