//! All of a server's files but the recording that is being written. A tick hands the clerk chores,
//! and never waits for a disk.

mod backups;
mod ledger;
mod office;
mod players;
mod replays;

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ph_host::Level;
use ph_net::Fingerprint;
use ph_recording::Statistics;
use ph_rules::PlayerId;

pub use office::Office;

use crate::config::{ConfigFile, Edit};
use crate::people::{Details, People};
use crate::{Config, Stock};
use backups::Backups;
use ledger::Ledger;
use players::Players;

const PLAYERS: &str = "players";
const LEDGER: &str = "ledger";
const BACKUPS: &str = "backups";
const LOCK: &str = "server.lock";

/// Where a host's files are.
#[derive(Clone, Debug)]
pub struct Folders {
    /// For the key, `players/`, `ledger/` and `backups/`.
    pub own: PathBuf,
    /// Solo play has none.
    pub config: Option<ConfigFile>,
    pub replays: PathBuf,
    /// For `maps/`, `props/` and `taunts/`.
    pub content: PathBuf,
}

#[derive(Debug)]
pub enum Chore {
    Edit(Edit),
    Remember(Fingerprint, Details),
    /// Who is who in the match that is being recorded in this file.
    Seat(PathBuf, BTreeMap<PlayerId, Fingerprint>),
    /// Counts the finished rounds that are on the disk. True if there will be no more in that file.
    Count(PathBuf, bool),
    Limit(Limits),
    /// Tries again whatever could not be written, and backs up if that is due.
    Autosave,
    /// An admin asked for these three, and is told how they went.
    Save,
    BackUp,
    Reload,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    backups_kept: u32,
    replays_max_gb: Option<f64>,
}

#[derive(Debug)]
pub enum News {
    Log(Level, String),
    /// For the log and for the admins who are on.
    Answer(String),
    Counted(Fingerprint, Statistics),
    Reloaded(Box<Stock>),
    /// The number of recordings, and their bytes.
    Replays(usize, u64),
}

impl Folders {
    /// All that a clerk writes.
    pub fn of_the_clerk(&self) -> Vec<PathBuf> {
        let own = [PLAYERS, LEDGER, BACKUPS, LOCK].map(|name| self.own.join(name));
        own.into_iter().chain(self.config.iter().map(|file| file.0.clone())).collect()
    }
}

impl Limits {
    pub fn of(config: &Config) -> Self {
        Self { backups_kept: config.backups_kept, replays_max_gb: config.replays_max_gb }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::of(&Config::default())
    }
}

pub struct Clerk {
    folders: Folders,
    players: Players,
    ledger: Ledger,
    backups: Backups,
    limits: Limits,
    unsaved_edits: Vec<Edit>,
    has_changed: bool,
    /// Why the last save failed, so that a disk which stays full is reported once.
    complaint: Option<String>,
    news: Vec<News>,
    _lock: Option<File>,
}

impl Clerk {
    /// Takes the folder for this process, reads it, and counts any round that a crash left uncounted.
    pub fn open(folders: Folders, limits: Limits) -> Result<Self> {
        let (mut news, backups) = (Vec::new(), Backups(folders.own.join(BACKUPS)));
        let lock = lock(&folders.own, &mut news)?;
        for folder in ["", PLAYERS, LEDGER, BACKUPS] {
            ph_store::clear_drafts(&folders.own.join(folder));
        }
        let (players, restored) = Players::load(folders.own.join(PLAYERS), &backups, &mut news)?;
        let ledger = Ledger::open(
            folders.own.join(LEDGER),
            folders.replays.clone(),
            players.latest_match(),
        )?;
        let (unsaved_edits, complaint) = (Vec::new(), None);
        let mut clerk = Self {
            folders,
            players,
            ledger,
            backups,
            limits,
            unsaved_edits,
            has_changed: true,
            complaint,
            news,
            _lock: lock,
        };
        let faults = clerk.ledger.catch_up(&mut clerk.players, &restored);
        clerk.news.extend(
            faults.into_iter().map(|fault| News::Log(Level::Warning, format!("{fault:#}"))),
        );
        clerk.save();
        Ok(clerk)
    }

    /// One player's statistics as they are stored, whoever has the folder.
    pub fn peek(folders: &Folders, id: Fingerprint) -> Result<Statistics> {
        players::peek(&folders.own.join(PLAYERS), id)
    }

    pub fn people(&self) -> People {
        self.players.people()
    }

    /// Does a chore, and gives all the news since the last.
    pub fn work(&mut self, chore: Chore) -> Vec<News> {
        self.has_changed |= matches!(chore, Chore::Edit(_) | Chore::Remember(..));
        let done = match chore {
            Chore::Edit(edit) => {
                self.unsaved_edits.push(edit);
                // Whoever made it is told if it cannot be saved, whatever others have been told.
                self.complaint = None;
                Ok(())
            }
            Chore::Remember(id, details) => {
                self.players.change(id).details = details;
                Ok(())
            }
            Chore::Seat(recording, seats) => self.ledger.seat(&recording, seats),
            Chore::Count(recording, is_last) => self.count(&recording, is_last),
            Chore::Limit(limits) => {
                self.limits = limits;
                self.tidy_replays()
            }
            Chore::Autosave => self.autosave(),
            Chore::Save => {
                self.save();
                self.news.push(News::Answer(
                    self.complaint
                        .as_ref()
                        .map_or("Everything is saved".into(), |why| format!("Not saved: {why}")),
                ));
                Ok(())
            }
            Chore::BackUp => {
                let answer =
                    self.back_up().map(|folder| format!("Backed up to {}", folder.display()));
                self.news.push(News::Answer(answer.unwrap_or_else(|fault| format!("{fault:#}"))));
                Ok(())
            }
            Chore::Reload => {
                self.news.push(News::Reloaded(Box::new(Stock::load(&self.folders.content))));
                Ok(())
            }
        };
        self.news.extend(done.err().map(|fault| News::Log(Level::Error, format!("{fault:#}"))));
        self.save();
        std::mem::take(&mut self.news)
    }

