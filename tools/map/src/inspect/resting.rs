//! Furniture that floats, or that is sunk into the building.

use ph_content::{Map, Material, Placement, Problem, PropKind};
use ph_math::{Fx, Vec3};
use ph_physics::{Ray, Solid, World};
use ph_plans::overlap::{depth, holds, outline_of, part_of, solid_of, solids_of};

use super::{Names, finding, kind_of, to_centimetre};

/// A gap or an overlap that nobody sees.
const SLACK: Fx = Fx::milli(60);
/// How far from a wall, a ceiling or water a piece still counts as fixed to it.
const BRACKET: Fx = Fx::milli(100);
/// These can be worn, and yet belong on a wall.
const HUNG: [&str; 3] =
    ["furniture_coat_rack", "furniture_bathroom_cabinet", "furniture_television_modern"];

#[derive(PartialEq)]
enum Part {
    Building,
    /// Water, and boxes that are only seen.
    Dressing,
    Piece(usize),
}

pub(super) fn inspect(map: &Map, names: Names) -> impl Iterator<Item = Problem> {
    let boxes = map.boxes.iter().filter(|each| each.visible).map(|each| {
        let is_solid = each.solid && each.mat != Material::Water;
        (solid_of(each), if is_solid { Part::Building } else { Part::Dressing })
    });
    let pieces = map.props.iter().enumerate().flat_map(|(index, piece)| {
        solids_of(piece, kind_of(piece)).map(move |solid| (solid, Part::Piece(index)))
    });
    let world = World::new(boxes.chain(pieces).collect());

    map.props.iter().enumerate().filter_map(move |(index, piece)| {
        let subject = Subject { world: &world, index, piece, kind: kind_of(piece) };
        let cause = subject.sinking().or_else(|| subject.floating())?;
        Some(finding(names.piece(index), piece.at, format!("{} {cause}", piece.id)))
    })
}

struct Subject<'a> {
    world: &'a World<Part>,
    index: usize,
    piece: &'a Placement,
    kind: &'a PropKind,
}

impl Subject<'_> {
    fn sinking(&self) -> Option<String> {
        let outline = outline_of(self.piece, self.kind);
        let (bottom, top) = (outline.bounds().min.y, outline.bounds().max.y);
        // Plants and rocks are meant to be bedded in, and a tilted piece digs a corner in.
        let may_bed_in = self.piece.id.starts_with("nature_") || !outline.rotation().is_upright();
        let allowed = if may_bed_in { (top - bottom).half() } else { SLACK.min(top - bottom) };
        let probe = Vec3 { y: bottom + allowed, ..outline.centre() };
        let mut surface = None;
        self.world.only(|part| *part == Part::Building).visit(&outline.bounds(), |solid, _| {
            surface = surface.max(holds(solid, probe).then(|| solid.bounds().max.y));
        });
        surface.map(|surface| match surface < top {
            true => format!("is sunk {} m into a box", to_centimetre(surface - bottom)),
            false => "has its middle inside a box".into(),
        })
    }

    fn floating(&self) -> Option<String> {
        let outline = outline_of(self.piece, self.kind);
        let is_fixed = !self.kind.wearable || HUNG.contains(&self.piece.id.as_str());
        let contact = if is_fixed || !outline.rotation().is_upright() {
            Solid::new(
                outline.centre(),
                outline.size() + Vec3::splat(BRACKET * 2),
                *outline.rotation(),
            )
        } else {
            // Narrower than the piece, so that a wall behind it is no floor.
            let sole = self.kind.size.flat() * Fx::milli(900) + Vec3::up(SLACK * 2);
            part_of(self.piece, Vec3::ZERO, sole)
        };
        let others = self.world.only(|part| *part != Part::Piece(self.index));
        let mut is_held = false;
        others.visit(&contact.bounds(), |solid, _| {
            is_held = is_held || depth(&contact, solid) > Fx::ZERO;
        });
        let down = Ray { origin: self.piece.at, direction: -Vec3::Y, length: Fx::int(100) };
        (!is_held).then(|| match others.cast(&down) {
            Some(hit) => format!("floats {} m above what is under it", to_centimetre(hit.distance)),
            None => "floats over nothing".into(),
        })
    }
}
