//! Spawns, which are settled last, when all of the furniture is there.

use anyhow::{Context, Result, ensure};
use ph_content::{Spawn, Spawns};
use ph_math::{Angle, Fx, Vec3};
use ph_physics::{Hull, Ray, World};
use ph_rules::PERSON;

use crate::draft::{Draft, rounded};
use crate::furnish::FLOOR_SEARCH;
use crate::overlap::solids_of;
use crate::words::{Words, count, unknown};
use crate::{Builder, check_limit, mm};

const SIDES: [&str; 2] = ["props", "hunters"];
const MAX_SPAWNS: usize = 256;
const RINGS: i32 = 16;
const RING_SPACING: Fx = mm(300);
const APART: Fx = mm(1150);
/// A person with some elbow room.
const ROOMY: Hull = Hull { radius: mm(450), ..PERSON };
/// A rug is no obstacle, and nor is anything else as low.
const UNDERFOOT: Fx = mm(40);

pub(crate) struct Wanted {
    line: usize,
    is_a_hunter: bool,
    spawn: Spawn,
}

pub(crate) fn spawn(builder: &mut Builder, words: &mut Words) -> Result<()> {
    let side = words.word()?;
    if !SIDES.contains(&side) {
        return Err(unknown("side", side, SIDES));
    }
    let at = builder.site.locate(words.spot()?);
    // Furniture faces +z at yaw 0, and players look the other way.
    let spawn = Spawn { at, yaw: builder.site.yaw + words.facing()? + Angle::HALF };
    for _ in 0..words.option("count", count)?.unwrap_or(1) {
        let all = &mut builder.wanted_spawns;
        check_limit(all.len() + 1, MAX_SPAWNS, "spawns")?;
        all.push(Wanted { line: words.line.number, is_a_hunter: side == "hunters", spawn });
    }
    Ok(())
}

#[derive(PartialEq)]
enum Obstacle {
    Building,
    Furniture,
}

pub(crate) fn settle(wanted: &[Wanted], draft: &Draft) -> Result<Spawns> {
    let boxes = draft.boxes.iter().filter(|(each, _)| each.solid);
    let pieces = draft.pieces.iter().flat_map(|piece| solids_of(&piece.placement, piece.kind));
    let boxes = boxes.map(|(_, solid)| (*solid, Obstacle::Building));
    let world = World::new(boxes.chain(pieces.map(|solid| (solid, Obstacle::Furniture))).collect());

    let mut spawns = Spawns { props: Vec::new(), hunters: Vec::new() };
    for Wanted { line, is_a_hunter, spawn } in wanted {
        let is_apart = |at: &Vec3| {
            spawns.props.iter().chain(&spawns.hunters).all(|other| !other.at.is_within(APART, *at))
        };
        let mut free = spiral(spawn.at).filter(is_apart);
        let at = free.find_map(|spot| stand(&world, spot, spawn.at)).with_context(|| {
            let reach = mm(RING_SPACING.to_milli() * RINGS);
            format!("line {line}: there is no free floor within {reach} m of this spawn")
        })?;
        let side = if *is_a_hunter { &mut spawns.hunters } else { &mut spawns.props };
        side.push(Spawn { at, ..*spawn });
    }
    for (side, all) in SIDES.iter().zip([&spawns.props, &spawns.hunters]) {
        ensure!(!all.is_empty(), "a plan needs a line such as: spawn {side} 0 0");
    }
    Ok(spawns)
}

/// The middle, and then rings about it, nearest first.
fn spiral(middle: Vec3) -> impl Iterator<Item = Vec3> {
    let ring = move |ring: i32| {
        let way = move |nth: i32| Vec3::looking(Angle::degrees(90 + nth * 60 / ring), Angle::ZERO);
        (0..6 * ring).map(move |nth| rounded(middle + way(nth) * (RING_SPACING * ring)))
    };
    std::iter::once(rounded(middle)).chain((1..=RINGS).flat_map(ring))
}

/// Where a person stands at `spot`, if there is room and no wall between it and `asked`.
fn stand(world: &World<Obstacle>, spot: Vec3, asked: Vec3) -> Option<Vec3> {
    let (building, all) = (world.only(|what| *what == Obstacle::Building), world.only(|_| true));
    let above = spot + Vec3::up(FLOOR_SEARCH);
    let floor = building.land(&ROOMY, above, FLOOR_SEARCH * 2)?.feet;
    let way = Ray::between(asked + Vec3::Y, spot + Vec3::Y);
    let is_open = spot.is_within(mm(2), asked)
        || building.cast(&way).is_none_or(|hit| hit.distance == Fx::ZERO);
    let raised = floor + Vec3::up(UNDERFOOT);
    let feet = all.land(&ROOMY, raised, UNDERFOOT * 2)?.feet;
    (is_open && all.fits(&ROOMY, raised)).then(|| rounded(feet))
}
