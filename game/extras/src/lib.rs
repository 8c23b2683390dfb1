//! An owner's own props and taunts, read from a folder. `docs/own-content.md` is the manual.
//!
//! This crate only reads: it changes no file, plays no sound and draws nothing. A bad file never
//! stops the rest from loading.

mod decode;
mod fault;
mod props;
mod resample;
mod shelf;
mod taunt_list;
mod taunts;

use std::path::Path;

use ph_content::Library;

/// The built-in props and taunts with those of `folder/props` and `folder/taunts`, and a warning
/// for each file, or entry of `taunts.json`, that was left out.
pub fn load(folder: &Path) -> (Library, Vec<String>) {
    let mut library = Library::default();
    let mut warnings = props::load(folder, &mut library);
    warnings.extend(taunts::load(folder, &mut library));
    (library, warnings)
}
