//! Playing a round to its end, and counting what happened in it.

use std::collections::BTreeMap;
use std::time::Duration;

use ph_bots::Navigator;
use ph_content::Winner;
use ph_math::{Angle, Fx, Rng, Vec3};
use ph_physics::Motion;
use ph_rules::{Cause, Disguise, PERSON, Phase, PlayerId, Role, Side, TICK_RATE, What};

use crate::round::Round;

/// A bot is stuck if it stays this near one place for this long, when it ought to be getting on.
const STUCK_WITHIN: Fx = Fx::ONE;
const STUCK_TICKS: u32 = 5 * TICK_RATE;
const OPENING_TICKS: u32 = 30 * TICK_RATE;

/// What the props do once the seek starts.
#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Spots {
    /// They play on.
    Played,
    /// They keep still where they hid, so that only the spot is judged.
    Clever,
    /// They keep still as any shape, at any turn, on any floor that a bot has walked on.
    Random,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub rounds: u32,
    pub prop_wins: u32,
    pub props: u32,
    pub hunters: u32,
    /// When and where each bot that got stuck first did.
    pub stuck: Vec<String>,
    pub decoys: u32,
    pub decoy_deaths: u32,
    /// The props that were still in when the beacon was lit, and that had no disguise at the seek.
    pub at_the_beacon: u32,
    pub undressed: u32,
    /// Summed over the props.
    pub ticks_survived: u64,
    pub ticks: u32,
    pub thought: Duration,
    /// Over the first half minute of the first round, when no ground is known.
    pub opening_thought: Duration,
    trodden: Vec<Vec3>,
}

impl Tally {
    pub(crate) fn play(
        &mut self,
        mut round: Round,
        navigator: &mut Navigator,
        spots: Spots,
        mut watch: impl FnMut(&Round),
    ) {
        self.props += round.state.alive(Side::Props);
        self.hunters += round.state.alive(Side::Hunters);
        let mut stays = Stays::default();
        while round.winner().is_none() {
            round.tick(navigator);
            self.count(&round);
            stays.watch(&round);
            watch(&round);
            if spots != Spots::Played && round.has(|what| *what == What::SeekStarted) {
                round.still(Side::Props);
                if spots == Spots::Random {
                    self.scatter(&mut round);
                }
            }
        }
        self.rounds += 1;
        self.prop_wins += u32::from(round.winner() == Some(Winner::Props));
        self.stuck.extend(stays.stuck.into_values());
    }

    pub(crate) fn opening_ticks(&self) -> u32 {
        self.ticks.min(OPENING_TICKS)
    }

    fn count(&mut self, round: &Round) {
        let (state, props) = (&round.state, round.state.alive(Side::Props));
        let bodies = || state.players.iter().filter_map(|player| player.body.as_ref());
        self.ticks += 1;
        self.thought += round.thought;
        if self.ticks <= OPENING_TICKS {
            self.opening_thought += round.thought;
        }
        if state.phase == Phase::Seek {
            self.ticks_survived += u64::from(props);
        }
        if self.ticks.is_multiple_of(TICK_RATE) {
            let walkers =
                bodies().filter(|it| it.motion.floor.is_some() && !it.motion.is_at_rest());
            self.trodden.extend(walkers.map(|body| body.motion.position));
        }
        for event in &round.events {
            match event.what {
                What::Decoy { .. } => self.decoys += 1,
                What::Out { cause: Cause::Decoy, .. } => self.decoy_deaths += 1,
                What::BeaconLit => self.at_the_beacon += props,
                What::SeekStarted => {
                    let bare =
                        bodies().filter(|it| it.side() == Side::Props && it.worn().is_none());
                    self.undressed += bare.count() as u32;
                }
                _ => {}
            }
        }
    }

    fn scatter(&self, round: &mut Round) {
        let arena = round.arena;
        let mut rng = Rng::from_number(self.ticks.into());
        let space = arena.for_bodies();
        let mut kinds: Vec<_> = arena.pieces().map(|(_, piece)| piece.placed.kind).collect();
        kinds.retain(|kind| arena.kind(*kind).refusal.is_none());
        let mut draw = || {
            let (kind, feet) = (*rng.pick(&kinds)?, *rng.pick(&self.trodden)?);
            let (hull, yaw) = (arena.kind(kind).hull, Angle::from_steps(rng.bits() as i32));
            let aside = Vec3::looking(yaw, Angle::ZERO) * rng.between(Fx::ZERO, Fx::int(4));
            let feet = feet + aside * space.sweep(&PERSON, feet, aside);
            let footing = space.fits(&hull, feet).then(|| space.land(&hull, feet, Fx::ONE))??;
            let locked_yaw = Some(Angle::from_steps(rng.bits() as i32));
            Some((Disguise { kind, tilt: Fx::ZERO, lean: Fx::ZERO, locked_yaw }, footing))
        };
        for body in round.state.players.iter_mut().filter_map(|player| player.body.as_mut()) {
            if let Role::Prop(hider) = &mut body.role
                && let Some((disguise, footing)) = (0..100).find_map(|_| draw())
            {
                hider.disguise = Some(disguise);
                hider.shows_face = false;
                body.motion = Motion::at(footing);
            }
        }
    }
}

/// Finds the bots that get stuck: a hunter who is not firing, a prop with no disguise, or a disguise
/// that is pushing the stick.
#[derive(Default)]
struct Stays {
    ticks_near: BTreeMap<PlayerId, (Vec3, u32)>,
    stuck: BTreeMap<PlayerId, String>,
}

impl Stays {
    fn watch(&mut self, round: &Round) {
        for (id, controls) in &round.input.controls {
            let Some(body) = round.state.player(*id).and_then(|it| it.body.as_ref()) else {
                continue;
            };
            let feet = body.motion.position;
            let (place, ticks) = self.ticks_near.entry(*id).or_insert((feet, 0));
            if controls.fire || !place.is_within(STUCK_WITHIN, feet) {
                (*place, *ticks) = (feet, 0);
            }
            *ticks += u32::from(match body.side() {
                Side::Hunters => round.state.phase == Phase::Seek,
                Side::Props => {
                    body.worn().is_none() || (controls.forward, controls.right) != (0, 0)
                }
            });
            if *ticks >= STUCK_TICKS {
                let (side, tick) = (body.side(), round.state.tick);
                self.stuck.entry(*id).or_insert_with(|| {
                    format!("{side:?}, tick {tick}, at {:?} mm", feet.to_array().map(Fx::to_milli))
                });
            }
        }
    }
}
