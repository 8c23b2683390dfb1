//! Bodies and weapons.

use super::Take;
use super::contour::{curve, decay, swell};
use super::filter::Throat;
use super::source::{Noise, Oscillator, hiss, struck, thump};

/// Air or cloth rushing past, through these pitches.
fn whoosh(pitches: [f32; 3], length: f32, level: f32) -> impl FnMut(f32) -> f32 {
    let mut air = Noise::default();
    move |t| {
        let share = t / length;
        let hertz = curve(share, &[(0.0, pitches[0]), (0.35, pitches[1]), (1.0, pitches[2])]);
        air.band(hertz, 2.0) * curve(share, &[(0.0, 0.0), (0.3, level), (1.0, 0.0)])
    }
}

/// Noise that darkens as it dies.
fn blast(life: f32, level: f32) -> impl FnMut(f32) -> f32 {
    let mut air = Noise::default();
    move |t| {
        let tail = decay(t, life) + 0.12 * decay(t, life * 3.0);
        air.low(500.0 + 7000.0 * decay(t, life)) * tail * level
    }
}

/// Small steel parts meeting.
fn clack(hertz: f32, level: f32) -> impl FnMut(f32) -> f32 {
    let mut steel = struck(
        hertz,
        [(0.31, 0.5, 0.012), (1.0, 0.5, 0.014), (1.62, 0.4, 0.01), (2.7, 0.3, 0.006)],
    );
    let mut scrape = hiss(hertz * 2.0, 0.006, 1.5);
    move |t| (steel(t) + scrape(t)) * level
}

/// Heel, then toe.
pub(super) fn footstep() -> Take {
    Take::lasting(0.16)
        .with(0.0, 0.12, thump(190.0, 90.0, 0.02, 0.7))
        .with(0.0, 0.08, hiss(750.0, 0.014, 2.2))
        .with(0.04, 0.12, hiss(2300.0, 0.018, 0.45))
}

pub(super) fn jump() -> Take {
    Take::lasting(0.2).with(0.0, 0.06, hiss(900.0, 0.012, 0.8)).with(
        0.0,
        0.2,
        whoosh([400.0, 900.0, 1700.0], 0.2, 1.0),
    )
}

/// One foot just after the other.
pub(super) fn landing() -> Take {
    Take::lasting(0.28)
        .with(0.0, 0.25, thump(160.0, 60.0, 0.045, 1.0))
        .with(0.0, 0.12, hiss(550.0, 0.025, 2.5))
        .with(0.035, 0.2, hiss(1400.0, 0.03, 0.9))
}

pub(super) fn smg() -> Take {
    Take::lasting(0.3)
        .with(0.0, 0.3, blast(0.024, 1.6))
        .with(0.0, 0.15, thump(330.0, 100.0, 0.025, 0.9))
        .driven(1.6)
        .with(0.04, 0.05, clack(2100.0, 0.1))
}

/// The bang, and the pump going back and forward.
pub(super) fn shotgun() -> Take {
    Take::lasting(0.8)
        .with(0.0, 0.8, blast(0.07, 1.8))
        .with(0.0, 0.4, thump(200.0, 50.0, 0.08, 1.0))
        .driven(2.0)
        .with(0.45, 0.08, clack(1250.0, 0.22))
        .with(0.6, 0.08, clack(1700.0, 0.26))
}

pub(super) fn hatchet() -> Take {
    Take::lasting(0.24).with(0.0, 0.24, whoosh([500.0, 1700.0, 350.0], 0.24, 1.0))
}

pub(super) fn impact() -> Take {
    Take::lasting(0.12).with(0.0, 0.12, hiss(2400.0, 0.014, 1.6)).with(
        0.0,
        0.12,
        struck(430.0, [(1.0, 0.5, 0.015), (2.3, 0.4, 0.01)]),
    )
}

/// Hollow and rubbery, unlike anything that real furniture gives.
pub(super) fn thwack() -> Take {
    Take::lasting(0.2).with(0.0, 0.2, thump(760.0, 260.0, 0.04, 1.0)).with(
        0.0,
        0.05,
        hiss(1700.0, 0.008, 1.5),
    )
}

pub(super) fn magazine_out() -> Take {
    Take::lasting(0.36)
        .with(0.0, 0.08, clack(1900.0, 0.8))
        .with(0.05, 0.2, whoosh([2800.0, 2000.0, 1300.0], 0.2, 0.5))
        .with(0.26, 0.1, clack(900.0, 0.5))
}

pub(super) fn magazine_in() -> Take {
    Take::lasting(0.22).with(0.0, 0.08, clack(1050.0, 1.0)).with(0.11, 0.1, clack(2000.0, 0.9))
}

pub(super) fn weapon_switch() -> Take {
    Take::lasting(0.24).with(0.0, 0.16, whoosh([900.0, 1600.0, 2600.0], 0.16, 0.8)).with(
        0.14,
        0.1,
        clack(1500.0, 0.8),
    )
}

/// A blow, and "oof".
pub(super) fn hurt() -> Take {
    let (mut cords, mut mouth) = (Oscillator::default(), Throat::default());
    Take::lasting(0.26).with(0.0, 0.15, thump(180.0, 60.0, 0.035, 0.7)).with(0.01, 0.24, move |t| {
        let (hertz, open) =
            (curve(t, &[(0.0, 290.0), (0.22, 160.0)]), curve(t, &[(0.0, 1.0), (0.2, 0.6)]));
        mouth.shape(cords.saw(hertz), [620.0 * open, 1150.0 * open, 2600.0], 4.0)
            * swell(t, 0.01, 0.24, 0.12)
    })
}

/// A cloud of smoke, with a bubble in it.
pub(super) fn puff() -> Take {
    let (mut smoke, mut bubble) = (Noise::default(), Oscillator::default());
    Take::lasting(0.4)
        .with(0.0, 0.4, move |t| {
            smoke.band(400.0 + 2200.0 * decay(t, 0.07), 1.0)
                * decay(t, 0.1)
                * swell(t, 0.015, 0.4, 0.1)
        })
        .with(0.0, 0.14, move |t| bubble.sine(240.0 + 4500.0 * t) * decay(t, 0.045) * 0.3)
}

/// A balloon, and its confetti.
pub(super) fn pop() -> Take {
    Take::lasting(0.5)
        .with(0.0, 0.15, thump(1000.0, 190.0, 0.025, 1.0))
        .with(0.0, 0.1, blast(0.008, 1.5))
        .with(0.03, 0.47, hiss(6000.0, 0.1, 0.25))
}

/// A boom, and the pieces coming down.
pub(super) fn burst() -> Take {
    let mut take = Take::lasting(1.1)
        .with(0.0, 1.1, blast(0.11, 1.5))
        .with(0.0, 0.7, thump(150.0, 42.0, 0.15, 1.2))
        .driven(1.6);
    let pieces =
        [(0.36, 520.0), (0.47, 780.0), (0.55, 410.0), (0.68, 930.0), (0.8, 620.0), (0.95, 1100.0)];
    for (start, hertz) in pieces {
        take = take.with(start, 0.12, thump(hertz * 1.6, hertz, 0.022, 0.5 - 0.35 * start));
    }
    take
}
