//! Lines in the world that show through everything: trails, hulls and hit solids.

use std::f32::consts::TAU;

use eframe::egui::{Color32, Stroke, vec2};
use glam::{Quat, Vec3};
use ph_rules::Figure;
use ph_view::{Camera, to_glam};

use super::Hud;

const SIDES: u16 = 20;
/// A longer step than this is a respawn, not a walk.
const LONGEST_STRIDE: f32 = 4.0;

impl Hud<'_> {
    /// It fades towards its first point.
    pub(crate) fn trail(&self, camera: &Camera, points: &[ph_math::Vec3], colour: Color32) {
        for (nth, pair) in points.windows(2).enumerate() {
            let [from, to] = [pair[0], pair[1]].map(|point| to_glam(point) + Vec3::Y * 0.05);
            let strength = 0.2 + 0.8 * nth as f32 / points.len() as f32;
            if from.distance(to) < LONGEST_STRIDE {
                self.line(camera, from, to, Stroke::new(2.5, colour.gamma_multiply(strength)));
            }
        }
    }

    pub(crate) fn hull(&self, camera: &Camera, figure: &Figure, colour: Color32) {
        let hull = figure.shape.hull(self.arena);
        let feet = to_glam(figure.feet);
        let radius = hull.radius.to_f32();
        let height = hull.height.to_f32();
        let ring = |point: &dyn Fn(f32) -> Vec3| {
            let at = |nth: u16| feet + point(TAU * (f32::from(nth) + 0.5) / f32::from(SIDES));
            for nth in 0..SIDES {
                self.line(camera, at(nth), at(nth + 1), Stroke::new(1.5, colour));
            }
        };
        for level in [radius, height - radius] {
            ring(&|turn| Quat::from_rotation_y(turn) * Vec3::new(radius, level, 0.0));
        }
        for across in [Vec3::X, Vec3::Z] {
            ring(&|turn| {
                let centre = if turn.sin() > 0.0 { height - radius } else { radius };
                across * turn.cos() * radius + Vec3::Y * (centre + turn.sin() * radius)
            });
        }
    }

    pub(crate) fn solids(&self, camera: &Camera, figure: &Figure, colour: Color32) {
        figure.for_each_solid(self.arena, |solid| {
            let half = to_glam(solid.size()) / 2.0;
            let axes = [0, 1, 2].map(|axis| to_glam(solid.rotation().axes[axis]) * half[axis]);
            for along in 0..3 {
                let [edge, across, up] = [0, 1, 2].map(|next| axes[(along + next) % 3]);
                for (a, b) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
                    let middle = to_glam(solid.centre()) + across * a + up * b;
                    self.line(camera, middle - edge, middle + edge, Stroke::new(1.0, colour));
                }
            }
        });
    }

    fn line(&self, camera: &Camera, from: Vec3, to: Vec3, stroke: Stroke) {
        if let Some(ends) = camera.project_line(from, to, self.screen.aspect_ratio()) {
            self.painter
                .line_segment(ends.map(|end| self.screen.lerp_inside(vec2(end.x, end.y))), stroke);
        }
    }
}
