//! Shapes that follow a path: rods and leaves.

use glam::Vec3;

use super::{Face, Role, Shading, Shell};
use crate::Detail;
use crate::trigonometry::sin_cos;

/// How far a leaf's edges rise above its spine, as a share of its width.
const FOLD: f32 = 0.18;

pub(super) fn rod(
    path: &[Vec3],
    [first_width, last_width]: [f32; 2],
    bend: f32,
    sides: Option<usize>,
    detail: Detail,
) -> Shell {
    let (path, sides) = match detail {
        Detail::Near => (bent(path, bend), sides.unwrap_or(if first_width < 0.1 { 6 } else { 8 })),
        Detail::Far if first_width < 0.04 => (path.to_vec(), 3),
        Detail::Far => (path.to_vec(), if first_width < 0.25 { 4 } else { 5 }),
    };
    let headings: Vec<Vec3> =
        path.windows(2).map(|pair| (pair[1] - pair[0]).normalize_or(Vec3::Y)).collect();
    // The width is measured across the flats, so a rod of four sides is a square bar.
    let corner_reach = 0.5 / sin_cos(180.0 / sides.max(4) as f32).1;
    let mut across = Vec3::AXES[headings[0].abs().min_position()];
    let mut rings = Vec::new();
    for (index, centre) in path.iter().enumerate() {
        let before = headings[index.saturating_sub(1)];
        let heading = (before + headings[index.min(headings.len() - 1)]).normalize_or(before);
        across = across.reject_from_normalized(before);
        across = across.reject_from_normalized(heading).normalize_or(Vec3::X);
        let width = first_width + (last_width - first_width) * index as f32 / headings.len() as f32;
        let corner = |side: usize| {
            let (sin, cos) = sin_cos((side as f32 + 0.5) * 360.0 / sides as f32);
            *centre + (across * cos + heading.cross(across) * sin) * width * corner_reach
        };
        rings.push((0..sides).map(corner).collect());
    }
    let mut shell = Shell::new(Shading::Smooth);
    shell.skin(&rings, true);
    shell
}

/// The path with each corner rounded from `bend` before it to `bend` after.
fn bent(path: &[Vec3], bend: f32) -> Vec<Vec3> {
    if bend <= 0.0 {
        return path.to_vec();
    }
    let corners = path.windows(3).flat_map(|three| {
        let towards = |end: Vec3| ((end - three[1]) * 0.48).clamp_length_max(bend);
        let (back, on) = (towards(three[0]), towards(three[2]));
        [back, (back + on) / 4.0, on].map(|offset| three[1] + offset)
    });
    [path[0]].into_iter().chain(corners).chain([path[path.len() - 1]]).collect()
}

/// A blade, seen from both sides, that curves from its stalk through its middle to its tip.
pub(super) fn leaf([stalk, middle, tip]: [Vec3; 3], width: f32, detail: Detail) -> Shell {
    let control = middle * 2.0 - (stalk + tip) / 2.0;
    let across = Vec3::Y.cross(tip - stalk).normalize_or(Vec3::X);
    let rib = |along: f32, share: f32| {
        let (from, to) = (stalk.lerp(control, along), control.lerp(tip, along));
        let spine = from.lerp(to, along);
        let rise = (to - from).cross(across).normalize_or_zero() * FOLD;
        [
            spine + (rise - across / 2.0) * width * share,
            spine,
            spine + (rise + across / 2.0) * width * share,
        ]
    };
    let mut shell = Shell { is_closed: false, ..Shell::new(Shading::Flat) };
    if detail == Detail::Far {
        let [left, _, right] = rib(0.5, 1.0);
        shell.add(Role::Side, [stalk, right, left]);
        shell.add(Role::Side, [left, right, tip]);
    } else {
        let (lower, upper) = (rib(0.36, 1.0), rib(0.72, 0.85));
        for (role, half) in [(Role::Side, 0), (Role::Stripe, 1)] {
            shell.add(role, [stalk, lower[half + 1], lower[half]]);
            shell.add(role, [lower[half], lower[half + 1], upper[half + 1], upper[half]]);
            shell.add(role, [upper[half], upper[half + 1], tip]);
        }
    }
    let mut backs = shell.faces.clone();
    backs.iter_mut().for_each(Face::flip);
    shell.faces.extend(backs);
    shell
}
