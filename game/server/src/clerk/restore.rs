//! Putting a backup back.

use std::path::Path;

use anyhow::{Result, bail};
use ph_net::Keypair;
use ph_store::{read_stored, set_aside, write_stored};

use super::folders::KEY;
use super::players::Records;
use super::{Clerk, backups};
use crate::config::ConfigFile;

impl Clerk {
    /// Puts a backup's settings, key and players in the place of the present ones, having backed those up.
    /// Gives what it did, a line for each thing.
    pub fn restore(&mut self, backup: &Path) -> Result<Vec<String>> {
        let records = backups::read_players(backup)?;
        let is_a_mend = self.is_named_to_mend(backup);
        let kept = self.make_a_backup()?;
        let mut told = vec![format!(
            "Restored {}. What was there before is in {}",
            backup.display(),
            kept.display()
        )];
        if is_a_mend {
            told.push("Only what was lost is put back, and all that is newer is kept".into());
        }
        self.restore_settings(backup, is_a_mend, &mut told)?;
        self.restore_key(backup, is_a_mend, &mut told)?;
        self.restore_players(records, is_a_mend, &mut told);
        self.save_players().map(|()| told)
    }

    /// Whether a file is lost, and this is the backup that a start names for it. The owner then has no wish
    /// to go back in time.
    fn is_named_to_mend(&self, backup: &Path) -> bool {
        let lacks_settings = self.settings.as_ref().is_some_and(|settings| !settings.was_read);
        let lost = [(backups::CONFIG, lacks_settings), (KEY, self.key.is_none())];
        let mut named = lost
            .into_iter()
            .filter_map(|(file, is_lost)| self.backups.latest_with(file).filter(|_| is_lost));
        named.any(|named| named.canonicalize().ok() == backup.canonicalize().ok())
    }

    fn restore_settings(
        &mut self,
        backup: &Path,
        is_a_mend: bool,
        told: &mut Vec<String>,
    ) -> Result<()> {
        let Some(settings) = &mut self.settings else { return Ok(()) };
        let before = settings.in_force().cloned();
        let document = match (ConfigFile(backup.join(backups::CONFIG)).document(), before.clone()) {
            (_, Some(before)) if is_a_mend => before,
            (Ok(Some(document)), _) => document,
            (unusable, before) => {
                let why = unusable.err().map_or("it has none".into(), |fault| format!("{fault:#}"));
                let Some(before) = before else {
                    bail!(
                        "nothing is restored, since neither this folder nor the backup has sound settings: {why}"
                    )
                };
                told.push(format!("The backup's settings are not restored: {why}"));
                before
            }
        };
        let changes =
            document.config.access_changed_from(&before.clone().unwrap_or_default().config);
        let aside = settings.replace(document)?;
        told.extend(
            aside.map(|path| format!("The settings that had a fault are in {}", path.display())),
        );
        told.extend(changes.is_empty().then(|| match before {
            Some(_) => "The password, admins, lists and bans are as they last were".into(),
            None => "These settings have no password, admin, allowlist or ban".into(),
        }));
        told.extend(changes);
        Ok(())
    }

    fn restore_players(&mut self, records: Records, is_a_mend: bool, told: &mut Vec<String>) {
        let (present, backed_up) = (self.players.records().clone(), records.clone());
        let restored = self.players.put_back(records);
        let faults = self.ledger.catch_up(&mut self.players, &restored);
        for (id, newer) in present.iter().filter(|(id, _)| is_a_mend && restored.contains(id)) {
            let record = self.players.change(*id);
            if newer.counted > record.counted {
                record.clone_from(newer);
            }
            record.details.clone_from(&newer.details);
        }
        let now = self.players.records();
        let count = |is_so: &dyn Fn(_) -> bool| restored.iter().filter(|&id| is_so(id)).count();
        let behind = count(&|id| present.get(id).is_some_and(|it| it.counted > now[id].counted));
        let counts = [
            (
                "Players whose later rounds are counted again",
                count(&|id| backed_up[id].counted != now[id].counted),
            ),
            (
                "Players whose name, look, mute or ignores go back",
                count(&|id| present.get(id).is_some_and(|it| it.details != now[id].details)),
            ),
            ("Players who had no file, and are back", count(&|id| !present.contains_key(id))),
            ("Players who lose rounds, whose recordings have gone", behind),
        ];
        let counts = counts.into_iter().filter(|(_, count)| *count > 0);
        told.extend(counts.map(|(who, count)| format!("{who}: {count}")));
        told.extend(faults.iter().filter(|_| behind > 0).map(|fault| format!("{fault:#}")));
    }

    fn restore_key(
        &mut self,
        backup: &Path,
        is_a_mend: bool,
        told: &mut Vec<String>,
    ) -> Result<()> {
        if is_a_mend && self.key.is_some() {
            return Ok(());
        }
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