    /// A last try. The error says what is lost.
    pub(crate) fn close(mut self) -> Result<(), String> {
        self.save();
        let changes = self.unsaved_edits.len();
        self.complaint.map_or(Ok(()), |why| {
            Err(format!(
                "Stopping with files unsaved, and {changes} changes to the settings lost: {why}"
            ))
        })
    }

    /// Puts a backup's settings and players in the place of the present ones, having backed those up.
    pub fn restore(&mut self, backup: &Path) -> Result<PathBuf> {
        let (config, records) = backups::read(backup)?;
        let kept = self.backups.make(self.folders.config.as_ref(), self.players.records())?;
        if let Some((file, text)) = self.folders.config.as_ref().zip(config) {
            ph_store::write_whole(&file.0, text.as_bytes())?;
        }
        self.players.replace_all(records)?;
        Ok(kept)
    }

    /// Counts every recording afresh, and says wherever that is not what is stored.
    pub fn recount(&self) -> Vec<String> {
        self.ledger.recount(&self.players)
    }

    fn count(&mut self, recording: &Path, is_last: bool) -> Result<()> {
        self.ledger.owe(recording, is_last);
        let faults = self.count_what_is_owed();
        self.news.extend(faults.iter().map(|fault| News::Log(Level::Error, format!("{fault:#}"))));
        if is_last { self.tidy_replays() } else { Ok(()) }
    }

    fn autosave(&mut self) -> Result<()> {
        // Whatever fails again has been reported already.
        self.count_what_is_owed();
        if self.has_changed && self.backups.is_due() {
            self.back_up().map(drop)
        } else {
            self.tidy_replays()
        }
    }

    fn count_what_is_owed(&mut self) -> Vec<anyhow::Error> {
        let (counted, faults) = self.ledger.count(&mut self.players);
        self.has_changed |= !counted.is_empty();
        // A player hears of a round only once it is in their file, or cannot be put there.
        self.save();
        self.news
            .extend(counted.into_iter().map(|id| News::Counted(id, self.players.statistics(id))));
        faults
    }

    fn back_up(&mut self) -> Result<PathBuf> {
        let made = self
            .backups
            .make(self.folders.config.as_ref(), self.players.records())
            .context("No backup could be made")?;
        self.has_changed = false;
        self.backups.keep_latest(self.limits.backups_kept as usize)?;
        Ok(made)
    }

    fn tidy_replays(&mut self) -> Result<()> {
        let tidied = replays::tidy(&self.folders.replays, self.limits.replays_max_gb, |path| {
            self.ledger.needs(path)
        });
        self.news.extend(tidied?);
        Ok(())
    }

    fn save_edits(&mut self) -> Result<()> {
        let Some(file) = self.folders.config.as_ref().filter(|_| !self.unsaved_edits.is_empty())
        else {
            return Ok(());
        };
        for why in file.edit(&self.unsaved_edits)? {
            let told = "A change holds only for this run, since without its flags the server could not start";
            self.news.push(News::Log(Level::Error, format!("{told}: {why:#}")));
        }
        self.unsaved_edits.clear();
        Ok(())
    }

    fn save(&mut self) {
        let config = self.save_edits();
        let saved = config.and(
            self.ledger.save().and(self.players.save()).and_then(|()| self.ledger.close_finished()),
        );
        let complaint = saved.err().map(|fault| format!("{fault:#}"));
        match (std::mem::replace(&mut self.complaint, complaint.clone()), complaint) {
            (None, Some(why)) => self.news.push(News::Log(
                Level::Error,
                format!("Not saved: {why}. Play goes on, and it is tried again at each autosave"),
            )),
            (Some(_), None) => {
                self.news.push(News::Log(Level::Info, "Everything is saved again".into()))
            }
            _ => {}
        }
    }
}

/// `None` on a disk that cannot be written to, where a second server could do no harm.
fn lock(folder: &Path, news: &mut Vec<News>) -> Result<Option<File>> {
    let path = folder.join(LOCK);
    let locked = fs::create_dir_all(folder)
        .and_then(|()| File::options().append(true).create(true).open(&path))
        .map(|file| (file.try_lock(), file));
    match locked {
        Ok((Ok(()), file)) => Ok(Some(file)),
        Ok((Err(TryLockError::WouldBlock), _)) => bail!(
            "another server or game is using {}; stop that, or give this one a folder of its own",
            path.display()
        ),
        Ok((Err(TryLockError::Error(error)), _)) | Err(error) => {
            news.push(News::Log(Level::Warning, format!("{}: {error}", path.display())));
            Ok(None)
        }
    }
}

/// What is in a folder, in order of name. A folder that is not there has nothing.
fn listing(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match folder.read_dir() {
        Err(_) if !folder.is_dir() => return Ok(Vec::new()),
        entries => entries.and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()),
    };
    let mut paths: Vec<PathBuf> = entries.with_context(|| folder.display().to_string())?;
    paths.sort();
    Ok(paths)
}
