//! Putting a backup back.

use std::path::Path;

use anyhow::Result;
use ph_net::Keypair;
use ph_store::{read_stored, set_aside, write_stored};

use super::folders::KEY;
use super::{Clerk, backups};
use crate::config::ConfigFile;

impl Clerk {
    /// Puts a backup's settings, key and players in the place of the present ones, having backed those up.
    /// Gives what it did, a line for each thing.
    pub fn restore(&mut self, backup: &Path) -> Result<Vec<String>> {
        let records = backups::read_players(backup)?;
        let kept = self.make_a_backup()?;
        let mut told = vec![format!(
            "Restored {}. What was there before is in {}",
            backup.display(),
            kept.display()
        )];
        self.restore_settings(backup, &mut told)?;
        self.restore_key(backup, &mut told)?;

        let restored = self.players.put_back(records);
        let before = self.players.records().clone();
        let faults = self.ledger.catch_up(&mut self.players, &restored);
        let has_grown = |id: &&_| before[*id].counted != self.players.records()[*id].counted;
        let grown = restored.iter().filter(has_grown).count();
        told.extend(
            (grown > 0)
                .then(|| format!("Later rounds are counted again. Players who had any: {grown}")),
        );
        told.extend(faults.iter().map(|fault| format!("Lost from the statistics: {fault:#}")));
        self.save_players().map(|()| told)
    }

    fn restore_settings(&mut self, backup: &Path, told: &mut Vec<String>) -> Result<()> {
        let Some(settings) = &mut self.settings else { return Ok(()) };
        let before = settings.in_force().clone();
        let is_this_one = |from: &Path| from.canonicalize().ok() == backup.canonicalize().ok();
        let has_lost_its_key =
            self.key.is_none() && self.backups.latest_with(KEY).as_deref().is_some_and(is_this_one);
        let document = match ConfigFile(backup.join(backups::CONFIG)).document() {
            // Whoever mends a lost file from the latest backup wants the bans since too.
            _ if (has_lost_its_key && settings.was_read)
                || settings.recovered_from.as_deref().is_some_and(is_this_one) =>
            {
                told.push("What commands have changed in the settings since then is kept".into());
                before.clone()
            }
            Ok(Some(document)) => document,
            unusable => {
                let why = unusable.err().map_or("it has none".into(), |fault| format!("{fault:#}"));
                told.push(format!("The backup's settings are not restored: {why}"));
                return Ok(());
            }
        };
        let changes = document.config.access_changed_from(&before.config);
        let aside = settings.replace(document)?;
        told.extend(
            aside.map(|path| format!("The settings that had a fault are in {}", path.display())),
        );
        told.extend(
            changes
                .is_empty()
                .then(|| "The password, admins, lists and bans are as they were".into()),
        );
        told.extend(changes);
        Ok(())
    }

    fn restore_key(&mut self, backup: &Path, told: &mut Vec<String>) -> Result<()> {
        let path = self.folders.own.join(KEY);
        let Ok(Some(key)) = read_stored::<Keypair>(&backup.join(KEY)) else {
            let lacking =
                format!("Neither it nor this folder has a sound {KEY}; copy the old one in");
            told.extend(self.key.is_none().then_some(lacking));
            return Ok(());
        };
        match self.key.replace(key.clone()) {
            Some(own) if own.fingerprint() == key.fingerprint() => return Ok(()),
            Some(_) => told
                .push("The key is the backup's again, so only invites from that time work".into()),
            None if path.exists() => {
                told.push(format!("The damaged key is in {}", set_aside(&path)?.display()))
            }
            None => told.push("The key is back".into()),
        }
        Ok(write_stored(&path, &key)?)
    }
}
