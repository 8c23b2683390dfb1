//! Peers coming and going.

use std::time::Duration;

use ph_host::Host;
use ph_net::{Address, Fingerprint, PeerEvent};
use ph_protocol::{Denial, Join, Notice, ToHost, ToPlayer, decode};
use ph_rules::{Act, Name, PlayerId};

use super::{Part, Peer, Server};
use crate::guest::Guest;
use crate::people::likeness;

/// How long a peer has to ask to join, and to hear why it is being let go.
const TIME_TO_JOIN: Duration = Duration::from_secs(5);
const TIME_TO_HEAR: Duration = Duration::from_secs(1);
const REFUSALS_KEPT: usize = 32;
/// Those who have left count too, since the ledger keeps them all.
const MAX_PEOPLE_IN_A_MATCH: usize = 1024;

impl Server {
    pub(super) fn handle(&mut self, address: Address, event: PeerEvent) {
        let (number, tick) =
            (self.matches as u8, self.host().map(|host| host.state().tick).unwrap_or_default());
        let peer = self.peers.get_mut(&address);
        let knocker = peer
            .as_ref()
            .filter(|peer| matches!(peer.part, Part::Knocking(_)))
            .map(|peer| peer.key);
        match (event, peer.and_then(Peer::guest)) {
            (PeerEvent::Connected(key), _) => {
                let part = Part::Knocking(self.now + TIME_TO_JOIN);
                self.peers.insert(
                    address,
                    Peer {
                        key,
                        part,
                        recording_sent: 0,
                        excerpt_of: None,
                        pace: Default::default(),
                    },
                );
            }
            (PeerEvent::State(state), Some(guest)) => guest.receive(number, tick, &state),
            (PeerEvent::State(_), None) => {}
            (PeerEvent::Aside(packet), _) => self.pass_on_speech(address, packet),
            (PeerEvent::Lost, _) => self.part(address, Act::Drop, "lost the connection"),
            (PeerEvent::Message(message), guest) => match (decode(&message), guest) {
                (Some(ToHost::Join(join)), _) if let Some(key) = knocker => {
                    let name = join.name;
                    self.admit(address, key, join)
                        .unwrap_or_else(|denial| self.refuse(address, key, Some(name), denial));
                }
                (Some(ToHost::Follow(name)), _) if let Some(key) = knocker => {
                    self.admit_follower(address, key)
                        .unwrap_or_else(|denial| self.refuse(address, key, name, denial));
                }
                (Some(ToHost::NeedContent), Some(guest)) if !guest.has_asked_for_content => {
                    guest.has_asked_for_content = true;
                    self.tell(address, &ToPlayer::Content(self.packed_content.1.clone()));
                }
                (Some(ToHost::Say(text)), _) => self.hear_player(address, &text),
                (Some(ToHost::Leave), _) => {
                    self.part(address, Act::Leave, "left");
                    self.listener.close(address);
                }
                _ => {}
            },
        }
    }

    /// What keeps anybody out, whether they come to play or to follow.
    pub(super) fn check_standing(&self, key: Fingerprint) -> Result<(), Denial> {
        let ban =
            self.config.banned.iter().find(|ban| ban.id == key && ban.holds_at(self.time_of_day()));
        ban.map(|ban| ban.denial()).or(self.is_closed.then_some(Denial::Closed)).map_or(Ok(()), Err)
    }

    fn admit(&mut self, address: Address, key: Fingerprint, mut join: Join) -> Result<(), Denial> {
        self.check_standing(key)?;
        if let Some(password) = self.config.password().filter(|_| self.owner != Some(key)) {
            self.door.check_password(self.now, address, password, &join.password)?;
        }
        if !(self.config.allowlist.is_empty()
            || self.config.allowlist.contains(&key)
            || self.is_admin(key))
        {
            return Err(Denial::NotAllowed);
        }
        let given = self
            .people
            .get(key)
            .filter(|person| person.details.is_renamed)
            .and_then(|person| person.details.name);
        join.name = given.unwrap_or(join.name.as_str().parse().map_err(|_| Denial::BadName)?);
        let is_in_use = self.present().any(|other| {
            other.key != key && likeness(other.name.as_str()) == likeness(join.name.as_str())
        });
        if is_in_use || !self.people.is_free_for(&join.name, key) {
            return Err(Denial::NameTaken);
        }

        let (stale, people) = (self.present_as(key), self.present().count());
        // An empty server's round would never end, so for one who has seen it there is a new match.
        let has_seen_the_round = self.have_seen_the_round.contains(&key);
        if has_seen_the_round && people > 0 {
            return Err(Denial::HasFollowed);
        }
        let is_in_the_match = self
            .ids
            .get(&key)
            .zip(self.host())
            .is_some_and(|(id, host)| host.state().player(*id).is_some());
        // An empty server's match stands still, so one that is full of dropped players has to give way.
        let needs_a_match = self.host().is_none_or(|host| {
            let has_an_id = self.ids.len() < MAX_PEOPLE_IN_A_MATCH || self.ids.contains_key(&key);
            let has_room = has_an_id && host.has_room();
            host.is_over() || has_seen_the_round || (!is_in_the_match && !has_room)
        });
        let has_a_place = !needs_a_match || people == 0 || self.host().is_some_and(Host::is_over);
        let is_within_the_limit =
            people < usize::from(self.config.max_players) || self.is_admin(key);
        if stale.is_none() && !(has_a_place && is_within_the_limit) {
            return Err(Denial::Full);
        }
        self.door.count_join(self.now, address)?;

        self.stop_following(key, Denial::Seated);
        if let Some(stale) = stale {
            self.deny(stale.address, Denial::Replaced);
        }
        self.log.info(format!(
            "{} {} ({key})",
            join.name,
            if is_in_the_match { "came back" } else { "joined" }
        ));
        self.change_details(key, |details| {
            details.take_name(join.name);
            details.look = Some(join.outfit);
        });
        if needs_a_match && people == 0 {
            self.begin(self.next_map());
        }
        self.seat(address, join);
        self.greet(address, key);
        Ok(())
    }

