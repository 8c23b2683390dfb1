//! Other players' voices. They come from no place, so they cannot give a prop away.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use kira::Frame;
use kira::info::Info;
use kira::sound::Sound;
use ph_rules::PlayerId;
use ph_voice::{Ear, RATE};

/// More could not be told apart, and each costs a decoder.
const MOST_SPEAKERS: usize = 8;

/// The game holds one end and the audio thread the other. Each speaker has a gain.
#[derive(Clone, Default)]
pub(crate) struct Conversation(Arc<Mutex<BTreeMap<PlayerId, (Ear, f32)>>>);

/// The audio thread's end.
pub(crate) struct Playing {
    conversation: Conversation,
    /// The last two samples, and how far the device is from one to the other.
    samples: [f32; 2],
    share: f64,
}

impl Conversation {
    pub(crate) fn take(&self, from: PlayerId, packet: &[u8], gain: f32) {
        let mut speakers = self.speakers();
        if speakers.len() == MOST_SPEAKERS {
            speakers.retain(|_, (ear, _)| ear.is_hearing());
        }
        if speakers.len() < MOST_SPEAKERS || speakers.contains_key(&from) {
            let (ear, loudness) = speakers.entry(from).or_default();
            ear.take(packet);
            *loudness = gain;
        }
    }

    /// `None` if it is playing already.
    pub(crate) fn start(&self) -> Option<Playing> {
        (Arc::strong_count(&self.0) == 1).then(|| Playing {
            conversation: self.clone(),
            samples: [0.0; 2],
            share: 0.0,
        })
    }

    fn speakers(&self) -> MutexGuard<'_, BTreeMap<PlayerId, (Ear, f32)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Sound for Playing {
    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let mut speakers = self.conversation.speakers();
        for frame in out {
            self.share += dt * f64::from(RATE);
            while self.share >= 1.0 {
                let mix = speakers.values_mut().map(|(ear, gain)| ear.sample() * *gain).sum();
                self.samples = [self.samples[1], mix];
                self.share -= 1.0;
            }
            let [before, after] = self.samples;
            *frame = Frame::from_mono(before + (after - before) * self.share as f32);
        }
    }

    fn finished(&self) -> bool {
        Arc::strong_count(&self.conversation.0) == 1
    }
}
