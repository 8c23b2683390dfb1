//! The workloads that `cargo bench` and `cargo xtask speed` both time. Nothing here has a clock.

mod matches;
mod runs;
mod snapshots;

use std::path::Path;

use ph_content::{Library, Map};

pub use matches::{Match, arena, furthest_seeks, record, repeated, seek, verify};
pub use runs::{Run, Runs};
pub use snapshots::Views;

pub const DEFAULT_MAP: &str = "ph_academy";

/// By a built-in id, or from a map or a plan.
pub fn load_map(id_or_path: &Path) -> Result<Map, String> {
    let loaded = ph_plans::load_map(id_or_path, &Library::default());
    loaded.map(|(loaded, _)| loaded.map).map_err(|why| format!("{why:#}"))
}
