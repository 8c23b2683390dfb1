//! Furniture and disguises, and the shade under whatever stands.

use glam::{Affine3A, Mat3A, Vec3, Vec3A, Vec4};
use ph_math::Fx;
use ph_models::Detail;
use ph_rules::{KindId, Placed};

use super::Stage;
use crate::building::{Extent, Rect};
use crate::instance::Model;
use crate::meshes::{Gear, MeshId};
use crate::{to_glam, to_matrix};

/// A thing shades the floor below it until it is this high above it.
const HIGHEST_CONTACT: f32 = 1.6;
/// The first clears rugs and painted lines.
const LIFT_ON_A_FLOOR: f32 = 0.027;
const LIFT_ON_A_TABLE: f32 = 0.006;
/// A rug or a mat has no contact shade of its own, and takes that of what stands on it.
const FLATTEST: f32 = 0.06;
/// A thing that is off the floor, with its back this near a wall, hangs there.
const BRACKET: f32 = 0.1;
/// A thing on the line between two floors stands on both.
const SEAM: f32 = 0.001;

/// A piece of furniture or a disguise, ready to draw. There is one way to make both.
pub(super) struct Thing {
    pub kind: KindId,
    /// Its mesh is the near one.
    pub model: Model,
    pub contact: Option<Model>,
    pub base: f32,
    pub middle: Vec3,
    pub reach: f32,
    pub shadow: Option<Rect>,
}

impl Stage {
    pub(super) fn thing(&self, placed: &Placed, is_at_rest: bool) -> Thing {
        let kind = self.arena.kind(placed.kind);
        let (origin, size) = (to_glam(placed.origin), to_glam(kind.prop.size));
        let pose = Affine3A { matrix3: to_matrix(&placed.rotation), translation: origin.into() };
        let middle = pose.transform_point3(Vec3::Y * size.y / 2.0);
        let extent = pose.matrix3.abs() * size;
        let base = middle.with_y(middle.y - extent.y / 2.0);
        let is_upright = placed.rotation.is_upright();

        // What lies flat is lit from a little above, clear of the floor.
        let light = self.light_at(middle.with_y(middle.y.max(origin.y + 0.1)).into());
        let darkening = if is_upright && size.y > 4.0 * FLATTEST { 1.0 } else { 0.0 };
        let mesh = MeshId::prop(placed.kind, Detail::Near);

        let (turn, outline) = if is_upright {
            // A tree or a lamp is wide only far above the floor.
            let low = kind.prop.solids.iter().filter(|part| part.min.y < Fx::ONE);
            let halves = low.map(|part| to_glam(part.min).abs().max(to_glam(part.max).abs()));
            (pose.matrix3, (halves.fold(Vec3::ZERO, Vec3::max) * 2.0).with_y(size.y))
        } else {
            (Mat3A::IDENTITY, extent * 0.8)
        };
        let back = middle - Vec3::from(pose.matrix3.z_axis) * size.z / 2.0;
        let contact = self.contact(base, turn, outline, is_at_rest.then_some(back));
        Thing {
            kind: placed.kind,
            model: Model::lit(mesh, pose, &light, Vec3::ONE.extend(darkening)),
            contact: contact.filter(|_| outline.y > FLATTEST && kind.prop.wearable),
            base: base.y,
            middle,
            reach: kind.reach.to_f32() + 0.02,
            shadow: self.sun.place_of(Extent::around(middle.into(), (extent / 2.0 + 0.03).into())),
        }
    }

    /// A soft shade under a thing of this size. One that is at rest gives the middle of its back. Only
    /// the building is asked what is there, since a table may be a player.
    pub(super) fn contact(
        &self,
        base: Vec3,
        turn: Mat3A,
        size: Vec3,
        resting_back: Option<Vec3>,
    ) -> Option<Model> {
        let foot = Vec3A::from(base);
        let mut ration = self.ration();
        let below = Extent::at(foot + Vec3A::Y * FLATTEST).with(foot - Vec3A::Y * HIGHEST_CONTACT);
        let floors = self.blocks.near(below.grown(SEAM), &mut ration).filter(|(_, block)| {
            block.is_solid
                && block.is_opaque()
                && block.distance_to(foot.with_y(block.centre.y)) < SEAM
        });
        let height = floors
            .map(|(_, floor)| base.y - floor.extent.max.y)
            .fold(HIGHEST_CONTACT, f32::min)
            .max(0.0);
        let mut hangs = |back: Vec3A| {
            let mut near = self.blocks.near(Extent::at(back).grown(BRACKET), &mut ration);
            near.any(|(_, block)| block.distance_to(back) < BRACKET)
        };
        let on_a_floor = (0.02 + 0.3 * size.min_element()).min(0.24);
        let (drop, lift, fringe) = match resting_back {
            Some(back) if height > 2.0 * FLATTEST && hangs(back.into()) => return None,
            // On a table it keeps close, or it would hang over the edge.
            Some(_) if height > 2.0 * FLATTEST => (0.0, LIFT_ON_A_TABLE, 0.025),
            Some(_) => (0.0, LIFT_ON_A_FLOOR, on_a_floor),
            None => (height, LIFT_ON_A_FLOOR, on_a_floor),
        };
        let half = (size / 2.0 + fringe).with_y(1.0);
        let pose = Affine3A {
            matrix3: turn * Mat3A::from_diagonal(half),
            translation: (base + Vec3::Y * (lift - drop)).into(),
        };
        let softness = (half / (2.2 * fringe)).max(Vec3::ONE);
        let shade = Vec4::new(softness.x, softness.z, 0.0, 0.36 * (1.0 - drop / HIGHEST_CONTACT));
        (drop < HIGHEST_CONTACT)
            .then(|| Model::flat(MeshId::gear(Gear::Square, Detail::Near), pose, shade))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ph_rules::Arena;

    use super::*;
    use crate::Quality;

    #[test]
    fn nothing_that_hangs_on_a_wall_has_a_shade_in_the_air_below_it() {
        let mut map = ph_content::parse_map(
            r#"{"format": 1, "kind": "prophunt_map", "id": "wall",
            "boxes": [{"at": [0, -0.5, 0], "size": [90, 1, 90]},
                {"at": [0, 9, -0.5], "size": [90, 18, 1]}],
            "spawns": {"props": [{"at": [0, 0, 9]}], "hunters": [{"at": [2, 0, 9]}]}}"#,
        )
        .unwrap()
        .map;
        let mut shades = |up: i32, out: i32| {
            let level = ph_math::Angle::ZERO;
            let place = |kind: &ph_content::PropKind| ph_content::Placement {
                id: kind.id.clone(),
                at: ph_math::Vec3::milli(0, up, out + kind.size.z.half().to_milli()),
                yaw: level,
                pitch: level,
                roll: level,
            };
            map.props = ph_content::catalogue().values().map(place).collect();
            let arena = Arena::new(ph_content::Content::new(map.clone(), &[]).unwrap());
            let stage = Stage::new(Arc::new(arena), Quality::Low);
            stage.furniture.iter().filter(|thing| thing.contact.is_some()).count()
        };
        assert_eq!(shades(1200, 50), 0);
        // On the floor, or on what may be a table, they keep it.
        assert!(shades(0, 50) > 100 && shades(1200, 500) == shades(0, 50));
    }
}
