//! What follows from a change to the settings, by a command or in the file.

use std::collections::BTreeSet;

use ph_host::Level;
use ph_net::Fingerprint;
use ph_protocol::Denial;
use ph_rules::Act;

use super::Server;
use crate::setup::listed_maps;
use crate::{Chore, Config, Limits};

/// The socket is open, and the secret is drawn.
const AT_THE_NEXT_START: [&str; 5] = ["port", "bind", "transport", "public_address", "seed"];

impl Server {
    /// The owner has edited the file from one to the other.
    pub(super) fn follow_an_edit(&mut self, before: &Config, after: &Config) {
        self.config.follow(before, after);
        let keys = after.keys_changed_from(before).into_iter();
        let keys: Vec<String> =
            keys.map(|key| format!("{key}{}", self.put_in_force(key))).collect();
        self.tell_admins(Level::Admin, &format!("The settings were edited: {}", keys.join(", ")));
        for line in after.access_changed_from(before) {
            self.tell_admins(Level::Admin, &line);
        }
    }

    /// Call this once a key has changed. Gives words for when that holds, unless it is at once.
    pub(super) fn put_in_force(&mut self, key: &str) -> &'static str {
        match key {
            "voice" => self.say_who_may_talk(),
            "backups_kept" | "replays_max_gb" => {
                self.chores.push(Chore::Limit(Limits::of(&self.config)))
            }
            "maps" | "shuffle_maps" => match listed_maps(&self.config, &self.stock) {
                Ok(_) => self.list_the_maps_again(),
                Err(why) => self.tell_admins(Level::Error, &format!("maps: {why}")),
            },
            "rules" | "preset" => {
                let content =
                    self.stock.library.content(self.content.map.clone(), &self.config.rules());
                match content {
                    Ok(content) => {
                        self.have_rules_changed = content.settings != self.content.settings
                    }
                    Err(why) => self.tell_admins(Level::Error, &format!("rules: {why}")),
                }
                return " from the next round on";
            }
            "admins" | "observers" | "banned" => self.enforce_the_lists(),
            _ if AT_THE_NEXT_START.contains(&key) => return " from the next start",
            _ => {}
        }
        ""
    }

    /// Lets go of those who may no longer play or follow.
    fn enforce_the_lists(&mut self) {
        let keys = self.peers.values().map(|peer| peer.key).chain(self.ids.keys().copied());
        let keys: BTreeSet<Fingerprint> = keys.collect();
        let now = self.time_of_day();
        let bans =
            self.config.banned.iter().filter(|ban| keys.contains(&ban.id) && ban.holds_at(now));
        for ban in bans.cloned().collect::<Vec<_>>() {
            self.stop_following(ban.id, ban.denial());
            match self.present_as(ban.id) {
                Some(present) => self.expel(present.address, ban.denial()),
                None => self.give_up_the_body_of(ban.id),
            }
        }
        for key in keys {
            if !self.may_follow(key) {
                self.stop_following(key, Denial::NotAnObserver);
            }
        }
        if self.claim_code.is_none() || !self.config.admins.is_empty() {
            self.offer_a_claim();
        }
    }

    /// The body of one who has dropped no longer waits for them.
    pub(super) fn give_up_the_body_of(&mut self, key: Fingerprint) {
        let player = self.ids.get(&key).copied();
        let is_there =
            |player: &_| self.host().is_some_and(|host| host.state().player(*player).is_some());
        if let Some(player) = player.filter(is_there) {
            self.act(Act::Leave(player));
        }
    }
}
