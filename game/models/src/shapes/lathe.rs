//! Shapes turned about the y axis: an outline, scaled up the height by a profile.

use glam::{Vec2, Vec3};

use super::{Role, Shading, Shell};
use crate::Detail;
use crate::trigonometry::sin_cos;

/// From afar, a profile loses the points that are nearer than this to the line past them...
const FAR_ERROR: f32 = 0.022;
/// ...or than this share of the shape's width.
const FAR_ERROR_SHARE: f32 = 0.06;

/// The shape seen from above.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Outline {
    /// With no sides given, wider shapes have more. Every other corner is drawn in by `ribs`.
    Round {
        sides: Option<usize>,
        ribs: f32,
    },
    Rectangle {
        corner_radius: f32,
    },
    /// A quarter circle whose centre is the back left corner.
    Quarter,
}

#[derive(Clone, Debug)]
pub(crate) enum Profile {
    Ball,
    Tube {
        wall: f32,
    },
    /// Shares of the width and of the height, from the base outwards and up.
    Points(Vec<Vec2>),
}

#[derive(Clone, Debug)]
pub(crate) struct Lathe {
    pub outline: Outline,
    pub profile: Profile,
}

fn direction(degrees: f32) -> Vec3 {
    let (sin, cos) = sin_cos(degrees);
    Vec3::new(cos, 0.0, -sin)
}

fn sides_for(width: f32, detail: Detail) -> usize {
    let [near, far] = match width {
        ..0.05 => [6, 4],
        ..0.14 => [8, 4],
        ..0.55 => [12, 6],
        ..1.4 => [16, 8],
        _ => [24, 12],
    };
    if detail == Detail::Near { near } else { far }
}

impl Outline {
    /// Anticlockwise seen from above.
    fn ring(self, size: Vec3, detail: Detail) -> Vec<Vec3> {
        let half = size * Vec3::new(0.5, 0.0, 0.5);
        match self {
            Self::Round { sides, ribs } => {
                let usual = sides_for(size.x.max(size.z), detail);
                let sides = match (sides, detail) {
                    // Stripes and ribs need their sides, so a wide shape keeps more.
                    (Some(sides), Detail::Far) if sides > 2 * usual => usual * 3 / 4 * 2,
                    (Some(sides), Detail::Far) => sides.min(usual),
                    _ => sides.unwrap_or(usual),
                };
                let corner = |side: usize| {
                    let reach = if side.is_multiple_of(2) { 1.0 } else { 1.0 - ribs };
                    direction((side as f32 + 0.5) * 360.0 / sides as f32) * half * reach
                };
                (0..sides).map(corner).collect()
            }
            Self::Rectangle { corner_radius } => {
                let radius = corner_radius.min(half.x.min(half.z) * 0.98);
                let angles: &[f32] = match (detail, radius) {
                    (_, ..=0.0) | (Detail::Far, ..0.09) => &[45.0],
                    (Detail::Far, ..0.4) | (Detail::Near, ..0.02) => &[0.0, 90.0],
                    (Detail::Far, _) | (Detail::Near, ..0.09) => &[0.0, 45.0, 90.0],
                    (Detail::Near, ..0.4) => &[0.0, 30.0, 60.0, 90.0],
                    (Detail::Near, _) => &[0.0, 18.0, 36.0, 54.0, 72.0, 90.0],
                };
                let corner = |turn: f32| {
                    let centre = direction(turn + 45.0).signum() * (half - radius).with_y(0.0);
                    angles.iter().map(move |angle| centre + direction(turn + angle) * radius)
                };
                [0.0, 90.0, 180.0, 270.0].into_iter().flat_map(corner).collect()
            }
            Self::Quarter => {
                let steps = if detail == Detail::Near { 8 } else { 3 };
                let arc =
                    (0..=steps).map(|step| direction(90.0 * (step as f32 / steps as f32 - 1.0)));
                [Vec3::ZERO]
                    .into_iter()
                    .chain(arc)
                    .map(|point| (point * 2.0 - 1.0) * half)
                    .collect()
            }
        }
    }

    fn is_star(self) -> bool {
        matches!(self, Self::Round { ribs, .. } if ribs > 0.0)
    }

    pub(super) fn patch(self, size: Vec3, detail: Detail) -> Shell {
        let mut shell = Shell { is_closed: false, ..Shell::new(Shading::Flat) };
        shell.add(Role::End, self.ring(size, detail));
        if self.is_star() {
            shell.hub_ends();
        }
        shell
    }
}

impl Lathe {
    pub(crate) fn is_round(&self) -> bool {
        matches!(self.outline, Outline::Round { .. })
    }

    pub(super) fn build(&self, size: Vec3, detail: Detail) -> Shell {
        let outline = self.outline.ring(size, detail);
        let ring = |stop: &Vec2| {
            outline.iter().map(|point| (*point * stop.x).with_y(stop.y * size.y)).collect()
        };
        let rings: Vec<Vec<Vec3>> = self.stops(size, detail).iter().map(ring).collect();
        let mut shell = Shell::new(Shading::Smooth);
        shell.skin(&rings, !matches!(self.profile, Profile::Tube { .. }));
        if self.outline.is_star() {
            shell.hub_ends();
        }
        shell
    }

    fn stops(&self, size: Vec3, detail: Detail) -> Vec<Vec2> {
        let width = size.x.min(size.z);
        match (&self.profile, detail) {
            (Profile::Ball, _) => {
                let bands = (sides_for(size.max_element(), detail) / 2 + 1).min(6);
                let latitude = |band: usize| sin_cos(180.0 * band as f32 / bands as f32);
                (0..=bands)
                    .map(latitude)
                    .map(|(sin, cos)| Vec2::new(sin, 0.5 - cos / 2.0))
                    .collect()
            }
            (Profile::Tube { wall }, _) => {
                let bore = (1.0 - 2.0 * wall / width).max(0.0);
                vec![Vec2::X, Vec2::ONE, Vec2::new(bore, 1.0), Vec2::new(bore, 0.0), Vec2::X]
            }
            (Profile::Points(points), Detail::Near) => points.clone(),
            (Profile::Points(points), Detail::Far) => {
                let error = FAR_ERROR.max(FAR_ERROR_SHARE * width).min(0.15 * width.min(size.y));
                simplified(points.clone(), Vec2::new(width / 2.0, size.y), error)
            }
        }
    }
}

fn simplified(mut points: Vec<Vec2>, scale: Vec2, error: f32) -> Vec<Vec2> {
    loop {
        let deviations = points.windows(3).map(|three| {
            let [before, point, after] = [0, 1, 2].map(|index| three[index] * scale);
            (after - before).normalize_or_zero().perp_dot(point - before).abs()
        });
        match deviations.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((index, deviation)) if deviation < error => points.remove(index + 1),
            _ => return points,
        };
    }
}
