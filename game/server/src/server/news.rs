//! What passes between a tick and the clerk.

use std::time::Duration;

use ph_host::Level;
use ph_net::Fingerprint;
use ph_protocol::Notice;

use super::{Server, matches};
use crate::people::Details;
use crate::{Chore, Edit, News};

impl Server {
    pub fn hear(&mut self, news: News) {
        match news {
            News::Log(Level::Error, text) => self.tell_admins(Level::Error, &text),
            News::Log(level, text) => self.log.add(level, text),
            News::Answer(text) => self.tell_admins(Level::Info, &text),
            News::Replays(count, bytes) => self.replays = (count, bytes),
            News::Counted(key, statistics) => {
                let before = self.people.set_statistics(key, statistics.clone());
                let Some(present) = self.present_as(key) else { return };
                statistics.achievements_since(&before).for_each(|earned| {
                    self.announce(&format!("{} earned \"{}\"", present.name, earned.title))
                });
                self.notify(present.address, Notice::Progress(statistics));
            }
            News::Reloaded(stock) => {
                let maps = std::mem::replace(&mut self.stock, *stock).maps;
                // A map that was named by its path on the command line is in no folder.
                let listed =
                    self.config.maps.iter().flatten().filter_map(|id| maps.get_key_value(id));
                listed.for_each(|(id, map)| {
                    _ = self.stock.maps.entry(id.clone()).or_insert_with(|| map.clone())
                });
                self.stock
                    .refused
                    .iter()
                    .chain(&self.stock.warnings)
                    .for_each(|warning| self.log.add(Level::Warning, warning));
                let (maps, refused, warnings) =
                    (self.stock.maps.len(), self.stock.refused.len(), self.stock.warnings.len());
                let counts =
                    format!("{maps} maps, {refused} refused, and {warnings} warnings in the log");
                self.tell_admins(Level::Info, &format!("Reloaded, for the next match: {counts}"));
                self.list_the_maps_again();
            }
        }
    }

    pub(super) fn list_the_maps_again(&mut self) {
        if self.rotation.poll.is_some() || !self.rotation.nominations.is_empty() {
            self.announce(
                "The list of maps has changed, so the vote and its nominations start again",
            );
        }
        self.rotation = matches::rotation(&self.config, &self.stock, &self.secret);
        self.rotation.begin(&self.content.map.id);
        self.send_the_poll();
    }

    pub(super) fn change_details(&mut self, key: Fingerprint, change: impl FnOnce(&mut Details)) {
        self.chores
            .extend(self.people.change(key, change).map(|details| Chore::Remember(key, details)));
    }

    pub(super) fn keep_the_books(&mut self) {
        self.chores.extend(self.archive.gather().map(|path| Chore::Count(path, false)));
        for (level, text) in self.archive.take_log().collect::<Vec<_>>() {
            self.hear(News::Log(level, text));
        }
        if self.now >= self.next_autosave {
            self.next_autosave =
                self.now + Duration::from_mins(1).mul_f64(self.config.autosave_minutes);
            let now = self.time_of_day();
            let ended = self
                .config
                .banned
                .extract_if(.., |ban| !ban.holds_at(now))
                .map(|ban| ban.id)
                .collect::<Vec<_>>();
            // An id that is banned twice is left in the file, where removing one would remove both.
            let ended =
                ended.into_iter().filter(|id| self.config.banned.iter().all(|ban| ban.id != *id));
            self.chores.extend(
                ended.map(|id| Chore::Edit(Edit::Remove("banned", id))).chain([Chore::Autosave]),
            );
        }
    }
}
