//! The disk that recordings use.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ph_host::Level;
use ph_recording::{Summary, read_match_name};

use super::News;
use super::ledger::Ledger;

pub(super) struct Replays {
    folder: PathBuf,
    /// What [`is_a_bots_match`] said of each file, since asking reads all of it.
    bots_matches: BTreeMap<PathBuf, bool>,
}

impl Replays {
    pub(super) fn new(folder: PathBuf) -> Self {
        Self { folder, bots_matches: BTreeMap::new() }
    }

    /// Measures the recordings, once any that are past the owner's limit have gone.
    pub(super) fn tidy(
        &mut self,
        most_gigabytes: Option<f64>,
        ledger: &mut Ledger,
    ) -> Result<Vec<News>> {
        let (mut paths, mut news) = (Vec::new(), Vec::new());
        if self.folder.is_dir() {
            paths = ph_recording::matches_in(&self.folder)
                .with_context(|| self.folder.display().to_string())?;
            ledger.remove_spare_pages()?;
        }
        if let Some(most) = most_gigabytes {
            let mut own = self.own_among(&paths, ledger)?;
            let mut bytes: u64 = own.iter().map(|path| size(path)).sum();
            // The latest stays whatever its size, and so does one that is being written or counted.
            own.pop();
            for oldest in own.into_iter().filter(|path| !ledger.needs(path)) {
                if bytes as f64 <= most * 1e9 {
                    break;
                }
                bytes = bytes.saturating_sub(size(&oldest));
                fs::remove_file(&oldest).with_context(|| oldest.display().to_string())?;
                let told = format!("Deleted {}, to keep within replays_max_gb", oldest.display());
                news.push(News::Log(Level::Info, told));
            }
            paths.retain(|path| path.exists());
        }
        news.push(News::Replays(paths.len(), paths.iter().map(|path| size(path)).sum()));
        Ok(news)
    }

    /// Those that this server made and that still have its names, the oldest first.
    fn own_among(&mut self, paths: &[PathBuf], ledger: &mut Ledger) -> Result<Vec<PathBuf>> {
        let (numbers, mut own) = (ledger.numbers()?, Vec::new());
        for path in paths {
            let Some((time, _)) = read_match_name(path) else { continue };
            let number = path.file_name().and_then(|name| numbers.get(Path::new(name)));
            let known = self.bots_matches.entry(path.clone());
            if number.is_some() || *known.or_insert_with(|| is_a_bots_match(path)) {
                own.push((time, number, path));
            }
        }
        own.sort();
        Ok(own.into_iter().map(|(.., path)| path.clone()).collect())
    }
}

/// A folder may have matches between bots that have no page in the ledger. They are known by their names.
fn is_a_bots_match(path: &Path) -> bool {
    let summary = ph_recording::open(path).and_then(|recording| Summary::read(&recording));
    let Some((summary, (_, named))) = summary.ok().zip(read_match_name(path)) else { return false };
    let is_a_copys_number =
        |rest: &str| rest.strip_prefix('_').is_some_and(|it| it.parse::<u8>().is_ok());
    named.strip_prefix(&summary.map).is_some_and(|rest| rest.is_empty() || is_a_copys_number(rest))
        && summary.players.values().all(|player| player.is_bot)
}

fn size(path: &Path) -> u64 {
    path.metadata().map_or(0, |file| file.len())
}
