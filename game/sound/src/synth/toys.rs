//! Taunts that come from things about the house.

use super::Take;
use super::contour::{curve, decay, swell, wobble};
use super::filter::{Filter, Throat, saturate};
use super::source::{Noise, Oscillator, hiss, struck, thump};

/// A twanged spring: it rises and shivers, while a jaw harp's mouth says "oing".
pub(super) fn boing(take: Take) -> Take {
    let (mut spring, mut mouth) = (Oscillator::default(), Throat::default());
    take.with(0.0, 0.1, thump(220.0, 90.0, 0.025, 0.1)).with(0.0, 0.8, move |t| {
        let shiver = wobble(t, 13.0, 0.07 + 0.16 * decay(t, 0.3));
        let hertz = curve(t, &[(0.0, 105.0), (0.16, 200.0), (0.8, 250.0)]) * shiver;
        let second = curve(t, &[(0.0, 650.0), (0.25, 2000.0), (0.8, 2400.0)]) * shiver;
        let first = curve(t, &[(0.0, 520.0), (0.3, 380.0)]);
        mouth.shape(spring.saw(hertz), [first, second, 3000.0], 5.0)
            * decay(t, 0.7)
            * swell(t, 0.004, 0.8, 0.12)
    })
}

/// A clown's bulb horn, squeezed twice. The reed scoops up as the air comes.
pub(super) fn honk(take: Take) -> Take {
    let squeeze = |pitch: f32, length: f32| {
        let (mut reed, mut bell) = (Oscillator::default(), Throat::default());
        move |t: f32| {
            let air = curve(t, &[(0.0, 0.8), (0.04, 1.0), (length - 0.07, 1.02), (length, 0.86)]);
            let voice = bell.shape(reed.pulse(pitch * air, 0.22), [820.0, 1500.0, 2650.0], 3.0);
            saturate(3.0 * voice) * swell(t, 0.012, length, 0.03)
        }
    };
    take.with(0.0, 0.2, squeeze(400.0, 0.2)).with(0.29, 0.41, squeeze(400.0, 0.41))
}

/// Ding, dong: two bars, a major third apart. Each has a twin that beats against it.
pub(super) fn doorbell(take: Take) -> Take {
    let bar = |hertz: f32| {
        struck(
            hertz,
            [
                (1.0, 1.0, 0.5),
                (1.005, 0.25, 0.6),
                (2.76, 0.5, 0.25),
                (5.4, 0.3, 0.12),
                (8.93, 0.15, 0.05),
            ],
        )
    };
    let (mut ding, mut dong) = (bar(659.3), bar(523.3));
    take.with(0.0, 1.3, move |t| ding(t) * swell(t, 0.001, 1.3, 0.5))
        .with(0.0, 0.03, hiss(3000.0, 0.004, 0.6))
        .with(0.55, 1.05, move |t| dong(t) * swell(t, 0.001, 1.05, 0.15))
        .with(0.55, 0.03, hiss(2500.0, 0.004, 0.6))
}

/// A hinge sticks and slips, from single knocks up to a whine, and each slip rings the door.
pub(super) fn creak(take: Take) -> Take {
    let (mut hinge, mut grip) = (Oscillator::default(), Noise::default());
    let (mut door, mut iron) = (Throat::default(), Filter::default());
    take.with(0.0, 1.5, move |t| {
        let slips = [
            (0.0, 45.0),
            (0.1, 24.0),
            (0.4, 90.0),
            (0.62, 330.0),
            (0.74, 270.0),
            (1.0, 520.0),
            (1.2, 170.0),
            (1.5, 28.0),
        ];
        let hertz = curve(t, &slips);
        // Quick slips are small ones.
        let slip = hinge.tick(hertz * grip.jitter(25.0, 0.05)) * 400.0 / hertz.sqrt();
        let ringing =
            door.shape(slip, [560.0, 1180.0, 1950.0], 11.0) + 0.5 * iron.band(slip, 3300.0, 16.0);
        saturate(ringing * 0.7)
    })
}

/// A wheeze as it is squeezed, and then the long, cracking scream as it fills again.
pub(super) fn rubber_chicken(take: Take) -> Take {
    let cry = |pitch: &'static [(f32, f32)], length: f32, level: f32| {
        let (mut reed, mut crack, mut neck) =
            (Oscillator::default(), Oscillator::default(), Throat::default());
        let mut rasp = Noise::default();
        move |t: f32| {
            let hertz = curve(t, pitch) * wobble(t, 9.0, 0.015) * rasp.jitter(250.0, 0.025);
            // Blown hard, the reed skips every other beat.
            let cracked = curve(t / length, &[(0.15, 0.1), (0.4, 0.6), (0.8, 0.15)]);
            let buzz = reed.pulse(hertz, 0.3) * (1.0 + cracked * crack.sine(hertz / 2.0));
            let voice = neck.shape(buzz, [1250.0, 2150.0, 3500.0], 3.0);
            saturate(3.0 * voice) * swell(t, 0.025, length, 0.09) * level
        }
    };
    take.with(0.0, 0.17, cry(&[(0.0, 520.0), (0.17, 720.0)], 0.17, 0.6)).with(
        0.25,
        1.05,
        cry(&[(0.0, 620.0), (0.12, 1020.0), (0.6, 960.0), (0.85, 820.0), (1.05, 480.0)], 1.05, 1.0),
    )
}
