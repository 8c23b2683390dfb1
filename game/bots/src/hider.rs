//! A bot that is a prop: go to a piece, become it, stand beside it, and keep still.

use ph_lockstep::Tick;
use ph_math::{Angle, Fx, Vec3};
use ph_physics::Ray;
use ph_rules::{Action, Phase, PieceId, Side, Surface, TICK_RATE, View, What};

use crate::bot::{Intention, Senses};
use crate::nav::Goal;
use crate::sight::pieces_near;
use crate::walker::Walker;

/// How far it looks for a piece, until it has tried so many times that anything near will do.
const ROAM: Fx = Fx::int(24);
const PATIENT_TRIES: u32 = 3;
const BESIDE: Fx = Fx::milli(1800);
const WALL_WITHIN: Fx = Fx::int(3);
const SETTLING_TICKS: u32 = 2 * TICK_RATE;
/// It is done with a disguise this soon in the warm-up, to show people how it goes.
const WARM_UP_TICKS: u32 = 2 * TICK_RATE;
/// Fleeing is slower if it stops to think again at every hit.
const TICKS_BETWEEN_FRIGHTS: u32 = 2 * TICK_RATE;

const ESCAPES_WEIGHED: u32 = 6;
const TOO_CLOSE: Fx = Fx::int(9);
const WORRYING_METER: Fx = Fx::milli(700);
/// For each tick.
const REMEMBERING_CHANCE: Fx = Fx::milli(4);

#[derive(Default)]
pub(crate) struct Hider {
    plan: Plan,
    since: Tick,
    tries: u32,
    walker: Walker,
}

#[derive(Clone, Copy, Default)]
enum Plan {
    #[default]
    Choose,
    /// Without a piece, it just gets away.
    GoTo(Option<PieceId>),
    Wear(PieceId),
    Settle {
        spot: Vec3,
        facing: Vec3,
    },
    Rest,
}

impl Hider {
    pub(crate) fn think(&mut self, senses: &mut Senses) -> Intention {
        let waited = senses.view.tick.since(self.since);
        let is_hurt = senses.view.events.iter().any(|event| {
            event.player == Some(senses.me) && matches!(event.what, What::Hurt { .. })
        });
        let is_fleeing = matches!(self.plan, Plan::GoTo(_)) && waited < TICKS_BETWEEN_FRIGHTS;
        // Once the beacon gives it away, keeping still is no use against a hunter who is closing in.
        let is_exposed =
            senses.view.is_beacon_lit && nearest_hunter(senses.view, senses.eye) < TOO_CLOSE;
        if (is_hurt || is_exposed) && !is_fleeing {
            (self.plan, self.tries) = (Plan::Choose, 0);
        }

        let (intention, next) = match self.plan {
            Plan::Choose => (Intention::default(), Some(self.choose(senses))),
            Plan::GoTo(piece) => {
                let intention = self.walker.step(senses);
                (intention, self.walker.is_done().then(|| arrive(senses, piece)))
            }
            Plan::Wear(piece) => wear(senses, piece, waited),
            Plan::Settle { spot, facing } => settle(senses, spot, facing, waited),
            Plan::Rest => {
                let is_bored = senses.view.phase == Phase::WarmUp && waited > WARM_UP_TICKS;
                self.tries = 0;
                (
                    Intention::default(),
                    is_bored.then_some(Plan::Choose).or_else(|| dodge_a_taunt(senses)),
                )
            }
        };
        if let Some(next) = next {
            (self.plan, self.since) = (next, senses.view.tick);
        }
        intention
    }

    fn choose(&mut self, senses: &mut Senses) -> Plan {
        let (arena, feet) = (senses.arena, senses.body.motion.position);
        self.tries += 1;
        let is_hurried = self.tries > PATIENT_TRIES || senses.view.phase == Phase::WarmUp;
        let mut pieces = pieces_near(arena, feet, if is_hurried { ROAM / 4 } else { ROAM });
        if pieces.is_empty() {
            pieces.extend(arena.pieces().map(|(id, _)| id));
        }
        let wearable = |id: &PieceId| {
            arena
                .piece(*id)
                .map(|piece| (*id, piece.placed))
                .filter(|(_, placed)| arena.kind(placed.kind).refusal.is_none())
        };
        let pieces: Vec<_> = pieces.iter().filter_map(wearable).collect();

        // In the seek it looks over a few, and takes the one that most outruns the hunters.
        let lead = |at: Vec3| nearest_hunter(senses.view, at) - (at - feet).length().half();
        let tries = if senses.view.phase == Phase::Seek { ESCAPES_WEIGHED } else { 1 };
        let choice = (0..tries)
            .filter_map(|_| senses.rng.pick(&pieces).copied())
            .max_by_key(|(_, placed)| lead(placed.origin));
        let point = match choice {
            Some((_, placed)) => {
                placed.origin + Vec3::up(arena.kind(placed.kind).prop.size.y.half())
            }
            None => {
                senses.eye
                    + Vec3::looking(Angle::from_steps(senses.rng.bits() as i32), Angle::ZERO) * ROAM
            }
        };
        self.walker.set_out(senses, Goal { point, within: BESIDE });
        Plan::GoTo(choice.map(|(id, _)| id))
    }
}

