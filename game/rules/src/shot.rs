//! Shots, swings, and what they cost.

use arrayvec::ArrayVec;
use ph_content::Weapon;
use ph_math::{Fx, Vec3};
use ph_physics::{Ray, RayHit};

use crate::step::{SeatControls, Turn};
use crate::{
    Aim, Arena, Cause, Controls, Figure, Handle, MAX_PLAYERS, Phase, PieceId, Reward, Role,
    Surface, WeaponSpec, What,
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
        let (arena, now, may_fire) = (self.arena, self.state.tick, self.state.phase == Phase::Seek);
        for (seat, controls) in controls.iter().enumerate() {
            let Some(body) = self.body(seat) else { continue };
            let Role::Hunter(arms) = &mut body.role else { continue };
            let controls = controls.copied().unwrap_or_default();
            if arms.operate(arena.settings(), now, &controls, may_fire) {
                let (weapon, eye) = (arms.held, body.eye(arena));
                self.fire(seat, weapon, eye, &controls);
            }
        }
    }

    fn fire(&mut self, hunter: usize, weapon: Weapon, eye: Vec3, controls: &Controls) {
        let spec = WeaponSpec::of(weapon);
        let mut is_alive = [false; 256];
        self.state.bodies().for_each(|body| is_alive[usize::from(body.handle.0)] = true);
        let mut seen = ArrayVec::<_, MAX_PLAYERS>::new();
        seen.extend(
            self.past
                .seen(self.state.tick - 1, controls.lag)
                .filter(|(handle, _)| is_alive[usize::from(handle.0)]),
        );

        let trace = |ray: Ray| {
            let hit = self.arena.trace(&ray, seen.iter().map(|(handle, figure)| (*handle, figure)));
            (hit.map(|hit| hit.tag), ray.at(hit.map_or(ray.length, |hit| hit.distance)))
        };
        let pellets: ArrayVec<_, MAX_PELLETS> =
            rays(spec, eye, controls.aim.limited()).map(trace).collect();
        self.tell(hunter, What::Fired { weapon, from: eye, to: pellets[0].1 });

        for (handle, figure) in &seen {
            let mut hits =
                pellets.iter().filter(|(surface, _)| *surface == Some(Surface::Figure(*handle)));
            if let Some(&(_, at)) = hits.next() {
                self.tell(hunter, What::Hit { at });
                self.hurt(hunter, *handle, figure, spec.damage * (1 + hits.count() as u32));
            }
        }
        let mut decoys = pellets.iter().filter_map(|(surface, _)| match surface {
            Some(Surface::Piece(piece)) => Some(*piece),
            _ => None,
        });
        if let Some(piece) = decoys.next() {
            let each = (self.settings.decoy_penalty * spec.damage as i32)
                .max(self.settings.decoy_penalty_min);
            self.pay_for_decoys(hunter, piece, each * (1 + decoys.count() as i32));
        }
    }

    /// The damage counts against the shape that was hit, whatever the prop has become since.
    fn hurt(&mut self, hunter: usize, handle: Handle, seen: &Figure, damage: u32) {
        let most = seen.shape.health(self.arena);
        let mut bodies = self
            .state
            .players
            .iter_mut()
            .enumerate()
            .filter_map(|(seat, player)| Some((seat, player.body.as_mut()?)));
        let Some((prop, body)) = bodies.find(|(_, body)| body.handle == handle) else { return };
        let left = body.health.less(Fx::int(damage as i32), most);
        body.health = left.unwrap_or(body.health);
        self.tell(prop, What::Hurt { damage });
        if left.is_none() {
            self.put_out(prop, Cause::Found, Some(self.state.players[hunter].id));
            self.award(hunter, self.settings.find_points, Reward::Find);
        }
    }

    fn pay_for_decoys(&mut self, hunter: usize, piece: PieceId, cost: Fx) {
        self.tell(hunter, What::Decoy { piece, cost });
        let most = self.settings.hunter_health;
        let Some(body) = self.body(hunter) else { return };
        match body.health.less(cost, most) {
            Some(left) => body.health = left,
            None => self.put_out(hunter, Cause::Decoy, None),
        }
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
