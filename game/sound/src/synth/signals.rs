//! What the game itself says. The tunes are all in C, so that two at once do not clash.

use super::Take;
use super::contour::{curve, key, swell, wobble};
use super::filter::Filter;
use super::source::{Oscillator, hiss, struck, thump};

/// Each note is a start and a key.
fn marimba(length: f32, notes: &[(f32, u8)]) -> Take {
    notes.iter().fold(Take::lasting(length), |take, &(start, note)| {
        take.with(
            start,
            length,
            struck(key(note), [(1.0, 1.0, 0.12), (4.0, 0.3, 0.035), (9.2, 0.08, 0.012)]),
        )
    })
}

fn bells(length: f32, notes: &[(f32, u8)]) -> Take {
    let life = length / 5.0;
    notes.iter().fold(Take::lasting(length), |take, &(start, note)| {
        take.with(
            start,
            length,
            struck(key(note), [(1.0, 1.0, life), (2.0, 0.4, life * 0.6), (4.1, 0.25, life * 0.3)]),
        )
    })
}

/// Each chord is a start, a length and its keys.
fn brass(length: f32, brightness: f32, chords: &[(f32, f32, &[u8])]) -> Take {
    let mut take = Take::lasting(length);
    for &(start, length, notes) in chords {
        let mut players: Vec<_> =
            notes.iter().map(|note| (Oscillator::default(), key(*note))).collect();
        let mut bell = Filter::default();
        take = take.with(start, length, move |t| {
            let (breath, vibrato) = (swell(t, 0.025, length, length * 0.4), wobble(t, 5.5, 0.004));
            let buzz: f32 =
                players.iter_mut().map(|(lips, pitch)| lips.saw(*pitch * vibrato)).sum();
            bell.low(buzz, 400.0 + brightness * breath, 1.2) * breath / (notes.len() as f32).sqrt()
        });
    }
    take
}

/// Two square waves that beat against each other.
fn buzzer(hertz: f32, treble: f32) -> impl FnMut(f32) -> f32 {
    let ([mut one, mut other], mut case) = (<[Oscillator; 2]>::default(), Filter::default());
    move |_| case.low(one.pulse(hertz, 0.5) + other.pulse(hertz * 1.06, 0.3), treble, 1.5)
}

pub(super) fn hit_mark() -> Take {
    Take::lasting(0.09).with(0.0, 0.09, struck(key(96), [(1.0, 1.0, 0.018), (1.5, 0.7, 0.014)]))
}

pub(super) fn decoy_buzz() -> Take {
    Take::lasting(0.2).with(0.0, 0.2, buzzer(125.0, 2200.0))
}

/// "Uh-uh."
pub(super) fn refusal() -> Take {
    Take::lasting(0.26).with(0.0, 0.08, buzzer(key(57), 900.0)).with(
        0.12,
        0.14,
        buzzer(key(53), 800.0),
    )
}

pub(super) fn find() -> Take {
    bells(0.8, &[(0.05, 79), (0.13, 84), (0.21, 88)])
}

/// Tiptoeing upstairs.
pub(super) fn round_start() -> Take {
    marimba(1.1, &[(0.0, 60), (0.14, 64), (0.28, 67), (0.42, 69), (0.62, 72), (0.62, 64)])
}

/// A hunting horn.
pub(super) fn seek_start() -> Take {
    brass(
        1.2,
        2400.0,
        &[(0.0, 0.15, &[48, 55]), (0.17, 0.15, &[48, 55]), (0.34, 0.86, &[48, 55, 60])],
    )
    .with(0.34, 0.5, thump(130.0, 65.0, 0.12, 0.9))
}

pub(super) fn countdown() -> Take {
    Take::lasting(0.14).with(0.0, 0.14, struck(key(79), [(1.0, 1.0, 0.03), (2.6, 0.4, 0.012)]))
}

pub(super) fn win() -> Take {
    let climb: [(f32, f32, &[u8]); 5] = [
        (0.0, 0.13, &[60, 64]),
        (0.14, 0.13, &[64, 67]),
        (0.28, 0.13, &[67, 72]),
        (0.42, 0.24, &[65, 69, 74]),
        (0.7, 0.9, &[60, 67, 72, 76]),
    ];
    brass(1.6, 3800.0, &climb)
}

pub(super) fn lose() -> Take {
    brass(
        1.6,
        1000.0,
        &[(0.0, 0.3, &[60, 67]), (0.33, 0.3, &[56, 65]), (0.66, 0.94, &[48, 55, 63])],
    )
}

/// It does not resolve.
pub(super) fn draw() -> Take {
    brass(1.2, 1800.0, &[(0.0, 0.28, &[55, 60, 62]), (0.36, 0.84, &[55, 60, 62])])
}

/// A small siren.
pub(super) fn beacon_lit() -> Take {
    let (mut horn, mut case) = (Oscillator::default(), Filter::default());
    Take::lasting(0.9).with(0.0, 0.9, move |t| {
        let hertz = curve(t % 0.3, &[(0.0, key(72)), (0.22, key(79)), (0.3, key(72))]);
        case.low(horn.pulse(hertz, 0.5), 2200.0, 0.8) * swell(t, 0.03, 0.9, 0.2)
    })
}

/// Its sharp start is what ears find it by.
pub(super) fn beacon() -> Take {
    bells(1.0, &[(0.0, 84), (0.09, 91)]).with(0.0, 0.04, hiss(4000.0, 0.006, 1.5))
}

pub(super) fn bookmark() -> Take {
    marimba(0.5, &[(0.0, 79), (0.07, 84)]).with(0.0, 0.03, hiss(4500.0, 0.004, 1.5))
}

pub(super) fn click() -> Take {
    Take::lasting(0.07).with(0.0, 0.07, thump(1300.0, 700.0, 0.012, 1.0)).with(
        0.0,
        0.02,
        hiss(3500.0, 0.002, 0.7),
    )
}
