//! Strewing props over an area, clear of everything that is there already.

use anyhow::{Result, bail};
use ph_content::{Material, PropKind};
use ph_math::{Angle, Fx, Rotation, Vec3};
use ph_physics::Solid;

use crate::blocks::overlap;
use crate::finish::material;
use crate::furnish::{FLOOR_SEARCH, chance_at};
use crate::overlap::depth;
use crate::words::{Words, amount, count, unknown};
use crate::{Builder, mm};

/// So many failures in a row mean that the area is full.
const MAX_TRIES: u32 = 300;
/// Anything taller is a tree, and smaller props may stand under its crown.
const TREE_HEIGHT: Fx = Fx::int(4);
const TRUNK: Fx = mm(1300);

pub(crate) fn scatter(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let named =
        |name| builder.kind_named(name).ok_or_else(|| unknown("prop", name, builder.prop_names()));
    let kinds = words.word()?.split(',').map(named).collect::<Result<Vec<_>>>()?;
    let (rect, wanted) = (words.rect()?, words.count()?);
    let gap = words.option("gap", amount)?.unwrap_or(mm(300));
    let (over, seed) = (words.option("over", material)?, words.option("seed", count)?);
    // A second scatter of one area must not try the very spots that the first has filled.
    let corner = builder.site.locate(rect.min);
    let repeats = builder.scatters_from.entry(corner.to_array()).or_default();
    let mut rng = chance_at(corner + Vec3::milli(seed.unwrap_or(0) as i32, 0, *repeats));
    *repeats += 1;
    builder.hosts.clear();

    for (placed, kind) in (0..wanted).zip(kinds.into_iter().cycle()) {
        let mut tries = 0;
        let (at, yaw) = loop {
            if tries == MAX_TRIES {
                bail!(
                    "there is room for only {placed} of the {wanted}; \
                     ask for fewer, or a smaller gap="
                );
            }
            tries += 1;
            builder.spend(1)?;
            let [east, south] = [(); 2].map(|()| rng.between(Fx::ZERO, Fx::ONE));
            let spot = builder.site.locate(rect.share(east, south));
            let yaw = Angle::degrees(rng.below(360) as i32);
            if let Some(at) = builder.free_place(kind, spot, yaw, gap, over) {
                break (at, yaw);
            }
        };
        builder.draft.add_piece(kind, at, yaw)?;
    }
    Ok(())
}

impl Builder<'_> {
    /// This goes by props' sizes and not their solids, so a new model moves nothing.
    fn free_place(
        &self,
        kind: &PropKind,
        spot: Vec3,
        yaw: Angle,
        gap: Fx,
        over: Option<Material>,
    ) -> Option<Vec3> {
        let from = spot + Vec3::up(FLOOR_SEARCH);
        let rest = self.draft.floor_below(from).filter(|rest| rest.height < from.y)?;
        let at = Vec3 { y: rest.height, ..spot };
        let shape = |size: Vec3| {
            let middle = at + Vec3::up(size.y.half() + mm(2));
            Solid::new(middle, size + Vec3::splat(gap * 2).flat(), Rotation::from_yaw(yaw))
        };
        let whole = shape(kind.size);
        let stem = if kind.size.y > TREE_HEIGHT { trunk_of(&whole) } else { whole };
        let meets = |own: &Solid, other: &Solid| {
            own.bounds().touches(&other.bounds()) && depth(own, other) > Fx::ZERO
        };
        let mut other_rooms = self
            .building
            .rooms
            .iter()
            .enumerate()
            .filter(|(index, _)| Some(*index) != self.site.room)
            .map(|(_, room)| room.volume());
        let is_taken = over.is_some_and(|over| Some(over) != rest.material)
            || other_rooms.any(|room| overlap(&room, &whole.bounds()))
            || self.building.clearways.iter().any(|way| overlap(way, &stem.bounds()))
            || self.draft.boxes.iter().any(|(each, other)| each.visible && meets(&whole, other))
            || self.draft.pieces.iter().any(|piece| {
                let outline = &piece.outline;
                match [kind, piece.kind].map(|kind| kind.size.y > TREE_HEIGHT) {
                    [false, true] => meets(&whole, &trunk_of(outline)),
                    [true, false] => meets(&stem, outline),
                    _ => meets(&whole, outline),
                }
            });
        (!is_taken).then_some(at)
    }
}

fn trunk_of(tree: &Solid) -> Solid {
    Solid::new(tree.centre(), Vec3::new(TRUNK, tree.size().y, TRUNK), *tree.rotation())
}
