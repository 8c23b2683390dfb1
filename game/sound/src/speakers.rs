//! What the game holds to make sound.

use ph_rules::{Arena, Event, PlayerId, TauntId, View};

use crate::bank::Wave;
use crate::director::{Director, Source};
use crate::ears::{Arrival, Spot};
use crate::mixer::{Mixer, Note, Purpose};
use crate::output::{self, Output};
use crate::synth::Noise;
use crate::{Ears, Effect, Tap, Volumes};

/// Taunts are the game, so they stand above the effects.
const TAUNT_GAIN: f32 = 2.0;

pub struct Speakers {
    mixer: Mixer,
    director: Director,
    chance: Noise,
    /// Why no device can even be looked for.
    failure: Option<String>,
}

impl Speakers {
    /// Opens the system's device. Until there is one they are silent, and the text says why.
    pub fn open() -> (Self, Option<String>) {
        let mut speakers = match output::open() {
            Ok(output) => Self::through(Some(output)),
            Err(failure) => Self { failure: Some(failure), ..Self::silent() },
        };
        let trouble = speakers.trouble().map(String::from);
        (speakers, trouble)
    }

    /// Why there is no sound just now. It changes as devices come and go.
    pub fn trouble(&mut self) -> Option<&str> {
        self.failure.as_deref().or_else(|| self.mixer.trouble())
    }

    /// For until a device may be opened.
    pub fn silent() -> Self {
        Self::through(None)
    }

    /// With no device: the sound is drawn from the tap, as fast as its holder likes.
    pub fn offline() -> (Self, Tap) {
        let (manager, tap) = output::tapped();
        (Self::through(Some(Box::new(manager))), tap)
    }

    fn through(output: Option<Box<dyn Output>>) -> Self {
        Self {
            mixer: Mixer::new(output),
            director: Director::default(),
            chance: Noise::default(),
            failure: None,
        }
    }

    pub fn set_volumes(&mut self, volumes: Volumes) {
        self.mixer.set_volumes(volumes);
    }

    /// Plays it from no place.
    pub fn play(&mut self, effect: Effect) {
        let note = self.note_of_effect(effect);
        self.mixer.play(note, [Arrival::DIRECT; 2]);
    }

    /// Plays it from no place, and stops the last preview.
    pub fn preview_taunt(&mut self, arena: &Arena, taunt: TauntId) {
        self.mixer.stop(|purpose| purpose == Purpose::Preview);
        if let Some(note) = note_of_taunt(arena, taunt) {
            self.mixer.play(Note { purpose: Purpose::Preview, ..note }, [Arrival::DIRECT; 2]);
        }
    }

    /// Once a frame: the latest view, and the events since the last call.
    pub fn hear(&mut self, arena: &Arena, view: &View, events: &[Event], ears: Ears) {
        if self.mixer.is_silent() {
            return;
        }
        self.mixer.move_ears(arena, ears);
        for call in self.director.calls(arena, view, events) {
            let (note, range) = match call.source {
                Source::Effect(effect) => (Some(self.note_of_effect(effect)), effect.range()),
                Source::Taunt(taunt) => {
                    (note_of_taunt(arena, taunt), arena.settings().taunt_range.to_f32())
                }
            };
            let Some(note) = note else { continue };
            let spot = call.at.map(|at| Spot { at, range });
            let arrivals = spot.map_or([Arrival::DIRECT; 2], |spot| ears.arrivals(arena, spot));
            self.mixer.play(Note { gain: note.gain * call.gain, spot, ..note }, arrivals);
        }
    }

    /// A packet of a player's voice. `volume` is 1 unless the player has been turned up or down.
    pub fn hear_speech(&mut self, from: PlayerId, packet: &[u8], volume: f32) {
        self.mixer.hear_speech(from, packet, volume);
    }

    /// Stops everything: for leaving a match, or seeking in a replay.
    pub fn hush(&mut self) {
        self.mixer.stop(|_| true);
        self.director = Director::default();
    }

    fn note_of_effect(&mut self, effect: Effect) -> Note {
        Note {
            wave: Wave::of_effect(effect),
            gain: effect.gain(),
            speed: 1.0 + effect.variety() * self.chance.white(),
            purpose: Purpose::Effect,
            spot: None,
        }
    }
}

fn note_of_taunt(arena: &Arena, taunt: TauntId) -> Option<Note> {
    let taunt = arena.content().taunts.get(usize::from(taunt.0))?;
    let wave = Wave::of_taunt(taunt);
    Some(Note { wave, gain: TAUNT_GAIN, speed: 1.0, purpose: Purpose::Taunt, spot: None })
}
