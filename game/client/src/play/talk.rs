//! Push to talk, and who is heard.

use std::collections::BTreeMap;

use ph_player::Client;
use ph_rules::{PlayerId, View};
use ph_sound::Microphone;
use ph_voice::Mouth;

use crate::shell::Shell;

/// A speaker's name stays up this long after their last packet.
const SPEAKING_SECONDS: f64 = 0.4;

#[derive(Default)]
pub(super) struct Talk {
    microphone: Option<Microphone>,
    mouth: Mouth,
    /// Why the key that is being held does nothing.
    pub problem: Option<String>,
    /// When each was last heard, in seconds on the window's clock.
    heard: BTreeMap<PlayerId, f64>,
}

impl Talk {
    /// Once a frame. The microphone is open only while `is_held`, and only if anybody could hear.
    pub(super) fn speak(&mut self, client: &mut Client, is_held: bool, may_talk: bool) {
        let (packets, problem) = if is_held && may_talk {
            match self.microphone.get_or_insert_with(Microphone::open).take() {
                Ok(samples) => (self.mouth.say(&samples), None),
                Err(problem) => (Vec::new(), Some(problem)),
            }
        } else {
            let refusal = "Voice is off here, or an admin has muted you.";
            (self.close(), is_held.then(|| refusal.into()))
        };
        self.problem = problem;
        for packet in packets {
            client.speak(packet);
        }
    }

    /// Gives the packets that end the speech, if there was any.
    fn close(&mut self) -> Vec<Vec<u8>> {
        let Some(mut microphone) = self.microphone.take() else { return Vec::new() };
        let mut packets = self.mouth.say(&microphone.take().unwrap_or_default());
        packets.extend(self.mouth.stop());
        packets
    }

    pub(super) fn listen(&mut self, client: &mut Client, view: &View, shell: &mut Shell, now: f64) {
        self.heard.retain(|_, last| now < *last + SPEAKING_SECONDS);
        for speech in client.speech.drain(..) {
            let Some(speaker) = view.standing(speech.from) else { continue };
            shell.speakers.hear_speech(
                speech.from,
                &speech.packet,
                shell.preferences.volume_of(speaker.name),
            );
            self.heard.insert(speech.from, now);
        }
    }

    /// The player too, while their microphone is open.
    pub(super) fn speakers(&self, view: &View) -> Vec<PlayerId> {
        view.me
            .filter(|_| self.microphone.is_some() && self.problem.is_none())
            .into_iter()
            .chain(self.heard.keys().copied())
            .collect()
    }
}
