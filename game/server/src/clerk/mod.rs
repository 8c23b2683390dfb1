//! All of a server's files but the recording that is being written. A tick hands the clerk chores,
//! and never waits for a disk.

mod backups;
mod folders;
mod ledger;
mod office;
mod players;
mod replays;
mod restore;
mod settings;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use ph_host::Level;
use ph_net::{Fingerprint, Keypair};
use ph_recording::Statistics;
use ph_rules::PlayerId;
use ph_store::{read_or_make, read_stored};

pub(crate) use backups::CONFIG;
pub use folders::Folders;
pub use ledger::Recount;
pub use office::Office;

use crate::config::{Document, Edit};
use crate::people::{Details, People};
use crate::{Config, Stock};
use backups::Backups;
use folders::{BACKUPS, KEY, LEDGER, PLAYERS};
use ledger::Ledger;
use players::Players;
use replays::Replays;
use settings::SettingsStore;

#[derive(Debug)]
pub enum Chore {
    Edit(Edit),
    Remember(Fingerprint, Details),
    /// Takes a player out of `players/` and `ledger/`.
    Forget(Fingerprint),
    /// Comes back once the chores before it are on the disk, or cannot be put there.
    Confirm(Reply),
    /// Looks whether the owner has edited or removed the settings or the key.
    Watch,
    /// Who is who in the match that is being recorded in this file.
    Seat(PathBuf, BTreeMap<PlayerId, Fingerprint>),
    /// Counts the finished rounds that are on the disk. True if there will be no more in that file.
    Count(PathBuf, bool),
    Limit(Limits),
    /// Counts whatever could not be read, and backs up if that is due.
    Autosave,
    /// An admin asked for these three, and is told how they went.
    Save,
    BackUp,
    Reload,
}

/// The answer to a command.
#[derive(Debug)]
pub struct Reply {
    /// `None` is the console.
    pub(crate) to: Option<Fingerprint>,
    pub(crate) answer: String,
    /// What the log has before the answer, if the command is one that is logged.
    pub(crate) heading: Option<String>,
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
    /// With why it is not saved, if it is not.
    Confirmed(Reply, Option<String>),
    /// The owner has edited the settings: what they were, and what they are.
    Edited(Box<[Config; 2]>),
    Counted(Fingerprint, Statistics),
    Reloaded(Box<Stock>),
    /// The number of recordings, and their bytes.
    Replays(usize, u64),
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
    /// Solo play has no settings, and no key.
    settings: Option<SettingsStore>,
    key: Option<Keypair>,
    players: Players,
    ledger: Ledger,
    replays: Replays,
    backups: Backups,
    limits: Limits,
    to_forget: BTreeSet<Fingerprint>,
    /// Since the last backup.
    has_changed: bool,
    /// Why the last save failed, so that a disk which stays full is reported once.
    complaint: Option<String>,
    /// Why the last edit can never be saved, until whoever made it has been told.
    refusal: Option<String>,
    news: Vec<News>,
    _lock: Option<File>,
}

impl Clerk {
    /// Takes the folder for this process, reads it, and counts any round that a crash left uncounted.
    pub fn open(folders: Folders, limits: Limits) -> Result<Self> {
        let (mut news, backups) = (Vec::new(), folders.backups());
        let lock = folders.lock(&mut news)?;
        for folder in ["", PLAYERS, LEDGER, BACKUPS] {
            ph_store::clear_drafts(&folders.own.join(folder));
        }
        let (players, restored) = Players::load(folders.own.join(PLAYERS), &backups, &mut news)?;
        let settings = folders.config.clone().map(|file| SettingsStore::open(file, &backups));
        let mut clerk = Self {
            settings: settings.transpose()?,
            key: read_stored(&folders.own.join(KEY)).ok().flatten(),
            ledger: Ledger::open(
                folders.own.join(LEDGER),
                folders.replays.clone(),
                players.latest_match(),
            )?,
            replays: Replays::new(folders.replays.clone()),
            folders,
            players,
            backups,
            limits,
            to_forget: BTreeSet::new(),
            has_changed: true,
            complaint: None,
            refusal: None,
            news,
            _lock: lock,
        };
        let faults = clerk.ledger.catch_up(&mut clerk.players, &restored);
        clerk.news.extend(
            faults.into_iter().map(|fault| News::Log(Level::Warning, format!("{fault:#}"))),
        );
        let saved = clerk.save_players();
        clerk.report(saved);
        Ok(clerk)
    }

