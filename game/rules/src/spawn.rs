//! Giving a player a body, in a free spot.

use ph_content::Spawn;
use ph_math::{Angle, Fx, Vec3};
use ph_physics::{Footing, Motion, Ray};

use crate::step::Turn;
use crate::{
    Aim, Arena, Arms, Body, Handle, Health, Hider, PERSON, Role, Side, Stance, Surface, What,
};

const RINGS: i32 = 8;
const RING_SPACING: Fx = Fx::milli(800);
/// How far above or below a spawn its floor may be.
const FLOOR_WITHIN: Fx = Fx::HALF;

impl Turn<'_> {
    /// Gives a player a new body at their side's nth place. Past the map's spawns, places go round
    /// again, each time at the next free spot nearby.
    pub(crate) fn spawn(&mut self, seat: usize, side: Side, place: u32) {
        let handle = self.draw_handle();
        let spawns = &self.arena.content().map.spawns;
        let (spawns, role) = match side {
            Side::Props => (&spawns.props, Role::Prop(Hider::default())),
            Side::Hunters => (&spawns.hunters, Role::Hunter(Arms::new(self.settings))),
        };
        let (lap, index) = (place as usize / spawns.len(), place as usize % spawns.len());
        let body = Body {
            handle,
            motion: Motion::at(free_spot(&self.arena, &spawns[index], lap)),
            aim: Aim { yaw: spawns[index].yaw, pitch: Angle::ZERO },
            stance: Stance::Standing,
            health: Health::FULL,
            role,
        };
        let player = &mut self.state.players[seat];
        (player.body, player.side) = (Some(body), Some(side));
        self.tell(seat, What::Spawned { side });
    }

    pub(crate) fn draw_handle(&mut self) -> Handle {
        let mut handle = Handle(self.state.rng.bits() as u8);
        while self.state.bodies().any(|body| body.handle == handle)
            || self.state.clones.iter().any(|clone| clone.handle == handle)
        {
            handle.0 = handle.0.wrapping_add(1);
        }
        handle
    }
}

/// The nth spot at or near a spawn where a person fits, on the same side of every wall.
fn free_spot(arena: &Arena, spawn: &Spawn, nth: usize) -> Footing {
    let space = arena.for_bodies();
    let stand = |feet: Vec3| {
        let start = [feet, feet + Vec3::up(FLOOR_WITHIN)]
            .into_iter()
            .find(|start| space.fits(&PERSON, *start))?;
        space.land(&PERSON, start, start.y - feet.y + FLOOR_WITHIN)
    };
    let walls = arena.world().only(|surface| surface.is_wall() || *surface == Surface::Barrier);
    let is_open_to = |feet: &Vec3| {
        // A spawn that is itself inside a wall has no side of it to keep to.
        walls.cast(&Ray::between(*feet + Vec3::Y, spawn.at + Vec3::Y)).is_none()
            || !walls.fits(&PERSON, spawn.at + Vec3::up(FLOOR_WITHIN))
    };
    let ring = |ring: i32| {
        let offset = move |n: i32| {
            Vec3::looking(Angle::degrees(n * 60 / ring), Angle::ZERO) * (RING_SPACING * ring)
        };
        (0..6 * ring).map(move |n| spawn.at + offset(n))
    };
    // The spawn itself may be in the air, if the map wants players to drop in.
    let in_the_air = |feet| Footing { feet, floor: None };
    let itself =
        stand(spawn.at).or_else(|| space.fits(&PERSON, spawn.at).then(|| in_the_air(spawn.at)));
    let nearby = (1..=RINGS).flat_map(ring).filter(is_open_to).filter_map(stand);
    let above_everything = Vec3 { y: arena.world().bounds().max.y, ..spawn.at };
    itself.into_iter().chain(nearby).take(nth + 1).last().unwrap_or(in_the_air(above_everything))
}
