//! Two faces in one plane, which fight to be drawn.

use ph_content::{Map, Material, Problem};
use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, Solid, World};
use ph_plans::overlap::{SharedFace, holds, shared_faces, solid_of};

use super::finding;

/// A box in a heap is compared with only so many others, so that a heap takes no longer.
const MAX_NEIGHBOURS: usize = 256;

pub(super) fn inspect(map: &Map) -> impl Iterator<Item = Problem> {
    let seen = || map.boxes.iter().enumerate().filter(|(_, each)| each.visible);
    let world = World::new(seen().map(|(index, each)| (solid_of(each), index)).collect());
    seen().filter_map(move |(index, each)| {
        let (solid, mut neighbours) = (solid_of(each), Vec::new());
        // Textures are laid out in world space, so two faces that look alike draw the same pixels.
        let can_clash = |other: &usize| {
            let earlier = &map.boxes[*other];
            *other < index && (earlier.mat, earlier.tint) != (each.mat, each.tint)
        };
        world
            .only(can_clash)
            .visit(&solid.bounds(), |solid, other| neighbours.push((solid, *other)));
        neighbours.into_iter().take(MAX_NEIGHBOURS).find_map(|(earlier, other)| {
            let mut faces = shared_faces(&solid, earlier).into_iter();
            let face = faces.find(|face| is_in_sight(map, &world, face))?;
            let cause =
                format!("it has a face in the same plane as boxes[{other}], which flickers");
            Some(finding(format_args!("boxes[{index}]"), face.point, cause))
        })
    })
}

fn is_in_sight(map: &Map, world: &World<usize>, face: &SharedFace) -> bool {
    let before = face.point + face.normal * Fx::milli(5);
    let opaque =
        world.only(|index| !matches!(map.boxes[*index].mat, Material::Glass | Material::Water));
    let (mut is_covered, mut has_ground) = (false, face.normal.y > -Fx::HALF);
    let below = Bounds::around(before, Vec3::ZERO).swept(Vec3::up(Fx::int(-100)));
    opaque.visit(&below, |solid: &Solid, _| {
        is_covered |= holds(solid, before);
        has_ground |= solid.bounds().max.y < before.y;
    });
    // An underside with nothing below it is the bottom of the world.
    has_ground && !is_covered
}
