//! One body's tick: aim, change shape, crouch, and move.

use arrayvec::ArrayVec;
use ph_content::Settings;
use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, Gait, Hull, Intent, Solid, drive, find_room};
use smallvec::SmallVec;

use crate::body::CROUCHED;
use crate::state::MAX_FIGURES;
use crate::step::{SeatControls, Turn};
use crate::{
    Arena, Body, Controls, Figure, Handle, PERSON, Phase, Refusal, Side, Stance, Surface,
    TICK_RATE, What,
};

/// The share of a run at which people walk and crouch.
const SLOW: Fx = Fx::milli(450);
/// A run is reached, or stopped from, in a tenth of a second.
const GROUND_ACCELERATION_PER_SPEED: i32 = 10;
const AIR_ACCELERATION_PER_SPEED: Fx = Fx::milli(2500);
const MAX_FALL_SPEED: Fx = Fx::int(50);
const JUMP_GRACE_TICKS: u8 = 6;
/// How far a body is moved aside to make room for a larger hull.
const ROOM_DISTANCES: [Fx; 2] = [Fx::milli(300), Fx::milli(600)];
/// More than a person's width, with all that one tick can move them.
pub(crate) const REACH_IN_A_TICK: Vec3 = Vec3::milli(1500, 3000, 1500);

/// A disguise at rest, which stops hunters as the real piece would.
pub(crate) struct Blocker {
    handle: Handle,
    figure: Figure,
    bounds: Bounds,
}

type BlockingSolids = SmallVec<(Solid, Surface), 64>;

pub(crate) fn gait(settings: &Settings) -> Gait {
    Gait {
        tick_seconds: Fx::ratio(1, TICK_RATE as i32),
        ground_acceleration: settings.run_speed * GROUND_ACCELERATION_PER_SPEED,
        air_acceleration: settings.run_speed * AIR_ACCELERATION_PER_SPEED,
        gravity: settings.gravity,
        jump_speed: (settings.gravity * settings.jump_height * 2).sqrt(),
        max_fall_speed: MAX_FALL_SPEED,
        jump_grace_ticks: JUMP_GRACE_TICKS,
    }
}

impl Turn<'_> {
    /// The disguises at rest as the last tick left them, in a view's order. That is all that a player
    /// can predict from, so one that is found or leaves in this tick blocks until its end.
    pub(crate) fn blockers(&self) -> ArrayVec<Blocker, MAX_FIGURES> {
        let resting =
            self.state.bodies().filter(|body| body.worn().is_some() && body.motion.is_at_rest());
        let figures = resting
            .map(|body| (body.handle, body.figure()))
            .chain(self.state.clones.iter().map(|clone| (clone.handle, clone.figure)));
        let mut blockers: ArrayVec<_, MAX_FIGURES> =
            figures.map(|(handle, figure)| Blocker::new(&self.arena, handle, figure)).collect();
        blockers.sort_unstable_by_key(|blocker| blocker.handle);
        blockers
    }

    pub(crate) fn move_bodies(&mut self, controls: &SeatControls, blockers: &[Blocker]) {
        let is_hide = self.state.phase == Phase::Hide;
        // During the hide nothing about a prop may reach a hunter, not even a touch.
        let blockers = if is_hide { &[] } else { blockers };
        for (seat, controls) in controls.iter().enumerate() {
            let Some(body) = &mut self.state.players[seat].body else { continue };
            let controls = match controls {
                Some(controls) if is_hide && body.side() == Side::Hunters => {
                    Controls::idle(controls.aim)
                }
                Some(controls) => **controls,
                None => Controls::idle(body.aim),
            };
            for what in body.advance(&self.arena, &controls, blockers).into_iter().flatten() {
                self.tell(seat, what);
            }
        }
    }
}

impl Blocker {
    pub(crate) fn new(arena: &Arena, handle: Handle, figure: Figure) -> Self {
        Self { handle, figure, bounds: figure.loose_bounds(arena) }
    }
}

impl Body {
    /// All of a tick that follows from a body's own controls. Gives what came of them.
    pub(crate) fn advance(
        &mut self,
        arena: &Arena,
        controls: &Controls,
        blockers: &[Blocker],
    ) -> [Option<What>; 2] {
        let mut blocking = BlockingSolids::new();
        if self.side() == Side::Hunters {
            self.gather_blocking(arena, blockers, &mut blocking);
        }
        self.aim = controls.aim.limited();
        let changed =
            controls.action.and_then(|action| self.change_disguise(arena, action, controls.crouch));
        let stood = self.change_stance(arena, controls.crouch, &blocking);

        let intent = Intent {
            velocity: self.wished_velocity(arena.settings(), controls),
            jump: controls.jump,
        };
        drive(
            &arena.for_bodies().with_loose(&blocking),
            &self.hull(arena),
            arena.gait(),
            intent,
            &mut self.motion,
        );
        [changed, stood]
    }

    /// The solids of the resting disguises nearby, but not of any that this body is already inside.
    fn gather_blocking(&self, arena: &Arena, blockers: &[Blocker], solids: &mut BlockingSolids) {
        let (hull, feet) = (self.hull(arena), self.motion.position);
        let reach = Bounds::around(feet, REACH_IN_A_TICK);
        for blocker in blockers.iter().filter(|blocker| blocker.bounds.touches(&reach)) {
            let before = solids.len();
            blocker.figure.for_each_solid(arena, |solid| {
                solids.push((solid, Surface::Figure(blocker.handle)))
            });
            if solids[before..].iter().any(|(solid, _)| hull.overlaps(feet, solid)) {
                solids.truncate(before);
            }
        }
    }

    fn change_stance(
        &mut self,
        arena: &Arena,
        wants_to_crouch: bool,
        blocking: &[(Solid, Surface)],
    ) -> Option<What> {
        let before = self.stance;
        self.stance = match before {
            _ if self.worn().is_some() => Stance::Standing,
            _ if wants_to_crouch => Stance::Crouching,
            Stance::Standing => Stance::Standing,
            _ if self.make_room(arena, &CROUCHED, &PERSON, blocking).is_ok() => Stance::Standing,
            _ => Stance::Stooping,
        };
        let is_newly_stuck = (before, self.stance) == (Stance::Crouching, Stance::Stooping);
        is_newly_stuck.then_some(What::Refused { reason: Refusal::NoRoom })
    }

    /// Moves the body to where the hull `new` fits. Every change of size comes through here.
    pub(crate) fn make_room(
        &mut self,
        arena: &Arena,
        old: &Hull,
        new: &Hull,
        blocking: &[(Solid, Surface)],
    ) -> Result<(), Refusal> {
        let (space, from) = (arena.for_bodies().with_loose(blocking), self.motion.footing());
        let footing = find_room(&space, old, new, from, &ROOM_DISTANCES).ok_or(Refusal::NoRoom)?;
        if footing != from {
            (self.motion.position, self.motion.floor) = (footing.feet, footing.floor);
            self.motion.velocity.y = Fx::ZERO;
        }
        Ok(())
    }

    fn wished_velocity(&self, settings: &Settings, controls: &Controls) -> Vec3 {
        if (controls.forward, controls.right) == (0, 0) {
            return Vec3::ZERO;
        }
        let (ahead, aside) = self.aim.level_axes();
        let push = |amount: i8| Fx::int(amount.into()) / i32::from(Controls::FULL);
        let is_slow = controls.walk || controls.crouch || self.stance != Stance::Standing;
        let speed = if is_slow { settings.run_speed * SLOW } else { settings.run_speed };
        (ahead * push(controls.forward) + aside * push(controls.right)).at_most(Fx::ONE) * speed
    }
}
