//! Which room to search next. Hunters share what has been searched, by people as well as bots.

use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Side, Surface, TICK_RATE};

use crate::atlas::{Atlas, is_in_room};
use crate::bot::Senses;
use crate::nav::Goal;

/// A room is worth as much as the seconds since it was searched, up to this, less its distance.
const STALE_SECONDS: u32 = 120;
const COST_PER_METRE: i32 = 2;
const COST_PER_METRE_OF_HEIGHT: i32 = 6;
/// A room near a team-mate is left to them.
const TEAM_MATE_WITHIN: Fx = Fx::int(10);
const COST_OF_A_TEAM_MATE: Fx = Fx::int(30);
const SIGHT: Fx = Fx::int(30);
const WORTH_OF_SIGHT: Fx = Fx::int(200);
/// So that no two rounds are searched in the same order.
const WHIM: Fx = Fx::int(14);
/// Passing this near to a room's place counts as searching it, and no nearer room is worth a trip.
const PASSED_WITHIN: Fx = Fx::int(4);
const ARRIVED_WITHIN: Fx = Fx::int(2);
/// Where there is next to no furniture, it wanders this far from what there is.
const FEW_ROOMS: usize = 5;
const WANDER: Fx = Fx::int(15);

/// When each room of the atlas was last searched, or spoken for.
pub(crate) struct Searched(Vec<Option<Tick>>);

impl Searched {
    pub(crate) fn new(atlas: &Atlas) -> Self {
        Self(vec![None; atlas.rooms.len()])
    }

    pub(super) fn forget(&mut self) {
        self.0.fill(None);
    }
}

/// Ticks off the rooms that this hunter and its team-mates are in.
pub(super) fn note_visits(senses: &mut Senses) {
    let navigator = &mut *senses.navigator;
    for hunter in senses.view.sightings.iter().filter(|each| each.side == Side::Hunters) {
        let chest = hunter.figure.feet + Vec3::Y;
        for (room, searched) in navigator.atlas.rooms.iter().zip(&mut navigator.searched.0) {
            if room.is_within(PASSED_WITHIN, chest) && is_in_room(senses.arena, *room, chest) {
                *searched = Some(senses.view.tick);
            }
        }
    }
}

/// A room nearby that nobody has been to lately. One `in_sight` is quick to find the way to.
pub(super) fn next_room(senses: &mut Senses, in_sight: bool) -> Goal {
    let (now, chest) = (senses.view.tick, senses.feet() + Vec3::Y);
    let mates: Vec<Vec3> = senses.others(Side::Hunters).map(|mate| mate.figure.feet).collect();
    let (navigator, rng) = (&mut *senses.navigator, &mut *senses.rng);
    let walls = senses.arena.world().only(Surface::is_wall);
    let is_in_sight = |room: Vec3| {
        room.is_within(SIGHT, chest) && walls.cast(&Ray::between(chest, room)).is_none()
    };
    let rooms = navigator.atlas.rooms.iter().copied().enumerate();
    let is_worth_a_trip =
        |room: Vec3| !room.is_within(PASSED_WITHIN, chest) && !navigator.is_out_of_reach(room);
    let best = rooms.filter(|(_, room)| is_worth_a_trip(*room)).max_by_key(|(index, room)| {
        let stale =
            navigator.searched.0[*index].map_or(u32::MAX, |then| now.since(then) / TICK_RATE);
        let crowd = mates.iter().filter(|mate| mate.is_within(TEAM_MATE_WITHIN, *room)).count();
        Fx::int(stale.min(STALE_SECONDS) as i32) + rng.between(Fx::ZERO, WHIM)
            - (*room - chest).length() * COST_PER_METRE
            - (room.y - chest.y).abs() * COST_PER_METRE_OF_HEIGHT
            - COST_OF_A_TEAM_MATE * crowd as i32
            + if in_sight && is_in_sight(*room) { WORTH_OF_SIGHT } else { Fx::ZERO }
    });
    let mut point = chest;
    if let Some((index, room)) = best {
        navigator.searched.0[index] = Some(now);
        point = room;
    }
    if navigator.atlas.rooms.len() < FEW_ROOMS && point.is_within(PASSED_WITHIN * 2, chest) {
        point += Vec3::new(rng.between(-WANDER, WANDER), Fx::ZERO, rng.between(-WANDER, WANDER));
    }
    Goal::near(point, ARRIVED_WITHIN)
}
