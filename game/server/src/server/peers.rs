//! Peers coming and going.

use std::net::SocketAddr;
use std::time::Duration;

use ph_net::{Fingerprint, PeerEvent};
use ph_protocol::{Denial, Join, ToHost, ToPlayer, decode};
use ph_rules::{Act, MAX_PLAYERS, PlayerId};

use super::{Part, Peer, Server};
use crate::Host;
use crate::guest::Guest;

/// How long a peer has to ask to join, and to hear why it is being let go.
const TIME_TO_JOIN: Duration = Duration::from_secs(5);
const TIME_TO_HEAR: Duration = Duration::from_secs(1);

impl Server {
    pub(super) fn handle(&mut self, now: Duration, address: SocketAddr, event: PeerEvent) {
        let (number, tick) =
            (self.matches as u8, self.host().map(|host| host.state().tick).unwrap_or_default());
        let peer = self.peers.get_mut(&address);
        let knocker = peer
            .as_ref()
            .filter(|peer| matches!(peer.part, Part::Knocking(_)))
            .map(|peer| peer.key);
        let guest = peer.and_then(Peer::guest);
        match (event, guest) {
            (PeerEvent::Connected(key), _) => {
                self.peers.insert(
                    address,
                    Peer { key, part: Part::Knocking(now + TIME_TO_JOIN), recording_sent: 0 },
                );
            }
            (PeerEvent::State(state), Some(guest)) => guest.receive(number, tick, &state),
            (PeerEvent::State(_), None) => {}
            (PeerEvent::Lost, _) => self.part(address, Act::Drop, "lost the connection"),
            (PeerEvent::Message(message), guest) => match (decode(&message), guest) {
                (Some(ToHost::Join(join)), _) if let Some(key) = knocker => {
                    self.admit(now, address, key, join)
                        .unwrap_or_else(|denial| self.deny(now, address, denial));
                }
                (Some(ToHost::Follow), _) if let Some(key) = knocker => {
                    self.admit_follower(now, address, key)
                        .unwrap_or_else(|denial| self.deny(now, address, denial));
                }
                (Some(ToHost::NeedContent), Some(guest)) if !guest.has_asked_for_content => {
                    guest.has_asked_for_content = true;
                    self.tell(address, &ToPlayer::Content(self.packed_content.1.clone()));
                }
                (Some(ToHost::Leave), _) => {
                    self.part(address, Act::Leave, "left");
                    self.listener.close(address);
                }
                _ => {}
            },
        }
    }

    fn admit(
        &mut self,
        now: Duration,
        address: SocketAddr,
        key: Fingerprint,
        join: Join,
    ) -> Result<(), Denial> {
        // An empty server's round would never end, so for one who has seen it there is a new match.
        let has_seen_the_round = self.have_seen_the_round.contains(&key);
        if has_seen_the_round && self.people() > 0 {
            return Err(Denial::HasFollowed);
        }
        let stale = self
            .peers
            .iter()
            .find(|(_, peer)| peer.key == key && peer.is_playing())
            .map(|(address, _)| *address);
        let is_in_the_match = self
            .ids
            .get(&key)
            .is_some_and(|id| self.host().is_some_and(|host| host.state().player(*id).is_some()));
        // An empty server's match stands still, so one that is full of dropped players has to give way.
        let needs_a_match = self.host().is_none_or(|host| {
            host.is_over()
                || has_seen_the_round
                || (!is_in_the_match && host.headcount() >= MAX_PLAYERS)
        });
        let has_a_place =
            !needs_a_match || self.people() == 0 || self.host().is_some_and(Host::is_over);
        let has_room = stale.is_some()
            || (has_a_place && self.people() < usize::from(self.options.max_people));
        self.door.admit(now, address.ip(), key, &join, has_room)?;

        self.stop_following(now, key, Denial::Seated);
        if let Some(stale) = stale {
            self.deny(now, stale, Denial::Replaced);
        }
        self.log.push(format!(
            "{} {} ({key})",
            join.name,
            if is_in_the_match { "came back" } else { "joined" }
        ));
        if needs_a_match && self.people() == 0 && stale.is_none() {
            self.next_match();
        }
        self.seat(address, join);
        Ok(())
    }

    /// Puts a peer into the present match, in their old place if they have one.
    pub(super) fn seat(&mut self, address: SocketAddr, join: Join) {
        let (Some(host), Some(peer)) = (&mut self.host, self.peers.get_mut(&address)) else {
            return;
        };
        let player = *self.ids.entry(peer.key).or_insert_with(|| host.new_id());
        // The rules ignore whichever of the two does not apply.
        host.act(Act::Join { player, name: join.name, is_bot: false, wish: join.wish });
        host.act(Act::Return(player));
        host.act(Act::Dress(player, join.outfit));
        peer.part = Part::Playing(Box::new((join, Guest::new(player))));
        self.tell(
            address,
            &ToPlayer::Welcome {
                number: self.matches as u8,
                you: player,
                content_hash: self.packed_content.0,
            },
        );
    }

    pub(super) fn part(&mut self, address: SocketAddr, act: fn(PlayerId) -> Act, how: &str) {
        if let (Some(Part::Playing(seat)), Some(host)) =
            (self.peers.remove(&address).map(|peer| peer.part), &mut self.host)
        {
            let (join, guest) = *seat;
            host.act(act(guest.id));
            self.log.push(format!("{} {how}", join.name));
            if !self.peers.values().any(Peer::is_playing) {
                self.archive.append(host.take_last_batches());
            }
        }
    }

    pub(super) fn deny(&mut self, now: Duration, address: SocketAddr, denial: Denial) {
        self.peers.entry(address).and_modify(|peer| peer.part = Part::Denied(now + TIME_TO_HEAR));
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
        if let Some(address) =
            waiting().max_by_key(|one| waiting().filter(|other| other.ip() == one.ip()).count())
        {
            self.peers.remove(&address);
            self.listener.close(address);
        }
    }
}
