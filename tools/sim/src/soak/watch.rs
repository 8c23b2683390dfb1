//! What must hold of the true state on every tick.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_physics::{Bounds, Ray};
use ph_rules::{Arena, Body, Cause, Event, Phase, Player, PlayerId, Side, State, What, ticks};

/// Around a hull's feet, this holds any hull.
const ANY_HULL: Vec3 = Vec3::milli(1000, 2500, 1000);
/// A move shorter than the thinnest hull is wide cannot go round a corner, only through it.
const SHORT_MOVE: Fx = Fx::milli(200);
/// The host may need a tick to balance its bots, and a server another to change the rules.
const TICKS_TO_START_A_ROUND: u32 = 4;

/// Follows one match.
pub struct Watch {
    before: State,
    /// Who has had a life this round.
    have_lived: BTreeSet<PlayerId>,
    ticks_in_play: u32,
    ticks_overdue: u32,
    /// Whom an admin has just given a new body.
    pub respawned: Vec<PlayerId>,
}

impl Watch {
    pub fn new(start: &State) -> Self {
        Self {
            before: start.clone(),
            have_lived: Default::default(),
            ticks_in_play: Default::default(),
            ticks_overdue: Default::default(),
            respawned: Default::default(),
        }
    }

    pub(super) fn has_seen(&self, state: &State) -> bool {
        self.before.tick == state.tick
    }

    /// The first tick of the round that is in play.
    pub(super) fn round_began(&self) -> Tick {
        self.before.tick - self.ticks_in_play
    }

    /// Call this with each tick's state and events, in order.
    pub fn check(&mut self, arena: &Arena, state: &State, events: &[Event]) -> Result<()> {
        let arena = arena.under(state.shuffle);
        let checked = self
            .check_lives(state, events)
            .and_then(|()| self.check_the_round(&arena, state, events))
            .and_then(|()| {
                state.players.iter().try_for_each(|player| {
                    self.check_body(&arena, player, events).with_context(|| player.name)
                })
            });
        self.before.clone_from(state);
        self.respawned.clear();
        checked.with_context(|| format!("tick {}", state.tick))
    }

    fn check_body(&self, arena: &Arena, player: &Player, events: &[Event]) -> Result<()> {
        let Some(body) = &player.body else { return Ok(()) };
        let is_new = events.iter().any(|event| {
            event.player == Some(player.id) && matches!(event.what, What::Spawned { .. })
        });
        let was = self.before.player(player.id).and_then(|player| player.body.as_ref());
        let Some(was) = was.filter(|_| !is_new) else {
            ensure!(is_new, "has a body that no event gave");
            return check_hull(arena, body);
        };
        if (was.motion.position, was.shape()) != (body.motion.position, body.shape()) {
            check_hull(arena, body)?;
            check_path(arena, was, body)?;
        }

        let finds = events.iter().filter(|event| {
            matches!(event.what, What::Out { cause: Cause::Found, by, .. } if by == Some(player.id))
        });
        let earned = (arena.settings().heal_on_find * finds.count() as u32) as i32;
        let (from, to) = (was.health.0, body.health.0);
        ensure!(
            to <= (from
                + Fx::ratio(earned, body.max_health(arena) as i32)
                + Fx::ratio(earned, 1 << 30))
            .min(Fx::ONE),
            "health rose unearned, from {from} of the whole to {to}"
        );
        Ok(())
    }

    /// A second life is health too.
    fn check_lives(&mut self, state: &State, events: &[Event]) -> Result<()> {
        for event in events {
            match (event.what, event.player) {
                (What::RoundStarted { .. }, _) => self.have_lived.clear(),
                (What::Spawned { side }, Some(id)) if self.before.phase.is_in_play() => {
                    let is_turned = side == Side::Hunters
                        && state.player(id).is_some_and(|player| player.is_turned);
                    ensure!(
                        self.have_lived.insert(id) || is_turned || self.respawned.contains(&id),
                        "player {} has a second life in one round",
                        id.0
                    );
                }
                (What::Spawned { .. }, Some(id)) => _ = self.have_lived.insert(id),
                _ => {}
            }
        }
        Ok(())
    }

    fn check_the_round(&mut self, arena: &Arena, state: &State, events: &[Event]) -> Result<()> {
        let (settings, is_in_play) = (arena.settings(), state.phase.is_in_play());
        let has_begun = events.iter().any(|event| matches!(event.what, What::RoundStarted { .. }));
        let is_the_same = is_in_play && !has_begun;
        let is_hunting =
            |player: &&Player| player.body.is_some_and(|body| body.side() == Side::Hunters);
        let mut hunters = state.players.iter().filter(is_hunting);
        let is_held = state.phase == Phase::Hide
            && state.tick >= state.phase_ends
            && hunters.all(|hunter| hunter.dropped_until.is_some());
        self.ticks_in_play = if is_the_same { self.ticks_in_play + u32::from(!is_held) } else { 0 };
        let longest = ticks(settings.hide_seconds) + ticks(settings.round_seconds);
        ensure!(self.ticks_in_play <= longest, "the round has gone on past its time");
        let is_undecided = state.alive(Side::Props) > 0 && state.alive(Side::Hunters) > 0;
        ensure!(is_undecided || !is_in_play, "the round goes on with a side gone");

        let present = state.players.iter().filter(|player| player.dropped_until.is_none());
        let is_overdue = !is_in_play
            && state.phase != Phase::Over
            && state.tick > state.phase_ends
            && present.count() >= 2;
        self.ticks_overdue = if is_overdue { self.ticks_overdue + 1 } else { 0 };
        ensure!(self.ticks_overdue <= TICKS_TO_START_A_ROUND, "the next round does not start");
        Ok(())
    }
}

fn check_hull(arena: &Arena, body: &Body) -> Result<()> {
    let (hull, feet, mut met) = (body.hull(arena), body.motion.position, None);
    arena.for_bodies().visit(&Bounds::around(feet, ANY_HULL), |solid, surface| {
        let around = Bounds::around(feet, Vec3::new(hull.radius, hull.height, hull.radius));
        if solid.bounds().touches(&around) && hull.gap(feet, solid) <= Fx::ZERO {
            met = Some(*surface);
        }
    });
    ensure!(met.is_none(), "the hull is in a solid, {met:?}: {body:?}");
    Ok(())
}

fn check_path(arena: &Arena, was: &Body, body: &Body) -> Result<()> {
    let hull = body.hull(arena);
    let [from, to] = [was, body].map(|body| body.motion.position + Vec3::up(hull.height.half()));
    if hull == was.hull(arena) && from.is_within(SHORT_MOVE, to) {
        let hit = arena.for_bodies().cast(&Ray::between(from, to)).map(|hit| *hit.tag);
        ensure!(hit.is_none(), "the hull went through {hit:?}, from {was:?} to {body:?}");
    }
    Ok(())
}
