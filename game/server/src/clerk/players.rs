//! `players/`: a file for each.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ph_host::Level;
use ph_net::Fingerprint;
use ph_recording::Statistics;
use ph_store::{read_stored, write_stored};
use serde::{Deserialize, Serialize};

use super::backups::{Backups, stamp};
use super::{News, listing};
use crate::people::{Details, People, Person};

/// A match's number in the ledger, and a round of it.
pub(super) type RoundId = (u64, u32);
pub(super) type Records = BTreeMap<Fingerprint, Record>;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Record {
    #[serde(flatten)]
    pub details: Details,
    pub statistics: Statistics,
    /// They follow from the statistics, and are here for whoever reads the file.
    #[serde(default)]
    pub achievements: Vec<String>,
    /// The last round that is in the statistics. It is written with them, so none can count twice.
    pub counted: RoundId,
}

impl Record {
    /// False if the round is in it already.
    pub(super) fn count(&mut self, round: RoundId, earned: &Statistics) -> bool {
        let is_new = self.counted < round;
        if is_new {
            self.statistics.add(earned);
            self.achievements =
                self.statistics.achievements().map(|each| each.title.into()).collect();
            self.counted = round;
        }
        is_new
    }
}

pub(super) struct Players {
    folder: PathBuf,
    records: Records,
    unsaved: BTreeSet<Fingerprint>,
}

impl Players {
    /// Also gives those whose files were damaged, and now have only what a backup had.
    pub(super) fn load(
        folder: PathBuf,
        backups: &Backups,
        news: &mut Vec<News>,
    ) -> Result<(Self, BTreeSet<Fingerprint>)> {
        let (mut records, damaged) = read_all(&folder)?;
        let mut found = backups.find(damaged.keys().copied().collect())?;
        for (id, (path, fault)) in &damaged {
            // It is copied and not moved, so that a crash before it is replaced does not lose the player.
            let aside = path.with_extension(format!("damaged-{}", stamp()));
            let kept = fs::copy(path, &aside).map_or_else(
                |error| format!("It could not be set aside: {error}"),
                |_| format!("It is set aside as {}", aside.display()),
            );
            let (outcome, record) = match found.remove(id) {
                Some((backup, record)) => (
                    format!(
                        "The player is restored from {} and the recordings. Any name, look, mute or \
                         ignore that is newer is lost",
                        backup.display()
                    ),
                    record,
                ),
                None => (
                    "No backup has the player, so their statistics are counted again from the \
                     recordings. Their names, look, mute and ignores are lost"
                        .into(),
                    Record::default(),
                ),
            };
            news.push(News::Log(Level::Error, format!("{fault}. {kept}. {outcome}")));
            records.insert(*id, record);
        }
        let restored: BTreeSet<Fingerprint> = damaged.into_keys().collect();
        Ok((Self { folder, records, unsaved: restored.clone() }, restored))
    }

    pub(super) fn records(&self) -> &Records {
        &self.records
    }

    pub(super) fn people(&self) -> People {
        let person = |record: &Record| Person {
            details: record.details.clone(),
            statistics: record.statistics.clone(),
        };
        self.records.iter().map(|(id, record)| (*id, person(record))).collect()
    }

    pub(super) fn statistics(&self, id: Fingerprint) -> Statistics {
        self.records.get(&id).map(|record| record.statistics.clone()).unwrap_or_default()
    }

    pub(super) fn latest_match(&self) -> u64 {
        self.records.values().map(|record| record.counted.0).max().unwrap_or(0)
    }

    pub(super) fn change(&mut self, id: Fingerprint) -> &mut Record {
        self.unsaved.insert(id);
        self.records.entry(id).or_default()
    }

    pub(super) fn save(&mut self) -> Result<()> {
        while let Some(id) = self.unsaved.first() {
            write_stored(&path_of(&self.folder, *id), &self.records[id])?;
            self.unsaved.pop_first();
        }
        Ok(())
    }

    /// Puts earlier records in the place of the present ones, and gives whose they are. Whoever has
    /// come since stays.
    pub(super) fn put_back(&mut self, records: Records) -> BTreeSet<Fingerprint> {
        let ids: BTreeSet<Fingerprint> = records.keys().copied().collect();
        self.unsaved.extend(&ids);
        self.records.extend(records);
        ids
    }

    /// Damaged copies of their file go too.
    pub(super) fn forget(&mut self, id: Fingerprint) -> Result<()> {
        self.unsaved.remove(&id);
        self.records.remove(&id);
        let stem = id.to_string();
        let is_theirs = |path: &PathBuf| path.file_stem().is_some_and(|own| *own == *stem);
        let mut files = listing(&self.folder)?.into_iter().filter(is_theirs);
        files
            .try_for_each(|path| fs::remove_file(&path).with_context(|| path.display().to_string()))
    }
}

type Damaged = BTreeMap<Fingerprint, (PathBuf, io::Error)>;

pub(super) fn read_all(folder: &Path) -> Result<(Records, Damaged)> {
    let (mut records, mut damaged) = (Records::new(), Damaged::new());
    for (id, path) in listing(folder)?.into_iter().filter_map(|path| Some((id_of(&path)?, path))) {
        match read_stored(&path) {
            Ok(record) => records.extend(record.map(|record| (id, record))),
            Err(fault) if fault.kind() == ErrorKind::InvalidData => {
                _ = damaged.insert(id, (path, fault))
            }
            // A later format, or a file that may not be read, is sound for all that is known.
            Err(fault) => return Err(fault.into()),
        }
    }
    Ok((records, damaged))
}

pub(super) fn peek(folder: &Path, id: Fingerprint) -> Result<Statistics> {
    Ok(read_stored::<Record>(&path_of(folder, id))?.unwrap_or_default().statistics)
}

fn path_of(folder: &Path, id: Fingerprint) -> PathBuf {
    folder.join(format!("{id}.json"))
}

fn id_of(path: &Path) -> Option<Fingerprint> {
    path.file_name()?.to_str()?.strip_suffix(".json")?.parse().ok()
}
