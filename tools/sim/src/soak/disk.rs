//! A server's folder, parts of which stop working for a while.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use ph_math::Rng;
use ph_server::Folders;
use tempfile::TempDir;

use super::Draw;

const PARTS: [&str; 5] = ["players", "ledger", "replays", "backups", "server.json"];
const ASIDE: &str = "aside";

pub(super) struct Disk {
    folder: TempDir,
    broken: Option<PathBuf>,
}

impl Disk {
    pub(super) fn new() -> Result<Self> {
        Ok(Self { folder: TempDir::new()?, broken: None })
    }

    pub(super) fn folders(&self) -> Folders {
        Folders::beside(self.folder.path().join("server.json"))
    }

    /// Puts a useless file in the place of one part, so that nothing there can be read or written. That
    /// works for root too, whom no permission stops. Call it only when all is mended.
    pub(super) fn break_a_part(&mut self, rng: &mut Rng) -> Result<()> {
        let part = self.folder.path().join(rng.one_of(&PARTS));
        if part.exists() {
            fs::rename(&part, self.folder.path().join(ASIDE))?;
        }
        fs::write(self.broken.insert(part), "broken")?;
        Ok(())
    }

    pub(super) fn mend(&mut self) -> Result<()> {
        let Some(part) = self.broken.take() else { return Ok(()) };
        fs::remove_file(&part)?;
        let aside = self.folder.path().join(ASIDE);
        if aside.exists() {
            fs::rename(aside, part)?;
        }
        Ok(())
    }

    pub(super) fn has_a_broken_ledger(&self) -> bool {
        self.broken.as_ref().is_some_and(|part| part.ends_with("ledger"))
    }

    /// Cuts a player's file short, if there is one.
    pub(super) fn tear(&self, player: ph_net::Fingerprint) -> Result<()> {
        let path = self.folder.path().join(format!("players/{player}.json"));
        fs::read(&path).map_or(Ok(()), |whole| Ok(fs::write(path, &whole[..whole.len() / 2])?))
    }
}
