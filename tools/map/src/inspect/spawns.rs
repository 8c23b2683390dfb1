//! Spawns inside something, or over nothing.

use ph_math::{Fx, Vec3};
use ph_physics::{Footing, Hull};
use ph_rules::{Arena, PERSON, Surface};

use super::{Findings, finding, first_few};

/// Feet this far into a floor are lifted out of it by the game.
const LIFT: Fx = Fx::milli(100);

pub(super) fn inspect(arena: &Arena, findings: &mut Findings) {
    let map = &arena.content().map;
    let mut errors = Vec::new();
    let mut warnings = Vec::new();
    let building =
        arena.world().only(|what| what.stops_bodies() && !matches!(what, Surface::Piece(_)));
    for (side, spawns) in [("props", &map.spawns.props), ("hunters", &map.spawns.hunters)] {
        for (index, spawn) in spawns.iter().enumerate() {
            let found = |cause| finding(format_args!("spawns.{side}[{index}]"), spawn.at, cause);
            let feet = spawn.at + Vec3::up(LIFT);
            if !building.fits(&PERSON, feet) && !building.fits(&PERSON, spawn.at) {
                errors.push(found("a person here is inside a solid box"));
            } else if !arena.for_bodies().fits(&PERSON, feet) {
                warnings.push(found("a person here is inside furniture, and will be moved aside"));
            } else if landing(arena, &PERSON, spawn.at).is_none() {
                errors.push(found("there is nothing to stand on between here and kill_y"));
            }
        }
    }
    findings.errors.extend(first_few(errors.into_iter(), "spawns"));
    findings.warnings.extend(first_few(warnings.into_iter(), "spawns"));
}

/// Where a hull that starts at a spawn comes to stand.
pub(super) fn landing(arena: &Arena, hull: &Hull, at: Vec3) -> Option<Footing> {
    let (space, feet) = (arena.for_bodies(), at + Vec3::up(LIFT));
    let fall = feet.y - arena.content().map.kill_y;
    let share = space.fits(hull, feet).then(|| space.sweep(hull, feet, Vec3::up(-fall)))?;
    let feet = feet - Vec3::up(fall * share);
    (share < Fx::ONE).then_some(Footing { feet, floor: Some(feet.y) })
}
