//! `backups/`: the settings, the key and all the players, as they were at a few times.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use ph_net::{Fingerprint, Keypair};
use ph_store::{make_folder_whole, read_stored, write_stored, write_whole};
use serde::{Deserialize, Serialize};

use super::folders::KEY;
use super::listing;
use super::players::{Record, Records};
use crate::config::{ConfigFile, Document};

const EVERY: Duration = Duration::from_secs(3600);
pub(crate) const CONFIG: &str = "server.json";
pub(super) const PLAYERS: &str = "players.json";
const STAMP: &str = "%Y-%m-%d_%H-%M-%S%.3f";

#[derive(Serialize, Deserialize)]
struct Bundle<T> {
    players: T,
}

pub(super) struct Backups(pub PathBuf);

/// The time in UTC, so that names sort in order all year.
pub(super) fn stamp() -> String {
    jiff::Timestamp::now().strftime(STAMP).to_string()
}

pub(super) fn read_players(backup: &Path) -> Result<Records> {
    let bundle: Option<Bundle<Records>> = read_stored(&backup.join(PLAYERS))?;
    let players = bundle
        .with_context(|| format!("{} is not a backup: it has no {PLAYERS}", backup.display()))?
        .players;
    Ok(players)
}

impl Backups {
    /// It goes by the latest backup and not by this run, which may be one of many short ones.
    pub(super) fn is_due(&self) -> bool {
        let age = || {
            self.all().ok()?.last()?.join(PLAYERS).metadata().ok()?.modified().ok()?.elapsed().ok()
        };
        age().is_none_or(|age| age > EVERY)
    }

    pub(super) fn make(
        &self,
        settings: Option<&str>,
        key: Option<&Keypair>,
        players: &Records,
    ) -> Result<PathBuf> {
        let mut names = std::iter::repeat_with(|| self.0.join(stamp()));
        let backup = names.find(|path| !path.exists()).expect("the clock goes on");
        let fill = |folder: &Path| {
            settings
                .iter()
                .try_for_each(|text| write_whole(&folder.join(CONFIG), text.as_bytes()))?;
            key.iter().try_for_each(|key| write_stored(&folder.join(KEY), key))?;
            write_stored(&folder.join(PLAYERS), &Bundle { players })
        };
        make_folder_whole(&backup, fill).with_context(|| backup.display().to_string())?;
        Ok(backup)
    }

    pub(super) fn keep_latest(&self, count: usize) -> Result<()> {
        let all = self.all()?;
        all[..all.len().saturating_sub(count)]
            .iter()
            .try_for_each(|old| fs::remove_dir_all(old).with_context(|| old.display().to_string()))
    }

    /// The latest that has a file of this name. For the settings, they must be sound.
    pub(super) fn latest_with(&self, name: &str) -> Option<PathBuf> {
        match name {
            CONFIG => self.latest_settings().map(|(backup, _)| backup),
            _ => self.all().ok()?.into_iter().rfind(|backup| backup.join(name).is_file()),
        }
    }

    pub(super) fn latest_settings(&self) -> Option<(PathBuf, Document)> {
        self.all().ok()?.into_iter().rev().find_map(|backup| {
            let document = ConfigFile(backup.join(CONFIG)).document().ok()??;
            Some((backup, document))
        })
    }

    /// For each of these players, the latest backup that has them, and what it has.
    pub(super) fn find(
        &self,
        mut wanted: BTreeSet<Fingerprint>,
    ) -> Result<BTreeMap<Fingerprint, (PathBuf, Record)>> {
        let (mut all, mut found) = (self.all()?, BTreeMap::new());
        while let Some(backup) = all.pop_if(|_| !wanted.is_empty()) {
            let records = read_players(&backup).unwrap_or_default();
            found.extend(
                records
                    .into_iter()
                    .filter(|(id, _)| wanted.remove(id))
                    .map(|(id, record)| (id, (backup.clone(), record))),
            );
        }
        Ok(found)
    }

    /// Oldest first. One that the owner has renamed to keep is left out.
    fn all(&self) -> Result<Vec<PathBuf>> {
        let is_a_time = |name: &str| {
            jiff::civil::DateTime::strptime(STAMP, name)
                .is_ok_and(|time| time.strftime(STAMP).to_string() == name)
        };
        let is_ours = |path: &PathBuf| {
            path.file_name().and_then(|name| name.to_str()).is_some_and(is_a_time)
                && path.join(PLAYERS).is_file()
        };
        Ok(listing(&self.0)?.into_iter().filter(is_ours).collect())
    }
}
