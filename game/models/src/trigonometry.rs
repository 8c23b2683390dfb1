//! Sines from plain arithmetic. Solids reach the simulation, so they must not depend on the
//! platform's maths library.

use glam::{Mat3, Vec3};

pub(crate) fn sin_cos(degrees: f32) -> (f32, f32) {
    (sine(f64::from(degrees)), sine(f64::from(degrees) + 90.0))
}

fn sine(degrees: f64) -> f32 {
    let radians = ((degrees + 180.0).rem_euclid(360.0) - 180.0).to_radians();
    let series = (1..=10)
        .rev()
        .fold(1.0, |rest, n| 1.0 - rest * radians * radians / f64::from(2 * n * (2 * n + 1)));
    (radians * series) as f32
}

/// A right-handed turn about axis 0, 1 or 2.
pub(crate) fn rotation(axis: usize, degrees: f32) -> Mat3 {
    let (sin, cos) = sin_cos(degrees);
    let (from, to) = ((axis + 1) % 3, (axis + 2) % 3);
    let mut columns = Vec3::AXES;
    columns[from] = Vec3::AXES[from] * cos + Vec3::AXES[to] * sin;
    columns[to] = Vec3::AXES[to] * cos - Vec3::AXES[from] * sin;
    Mat3::from_cols(columns[0], columns[1], columns[2])
}
