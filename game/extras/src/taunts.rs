//! From `taunts/*.wav` and `taunts/*.ogg` to taunts.

use std::f32::consts::TAU;
use std::path::Path;

use ph_content::{Clip, Library, Taunt, level};

use crate::decode::{Mono, decode};
use crate::fault::Fault;
use crate::resample::resample;
use crate::shelf::{Shelf, listing, title_of};
use crate::taunt_list::TauntList;

pub(crate) const TITLE_LETTERS_MAX: usize = 32;
/// A sound that never passes -60 dB is only hiss.
const FAINTEST_PEAK: f32 = 0.001;
/// What is 40 dB under the peak counts as silence.
const SILENCE: f32 = 0.01;
/// Below this there is only an offset, which would click and hide the silence.
const DRIFT_HERTZ: f32 = 20.0;
const FADE_SAMPLES: usize = Clip::RATE as usize / 500;
const SHELF: Shelf =
    Shelf { name: "taunts", extensions: &["wav", "ogg"], files_max: 32, file_megabytes_max: 10 };

pub(crate) fn load(folder: &Path, library: &mut Library) -> Vec<String> {
    let shelf = folder.join(SHELF.name);
    let (list, mut warnings) = match TauntList::read(&shelf) {
        Ok(list) => (list, Vec::new()),
        Err(warning) => (TauntList::default(), vec![warning]),
    };
    let naming = |file: &Path, stem: &str| {
        checked_title(list.title_of(file).map_or_else(|| title_of(stem), Into::into))
    };
    warnings.extend(SHELF.read(folder, naming, |title, bytes| {
        let clip = clip_of(decode(bytes)?)?;
        library.add_taunt(Taunt { title, seconds: clip.seconds(), clip: Some(clip) });
        Ok(())
    }));
    warnings.extend(list.apply(&listing(&shelf).unwrap_or_default(), library));
    warnings
}

pub(crate) fn checked_title(title: String) -> Result<String, Fault> {
    // macOS keeps an accent as a mark of its own.
    let is_allowed = |letter: char| {
        letter.is_alphanumeric()
            || matches!(letter, ' '..='~' | '’' | '¡' | '¿' | '\u{300}'..='\u{36f}')
    };
    let fits = (1..=TITLE_LETTERS_MAX).contains(&title.chars().count());
    if fits && title.chars().all(is_allowed) { Ok(title) } else { Err(Fault::BadTitle) }
}

fn clip_of(Mono { mut samples, rate }: Mono) -> Result<Clip, Fault> {
    remove_drift(&mut samples, rate);
    let sounding = trimmed(&samples).ok_or(Fault::Silent)?;
    if sounding.len() > (Clip::MAX_SECONDS * rate) as usize {
        return Err(Fault::TooLong);
    }
    let mut samples = resample(sounding, rate, Clip::RATE);
    fade_ends(&mut samples);
    // All of it may have been too high or too short to keep.
    trimmed(&samples).ok_or(Fault::Silent)?;
    level(&mut samples, Clip::RATE);
    let whole = samples.iter().map(|sample| (sample * f32::from(i16::MAX)) as i16);
    Clip::from_samples(whole).ok_or(Fault::TooLong)
}

fn remove_drift(samples: &mut [f32], rate: u32) {
    let mut drift = samples.first().copied().unwrap_or_default();
    for sample in samples {
        drift += (*sample - drift) * TAU * DRIFT_HERTZ / rate as f32;
        *sample -= drift;
    }
}

/// Without the silence at either end, unless that is all there is.
fn trimmed(samples: &[f32]) -> Option<&[f32]> {
    let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
    let sounds = |sample: &f32| peak >= FAINTEST_PEAK && sample.abs() >= peak * SILENCE;
    Some(&samples[samples.iter().position(sounds)?..=samples.iter().rposition(sounds)?])
}

fn fade_ends(samples: &mut [f32]) {
    let count = samples.len();
    for (nth, sample) in samples.iter_mut().enumerate() {
        *sample *= nth.min(count - 1 - nth).min(FADE_SAMPLES) as f32 / FADE_SAMPLES as f32;
    }
}
