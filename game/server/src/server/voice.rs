//! Who hears whom. Speech is passed on as it came, with no place, and is never kept.

use std::time::Duration;

use ph_net::Address;
use ph_protocol::{MAX_SPEECH_BYTES, Notice, Speech, encode};
use ph_rules::{Side, State};

use super::{Present, Server};
use crate::allowance::take_turn;
use crate::config::Voice;

/// A little faster than speech is made, and in bursts as a stall leaves them.
const BETWEEN_PACKETS: Duration = Duration::from_millis(18);
const PACKETS_AT_ONCE: u32 = 16;

impl Server {
    pub(super) fn pass_on_speech(&mut self, address: Address, packet: Vec<u8>) {
        let speaker = self.present().find(|present| present.address == address);
        let (Some(speaker), Some(peer), Some(host)) =
            (speaker, self.peers.get_mut(&address), &self.host)
        else {
            return;
        };
        if packet.len() > MAX_SPEECH_BYTES
            || !take_turn(&mut peer.pace.speech, self.now, BETWEEN_PACKETS, PACKETS_AT_ONCE)
            || !self.may_talk(speaker)
        {
            return;
        }
        let hears = |listener: &Present| {
            listener.address != address
                && !self.ignores(*listener, speaker)
                && reaches(host.state(), self.config.voice, speaker, *listener)
        };
        let listeners: Vec<Present> = self.present().filter(hears).collect();
        let aside = encode(&Speech { from: speaker.player, packet });
        for listener in listeners {
            if let Some(link) = self.listener.link(listener.address) {
                link.send_aside(aside.clone());
            }
        }
    }

    /// Call this whenever that may have changed, so that no microphone is opened for nothing.
    pub(super) fn say_who_may_talk(&mut self) {
        for present in self.present().collect::<Vec<_>>() {
            self.notify(present.address, Notice::MayTalk(self.may_talk(present)));
        }
    }

    pub(super) fn may_talk(&self, speaker: Present) -> bool {
        self.config.voice != Voice::Off && !self.is_muted(speaker)
    }
}

/// Between rounds there are no secrets. A late arrival knows what hunters know, and so hears what they hear.
fn reaches(state: &State, voice: Voice, speaker: Present, listener: Present) -> bool {
    let standing = |present: Present| {
        state.player(present.player).map_or((None, false), |own| (own.side, own.body.is_some()))
    };
    let (speakers_side, is_speaker_in) = standing(speaker);
    let (listeners_side, is_listener_in) = standing(listener);
    if !state.phase.is_in_play() {
        true
    } else if is_speaker_in {
        voice == Voice::Everybody || speakers_side == listeners_side.or(Some(Side::Hunters))
    } else {
        !is_listener_in && (listeners_side.is_some() || speakers_side.is_none())
    }
}
