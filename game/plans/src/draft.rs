//! The map's boxes, furniture and lights so far, each rounded as the file will have it.

use anyhow::{Result, ensure};
use ph_content::{Light, MapBox, Material, Placement, PropKind};
use ph_math::{Angle, Fx, Vec3};
use ph_physics::{Bounds, Ray, Solid};

use crate::finish::Finish;
use crate::overlap::{outline_of, shared_faces, solid_of, solids_of};
use crate::{check_limit, mm};

pub(crate) const MAX_BOXES: usize = 5000;
const MAX_PROPS: usize = 5000;
const MAX_LIGHTS: usize = 1024;
const MAX_REACH: Fx = Fx::int(2000);
/// How far a face is moved out to clear one that it would flicker with.
const NUDGE: Fx = mm(4);
const MAX_NUDGES: usize = 12;
const LONGEST_DROP: Fx = Fx::int(100);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Body {
    Solid,
    /// Seen, but not solid.
    Ghost,
    /// Solid, but not seen.
    Hidden,
}

pub(crate) struct Piece<'a> {
    pub placement: Placement,
    pub kind: &'a PropKind,
    pub outline: Solid,
}

#[derive(Default)]
pub(crate) struct Draft<'a> {
    pub boxes: Vec<(MapBox, Solid)>,
    pub pieces: Vec<Piece<'a>>,
    pub lights: Vec<Light>,
}

/// What a falling thing comes to rest on.
pub(crate) struct Rest {
    pub height: Fx,
    /// Absent on furniture.
    pub material: Option<Material>,
}

impl<'a> Draft<'a> {
    pub(crate) fn fill(&mut self, bounds: &Bounds, finish: Finish, body: Body) -> Result<()> {
        let even = |corner: Vec3| corner.map(|part| mm(part.to_milli().div_euclid(2) * 2));
        let (min, max) = (even(bounds.min), even(bounds.max));
        self.add_box(min.lerp(max, Fx::HALF), max - min, Angle::ZERO, finish, body)
    }

    /// Where its faces would lie in those of an earlier box, it grows a little and so covers them.
    pub(crate) fn add_box(
        &mut self,
        centre: Vec3,
        size: Vec3,
        yaw: Angle,
        Finish { material: mat, tint }: Finish,
        body: Body,
    ) -> Result<()> {
        check_limit(self.boxes.len() + 1, MAX_BOXES, "boxes")?;
        let (at, size) = (rounded(centre), rounded(size).map(|side| side.max(mm(2))));
        let solid = body != Body::Ghost && mat != Material::Water;
        let visible = body != Body::Hidden;
        let mut new = MapBox { at, size, yaw: rounded_yaw(yaw), mat, tint, solid, visible };
        for _ in 0..MAX_NUDGES {
            let shape = solid_of(&new);
            let seen = self.boxes.iter().filter(|(old, _)| old.visible && new.visible);
            let mut clashes = seen.map(|(_, old)| shared_faces(&shape, old));
            let Some(faces) = clashes.find(|faces| !faces.is_empty()) else { break };
            for face in faces {
                new.at = rounded(new.at + face.normal * NUDGE.half());
                new.size = rounded(new.size + [Vec3::X, Vec3::Y, Vec3::Z][face.axis] * NUDGE);
            }
        }
        let shape = solid_of(&new);
        within_reach(shape.bounds().min).and(within_reach(shape.bounds().max))?;
        self.boxes.push((new, shape));
        Ok(())
    }

    pub(crate) fn add_piece(&mut self, kind: &'a PropKind, at: Vec3, yaw: Angle) -> Result<()> {
        check_limit(self.pieces.len() + 1, MAX_PROPS, "props")?;
        let id = kind.id.clone();
        let at = within_reach(at)?;
        let yaw = rounded_yaw(yaw);
        let placement = Placement { id, at, yaw, pitch: Angle::ZERO, roll: Angle::ZERO };
        self.pieces.push(Piece { outline: outline_of(&placement, kind), placement, kind });
        Ok(())
    }

    pub(crate) fn add_light(&mut self, light: Light) -> Result<()> {
        check_limit(self.lights.len() + 1, MAX_LIGHTS, "lights")?;
        self.lights.push(Light { at: within_reach(light.at)?, ..light });
        Ok(())
    }

    /// The first box below a point, leaving furniture aside.
    pub(crate) fn floor_below(&self, point: Vec3) -> Option<Rest> {
        let ray = downwards(point);
        let solid = self.boxes.iter().filter(|(each, _)| each.solid && each.visible);
        let near = solid.filter(|(_, shape)| ray.crosses(&shape.bounds()));
        let hits = near.filter_map(|(each, shape)| Some((ray.meets(shape)?, each.mat)));
        let (distance, material) = hits.min_by_key(|(distance, _)| *distance)?;
        Some(Rest { height: point.y - distance, material: Some(material) })
    }

    /// The first box or piece of furniture below a point.
    pub(crate) fn anything_below(&self, point: Vec3) -> Option<Rest> {
        let ray = downwards(point);
        let near = self.pieces.iter().filter(|piece| ray.crosses(&piece.outline.bounds()));
        let tops = near
            .flat_map(|piece| solids_of(&piece.placement, piece.kind))
            .filter_map(|solid| ray.meets(&solid))
            .map(|distance| Rest { height: point.y - distance, material: None });
        tops.chain(self.floor_below(point)).max_by_key(|rest| rest.height)
    }
}

/// A hair off the point, so that it never runs down the seam between two boxes.
fn downwards(point: Vec3) -> Ray {
    let origin = point + Vec3::new(Fx::ratio(1, 7000), Fx::ZERO, Fx::ratio(1, 9000));
    Ray { origin, direction: -Vec3::Y, length: LONGEST_DROP }
}

pub(crate) fn rounded(point: Vec3) -> Vec3 {
    point.map(|part| mm(part.to_milli()))
}

/// To the tenth of a degree.
pub(crate) fn degrees_of(angle: Angle) -> Fx {
    mm((angle.to_degrees() * 10).round() * 100)
}

fn rounded_yaw(yaw: Angle) -> Angle {
    Angle::from_degrees(degrees_of(yaw))
}

fn within_reach(point: Vec3) -> Result<Vec3> {
    let is_near = point.to_array().iter().all(|part| part.abs() <= MAX_REACH);
    ensure!(is_near, "this reaches more than the limit of {MAX_REACH} m from the origin");
    Ok(rounded(point))
}
