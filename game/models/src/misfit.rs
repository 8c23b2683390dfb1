//! Whether a mesh, a size and some solids describe the same thing.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::Mesh;
use crate::bounds::Bounds;

/// A side of the mesh may miss its size by this many metres, or this share, whichever is more.
const SIZE_SLACK: (f32, f32) = (0.01, 0.02);
/// Solids are rounded to the millimetre.
const SOLID_SLACK: f32 = 0.0011;
/// "Near" is this many metres plus this share of the longest side.
const NEARNESS: (f32, f32) = (0.03, 0.04);
const COVERED_SHARE_MIN: f32 = 0.85;
const BACKED_SHARE_MIN: f32 = 0.5;

/// Each way in which they disagree, in words. Empty if they fit.
pub fn misfits(mesh: &Mesh, size: Vec3, solids: &[[Vec3; 2]]) -> Vec<String> {
    let triangles: Vec<[Vec3; 3]> = mesh.corners().collect();
    if triangles.is_empty() {
        return vec!["the model has no triangles".into()];
    }
    let solids: Vec<Bounds> = solids.iter().map(|&[min, max]| Bounds { min, max }).collect();
    let (whole, drawn) = (Bounds::standing(size), mesh.bounds());
    let near = NEARNESS.0 + NEARNESS.1 * size.max_element();
    let mut misfits = Vec::new();
    for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
        let [from, to, least, most] =
            [drawn.min, drawn.max, whole.min, whole.max].map(|end| end[axis]);
        let slack = SIZE_SLACK.0.max(SIZE_SLACK.1 * size[axis]);
        if !((from - least).abs() <= slack && (to - most).abs() <= slack) {
            misfits.push(format!(
                "the model spans {name} = {from:.3} to {to:.3} m, \
                 but its size says {least:.3} to {most:.3}"
            ));
        }
    }
    let covered = covered_share(&triangles, &solids, near);
    if covered < COVERED_SHARE_MIN {
        misfits.push(format!("only {:.0}% of the surface is in or near a solid", covered * 100.0));
    }
    for (solid, number) in solids.iter().zip(1..) {
        if !solid.min.cmplt(solid.max).all() {
            misfits.push(format!("solid {number} has no volume"));
        } else if ![solid.min, solid.max].iter().all(|end| whole.grown(SOLID_SLACK).contains(*end))
        {
            misfits.push(format!("solid {number} reaches outside the size"));
        } else if backed_share(*solid, &triangles, near) < BACKED_SHARE_MIN {
            misfits.push(format!("solid {number} is mostly empty air"));
        }
    }
    misfits
}

/// The share of the surface, by area, that is within `near` of a solid.
fn covered_share(triangles: &[[Vec3; 3]], solids: &[Bounds], near: f32) -> f32 {
    let is_covered = |point: &Vec3| solids.iter().any(|solid| solid.grown(near).contains(*point));
    let (mut covered, mut total) = (0.0, 0.0);
    for &[a, b, c] in triangles {
        let (area, centre) = ((b - a).cross(c - a).length(), (a + b + c) / 3.0);
        let samples = [centre, centre.midpoint(a), centre.midpoint(b), centre.midpoint(c)];
        covered += area * samples.into_iter().filter(is_covered).count() as f32 / 4.0;
        total += area;
    }
    covered / total.max(f32::MIN_POSITIVE)
}

/// The share of a solid that is inside the model or within `near` of its surface.
fn backed_share(solid: Bounds, triangles: &[[Vec3; 3]], near: f32) -> f32 {
    let sample = |cell: u8| {
        let cell = Vec3::from([cell % 3, cell / 3 % 3, cell / 9].map(f32::from));
        solid.min + solid.size() * (cell + 0.5) / 3.0
    };
    let is_backed = |point: &Vec3| {
        let from_point = || triangles.iter().map(|corners| corners.map(|corner| corner - *point));
        from_point().any(|corners| distance(corners) <= near)
            || from_point().map(solid_angle).sum::<f32>().abs() > TAU
    };
    (0..27).map(sample).filter(is_backed).count() as f32 / 27.0
}

/// From the origin to a triangle.
fn distance([a, b, c]: [Vec3; 3]) -> f32 {
    let normal = (b - a).cross(c - a).normalize_or_zero();
    let edges = [(a, b), (b, c), (c, a)];
    if edges.iter().all(|(from, to)| from.cross(*to).dot(normal) > 0.0) {
        return a.dot(normal).abs();
    }
    let to_edge = |(from, to): (Vec3, Vec3)| {
        let along = -from.dot(to - from) / from.distance_squared(to).max(f32::MIN_POSITIVE);
        from.lerp(to, along.clamp(0.0, 1.0)).length()
    };
    edges.into_iter().map(to_edge).fold(f32::INFINITY, f32::min)
}

/// How much of the origin's view a triangle fills. Over a closed surface these add up to a whole
/// sphere from inside and to nothing from outside, and a few holes change that little.
fn solid_angle(corners: [Vec3; 3]) -> f32 {
    let [a, b, c] = corners.map(Vec3::normalize_or_zero);
    2.0 * a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
}
