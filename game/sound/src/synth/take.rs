//! A sound in the making.

use super::RATE;
use super::filter::Filter;

/// Every layer fades in and out over these, so that none clicks by accident.
const FADE_IN_SAMPLES: f32 = 8.0;
const FADE_OUT_SAMPLES: f32 = 300.0;
const RUMBLE_HERTZ: f32 = 35.0;

pub(crate) struct Take(Vec<f32>);

fn samples_in(seconds: f32) -> usize {
    (seconds * RATE as f32).round() as usize
}

impl Take {
    pub(crate) fn lasting(seconds: f32) -> Self {
        Self(vec![0.0; samples_in(seconds)])
    }

    /// Adds a layer, which is cut short at the take's end.
    pub(super) fn with(
        mut self,
        start: f32,
        length: f32,
        mut layer: impl FnMut(f32) -> f32,
    ) -> Self {
        let end = samples_in(start + length).min(self.0.len());
        let span = &mut self.0[samples_in(start).min(end)..end];
        let count = span.len() as f32;
        for (nth, sample) in span.iter_mut().enumerate() {
            let nth = nth as f32;
            let fade = (nth / FADE_IN_SAMPLES).min((count - nth) / FADE_OUT_SAMPLES).min(1.0);
            *sample += layer(nth / RATE as f32) * fade;
        }
        self
    }

    /// Overdrives all that is there so far.
    pub(super) fn driven(mut self, drive: f32) -> Self {
        self.0.iter_mut().for_each(|sample| *sample = super::filter::saturate(*sample * drive));
        self
    }

    pub(crate) fn finish(self) -> Vec<f32> {
        let mut rumble = Filter::default();
        self.0.into_iter().map(|sample| rumble.high(sample, RUMBLE_HERTZ)).collect()
    }
}
