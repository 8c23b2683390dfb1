//! The voices that are sounding: how many, how loud and from where.

use ph_rules::{Arena, PlayerId};

use crate::bank::Wave;
use crate::conversation::Conversation;
use crate::ears::{Arrival, Spot};
use crate::output::Output;
use crate::voice::{Voice, VoiceHandle};
use crate::volumes::Slider;
use crate::{Ears, Volumes};

const VOICES_MAX: usize = 48;
/// With the usual master volume, speech is as loud as it was spoken.
const SPEECH_GAIN: f32 = 1.56;

/// What a sound is for. When there are too many, an earlier kind gives way to a later one.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Purpose {
    Effect,
    Taunt,
    /// A taunt that is being tried in a menu.
    Preview,
}

/// A sound to be played.
pub(crate) struct Note {
    pub wave: Wave,
    pub gain: f32,
    pub speed: f32,
    pub purpose: Purpose,
    pub spot: Option<Spot>,
}

struct Playing {
    handle: VoiceHandle,
    note: Note,
    /// Before its gain and the sliders.
    arrivals: [Arrival; 2],
}

pub(crate) struct Mixer {
    /// `None` where there will never be a device.
    output: Option<Box<dyn Output>>,
    playing: Vec<Playing>,
    volumes: Volumes,
    conversation: Conversation,
}

impl Mixer {
    pub(crate) fn new(output: Option<Box<dyn Output>>) -> Self {
        Self {
            output,
            playing: Vec::new(),
            volumes: Volumes::default(),
            conversation: Conversation::default(),
        }
    }

    pub(crate) fn is_silent(&self) -> bool {
        self.output.is_none()
    }

    pub(crate) fn trouble(&mut self) -> Option<&str> {
        self.output.as_mut()?.trouble()
    }

    pub(crate) fn set_volumes(&mut self, volumes: Volumes) {
        self.volumes = volumes;
        for each in &mut self.playing {
            each.handle.steer(each.note.heard(each.arrivals, volumes));
        }
    }

    /// Keeps every sound at its place in the world.
    pub(crate) fn move_ears(&mut self, arena: &Arena, ears: Ears) {
        self.forget_ended();
        for each in &mut self.playing {
            if let Some(spot) = each.note.spot {
                each.arrivals = ears.arrivals(arena, spot);
                each.handle.steer(each.note.heard(each.arrivals, self.volumes));
            }
        }
    }

    pub(crate) fn play(&mut self, note: Note, arrivals: [Arrival; 2]) {
        // A taunt is long enough for the ears to come within its range.
        let is_out_of_range = note.purpose == Purpose::Effect && note.rank(arrivals, 1.0).1 == 0.0;
        if is_out_of_range || !self.make_room(note.rank(arrivals, 1.0)) {
            return;
        }
        let (voice, handle) =
            Voice::new(note.wave.clone(), note.speed, note.heard(arrivals, self.volumes));
        if self.output.as_mut().is_some_and(|output| output.play(Box::new(voice))) {
            self.playing.push(Playing { handle, note, arrivals });
        }
    }

    pub(crate) fn hear_speech(&mut self, from: PlayerId, packet: &[u8], volume: f32) {
        let Some(output) = &mut self.output else { return };
        if self.conversation.start().is_none_or(|playing| output.play(Box::new(playing))) {
            let gain = volume * volume * SPEECH_GAIN * self.volumes.gain(Slider::Voices);
            self.conversation.take(from, packet, gain);
        }
    }

    pub(crate) fn stop(&mut self, which: impl Fn(Purpose) -> bool) {
        self.playing.retain(|each| !which(each.note.purpose));
    }

    fn forget_ended(&mut self) {
        self.playing.retain(|each| each.handle.share_left() > 0.0);
    }

    /// Lets the least missed voice go if it must, unless that would be the newcomer.
    fn make_room(&mut self, newcomer: (Purpose, f32)) -> bool {
        self.forget_ended();
        if self.playing.len() < VOICES_MAX {
            return true;
        }
        let (mut least, mut least_rank) = (None, newcomer);
        for (place, each) in self.playing.iter().enumerate() {
            let rank = each.note.rank(each.arrivals, each.handle.share_left());
            if rank < least_rank {
                (least, least_rank) = (Some(place), rank);
            }
        }
        let Some(place) = least else { return false };
        self.playing.swap_remove(place);
        true
    }
}

impl Note {
    fn heard(&self, arrivals: [Arrival; 2], volumes: Volumes) -> [Arrival; 2] {
        let slider = if self.purpose == Purpose::Effect { Slider::Effects } else { Slider::Taunts };
        let gain = self.gain * volumes.gain(slider);
        arrivals.map(|arrival| Arrival { gain: arrival.gain * gain, ..arrival })
    }

    /// How much it would be missed. Most sounds die away, so their ends count for little.
    fn rank(&self, [left, right]: [Arrival; 2], share_left: f32) -> (Purpose, f32) {
        (self.purpose, self.gain * (left.gain + right.gain) * share_left.powi(2))
    }
}
