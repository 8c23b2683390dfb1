//! Sounds ready to play. Each built-in one is synthesised when it is first wanted.

use std::sync::{Arc, LazyLock, OnceLock};

use ph_content::{Clip, Library, Taunt, level};
use strum::VariantArray;

use crate::Effect;
use crate::synth::{self, RATE, TAUNTS, Take};

/// Mono.
#[derive(Clone)]
pub(crate) struct Wave {
    pub samples: Arc<[f32]>,
    pub rate: u32,
}

impl Wave {
    /// At full scale.
    pub(crate) fn of_effect(effect: Effect) -> Self {
        const COUNT: usize = Effect::VARIANTS.len();
        static MADE: [OnceLock<Wave>; COUNT] = [const { OnceLock::new() }; COUNT];
        let make = || {
            let samples = synth::effect(effect).finish();
            let peak = samples.iter().fold(f32::EPSILON, |peak, sample| sample.abs().max(peak));
            Self { samples: samples.iter().map(|sample| sample / peak).collect(), rate: RATE }
        };
        MADE[effect as usize].get_or_init(make).clone()
    }

    /// Without a clip, the built-in taunt of its title stands in, or else the nearest in length.
    pub(crate) fn of_taunt(taunt: &Taunt) -> Self {
        static MADE: [OnceLock<Wave>; TAUNTS.len()] = [const { OnceLock::new() }; TAUNTS.len()];
        static BUILT_IN: LazyLock<Library> = LazyLock::new(Library::default);
        if let Some(clip) = &taunt.clip {
            let samples = clip.samples().map(|sample| f32::from(sample) / 32_768.0).collect();
            return Self { samples, rate: Clip::RATE };
        }
        let unlikeness = |(known, _): &(&Taunt, _)| {
            (!known.title.eq_ignore_ascii_case(&taunt.title), (known.seconds - taunt.seconds).abs())
        };
        let recipes = BUILT_IN.taunts().iter().zip(TAUNTS.iter().zip(&MADE));
        let (known, (recipe, made)) = recipes.min_by_key(unlikeness).expect("there are taunts");
        let make = || {
            let mut samples = recipe(Take::lasting(known.seconds.to_f32())).finish();
            level(&mut samples, RATE);
            Self { samples: samples.into(), rate: RATE }
        };
        made.get_or_init(make).clone()
    }

    /// Between samples too, by a Catmull-Rom spline. It is silent beyond either end.
    pub(crate) fn at(&self, place: f64) -> f32 {
        let whole = place as usize;
        let Some(&[a, b, c, d]) = self.samples.get(whole..whole + 4) else { return 0.0 };
        let x = (place - whole as f64).max(0.0) as f32;
        b + 0.5 * x * (c - a + x * (2.0 * a - 5.0 * b + 4.0 * c - d + x * (3.0 * (b - c) + d - a)))
    }
}
