//! Where a host's files are, and what about them stops a start.

use std::fs::{self, File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ph_cli::{Faults, name_of};
use ph_host::Level;
use ph_net::Keypair;
use ph_store::read_stored;

use super::backups::{self, Backups};
use super::{News, listing, players};
use crate::config::ConfigFile;

pub(super) const PLAYERS: &str = "players";
pub(super) const LEDGER: &str = "ledger";
pub(super) const BACKUPS: &str = "backups";
pub(super) const KEY: &str = "server.key";
const LOCK: &str = "server.lock";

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

impl Folders {
    /// Everything is beside the settings.
    pub fn beside(config: PathBuf) -> Self {
        let own = config.parent().unwrap_or(Path::new("")).to_owned();
        Self {
            replays: own.join("replays"),
            content: own.clone(),
            own,
            config: Some(ConfigFile(config)),
        }
    }

    /// All that a clerk writes.
    pub fn of_the_clerk(&self) -> Vec<PathBuf> {
        let own = [PLAYERS, LEDGER, BACKUPS, KEY, LOCK].map(|name| self.own.join(name));
        let settings = self.config.iter().flat_map(|file| [file.0.clone(), file.history_path()]);
        own.into_iter().chain(settings).collect()
    }

    /// Refuses a used folder that has lost its settings or its key, unless the owner wants new ones.
    pub(crate) fn check_nothing_is_lost(&self, is_afresh: bool) -> Result<()> {
        let Some(ConfigFile(settings)) = &self.config else { return Ok(()) };
        let (key, mut faults) = (self.own.join(KEY), Vec::new());
        let has_been_played = [PLAYERS, LEDGER].into_iter().any(|name| {
            let files = listing(&self.own.join(name)).unwrap_or_default();
            files.iter().any(|file| file.extension().is_some_and(|ending| ending == "json"))
        });
        let is_used = has_been_played || self.backups().latest_with(backups::PLAYERS).is_some();
        if !is_afresh && !settings.exists() && (is_used || key.exists()) {
            faults.push(format!(
                "{} is missing from a folder that has been used, and without it there would be no \
                 password, admins or bans. Put it back{}. To have the defaults, start with --afresh",
                name_of(settings),
                self.way_back(backups::CONFIG)
            ));
        }
        match read_stored::<Keypair>(&key) {
            Ok(None) if is_used && !is_afresh => faults.push(format!(
                "{} is missing from a folder that has been used, and with a new key no invite would \
                 work. Put it back{}. To have a new one, start with --afresh",
                name_of(&key),
                self.way_back(KEY)
            )),
            Err(fault) if is_afresh && fault.kind() == ErrorKind::InvalidData => {}
            Err(fault) => faults.push(format!(
                "{fault}. Put a sound copy back{}. To have a new key, start with --afresh",
                self.way_back(KEY)
            )),
            Ok(_) => {}
        }
        Ok(faults.is_empty().ok_or(Faults(faults))?)
    }

    /// The end of a sentence, which names the latest backup that has a file.
    pub(crate) fn way_back(&self, file: &str) -> String {
        let config = self.config.as_ref().filter(|file| file.0 != Path::new(backups::CONFIG));
        let config = config.map_or_default(|file| format!(" --config {}", name_of(&file.0)));
        self.backups().latest_with(file).map_or_default(|backup| {
            format!(", or run `ph-server{config} --restore {}`", name_of(&backup))
        })
    }

    /// What else in the folder would stop a start. It writes nothing.
    pub(crate) fn check_the_rest(&self) -> Result<()> {
        players::read_all(&self.own.join(PLAYERS))?;
        listing(&self.own.join(LEDGER))?;
        if !self.own.join(KEY).exists() {
            let there = self.own.ancestors().map(|it| it.join(".")).find(|it| it.exists());
            tempfile::tempfile_in(there.unwrap_or_default())
                .with_context(|| format!("{} cannot be made", name_of(&self.own.join(KEY))))?;
        }
        Ok(())
    }

    /// Whether a server is running here.
    pub(crate) fn is_in_use(&self) -> bool {
        let is_locked =
            |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        File::open(self.own.join(LOCK)).is_ok_and(is_locked)
    }

    /// `None` on a disk that cannot be written to, where a second server could do no harm.
    pub(super) fn lock(&self, news: &mut Vec<News>) -> Result<Option<File>> {
        let path = self.own.join(LOCK);
        // Windows cannot lock a file that is open only to append.
        let open = |()| File::options().write(true).create(true).truncate(false).open(&path);
        match fs::create_dir_all(&self.own).and_then(open).map(|file| (file.try_lock(), file)) {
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

    pub(super) fn backups(&self) -> Backups {
        Backups(self.own.join(BACKUPS))
    }
}
