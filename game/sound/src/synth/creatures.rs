//! Taunts that come from a mouth or a beak.

use super::Take;
use super::contour::{curve, decay, swell, wobble};
use super::filter::{Filter, Throat, saturate};
use super::source::{Noise, Oscillator, hiss};

/// A nearly pure tone in its own breath. The overtones let a wall or a turned head be heard.
pub(super) fn whistling(
    pitch: impl Fn(f32) -> f32,
    length: f32,
    level: f32,
) -> impl FnMut(f32) -> f32 {
    let (mut tone, mut breath, mut air) =
        (Oscillator::default(), Noise::seeded(1), Noise::seeded(2));
    move |t| {
        let hertz = pitch(t);
        let pure = tone.sine(hertz);
        let overtones = 0.14 * (pure * pure - 0.5) + 0.15 * pure.powi(3);
        let breath = 0.7 * breath.band(hertz, 14.0) + 0.06 * air.band(5000.0, 1.0);
        (pure + overtones + breath) * swell(t, 0.03, length, 0.07) * level
    }
}

/// Up, and then up and a long way down.
pub(super) fn wolf_whistle(take: Take) -> Take {
    let first = |t| curve(t, &[(0.0, 950.0), (0.26, 2700.0), (0.32, 2600.0)]);
    let second = |t| curve(t, &[(0.0, 1000.0), (0.24, 2300.0), (0.74, 800.0)]);
    take.with(0.0, 0.32, whistling(first, 0.32, 1.0)).with(0.46, 0.74, whistling(second, 0.74, 1.0))
}

/// Twice: a rough, nasal "waak" that opens and closes.
pub(super) fn quack(take: Take) -> Take {
    let one = |pitch: f32, length: f32| {
        let (mut reed, mut beak, mut rasp) =
            (Oscillator::default(), Throat::default(), Noise::default());
        move |t: f32| {
            let share = t / length;
            let hertz = pitch * curve(share, &[(0.0, 0.85), (0.2, 1.08), (1.0, 0.72)]);
            let open = curve(share, &[(0.0, 0.55), (0.25, 1.0), (0.7, 0.97), (1.0, 0.7)]);
            let buzz = reed.pulse(hertz * rasp.jitter(300.0, 0.06), 0.12) * wobble(t, 70.0, 0.3);
            let voice = beak.shape(buzz, [1100.0 * open, 1900.0 * open, 2800.0], 5.0);
            saturate(2.5 * voice) * swell(t, 0.015, length, 0.05)
        }
    };
    take.with(0.0, 0.22, one(250.0, 0.22)).with(0.3, 0.3, one(230.0, 0.3))
}

/// "Hee-hee-hee", tumbling down, and a squeak of breath taken back.
pub(super) fn giggle(mut take: Take) -> Take {
    let syllable = |pitch: f32, rise: f32, length: f32, level: f32| {
        let (mut cords, mut mouth) = (Oscillator::default(), Throat::default());
        let mut breath = Noise::seeded(pitch as u32);
        move |t: f32| {
            let voiced = curve(t, &[(0.02, 0.0), (0.045, 1.0), (length, 0.3)]);
            let hertz = pitch * curve(t / length, &[(0.0, 0.88), (0.4, 1.08), (1.0, rise)]);
            let buzz = cords.saw(hertz) * voiced + breath.white() * (0.45 - 0.35 * voiced);
            mouth.shape(buzz, [540.0, 2700.0, 3600.0], 4.0) * swell(t, 0.015, length, 0.04) * level
        }
    };
    let laughs = [
        (0.0, 560.0),
        (0.15, 660.0),
        (0.29, 630.0),
        (0.43, 580.0),
        (0.575, 530.0),
        (0.725, 490.0),
        (0.885, 450.0),
    ];
    for (start, pitch) in laughs {
        take = take.with(start, 0.125, syllable(pitch, 0.85, 0.125, 1.0 - start * 0.4));
    }
    take.with(1.12, 0.28, syllable(680.0, 1.45, 0.28, 0.9))
}

