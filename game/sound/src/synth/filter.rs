//! What colours a sound.

use std::f32::consts::PI;

use super::RATE;

/// A state-variable filter, which stays stable however fast its pitch moves.
#[derive(Default)]
pub(super) struct Filter([f32; 2]);

impl Filter {
    /// The band and the low parts. `sharpness` is the filter's Q.
    fn split(&mut self, sample: f32, hertz: f32, sharpness: f32) -> (f32, f32) {
        let angle = PI * hertz / RATE as f32;
        // Within 1% of the tangent, up to a third of the rate.
        let tangent = angle * (15.0 - angle * angle) / (15.0 - 6.0 * angle * angle);
        let [first, second] = self.0;
        let band =
            (first + tangent * (sample - second)) / (1.0 + tangent * (tangent + 1.0 / sharpness));
        let low = second + tangent * band;
        self.0 = [2.0 * band - first, 2.0 * low - second];
        (band / sharpness, low)
    }

    pub(super) fn band(&mut self, sample: f32, hertz: f32, sharpness: f32) -> f32 {
        self.split(sample, hertz, sharpness).0
    }

    pub(super) fn low(&mut self, sample: f32, hertz: f32, sharpness: f32) -> f32 {
        self.split(sample, hertz, sharpness).1
    }

    pub(super) fn high(&mut self, sample: f32, hertz: f32) -> f32 {
        let (band, low) = self.split(sample, hertz, 0.7);
        sample - band - low
    }
}

/// Three resonances, or formants, which make a buzz into a vowel, a beak or a horn.
#[derive(Default)]
pub(super) struct Throat([Filter; 3]);

impl Throat {
    pub(super) fn shape(&mut self, buzz: f32, formants: [f32; 3], sharpness: f32) -> f32 {
        let [first, second, third] = &mut self.0;
        // Neighbours have opposite signs, or they would cancel in the valley between them.
        first.band(buzz, formants[0], sharpness) - second.band(buzz, formants[1], sharpness * 1.4)
            + third.band(buzz, formants[2], sharpness * 1.8) * 0.8
    }
}

/// Squashes a sample into -1 to 1, which adds overtones.
pub(super) fn saturate(sample: f32) -> f32 {
    sample / (1.0 + sample * sample).sqrt()
}
