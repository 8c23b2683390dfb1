//! Boxes: plain, bevelled and upholstered.

use glam::Vec3;

use super::{Role, Shading, Shell};
use crate::Detail;

const BEVEL: f32 = 0.012;
/// A box whose thinnest two sides are under these is too slight to show a bevel.
const BEVELLED_SIDES_MIN: [f32; 2] = [0.035, 0.09];
const SOFT_RADIUS_MAX: f32 = 0.09;
const SQUARE: [(f32, f32); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

/// The point with `along` on `axis`, and `u` and `v` on the two axes after it.
fn on_axis(axis: usize, along: f32, u: f32, v: f32) -> Vec3 {
    Vec3::AXES[axis] * along + Vec3::AXES[(axis + 1) % 3] * u + Vec3::AXES[(axis + 2) % 3] * v
}

fn six_sides() -> impl Iterator<Item = (usize, f32)> {
    (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)])
}

pub(super) fn plain(size: Vec3) -> Shell {
    let mut shell = Shell::new(Shading::Flat);
    for (axis, sign) in six_sides() {
        shell.add_outward(&SQUARE.map(|(u, v)| on_axis(axis, sign, u, v) * size / 2.0));
    }
    shell
}

pub(super) fn bevelled(size: Vec3, bevel: Option<f32>) -> Shell {
    let thinnest = size.min_element();
    let middle = size.element_sum() - thinnest - size.max_element();
    let shows_bevel = thinnest >= BEVELLED_SIDES_MIN[0] && middle >= BEVELLED_SIDES_MIN[1];
    let bevel = bevel.unwrap_or(if shows_bevel { BEVEL } else { 0.0 }).min(thinnest * 0.35);
    if bevel <= 0.0 {
        return plain(size);
    }
    // Each corner of the box becomes three points, one on each face that meets there.
    let point =
        |corner: Vec3, face: usize| corner * (size / 2.0 - bevel + Vec3::AXES[face % 3] * bevel);
    let mut shell = Shell::new(Shading::Bevelled);
    for (axis, sign) in six_sides() {
        shell.add_outward(&SQUARE.map(|(u, v)| point(on_axis(axis, sign, u, v), axis)));
    }
    for (axis, (u, v)) in (0..3).flat_map(|axis| SQUARE.map(|edge| (axis, edge))) {
        let ends = [(-1.0, 1), (1.0, 1), (1.0, 2), (-1.0, 2)];
        shell.add_outward(&ends.map(|(end, face)| point(on_axis(axis, end, u, v), axis + face)));
    }
    for (x, (y, z)) in [-1.0, 1.0].into_iter().flat_map(|x| SQUARE.map(|rest| (x, rest))) {
        shell.add_outward(&[0, 1, 2].map(|face| point(Vec3::new(x, y, z), face)));
    }
    shell
}

/// Each side is three cells by three, and the outer ones wrap round the edges.
pub(super) fn soft(size: Vec3) -> Shell {
    let radius = (size.min_element() * 0.4).min(SOFT_RADIUS_MAX);
    let rounded = |grid: Vec3| {
        let outward = Vec3::select(grid.abs().cmpgt(Vec3::ONE), grid.signum(), Vec3::ZERO);
        grid.signum() * (size / 2.0 - radius) + outward.normalize() * radius
    };
    let mut shell = Shell::new(Shading::Smooth);
    for (axis, sign) in six_sides() {
        for (row, column) in (-1..=1).flat_map(|row| (-1..=1).map(move |column| (row, column))) {
            let (row, column) = (row as f32, column as f32);
            let grid =
                SQUARE.map(|(u, v)| on_axis(axis, sign * 1.5, row + u / 2.0, column + v / 2.0));
            shell.add_outward(&grid.map(rounded));
        }
    }
    shell
}

/// Two stuffed squares sewn together in the x-y plane, with their corners drawn out.
pub(super) fn pillow(detail: Detail) -> Shell {
    let stops: &[f32] = match detail {
        Detail::Near => &[-1.0, -0.8, -0.4, 0.0, 0.4, 0.8, 1.0],
        Detail::Far => &[-1.0, -0.5, 0.5, 1.0],
    };
    let mut shell = Shell::new(Shading::Smooth);
    for side in [-1.0, 1.0] {
        let point = |(x, y): (f32, f32)| {
            let (across, down) = (1.0 - x * x, 1.0 - y * y);
            let depth = (across * down).sqrt();
            Vec3::new(x * (1.0 - 0.08 * down) * side, y * (1.0 - 0.1 * across), depth * side)
        };
        for (x, y) in stops.windows(2).flat_map(|x| stops.windows(2).map(move |y| (x, y))) {
            let mut cell = [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])];
            // Split along the diagonal that points at the corner, or the corner would be flat.
            cell.rotate_left(usize::from((x[0] + x[1]) * (y[0] + y[1]) < 0.0));
            shell.add(Role::Side, cell.map(point));
        }
    }
    shell
}