    fn greet(&mut self, address: Address, key: Fingerprint) {
        let statistics = self.people.get(key).map(|person| person.statistics.clone());
        self.notify(address, Notice::Progress(statistics.unwrap_or_default()));
        let may_talk = self.present_as(key).is_some_and(|present| self.may_talk(present));
        self.notify(address, Notice::MayTalk(may_talk));
        self.notify(address, Notice::IsALobby(self.is_a_lobby));
        if !self.config.motd.is_empty() {
            self.config.motd.clone().lines().for_each(|line| self.whisper(address, line));
        }
        if self.rotation.poll.is_some() {
            self.send_the_poll();
        }
    }

    /// Puts a peer into the present match, in their old place if they have one.
    pub(super) fn seat(&mut self, address: Address, join: Join) {
        let (Some(host), Some(peer)) = (&mut self.host, self.peers.get_mut(&address)) else {
            return;
        };
        let player = *self.ids.entry(peer.key).or_insert_with(|| host.new_id());
        // The rules ignore whichever of the two does not apply.
        host.seat(player, join.name, join.wish);
        host.act(Act::Return(player));
        host.act(Act::Dress(player, join.outfit));
        peer.part = Part::Playing(Box::new((join, Guest::new(player))));
        if let Some(path) = self.archive.path() {
            self.note_the_seats(path.into());
        }
        self.tell(
            address,
            &ToPlayer::Welcome {
                number: self.matches as u8,
                you: player,
                content_hash: self.packed_content.0,
            },
        );
    }

    pub(super) fn part(&mut self, address: Address, act: fn(PlayerId) -> Act, how: &str) {
        self.unseat(address, act, how);
        self.peers.remove(&address);
    }

    /// Takes a player out of the match, and tells them why.
    pub(super) fn expel(&mut self, address: Address, denial: Denial) {
        self.unseat(address, Act::Leave, "was put off the server");
        self.deny(address, denial);
    }

    fn unseat(&mut self, address: Address, act: fn(PlayerId) -> Act, how: &str) {
        let (leaver, people) =
            (self.present().find(|present| present.address == address), self.present().count());
        let (Some(leaver), Some(host)) = (leaver, &mut self.host) else { return };
        host.act(act(leaver.player));
        self.log.info(format!("{} {how}", leaver.name));
        if people == 1 {
            self.archive.append(host.take_last_batches());
        }
        self.rotation.forget(leaver.key);
        if self.rotation.poll.is_some() {
            self.send_the_poll();
        }
    }

    fn refuse(&mut self, address: Address, key: Fingerprint, name: Option<Name>, denial: Denial) {
        let name = name.and_then(|name| name.as_str().parse().ok());
        self.log.info(format!(
            "{} ({key}) was refused: {denial}",
            name.as_ref().map_or("Somebody", Name::as_str)
        ));
        self.refused.retain(|(known, _)| *known != key);
        self.refused.drain(..self.refused.len().saturating_sub(REFUSALS_KEPT - 1));
        self.refused.push_back((key, name));
        self.deny(address, denial);
    }

    pub(super) fn deny(&mut self, address: Address, denial: Denial) {
        self.peers
            .entry(address)
            .and_modify(|peer| peer.part = Part::Denied(self.now + TIME_TO_HEAR));
        self.tell(address, &ToPlayer::Denied(denial));
    }

    /// Peers who connect and never join cannot keep others out: the address with the most loses one.
    pub(super) fn make_room_to_knock(&mut self) {
        if !self.listener.is_full() {
            return;
        }
        let waiting = || {
            self.peers
                .iter()
                .filter(|(_, peer)| peer.deadline().is_some())
                .map(|(address, _)| *address)
        };
        if let Some(address) = waiting().max_by_key(|one| {
            waiting().filter(|other| other.household() == one.household()).count()
        }) {
            self.peers.remove(&address);
            self.listener.close(address);
        }
    }
}