/// The mouth goes from shut through "ee" and "ah" to "oo", over an arch of pitch.
pub(super) fn meow(take: Take) -> Take {
    let (mut cords, mut mouth, mut waver) =
        (Oscillator::default(), Throat::default(), Noise::default());
    take.with(0.0, 1.0, move |t| {
        let hertz = curve(t, &[(0.0, 470.0), (0.28, 760.0), (0.55, 700.0), (1.0, 410.0)]);
        let first = curve(t, &[(0.05, 450.0), (0.2, 750.0), (0.48, 1400.0), (0.95, 520.0)]);
        let second = curve(t, &[(0.05, 2200.0), (0.2, 3100.0), (0.5, 2100.0), (0.95, 1000.0)]);
        let third = curve(t, &[(0.3, 4300.0), (0.95, 3000.0)]);
        let level =
            curve(t, &[(0.0, 0.0), (0.05, 0.3), (0.22, 0.8), (0.5, 1.3), (0.85, 0.55), (1.0, 0.0)]);
        let buzz = cords.saw(hertz * wobble(t, 7.0, 0.012) * waver.jitter(40.0, 0.01));
        mouth.shape(buzz, [first, second, third], 3.5) * level
    })
}

/// Wet, uneven flaps of the lips, which tighten at the end.
pub(super) fn raspberry(take: Take) -> Take {
    let (mut lips, mut mouth) = (Oscillator::default(), Throat::default());
    let (mut slack, mut spit) = (Noise::seeded(1), Noise::seeded(2));
    take.with(0.0, 1.1, move |t| {
        let hertz =
            curve(t, &[(0.0, 115.0), (0.15, 78.0), (0.75, 56.0), (0.9, 70.0), (1.1, 170.0)]);
        let flap = -lips.saw(hertz * slack.jitter(35.0, 0.13));
        let open = flap.max(0.0).powi(3);
        let voice = mouth.shape(flap, [380.0 * wobble(t, 3.0, 0.15), 1050.0, 2300.0], 2.5);
        (saturate(3.0 * voice) + 1.1 * open * spit.band(3200.0, 1.0)) * swell(t, 0.01, 1.1, 0.08)
    })
}

/// A gasp, a yelp that the throat cuts off, and a small "up".
pub(super) fn hiccup(take: Take) -> Take {
    let yelp = |from: f32, to: f32, vowel: [f32; 3], length: f32, level: f32| {
        let (mut cords, mut mouth, mut breath) =
            (Oscillator::default(), Throat::default(), Noise::default());
        move |t: f32| {
            let buzz =
                cords.saw(curve(t, &[(0.0, from), (length * 0.8, to)])) + 0.15 * breath.white();
            mouth.shape(buzz, vowel, 3.0) * swell(t, 0.01, length, 0.02) * level
        }
    };
    let mut gasp = Noise::default();
    take.with(0.0, 0.08, move |t| gasp.band(2000.0, 2.0) * swell(t, 0.04, 0.08, 0.01) * 0.5)
        .with(0.06, 0.13, yelp(380.0, 980.0, [750.0, 2400.0, 3300.0], 0.13, 1.0))
        .with(0.3, 0.04, hiss(2300.0, 0.008, 0.8))
        .with(0.32, 0.13, yelp(470.0, 300.0, [680.0, 1250.0, 2700.0], 0.13, 0.7))
        .with(0.46, 0.04, hiss(800.0, 0.015, 0.8))
}

/// A rattling breath in, and a cartoon's fluttering whistle out.
pub(super) fn snore(take: Take) -> Take {
    let (mut palate, mut nose) = (Oscillator::default(), Throat::default());
    let (mut slack, mut air) = (Noise::seeded(1), Noise::seeded(2));
    let breath_in = move |t: f32| {
        let hertz = curve(t, &[(0.0, 26.0), (0.8, 44.0), (1.15, 34.0)]) * slack.jitter(20.0, 0.08);
        let flap = -palate.saw(hertz);
        let rattle = flap + 0.9 * air.white() * (0.15 + flap.max(0.0).powi(2));
        let open = curve(t, &[(0.0, 0.7), (0.9, 1.25)]);
        let voice = nose.shape(rattle, [420.0 * open, 950.0 * open, 2500.0], 4.0);
        saturate(5.0 * voice) * swell(t, 0.3, 1.15, 0.1)
    };
    let falling = |t| curve(t, &[(0.0, 1750.0), (1.05, 850.0)]) * wobble(t, 7.0, 0.04);
    let mut whistle = whistling(falling, 1.05, 0.22);
    let (mut sigh, mut lips) = (Noise::seeded(3), Filter::default());
    take.with(0.0, 1.15, breath_in).with(1.35, 1.05, move |t| {
        let sigh = lips.band(sigh.white(), 2600.0, 1.5) * swell(t, 0.04, 1.05, 0.1) * decay(t, 0.4);
        whistle(t) * wobble(t, 7.0, 0.6) + 0.3 * sigh
    })
}
