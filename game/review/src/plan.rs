//! A storey of a map, seen from above.

use ph_content::{Layout, MapBox, Material};
use ph_math::{Fx, Rotation, Vec3};
use ph_rules::{Arena, Placed};

/// As on any plan, walls are cut at about a metre.
const CUT_ABOVE_FLOOR: Fx = Fx::milli(1200);
const DEEPEST_FLOOR: Fx = Fx::milli(700);
const THINNEST_FURNITURE: Fx = Fx::milli(60);

/// In the order to draw them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OutlineKind {
    Ground,
    Floor,
    Water,
    /// Stairs, counters and low walls.
    Step,
    Furniture,
    Glass,
    Wall,
}

pub struct Outline {
    pub kind: OutlineKind,
    /// x and z, in order round it.
    pub corners: [[f32; 2]; 4],
}

pub struct FloorPlan {
    pub outlines: Vec<Outline>,
}

impl FloorPlan {
    pub fn new(arena: &Arena, layout: &Layout, storey: usize) -> Self {
        let building = arena.content().map.boxes.iter().filter_map(|each| {
            let corners = corners(each.at, each.size, Rotation::from_yaw(each.yaw));
            Some(Outline { kind: kind_of(each, layout.floors[storey])?, corners })
        });
        let furniture = arena.pieces().map(|(_, piece)| &piece.placed).filter(|placed| {
            let prop = &arena.kind(placed.kind).prop;
            let is_here = layout.storey_at(placed.origin.y) == storey;
            is_here && prop.wearable && prop.size.y >= THINNEST_FURNITURE
        });
        let furniture = furniture.map(|placed| Outline {
            kind: OutlineKind::Furniture,
            corners: footprint(arena, placed),
        });
        let mut outlines: Vec<Outline> = building.chain(furniture).collect();
        outlines.sort_by_key(|outline| outline.kind);
        Self { outlines }
    }
}

/// The corners of a piece of furniture, or of a disguise.
pub fn footprint(arena: &Arena, placed: &Placed) -> [[f32; 2]; 4] {
    corners(placed.origin, arena.kind(placed.kind).prop.size, placed.rotation)
}

fn corners(middle: Vec3, size: Vec3, rotation: Rotation) -> [[f32; 2]; 4] {
    [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(|(x, z)| {
        let corner =
            middle + rotation.apply(Vec3::new(size.x.half() * x, Fx::ZERO, size.z.half() * z));
        [corner.x.to_f32(), corner.z.to_f32()]
    })
}

fn kind_of(each: &MapBox, floor: Fx) -> Option<OutlineKind> {
    let [bottom, top] = [-1, 1].map(|side| each.at.y + each.size.y.half() * side - floor);
    if !each.visible || top < -DEEPEST_FLOOR || bottom > CUT_ABOVE_FLOOR {
        return None;
    }
    Some(match each.mat {
        Material::Water => OutlineKind::Water,
        _ if !each.solid => return None,
        Material::Glass => OutlineKind::Glass,
        _ if top > CUT_ABOVE_FLOOR => OutlineKind::Wall,
        _ if top > Fx::milli(120) => OutlineKind::Step,
        Material::Grass | Material::Dirt | Material::Sand => OutlineKind::Ground,
        _ => OutlineKind::Floor,
    })
}
