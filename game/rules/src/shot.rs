//! Shots, swings, and what they cost.

use arrayvec::ArrayVec;
use ph_content::Weapon;
use ph_math::{Fx, Vec3};
use ph_physics::{Ray, RayHit};

use crate::state::MAX_FIGURES;
use crate::step::{SeatControls, Turn};
use crate::{
    Aim, Arena, Cause, Controls, Figure, Handle, Health, Reward, Side, Surface, WeaponSpec, What,
};

const MAX_PELLETS: usize = 8;

impl Arena {
    /// What a shot along `ray` meets first, of the map and these figures.
    pub fn trace<'a>(
        &self,
        ray: &Ray,
        figures: impl IntoIterator<Item = (Handle, &'a Figure)>,
    ) -> Option<RayHit<Surface>> {
        let hit = self.world().only(Surface::stops_shots).cast(ray);
        let mut first = hit.map(|RayHit { distance, tag }| RayHit { distance, tag: *tag });
        for (handle, figure) in figures {
            let mut ray = Ray { length: first.map_or(ray.length, |hit| hit.distance), ..*ray };
            if !ray.crosses(&figure.loose_bounds(self)) {
                continue;
            }
            // A tie goes to the figure, so a disguise cannot hide flush inside its real twin.
            figure.for_each_solid(self, |solid| {
                if let Some(distance) = ray.meets(&solid) {
                    (first, ray.length) =
                        (Some(RayHit { distance, tag: Surface::Figure(handle) }), distance);
                }
            });
        }
        first
    }
}

impl Turn<'_> {
    pub(crate) fn use_weapons(&mut self, controls: &SeatControls) {
        let (now, phase) = (self.state.tick, self.state.phase);
        for (seat, controls) in controls.iter().enumerate() {
            let (Some(body), controls) =
                (&mut self.state.players[seat].body, controls.copied().unwrap_or_default())
            else {
                continue;
            };
            if body.work_weapon(&self.arena, now, phase, &controls)
                && let Some(arms) = body.arms()
            {
                let (weapon, side, eye) = (arms.held, body.side(), body.eye(&self.arena));
                self.fire(seat, side, weapon, eye, &controls);
            }
        }
    }

    fn fire(&mut self, shooter: usize, side: Side, weapon: Weapon, eye: Vec3, controls: &Controls) {
        let spec = WeaponSpec::of(weapon);
        let mut is_a_foe = [false; 256];
        self.state
            .bodies()
            .for_each(|body| is_a_foe[usize::from(body.handle.0)] = body.side() != side);
        // Clones come first and so lose a tie, or one would shield the prop who stands in it.
        let clones = self.state.clones.iter().filter(|_| side == Side::Hunters);
        let mut seen: ArrayVec<_, MAX_FIGURES> =
            clones.map(|clone| (clone.handle, clone.figure)).collect();
        seen.extend(
            self.past
                .seen(self.state.tick - 1, controls.lag)
                .filter(|(handle, _)| is_a_foe[usize::from(handle.0)]),
        );

        let trace = |ray: Ray| {
            let hit = self.arena.trace(&ray, seen.iter().map(|(handle, figure)| (*handle, figure)));
            (hit.map(|hit| hit.tag), ray.at(hit.map_or(ray.length, |hit| hit.distance)))
        };
        let pellets: ArrayVec<_, MAX_PELLETS> =
            rays(spec, eye, controls.aim.limited()).map(trace).collect();
        self.tell(shooter, What::Fired { weapon, from: eye, to: pellets[0].1 });

        let each =
            (self.settings.decoy_penalty * spec.damage as i32).max(self.settings.decoy_penalty_min);
        let mut owed = Fx::ZERO;
        for (handle, figure) in &seen {
            let mut hits =
                pellets.iter().filter(|(surface, _)| *surface == Some(Surface::Figure(*handle)));
            let Some(&(_, at)) = hits.next() else { continue };
            let count = 1 + hits.count() as u32;
            if is_a_foe[usize::from(handle.0)] {
                self.tell(shooter, What::Hit { at });
                self.hurt(shooter, *handle, figure, spec.damage * count);
            } else {
                self.state.clones.retain(|clone| clone.handle != *handle);
                self.tell(shooter, What::Popped { at: figure.feet, cost: each * count as i32 });
                owed += each * count as i32;
            }
        }
        let mut decoys = pellets.iter().filter_map(|(surface, _)| match surface {
            Some(Surface::Piece(piece)) if side == Side::Hunters => Some(*piece),
            _ => None,
        });
        if let Some(piece) = decoys.next() {
            let cost = each * (1 + decoys.count() as i32);
            self.tell(shooter, What::Decoy { piece, cost });
            owed += cost;
        }
        if !self.wound(shooter, owed, self.settings.hunter_health) {
            self.put_out(shooter, Cause::Decoy, None);
        }
    }

    /// The damage to a prop counts against the shape that was hit, whatever it has become since.
    fn hurt(&mut self, shooter: usize, handle: Handle, seen: &Figure, damage: u32) {
        let mut bodies = self
            .state
            .players
            .iter()
            .enumerate()
            .filter_map(|(seat, player)| Some((seat, player.body.as_ref()?)));
        let Some((victim, body)) = bodies.find(|(_, body)| body.handle == handle) else { return };
        let (most, cause) = match body.side() {
            Side::Props => (seen.shape.health(&self.arena), Cause::Found),
            Side::Hunters => (self.settings.hunter_health, Cause::Shot),
        };
        self.tell(victim, What::Hurt { damage });
        if self.wound(victim, Fx::int(damage as i32), most) {
            return;
        }
        self.put_out(victim, cause, Some(self.state.players[shooter].id));
        // A prop who has changed sides may know where the rest are, so their finds pay nothing.
        let points =
            if self.state.players[shooter].is_turned { 0 } else { self.settings.find_points };
        self.award(shooter, points, Reward::Find);
        if cause == Cause::Found {
            self.state.players[victim].is_turned = self.settings.found_props_hunt;
            self.heal(shooter);
        }
    }

    /// False if it is more than they can take.
    fn wound(&mut self, seat: usize, points: Fx, most: u32) -> bool {
        let Some(body) = self.body(seat).filter(|_| points > Fx::ZERO) else { return true };
        body.health.less(points, most).map(|left| body.health = left).is_some()
    }

    fn heal(&mut self, hunter: usize) {
        let (most, gain) = (self.settings.hunter_health, self.settings.heal_on_find);
        let Some(body) = self.body(hunter).filter(|body| gain > 0 && body.health < Health::FULL)
        else {
            return;
        };
        let before = body.health.points(most);
        body.health = body.health.more(gain, most);
        let points = body.health.points(most) - before;
        self.tell(hunter, What::Healed { points });
    }
}

fn rays(spec: &WeaponSpec, origin: Vec3, aim: Aim) -> impl Iterator<Item = Ray> {
    let (ahead, right) = (aim.direction(), aim.level_axes().1);
    let up = right.cross(ahead);
    spec.pellets.iter().map(move |&(across, rise)| {
        let direction = (ahead + right * Fx::milli(across) + up * Fx::milli(rise)).normalized();
        Ray { origin, direction, length: spec.range }
    })
}
