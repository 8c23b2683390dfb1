//! Admins and observers who get the recording as it is written. It shows everything, so nobody may
//! both follow a round and play in it.

use ph_net::{Address, Fingerprint};
use ph_protocol::{Denial, ToPlayer};

use super::{Part, Server};

impl Server {
    pub(super) fn may_follow(&self, key: Fingerprint) -> bool {
        self.is_admin(key) || self.config.observers.contains(&key)
    }

    pub(super) fn admit_follower(
        &mut self,
        address: Address,
        key: Fingerprint,
    ) -> Result<(), Denial> {
        self.check_standing(key)?;
        if !self.may_follow(key) {
            return Err(Denial::NotAnObserver);
        }
        if self.holds_a_seat(key) {
            return Err(Denial::Seated);
        }
        self.stop_following(key, Denial::Replaced);
        self.peers.entry(address).and_modify(|peer| peer.part = Part::Following);
        self.tell(address, &ToPlayer::NextRecording);
        self.log.info(format!("{key} is following"));
        self.note_who_has_seen_the_round();
        Ok(())
    }

    pub(super) fn stop_following(&mut self, key: Fingerprint, why: Denial) {
        let following = self.followers().find(|(_, follower)| *follower == key);
        if let Some((address, _)) = following {
            self.deny(address, why);
        }
    }

    /// Whoever followed any of a round stays out of it, even once they have stopped.
    pub(super) fn note_who_has_seen_the_round(&mut self) {
        if !self.host().is_some_and(|host| host.state().phase.is_in_play()) {
            return self.have_seen_the_round.clear();
        }
        let keys: Vec<Fingerprint> = self.followers().map(|(_, key)| key).collect();
        self.have_seen_the_round.extend(keys);
    }

    pub(super) fn followers(&self) -> impl Iterator<Item = (Address, Fingerprint)> {
        let following = self.peers.iter().filter(|(_, peer)| matches!(peer.part, Part::Following));
        following.map(|(address, peer)| (*address, peer.key))
    }

    /// A seat in a round is held until its end, by one who has dropped or left too.
    fn holds_a_seat(&self, key: Fingerprint) -> bool {
        let round = self.host().map(|host| host.state()).filter(|state| state.phase.is_in_play());
        let is_in_the_round = round.zip(self.ids.get(&key)).is_some_and(|(state, id)| {
            state.player(*id).is_some()
                || state.departed.iter().any(|gone| gone.id == *id && gone.side.is_some())
        });
        is_in_the_round || self.peers.values().any(|peer| peer.key == key && peer.is_playing())
    }
}
