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
        if is_held && self.problem.is_none() {
            if may_talk {
                self.microphone.get_or_insert_with(Microphone::open);
            } else {
                self.problem = Some("Voice is off here, or an admin has muted you.".into());
            }
        }
        let mut packets = match self.microphone.as_mut().map(Microphone::take).transpose() {
            Ok(samples) => self.mouth.say(&samples.unwrap_or_default()),
            Err(problem) => {
                (self.microphone, self.problem) = (None, Some(problem));
                Vec::new()
            }
        };
        if !is_held {
            self.problem = None;
        }
        if self.microphone.take_if(|_| !(is_held && may_talk)).is_some() {
            packets.extend(self.mouth.stop());
        }
        for packet in packets {
            client.speak(packet);
        }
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
            .filter(|_| self.microphone.is_some())
            .into_iter()
            .chain(self.heard.keys().copied())
            .collect()
    }
}
