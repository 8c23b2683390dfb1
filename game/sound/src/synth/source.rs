//! Oscillators, noise and struck things.

use std::f32::consts::TAU;

use super::RATE;
use super::contour::decay;
use super::filter::Filter;

/// Each call gives the next sample, so its pitch can change at every one.
#[derive(Default)]
pub(super) struct Oscillator {
    /// From 0 to 1.
    phase: f32,
}

impl Oscillator {
    fn advance(&mut self, hertz: f32) -> f32 {
        let step = hertz / RATE as f32;
        self.phase += step;
        self.phase -= f32::from(self.phase >= 1.0);
        step
    }

    pub(super) fn sine(&mut self, hertz: f32) -> f32 {
        self.advance(hertz);
        (TAU * self.phase).sin()
    }

    pub(super) fn saw(&mut self, hertz: f32) -> f32 {
        let step = self.advance(hertz);
        ramp(self.phase, step)
    }

    /// High for `width` of each cycle. A narrow one is reedy.
    pub(super) fn pulse(&mut self, hertz: f32, width: f32) -> f32 {
        let step = self.advance(hertz);
        let ahead = self.phase + width;
        ramp(self.phase, step) - ramp(ahead - f32::from(ahead >= 1.0), step)
    }

    /// 1 for one sample of each cycle.
    pub(super) fn tick(&mut self, hertz: f32) -> f32 {
        let step = self.advance(hertz);
        f32::from(self.phase < step)
    }
}

/// A sawtooth with its corner rounded over two samples (PolyBLEP), which would otherwise alias.
fn ramp(phase: f32, step: f32) -> f32 {
    let (after, before) = ((1.0 - phase / step).max(0.0), (1.0 - (1.0 - phase) / step).max(0.0));
    2.0 * phase - 1.0 + after * after - before * before
}

/// The same each time, so that every player hears the same taunt.
pub(crate) struct Noise {
    bits: u32,
    filter: Filter,
}

impl Default for Noise {
    fn default() -> Self {
        Self::seeded(0)
    }
}

impl Noise {
    pub(super) fn seeded(seed: u32) -> Self {
        Self { bits: (seed + 1).wrapping_mul(0x9e37_79b9) | 1, filter: Filter::default() }
    }

    /// From -1 to 1.
    pub(crate) fn white(&mut self) -> f32 {
        self.bits ^= self.bits << 13;
        self.bits ^= self.bits >> 17;
        self.bits ^= self.bits << 5;
        self.bits as i32 as f32 / i32::MAX as f32
    }

    pub(super) fn band(&mut self, hertz: f32, sharpness: f32) -> f32 {
        let white = self.white();
        self.filter.band(white, hertz, sharpness)
    }

    pub(super) fn low(&mut self, hertz: f32) -> f32 {
        let white = self.white();
        self.filter.low(white, hertz, 0.7)
    }

    /// A factor that wanders about 1 by some `depth`, no faster than `hertz`. Nothing alive is steady.
    pub(super) fn jitter(&mut self, hertz: f32, depth: f32) -> f32 {
        1.0 + depth * self.low(hertz) * (RATE as f32 / hertz).sqrt()
    }
}

/// Something struck. Each mode is a multiple of the pitch, a level and a life.
pub(super) fn struck<const N: usize>(
    hertz: f32,
    modes: [(f32, f32, f32); N],
) -> impl FnMut(f32) -> f32 {
    // A point that spirals inwards costs less than a sine and an exponential for each sample.
    let mut modes = modes.map(|(multiple, level, life)| {
        let turn = glam::Vec2::from_angle(TAU * hertz * multiple / RATE as f32);
        (glam::Vec2::X * level, turn * decay(1.0 / RATE as f32, life))
    });
    move |_| {
        let heights = modes.iter_mut().map(|(point, turn)| {
            *point =
                if point.length_squared() > 1e-12 { point.rotate(*turn) } else { glam::Vec2::ZERO };
            point.y
        });
        heights.sum()
    }
}

/// A drum's skin: a tone that drops in pitch as it dies.
pub(super) fn thump(from: f32, to: f32, life: f32, level: f32) -> impl FnMut(f32) -> f32 {
    let mut skin = Oscillator::default();
    move |t| skin.sine(to + (from - to) * decay(t, life * 0.6)) * decay(t, life) * level
}

/// A dying burst of noise round a pitch.
pub(super) fn hiss(hertz: f32, life: f32, level: f32) -> impl FnMut(f32) -> f32 {
    let mut noise = Noise::seeded(hertz as u32);
    move |t| noise.band(hertz, 0.9) * decay(t, life) * level
}
