//! Taunts that are played.

use super::Take;
use super::contour::{curve, decay, key, swell, wobble};
use super::creatures::whistling;
use super::filter::{Filter, Throat, saturate};
use super::source::{Noise, Oscillator, hiss, struck, thump};

/// "Wah, wah, wah, waaah": down by semitones, with a plunger that opens on each note.
pub(super) fn sad_trombone(mut take: Take) -> Take {
    for (start, length, note) in
        [(0.0, 0.42, 62), (0.45, 0.42, 61), (0.9, 0.42, 60), (1.35, 1.25, 59)]
    {
        let (mut lips, mut plunger, pitch) = (Oscillator::default(), Filter::default(), key(note));
        take = take.with(start, length, move |t| {
            // Only the last note lasts long enough to sob and sag.
            let sob = curve(t, &[(0.3, 0.0), (0.5, 1.0)]) * f32::from(length > 1.0);
            let slide = curve(t, &[(0.0, 0.94), (0.08, 1.0), (0.9, 1.0), (1.25, 0.93)]);
            let open = curve(
                t / length,
                &[(0.0, 380.0), (0.17 / length, 1600.0), (0.6, 1300.0), (1.0, 450.0)],
            );
            let buzz = lips.saw(pitch * slide * wobble(t, 6.0, 0.025 * sob));
            let muted = plunger.low(buzz, open * wobble(t, 6.0, 0.4 * sob), 3.5);
            saturate(muted + 0.06 * buzz) * swell(t, 0.04, length, 0.1)
        });
    }
    take
}

/// The bugle's "Charge!", hummed a little out of tune through buzzing paper.
pub(super) fn kazoo_fanfare(mut take: Take) -> Take {
    let tune = [
        (0.0, 0.15, 55),
        (0.17, 0.15, 60),
        (0.34, 0.15, 64),
        (0.51, 0.3, 67),
        (0.87, 0.15, 64),
        (1.04, 0.96, 67),
    ];
    for (start, length, note) in tune {
        let (mut hum, mut tube, pitch) = (Oscillator::default(), Throat::default(), key(note));
        let (mut waver, mut paper) = (Noise::seeded(note.into()), Noise::default());
        take = take.with(start, length, move |t| {
            let scoop = curve(t, &[(0.0, 0.88), (0.05, 1.0), (0.82, 1.0), (0.96, 0.88)]);
            let vibrato = wobble(t, 6.5, curve(t, &[(0.15, 0.0), (0.45, 0.035)]));
            let buzz = hum.pulse(pitch * scoop * vibrato * waver.jitter(60.0, 0.008), 0.09);
            let rattled = buzz * (1.0 + 0.35 * paper.white());
            let voice = tube.shape(rattled, [650.0, 2100.0, 3700.0], 2.5);
            saturate(3.0 * voice) * swell(t, 0.015, length, 0.03)
        });
    }
    take
}

/// All the way up, a tremble at the top, and all the way down.
pub(super) fn slide_whistle(take: Take) -> Take {
    let pitch = |t| {
        // The hand moves the plunger evenly, and the pitch goes as one over the tube's length.
        let tube = curve(t, &[(0.0, 1.0), (0.72, 0.27), (0.95, 0.27), (1.7, 1.15)]);
        480.0 / tube * wobble(t, 8.0, curve(t, &[(0.5, 0.004), (0.8, 0.04), (1.3, 0.01)]))
    };
    take.with(0.0, 1.7, whistling(pitch, 1.7, 1.0))
}

/// A snare's roll that grows, a breath, and a crash.
pub(super) fn drum_roll(mut take: Take) -> Take {
    let snare = |stroke: u32, level: f32| {
        let mut skin = struck(195.0, [(1.0, 0.5, 0.03), (1.7, 0.35, 0.022), (2.4, 0.2, 0.015)]);
        let mut wires = Noise::seeded(stroke);
        move |t| (skin(t) + 1.2 * wires.band(3800.0, 0.6) * decay(t, 0.03)) * level
    };
    let mut hands = Noise::default();
    for stroke in 0..30 {
        let start = stroke as f32 * 0.046 + 0.003 * hands.white().abs();
        let weaker_hand = if stroke % 2 == 0 { 1.0 } else { 0.8 };
        take = take.with(
            start,
            0.12,
            snare(stroke, curve(start, &[(0.0, 0.6), (1.3, 1.2)]) * weaker_hand),
        );
    }
    let (mut bronze, mut wash, mut edge) =
        (<[Oscillator; 4]>::default(), Noise::default(), Filter::default());
    let cymbal = move |t| {
        let clangs = bronze.iter_mut().zip([431.0, 607.0, 793.0, 1121.0]);
        let clang: f32 = clangs.map(|(each, hertz)| each.pulse(hertz, 0.47)).sum();
        edge.high(0.25 * clang + 0.8 * wash.white(), 3200.0)
            * decay(t, 0.3)
            * swell(t, 0.002, 0.7, 0.12)
    };
    take.with(1.5, 0.15, snare(30, 0.9))
        .with(1.5, 0.35, thump(170.0, 65.0, 0.07, 0.5))
        .with(1.5, 0.05, hiss(1500.0, 0.01, 0.5))
        .with(1.5, 0.7, cymbal)
}
