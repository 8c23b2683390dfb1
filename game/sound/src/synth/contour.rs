//! How pitch and level move in time.

use std::f32::consts::TAU;

/// Glides through points of time and value, and holds the first and the last.
pub(super) fn curve(time: f32, points: &[(f32, f32)]) -> f32 {
    let next = points.partition_point(|(at, _)| *at <= time);
    let ((start, from), (end, to)) =
        (points[next.saturating_sub(1)], points[next.min(points.len() - 1)]);
    let share = if end > start { (time - start) / (end - start) } else { 0.0 };
    from + (to - from) * share * share * (3.0 - 2.0 * share)
}

/// Rises from 0 to 1, holds, and is back at 0 at `length`.
pub(super) fn swell(time: f32, attack: f32, length: f32, release: f32) -> f32 {
    (time / attack).min((length - time) / release).clamp(0.0, 1.0)
}

/// Falls from 1, to about a third at `life`.
pub(super) fn decay(time: f32, life: f32) -> f32 {
    (-time / life).exp()
}

/// A factor that sways about 1 by `depth`: vibrato for a pitch, tremolo for a level.
pub(super) fn wobble(time: f32, hertz: f32, depth: f32) -> f32 {
    1.0 + depth * (TAU * hertz * time).sin()
}

/// The pitch of a piano key, by its MIDI number: 60 is middle C.
pub(super) fn key(number: u8) -> f32 {
    440.0 * ((f32::from(number) - 69.0) / 12.0).exp2()
}
