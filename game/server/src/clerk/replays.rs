//! The disk that recordings use.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use ph_host::Level;

use super::News;

/// Measures the recordings. If the owner has set a limit, the oldest go until the rest are within it,
/// but never the latest, which may be being written.
pub(super) fn tidy(
    folder: &Path,
    most_gigabytes: Option<f64>,
    is_needed: impl Fn(&Path) -> bool,
) -> Result<Vec<News>> {
    let paths = if folder.is_dir() {
        ph_recording::matches_in(folder).with_context(|| folder.display().to_string())?
    } else {
        Vec::new()
    };
    let size = |path: &Path| path.metadata().map_or(0, |file| file.len());
    let (mut count, mut bytes, mut news) =
        (paths.len(), paths.iter().map(|path| size(path)).sum::<u64>(), Vec::new());
    for oldest in paths.iter().skip(1).rev().filter(|path| !is_needed(path)) {
        if most_gigabytes.is_none_or(|most| bytes as f64 <= most * 1e9) {
            break;
        }
        (count, bytes) = (count - 1, bytes.saturating_sub(size(oldest)));
        fs::remove_file(oldest).with_context(|| oldest.display().to_string())?;
        news.push(News::Log(
            Level::Info,
            format!("Deleted {}, to keep within replays_max_gb", oldest.display()),
        ));
    }
    news.push(News::Replays(count, bytes));
    Ok(news)
}
