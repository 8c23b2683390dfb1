//! Faceted lumps, for stones and foliage.

use std::f32::consts::GOLDEN_RATIO;

use glam::Vec3;

use super::{Shading, Shell};
use crate::Detail;
use crate::trigonometry::rotation;

const ROUGHNESS: f32 = 0.09;
/// How far from the middle a cut passes, as a share of the radius.
const CUT_DEPTH: f32 = 0.68;
/// A lump at least this wide has four times the facets.
const FINE_SIZE_NEAR: f32 = 0.42;
const FINE_SIZE_FAR: f32 = 2.2;

pub(super) fn rock(seed: u32, sunk: f32, cuts: usize, size: Vec3, detail: Detail) -> Shell {
    let fine_size = if detail == Detail::Near { FINE_SIZE_NEAR } else { FINE_SIZE_FAR };
    let mut shell = Shell::new(Shading::Flat);
    for [a, b, c] in icosahedron() {
        if size.max_element() >= fine_size {
            // A little short of the sphere, which keeps some of the broad facets' character.
            let [ab, bc, ca] = [a + b, b + c, c + a].map(|sum| sum.normalize() * 0.96);
            for facet in [[a, ab, ca], [b, bc, ab], [c, ca, bc], [ab, bc, ca]] {
                shell.add_outward(&facet);
            }
        } else {
            shell.add_outward(&[a, b, c]);
        }
    }
    let turn =
        rotation(1, noise(seed, Vec3::X).x * 180.0) * rotation(0, noise(seed, Vec3::Y).x * 180.0);
    for point in &mut shell.points {
        *point = turn * (*point + noise(seed, *point) * ROUGHNESS);
        // Stone is cleft where foliage is round: a few cuts leave it broad, flat faces.
        for cut in 0..cuts {
            let normal = noise(seed, Vec3::splat(cut as f32)).normalize_or(Vec3::Y);
            *point -= normal * (point.dot(normal) - CUT_DEPTH).max(0.0);
        }
        if sunk > 0.0 {
            point.y = point.y.max(2.0 * sunk - 1.0);
        }
    }
    shell
}

fn icosahedron() -> impl Iterator<Item = [Vec3; 3]> {
    let corner = |axis: usize, short: f32, long: f32| {
        (Vec3::AXES[axis % 3] * short + Vec3::AXES[(axis + 1) % 3] * long * GOLDEN_RATIO)
            .normalize()
    };
    let signs = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)];
    let on_edges = (0..3).flat_map(move |axis| {
        signs.map(|(u, v)| [corner(axis, -1.0, u), corner(axis, 1.0, u), corner(axis + 1, u, v)])
    });
    let in_octants = [-1.0, 1.0]
        .into_iter()
        .flat_map(move |x| signs.map(|(y, z)| [corner(0, x, y), corner(1, y, z), corner(2, z, x)]));
    on_edges.chain(in_octants)
}

/// From -1 to 1 on each axis. It goes by position, so both details have the same lumps.
fn noise(seed: u32, point: Vec3) -> Vec3 {
    let mix = |state: u32, value: u32| {
        let state = (state ^ value).wrapping_mul(0x9e37_79b1);
        (state ^ (state >> 15)).wrapping_mul(0x85eb_ca6b).rotate_left(13)
    };
    let cell = (point * 64.0).round().as_ivec3().as_uvec3();
    let state = cell.to_array().into_iter().fold(seed, mix);
    Vec3::from([1, 2, 3].map(|axis| (mix(state, axis) % 2001) as f32 / 1000.0 - 1.0))
}
