//! What passes between a tick and the clerk.

use std::path::PathBuf;
use std::time::Duration;

use ph_host::{Level, Milestone};
use ph_net::Fingerprint;
use ph_protocol::Notice;

use super::{Server, matches};
use crate::people::Details;
use crate::{Chore, Edit, News};

/// An owner's edit of the settings is noticed within this.
const BETWEEN_WATCHES: Duration = Duration::from_secs(2);

impl Server {
    pub fn hear(&mut self, news: News) {
        match news {
            News::Log(Level::Error, text) => self.tell_admins(Level::Error, &text),
            News::Log(level, text) => self.log.add(level, text),
            News::Answer(text) => self.tell_admins(Level::Info, &text),
            News::Confirmed(reply, unsaved) => self.reply(reply, unsaved),
            News::Edited(versions) => self.follow_an_edit(&versions[0], &versions[1]),
            News::Replays(count, bytes) => self.replays = (count, bytes),
            News::Counted(key, statistics) => {
                let before = self.people.set_statistics(key, statistics.clone());
                let Some((before, present)) = before.zip(self.present_as(key)) else { return };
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
        self.follow_the_archive();
        if self.now >= self.next_autosave {
            self.next_autosave =
                self.now + Duration::from_mins(1).mul_f64(self.config.autosave_minutes);
            let now = self.time_of_day();
            if self.config.banned.extract_if(.., |ban| !ban.holds_at(now)).count() > 0 {
                self.chores.push(Chore::Edit(Edit::Expire(now)));
            }
            self.chores.push(Chore::Autosave);
        }
        if self.now >= self.next_watch {
            self.next_watch = self.now + BETWEEN_WATCHES;
            self.chores.push(Chore::Watch);
        }
    }

    pub(super) fn follow_the_archive(&mut self) {
        for milestone in self.archive.poll() {
            match milestone {
                Milestone::Began(path) => {
                    self.log.info(format!("Recording to {}", path.display()));
                    self.note_the_seats(path);
                }
                Milestone::Round(path) => self.chores.push(Chore::Count(path, false)),
                Milestone::Finished(path) => self.chores.push(Chore::Count(path, true)),
                Milestone::Stalled(why) => self.tell_admins(
                    Level::Error,
                    &format!(
                        "This match is not being recorded: {why}. If it can be before it ends, all of \
                         it is, and otherwise its rounds from here on do not count"
                    ),
                ),
                Milestone::Resumed(_) => {
                    self.tell_admins(Level::Info, "The recording has caught up, and its rounds count")
                }
            }
        }
    }

    /// Tells the ledger who is who in the present match.
    pub(super) fn note_the_seats(&mut self, recording: PathBuf) {
        let remembered = self.ids.iter().filter(|(key, _)| self.people.get(**key).is_some());
        let seats = remembered.map(|(key, player)| (*player, *key));
        self.chores.push(Chore::Seat(recording, seats.collect()));
    }
}
