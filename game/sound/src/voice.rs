//! One sound as it plays, on the audio thread, and the game's hold on it.

use std::f32::consts::TAU;
use std::sync::Arc;

use crossbeam::atomic::AtomicCell;
use kira::Frame;
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::Sound;

use crate::bank::Wave;
use crate::ears::Arrival;

/// A change takes about this long, so that turning the head does not crackle.
const GLIDE_SECONDS: f32 = 0.015;
/// A voice that is let go ends once it has faded to this.
const INAUDIBLE: f32 = 1e-4;

pub(crate) struct Voice {
    wave: Wave,
    /// 2 plays it an octave higher.
    speed: f32,
    /// In the wave's samples.
    played: f64,
    ears: [Ear; 2],
    wanted: [Arrival; 2],
    orders: CommandReader<[Arrival; 2]>,
    share_left: Arc<AtomicCell<f32>>,
    is_let_go: bool,
}

/// Dropping it fades the voice out.
pub(crate) struct VoiceHandle {
    orders: CommandWriter<[Arrival; 2]>,
    share_left: Arc<AtomicCell<f32>>,
}

struct Ear {
    now: Arrival,
    /// Two low-pass filters in a row.
    smoothed: [f32; 2],
}

impl Voice {
    pub(crate) fn new(wave: Wave, speed: f32, arrivals: [Arrival; 2]) -> (Self, VoiceHandle) {
        let (writer, orders) = command_writer_and_reader();
        let share_left = Arc::new(AtomicCell::new(1.0));
        let handle = VoiceHandle { orders: writer, share_left: share_left.clone() };
        let ears = arrivals.map(|now| Ear { now, smoothed: [0.0; 2] });
        let voice = Self {
            wave,
            speed,
            played: 0.0,
            ears,
            wanted: arrivals,
            orders,
            share_left,
            is_let_go: false,
        };
        (voice, handle)
    }
}

impl VoiceHandle {
    pub(crate) fn steer(&mut self, arrivals: [Arrival; 2]) {
        self.orders.write(arrivals);
    }

    /// From 1 at its start to 0 at its end.
    pub(crate) fn share_left(&self) -> f32 {
        self.share_left.load()
    }
}

impl Sound for Voice {
    fn on_start_processing(&mut self) {
        self.wanted = self.orders.read().unwrap_or(self.wanted);
        self.is_let_go = Arc::strong_count(&self.share_left) == 1;
        if self.is_let_go {
            self.wanted = self.wanted.map(|wanted| Arrival { gain: 0.0, ..wanted });
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let (rate, dt) = (self.wave.rate as f32, dt as f32);
        let glide = dt / GLIDE_SECONDS;
        let follow = self.ears.each_ref().map(|ear| 1.0 - (-TAU * ear.now.treble_hertz * dt).exp());
        for frame in out {
            let [left, right] = [0, 1].map(|side| {
                let Ear { now, smoothed: [once, twice] } = &mut self.ears[side];
                let wanted = self.wanted[side];
                now.gain += (wanted.gain - now.gain) * glide;
                now.treble_hertz += (wanted.treble_hertz - now.treble_hertz) * glide;
                now.delay_seconds += (wanted.delay_seconds - now.delay_seconds) * glide;
                let sample = self.wave.at(self.played - f64::from(now.delay_seconds * rate));
                *once += (sample - *once) * follow[side];
                *twice += (*once - *twice) * follow[side];
                *twice * now.gain
            });
            *frame = Frame::new(left, right);
            self.played += f64::from(rate * self.speed * dt);
        }
        self.share_left.store((1.0 - self.played as f32 / self.wave.samples.len() as f32).max(0.0));
    }

    fn finished(&self) -> bool {
        let has_faded = self.is_let_go && self.ears.iter().all(|ear| ear.now.gain < INAUDIBLE);
        has_faded || self.share_left.load() == 0.0
    }
}