    /// Writes the default settings if there are none, and gives the server's key, which is likewise new
    /// if there is no sound one.
    pub(crate) fn make_what_is_missing(&mut self) -> Result<Keypair> {
        let is_missing = self.folders.config.as_ref().is_some_and(|file| !file.0.exists());
        if let Some(settings) = self.settings.as_mut().filter(|_| is_missing) {
            settings.replace(Document::default())?;
        }
        let path = self.folders.own.join(KEY);
        ph_store::read_or_set_aside::<Keypair>(&path)?;
        let key = read_or_make(&path, Keypair::generate)?;
        Ok(self.key.insert(key).clone())
    }

    /// What opening the folder found wrong, and did about it.
    pub fn take_log(&mut self) -> Vec<String> {
        let text = |news| if let News::Log(_, text) = news { Some(text) } else { None };
        self.news.drain(..).filter_map(text).collect()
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
        self.has_changed |=
            matches!(chore, Chore::Edit(_) | Chore::Remember(..) | Chore::Forget(_));
        let done = match chore {
            Chore::Edit(edit) => {
                let refusal = self.settings.as_mut().and_then(|store| store.edit(edit).err());
                self.refusal = refusal.map(|why| why.to_string());
                Ok(())
            }
            Chore::Remember(id, details) => {
                self.to_forget.remove(&id);
                self.players.change(id).details = details;
                Ok(())
            }
            Chore::Forget(id) => {
                self.to_forget.insert(id);
                Ok(())
            }
            Chore::Confirm(reply) => {
                // Every chore ends with a save.
                self.news
                    .push(News::Confirmed(reply, self.refusal.take().or(self.complaint.clone())));
                Ok(())
            }
            Chore::Watch => Ok(()),
            Chore::Seat(recording, seats) => self.ledger.seat(&recording, seats),
            Chore::Count(recording, is_last) => self.count(&recording, is_last),
            Chore::Limit(limits) => {
                self.limits = limits;
                self.tidy_replays()
            }
            Chore::Autosave => self.autosave(),
            Chore::Save => {
                self.save();
                let fault = self.settings.as_ref().and_then(SettingsStore::fault);
                self.news.push(News::Answer(match self.complaint.as_deref().or(fault) {
                    Some(why) => format!("Not saved: {why}"),
                    None => "Everything is saved".into(),
                }));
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
        self.complaint.map_or(Ok(()), |why| Err(format!("Stopping with changes unsaved: {why}")))
    }

    /// Counts every recording afresh, and says wherever that is not what is stored.
    pub fn recount(&self) -> Recount {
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
        // That takes in any edit of the owner's.
        self.save();
        let made = self.make_a_backup().context("No backup could be made")?;
        self.has_changed = false;
        self.backups.keep_latest(self.limits.backups_kept as usize)?;
        Ok(made)
    }

    /// Of what is in force, whatever has become of the files.
    fn make_a_backup(&self) -> Result<PathBuf> {
        let settings =
            self.settings.as_ref().and_then(|store| Some(store.in_force()?.text.as_str()));
        self.backups.make(settings, self.key.as_ref(), self.players.records())
    }

    fn tidy_replays(&mut self) -> Result<()> {
        self.news.extend(self.replays.tidy(self.limits.replays_max_gb, &mut self.ledger)?);
        Ok(())
    }

    fn save_settings(&mut self) -> Result<()> {
        let saved = self.settings.as_mut().map_or(Ok(()), |store| store.sync(&mut self.news));
        self.has_changed |= self.news.iter().any(|news| matches!(news, News::Edited(_)));
        saved
    }

    fn save_key(&mut self) -> Result<()> {
        let path = self.folders.own.join(KEY);
        if let Some(key) = self.key.as_ref().filter(|_| !path.exists()) {
            ph_store::write_new(&path, &ph_store::encode(key)?)?;
            self.news
                .push(News::Answer(format!("{} had gone, and is written again", path.display())));
        }
        Ok(())
    }

    fn save_players(&mut self) -> Result<()> {
        while let Some(&id) = self.to_forget.first() {
            self.ledger.forget(id)?;
            self.players.forget(id)?;
            self.to_forget.remove(&id);
        }
        self.ledger.save().and(self.players.save()).and_then(|()| self.ledger.close_finished())
    }

    fn save(&mut self) {
        let saved = self.save_settings().and(self.save_key()).and(self.save_players());
        self.report(saved);
    }

    fn report(&mut self, saved: Result<()>) {
        let complaint = saved.err().map(|fault| format!("{fault:#}"));
        match (std::mem::replace(&mut self.complaint, complaint.clone()), complaint) {
            (None, Some(why)) => self.news.push(News::Log(
                Level::Error,
                format!("Not saved: {why}. Play goes on, and it is tried again every few seconds"),
            )),
            (Some(_), None) => {
                self.news.push(News::Log(Level::Info, "Everything is saved again".into()))
            }
            _ => {}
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
