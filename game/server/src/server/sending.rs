//! What goes out to peers.

use ph_net::Address;
use ph_protocol::{Advert, ToPlayer, encode};
use ph_rules::Phase;

use super::{Part, Peer, Server};
use crate::Config;

/// With each snapshot: about 500 kB/s for a map, and for a recording an eighth of that.
const SEGMENTS_PER_SNAPSHOT: usize = 16;
const RECORDING_BYTES_PER_SNAPSHOT: usize = 2000;
const RECORDING_BYTES_IN_FLIGHT: usize = 40_000;

impl Server {
    /// Each peer gets a snapshot on every other tick, and half of them on each, to spread the work.
    pub(super) fn send(&mut self) {
        let Config { server_name, max_players, lan_listing, .. } = &self.config;
        let (people, has_password) =
            (self.present().count() as u8, self.config.password().is_some());
        self.listener.advert = lan_listing.then(|| {
            encode(&Advert {
                name: server_name.clone(),
                people,
                max_people: *max_players,
                has_password,
            })
        });

        let turn = |peer: &Peer| {
            if let Part::Playing(seat) = &peer.part { u64::from(seat.1.id.0) } else { 0 }
        };
        let due: Vec<Address> = self
            .peers
            .iter()
            .filter(|(_, peer)| (self.ticks + turn(peer)).is_multiple_of(2))
            .map(|(address, _)| *address)
            .collect();
        for address in due {
            self.send_the_excerpt(address);
            if self
                .listener
                .link(address)
                .is_some_and(|link| link.backlog() < RECORDING_BYTES_IN_FLIGHT)
            {
                // A follower has no snapshots to hold up, and between rounds the reveal is waiting.
                let is_urgent = matches!(self.peers[&address].part, Part::Following)
                    || self.host().is_some_and(|host| !host.state().phase.is_in_play());
                self.send_recording(
                    address,
                    if is_urgent {
                        RECORDING_BYTES_IN_FLIGHT
                    } else {
                        RECORDING_BYTES_PER_SNAPSHOT
                    },
                );
            }
            let guest = self.peers.get_mut(&address).and_then(Peer::guest);
            let snapshot = guest
                .map(|guest| guest.snapshot(self.matches as u8, &mut self.shared_rows))
                .unwrap_or_default();
            self.listener.send(self.now, address, &snapshot, SEGMENTS_PER_SNAPSHOT);
        }
        // Speech does not wait for a snapshot.
        for &address in self.peers.keys() {
            if self.listener.link(address).is_some_and(|link| link.has_new_asides()) {
                self.listener.send(self.now, address, &[], 0);
            }
        }
    }

    /// A round's recording may take a slow link longer than its result is shown, so the few blocks that the
    /// reveal needs go first.
    fn send_the_excerpt(&mut self, address: Address) {
        let state = self.host().map(|host| host.state());
        let round =
            state.filter(|state| matches!(state.phase, Phase::Result(_))).map(|it| it.round);
        let Some((round, peer)) = round.zip(self.peers.get_mut(&address)) else { return };
        let bytes: usize = self.archive.excerpt().map(<[u8]>::len).sum();
        if !peer.is_playing() || bytes == 0 || peer.excerpt_of.replace(round) == Some(round) {
            return;
        }
        if self.archive.released().len() - peer.recording_sent > 2 * bytes {
            self.tell(
                address,
                &ToPlayer::Excerpt(self.archive.excerpt().flatten().copied().collect()),
            );
        }
    }

    /// Queues up to `most` bytes of what a peer may have of the recording and has not been sent.
    pub(super) fn send_recording(&mut self, address: Address, most: usize) {
        let (Some(peer), Some(link)) = (self.peers.get_mut(&address), self.listener.link(address))
        else {
            return;
        };
        let unsent = match peer.part {
            Part::Playing(_) => &self.archive.released()[peer.recording_sent..],
            Part::Following => &self.archive.written()[peer.recording_sent..],
            Part::Knocking(_) | Part::Denied(_) => return,
        };
        for piece in unsent[..unsent.len().min(most)].chunks(RECORDING_BYTES_IN_FLIGHT) {
            peer.recording_sent += piece.len();
            link.send_message(&encode(&ToPlayer::Recording(piece.into())));
        }
    }

    pub(super) fn tell(&mut self, address: Address, message: &ToPlayer) {
        if let Some(link) = self.listener.link(address) {
            link.send_message(&encode(message));
        }
    }
}