fn nearest_hunter(view: &View, point: Vec3) -> Fx {
    let hunters = view.sightings.iter().filter(|sighting| sighting.side == Side::Hunters);
    hunters.map(|hunter| (hunter.figure.feet - point).length()).min().unwrap_or(Fx::MAX)
}

/// As the meter fills it may remember to shift a little, while no hunter could see it.
fn dodge_a_taunt(senses: &mut Senses) -> Option<Plan> {
    let (settings, body) = (senses.arena.settings(), senses.body);
    if body.hider()?.taunts.meter(settings) < WORRYING_METER
        || !senses.rng.chance(REMEMBERING_CHANCE)
    {
        return None;
    }
    let mut hunters =
        senses.view.sightings.iter().filter(|sighting| sighting.side == Side::Hunters);
    if hunters.any(|hunter| senses.visible_mark(Surface::Figure(hunter.handle)).is_some()) {
        return None;
    }
    // Sideways first, which keeps its back to the wall.
    let ways = [90, -90, 0].map(|turn| {
        Vec3::looking(body.aim.yaw + Angle::degrees(turn), Angle::ZERO)
            * (settings.auto_taunt_radius + Fx::HALF)
    });
    let (feet, hull) = (body.motion.position, body.hull(senses.arena));
    let way = ways
        .into_iter()
        .find(|way| senses.arena.for_bodies().sweep(&hull, feet, *way) == Fx::ONE)?;
    Some(Plan::Settle { spot: feet + way, facing: Vec3::looking(body.aim.yaw, Angle::ZERO) })
}

/// Takes the piece that it came for, or else any that it can reach from where it got to.
fn arrive(senses: &Senses, wanted: Option<PieceId>) -> Plan {
    let Some(wanted) = wanted else { return Plan::Rest };
    let nearby = pieces_near(senses.arena, senses.eye, senses.arena.settings().disguise_reach);
    let mut pieces = std::iter::once(wanted).chain(nearby);
    pieces
        .find(|piece| senses.body.may_become(senses.arena, *piece).is_ok())
        .map_or(Plan::Choose, Plan::Wear)
}

fn wear(senses: &Senses, id: PieceId, waited: u32) -> (Intention, Option<Plan>) {
    const LOOKING_TICKS: u32 = 20;
    let Some(piece) = senses.arena.piece(id) else {
        return (Intention::default(), Some(Plan::Choose));
    };
    let look = Some(piece.placed.origin - senses.body.motion.position);
    let action = (waited == LOOKING_TICKS).then_some(Action::Become(id));
    let is_worn = senses.body.worn().is_some_and(|disguise| disguise.kind == piece.placed.kind);
    let next = (waited > LOOKING_TICKS)
        .then(|| if is_worn { back_to_a_wall(senses, id) } else { Plan::Choose });
    (Intention { look, action, ..Intention::default() }, next)
}

/// Furniture stands square to its neighbours, with its back to something.
fn back_to_a_wall(senses: &Senses, id: PieceId) -> Plan {
    let Some(piece) = senses.arena.piece(id) else { return Plan::Rest };
    let (feet, depth) =
        (senses.body.motion.position, senses.arena.kind(piece.placed.kind).prop.size.z);
    let front = piece.placed.rotation.axes[2].yaw();
    let backs = [0, 90, 180, 270]
        .map(|turn| Vec3::looking(front + Angle::degrees(180 + turn), Angle::ZERO));
    let distance = |direction: Vec3| {
        let ray = Ray { origin: feet + Vec3::up(Fx::milli(200)), direction, length: WALL_WITHIN };
        senses.arena.for_bodies().cast(&ray).map(|hit| (hit.distance - depth.half(), direction))
    };
    let nearest = backs.into_iter().filter_map(distance).min_by_key(|(distance, _)| *distance);
    let (distance, back) = nearest.unwrap_or((Fx::ZERO, backs[0]));
    Plan::Settle { spot: feet + back * distance, facing: -back }
}

fn settle(senses: &Senses, spot: Vec3, facing: Vec3, waited: u32) -> (Intention, Option<Plan>) {
    let way = (spot - senses.body.motion.position).flat();
    let is_there = way.is_within(Fx::milli(80), Vec3::ZERO) || waited > SETTLING_TICKS;
    let is_square = (senses.body.aim.yaw - facing.yaw()).steps().abs() < Angle::degrees(1).steps();
    if is_there && is_square {
        let action =
            senses.body.worn().filter(|worn| worn.locked_yaw.is_none()).map(|_| Action::ToggleLock);
        return (Intention { action, ..Intention::default() }, Some(Plan::Rest));
    }
    let go = if is_there { Vec3::ZERO } else { way.normalized() };
    (Intention { go, look: Some(facing), walk: true, ..Intention::default() }, None)
}
