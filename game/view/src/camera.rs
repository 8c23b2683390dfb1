//! Where the picture is taken from.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::camera::rh::{proj::directx, view};
use glam::{EulerRot, Mat4, Quat, Vec2, Vec3};
use ph_content::Layout;
use ph_math::{Angle, Fx};
use ph_physics::{Hull, Ray, SKIN};
use ph_rules::{Aim, Arena, Figure, Shape, Surface};

use crate::{to_fixed, to_fx, to_glam};

/// The corners of the near plane stay inside `LENS`, on the widest of screens too.
const NEAR: f32 = 0.04;
/// The ball that a chase camera is swept as. It is thinner than any hull, so it starts in the clear.
const LENS: Hull = Hull { radius: Fx::milli(120), height: Fx::milli(240), step: Fx::ZERO };
/// An overview cuts away what is this far above a floor.
const CUT_ABOVE_FLOOR: f32 = 2.3;

/// A direction to look in, in radians. It is finer than an [`Aim`], so that slow turns add up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub yaw: f32,
    pub pitch: f32,
}

impl Look {
    pub fn along(way: Vec3) -> Self {
        Self { yaw: (-way.x).atan2(-way.z), pitch: way.y.atan2(way.x.hypot(way.z)) }
    }

    /// Turns right and down by so many radians.
    pub fn turn(&mut self, by: Vec2) {
        self.yaw = (self.yaw - by.x).rem_euclid(TAU);
        self.pitch = (self.pitch - by.y).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    pub fn rotation(self) -> Quat {
        Quat::from_euler(EulerRot::YXZ, self.yaw, self.pitch, 0.0)
    }

    pub fn direction(self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }

    pub fn aim(self) -> Aim {
        let angle = |radians: f32| Angle::from_degrees(to_fx(radians.to_degrees()));
        Aim { yaw: angle(self.yaw), pitch: angle(self.pitch) }
    }
}

impl From<Aim> for Look {
    fn from(aim: Aim) -> Self {
        let radians = |angle: Angle| angle.to_degrees().to_f32().to_radians();
        Self { yaw: radians(aim.yaw), pitch: radians(aim.pitch) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    pub look: Look,
    /// The building is cut away above this height.
    pub cut_above: Option<f32>,
    /// From top to bottom, in radians.
    pub field_of_view: f32,
}

impl Camera {
    pub const USUAL_FIELD_OF_VIEW: f32 = 70.0 / 360.0 * TAU;

    /// With the usual field of view.
    pub fn new(eye: Vec3, look: Look) -> Self {
        Self { eye, look, cut_above: None, field_of_view: Self::USUAL_FIELD_OF_VIEW }
    }

    pub fn looking_at(eye: Vec3, mark: Vec3, field_of_view: f32) -> Self {
        Self { field_of_view, ..Self::new(eye, Look::along(mark - eye)) }
    }

    pub fn first_person(arena: &Arena, figure: &Figure, look: Look) -> Self {
        Self::new(to_glam(figure.feet) + Vec3::Y * figure.shape.eye_height(arena).to_f32(), look)
    }

    /// Behind a figure and over its top. It gets there by sweeping from inside the hull, up and
    /// then back, so it is never in or beyond a wall or a ceiling. Behind a person furniture does not
    /// stop it, or a hunter would know a piece that failed to for a player.
    pub fn chase(arena: &Arena, figure: &Figure, look: Look) -> Self {
        let is_disguised = matches!(figure.shape, Shape::Prop { .. });
        let space = arena.world().only(|surface| {
            surface.is_wall()
                || *surface == Surface::Veil
                || (is_disguised && matches!(surface, Surface::Piece(_)))
        });
        let hull = figure.shape.hull(arena);
        let size = match figure.shape {
            Shape::Prop { kind, .. } => arena.kind(kind).reach.to_f32(),
            Shape::Person { .. } => hull.height.half().to_f32(),
        };
        let mut lens = figure.feet + ph_math::Vec3::up(hull.height - hull.radius - LENS.radius);
        for way in [
            Vec3::Y * (hull.radius.to_f32() + 0.25 + 0.15 * size),
            look.direction() * -(1.5 + 1.3 * size),
        ] {
            lens += to_fixed(way) * space.sweep(&LENS, lens, to_fixed(way));
        }
        Self::new(to_glam(lens) + Vec3::Y * (LENS.radius + SKIN).to_f32(), look)
    }

    /// A storey from above, with all that is over it cut away.
    pub fn overview(layout: &Layout, storey: usize, aspect: f32) -> Self {
        let min = to_glam(layout.min);
        let max = to_glam(layout.max);
        let floor = layout.floors[storey].to_f32();
        // A long lens keeps far rooms nearly as large as near ones.
        let (half, field_of_view) = ((max - min) / 2.0, 0.6_f32);
        let distance = half.z.max(half.x / aspect) * 1.1 / (field_of_view / 2.0).tan();
        let look = Look { yaw: 0.0, pitch: -1.2 };
        let eye =
            (min + half).with_y(floor) + Vec3::Z * half.z * 0.15 - look.direction() * distance;
        Self { eye, look, cut_above: Some(floor + CUT_ABOVE_FLOOR), field_of_view }
    }

    /// Depth runs from 1 at the lens to 0 at infinity, which keeps painted lines from flickering.
    pub(crate) fn clip_from_world(&self, aspect: f32) -> Mat4 {
        let view =
            view::look_to_mat4(self.eye, self.look.direction(), self.look.rotation() * Vec3::Y);
        directx::perspective_infinite_reverse(self.field_of_view, aspect, NEAR) * view
    }

    /// Where a point is on the screen, from (0, 0) at the top left to (1, 1), if it is ahead.
    pub fn project(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let clip = self.clip_from_world(aspect) * point.extend(1.0);
        (clip.w > NEAR).then(|| Vec2::new(clip.x, -clip.y) / clip.w / 2.0 + 0.5)
    }

    /// The ends on the screen of as much of a line as is ahead.
    pub fn project_line(&self, from: Vec3, to: Vec3, aspect: f32) -> Option<[Vec2; 2]> {
        let [near, far] =
            [from, to].map(|end| (end - self.eye).dot(self.look.direction()) - 2.0 * NEAR);
        let crossing = from.lerp(to, near / (near - far));
        let end =
            |point, ahead: f32| self.project(if ahead < 0.0 { crossing } else { point }, aspect);
        (near.max(far) > 0.0).then_some([end(from, near)?, end(to, far)?])
    }

    /// Whether no part of the building hides `point`.
    pub fn has_line_to(&self, arena: &Arena, point: Vec3) -> bool {
        let walls = arena.world().only(|surface| matches!(surface, Surface::Wall | Surface::Veil));
        walls.cast(&Ray::between(to_fixed(self.eye), to_fixed(point))).is_none()
    }

    pub(crate) fn frustum(&self, aspect: f32) -> Frustum {
        let rotation = self.look.rotation();
        let rise = (self.field_of_view / 2.0).tan();
        let sides = [
            (Vec3::X, rise * aspect),
            (Vec3::NEG_X, rise * aspect),
            (Vec3::Y, rise),
            (Vec3::NEG_Y, rise),
        ];
        let outwards = sides.map(|(side, slope)| rotation * (side + Vec3::Z * slope).normalize());
        Frustum { eye: self.eye, outwards }
    }
}

/// The four sides of what a camera sees.
pub(crate) struct Frustum {
    eye: Vec3,
    outwards: [Vec3; 4],
}

impl Frustum {
    /// A quick test of whether any of a ball could be in the picture.
    pub(crate) fn may_see(&self, centre: Vec3, radius: f32) -> bool {
        self.outwards.iter().all(|normal| normal.dot(centre - self.eye) <= radius)
    }
}
