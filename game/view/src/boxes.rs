//! Everything is drawn as boxes.

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Quat, Vec3};
use ph_content::Colour;
use ph_physics::Solid;
use ph_rules::{Arena, Placed};

use crate::materials::Pattern;
use crate::to_glam;

/// One box, as the shader reads it.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct DrawnBox {
    pub centre: Vec3,
    /// From the centre to the middle of three faces.
    pub axes: [Vec3; 3],
    pub colour: Vec3,
    pub opacity: f32,
    pub pattern: Pattern,
}

impl DrawnBox {
    pub(crate) fn new(centre: Vec3, size: Vec3, rotation: Quat, colour: Vec3) -> Self {
        let axes = Mat3::from_quat(rotation) * Mat3::from_diagonal(size / 2.0);
        Self {
            centre,
            axes: [axes.x_axis, axes.y_axis, axes.z_axis],
            colour,
            opacity: 1.0,
            pattern: Pattern::EDGED,
        }
    }

    pub(crate) fn of(solid: &Solid, colour: Vec3) -> Self {
        let half = to_glam(solid.size()) / 2.0;
        let axes = [0, 1, 2].map(|axis| to_glam(solid.rotation().axes[axis]) * half[axis]);
        Self {
            centre: to_glam(solid.centre()),
            axes,
            colour,
            opacity: 1.0,
            pattern: Pattern::EDGED,
        }
    }

    /// A thin bar from one point to another.
    pub(crate) fn bar(from: Vec3, to: Vec3, thickness: f32, colour: Vec3) -> Self {
        let rotation = Quat::from_rotation_arc(Vec3::Z, (to - from).normalize_or(Vec3::Z));
        Self::new(
            from.midpoint(to),
            Vec3::new(thickness, thickness, from.distance(to).max(thickness)),
            rotation,
            colour,
        )
    }

    /// This box, giving off its own light.
    pub(crate) fn glowing(self, opacity: f32) -> Self {
        Self { opacity, pattern: Pattern::GLOWING, ..self }
    }

    pub(crate) fn radius(&self) -> f32 {
        (self.axes[0] + self.axes[1] + self.axes[2]).length()
    }

    /// What is left below a height. Only an upright box is cut; any other goes by its centre.
    pub(crate) fn cut_above(mut self, height: f32) -> Option<Self> {
        let (up, bottom) = (self.axes[1], self.centre.y - self.axes[1].y);
        if up.x != 0.0 || up.z != 0.0 || up.y < 0.0 {
            return (self.centre.y < height).then_some(self);
        }
        self.axes[1].y = up.y.min((height - bottom) / 2.0);
        self.centre.y = bottom + self.axes[1].y;
        (bottom < height).then_some(self)
    }
}

pub(crate) fn rgb(colour: Colour) -> Vec3 {
    colour.0.map(ph_math::Fx::to_f32).into()
}

/// The boxes of a piece of furniture, or of a disguise: there is one way to draw both.
pub(crate) fn furniture<'a>(
    arena: &'a Arena,
    placed: &'a Placed,
) -> impl Iterator<Item = DrawnBox> + 'a {
    let kind = arena.kind(placed.kind);
    placed
        .solids(kind)
        .zip(&kind.prop.solids)
        .map(|(solid, part)| DrawnBox::of(&solid, rgb(part.colour)))
}
