//! Which sounds a view and its events call for.

use ph_content::{Weapon, Winner};
use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_rules::{
    Arena, Arms, Cause, Event, Phase, Side, TICK_RATE, TauntId, View, WeaponSpec, What,
};

use crate::Effect;
use crate::footsteps::Footsteps;

/// Events give a body's feet. This is inside the smallest hull, and clear of the floor.
pub(crate) const ABOVE_FEET: Vec3 = Vec3::milli(0, 250, 0);
/// The player's own noises must not drown what they are listening for.
const OWN_TAUNT: f32 = 0.7;
const HIDE_COUNTDOWN_SECONDS: u32 = 5;
const SEEK_COUNTDOWN_SECONDS: u32 = 10;
/// A longer gap between two views than this is a seek or a stall, and nothing is read into it.
const LONGEST_GAP_TICKS: u32 = TICK_RATE / 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    Effect(Effect),
    Taunt(TauntId),
}

/// A sound that is called for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Call {
    pub source: Source,
    /// `None` for signals and the player's own body.
    pub at: Option<Vec3>,
    pub gain: f32,
}

impl Call {
    pub(crate) fn new(effect: Effect, at: Option<Vec3>) -> Self {
        Self { source: Source::Effect(effect), at, gain: 1.0 }
    }
}

/// What the last view said, of the things whose changes are heard.
#[derive(Clone, Copy)]
struct Memory {
    tick: Tick,
    round: u32,
    arms: Option<Arms>,
    countdown: Option<u32>,
}

#[derive(Default)]
pub(crate) struct Director {
    last: Option<Memory>,
    footsteps: Footsteps,
}

impl Director {
    pub(crate) fn calls(&mut self, arena: &Arena, view: &View, events: &[Event]) -> Vec<Call> {
        let mut calls = Vec::new();
        // One bang for a shotgun's pellets, and one signal however many ticks a frame covers.
        let mut call = |call: Call| {
            if !calls.contains(&call) {
                calls.push(call);
            }
        };
        for event in events {
            of_event(view, event, &mut call);
        }

        let arms = view.body.as_ref().and_then(|body| body.arms()).copied();
        let now = Memory { tick: view.tick, round: view.round, arms, countdown: countdown(view) };
        let last = self.last.replace(now).filter(|last| {
            last.round == now.round
                && (last.tick..=last.tick + LONGEST_GAP_TICKS).contains(&now.tick)
        });
        self.footsteps.follow(arena, view, last.map(|last| now.tick.since(last.tick)), &mut call);
        if let Some(last) = last {
            if let Some(effect) =
                last.arms.zip(now.arms).and_then(|(last, now)| of_arms(&last, &now))
            {
                call(Call::new(effect, None));
            }
            if now.countdown.is_some() && now.countdown != last.countdown {
                call(Call::new(Effect::Countdown, None));
            }
        }
        calls
    }
}

fn of_event(view: &View, event: &Event, call: &mut impl FnMut(Call)) {
    let is_mine = event.player.is_some() && event.player == view.me;
    let unless_mine = |at: Vec3| (!is_mine).then_some(at);
    let mut play = |effect, at| call(Call::new(effect, at));
    match event.what {
        What::Taunted { taunt, at, .. } => {
            let gain = if is_mine { OWN_TAUNT } else { 1.0 };
            call(Call { source: Source::Taunt(taunt), at: unless_mine(at + ABOVE_FEET), gain });
        }
        What::Disguised { at, .. } | What::ShowedFace { at } | What::Cloned { at } => {
            play(Effect::Puff, unless_mine(at + ABOVE_FEET));
        }
        What::Beacon { at } => play(Effect::Beacon, unless_mine(at + ABOVE_FEET)),
        What::Fired { weapon, from, to } => {
            play(report_of(weapon), unless_mine(from));
            if from.is_within(WeaponSpec::of(weapon).range - Fx::milli(10), to) {
                play(Effect::Impact, Some(to));
            }
        }
        What::Hit { at } => {
            play(Effect::Thwack, Some(at));
            if is_mine {
                play(Effect::HitMark, None);
            }
        }
        What::Decoy { .. } if is_mine => play(Effect::DecoyBuzz, None),
        What::Decoy { .. } => {
            if let Some(hunter) = event.player.and_then(|player| view.sighting_of(player)) {
                play(Effect::DecoyBuzz, Some(hunter.figure.feet + Vec3::up(Fx::ONE)));
            }
        }
        What::Out { cause, at, .. } => match cause {
            Cause::Found | Cause::Shot => {
                play(Effect::Pop, unless_mine(at + ABOVE_FEET));
                play(Effect::Find, None);
            }
            Cause::Decoy => play(Effect::Burst, unless_mine(at + ABOVE_FEET)),
            Cause::Fell | Cause::Slain => play(Effect::Pop, unless_mine(at + ABOVE_FEET)),
            Cause::Left => {}
        },
        What::Popped { at, .. } => {
            play(Effect::Pop, Some(at + ABOVE_FEET));
            if is_mine {
                play(Effect::DecoyBuzz, None);
            }
        }
        What::Armed { .. } => play(Effect::SeekStart, None),
        What::Hurt { .. } if is_mine => play(Effect::Hurt, None),
        What::Refused { .. } if is_mine => play(Effect::Refusal, None),
        What::RoundStarted { .. } => play(Effect::RoundStart, None),
        What::SeekStarted => play(Effect::SeekStart, None),
        What::RoundEnded { winner, .. } => play(verdict(view, winner), None),
        What::BeaconLit => play(Effect::BeaconLit, None),
        What::Bookmark => play(Effect::Bookmark, None),
        What::Hurt { .. }
        | What::Refused { .. }
        | What::Joined { .. }
        | What::Renamed { .. }
        | What::Shuffled { .. }
        | What::Healed { .. }
        | What::Frozen { .. }
        | What::Dropped
        | What::Returned
        | What::Left
        | What::TookOver { .. }
        | What::Spawned { .. }
        | What::MatchEnded
        | What::Scored { .. } => {}
    }
}

fn report_of(weapon: Weapon) -> Effect {
    match weapon {
        Weapon::Smg => Effect::Smg,
        Weapon::Shotgun => Effect::Shotgun,
        Weapon::Hatchet => Effect::Hatchet,
    }
}

/// Whoever only watches cheers the winner.
fn verdict(view: &View, winner: Winner) -> Effect {
    match (winner, view.me.and_then(|me| view.standing(me)?.side)) {
        (Winner::Draw, _) => Effect::Draw,
        (Winner::Props, Some(Side::Hunters)) | (Winner::Hunters, Some(Side::Props)) => Effect::Lose,
        _ => Effect::Win,
    }
}

fn of_arms(last: &Arms, now: &Arms) -> Option<Effect> {
    match (last.reloaded_at, now.reloaded_at) {
        _ if last.held != now.held => Some(Effect::WeaponSwitch),
        (None, Some(_)) => Some(Effect::MagazineOut),
        (Some(_), None) => Some(Effect::MagazineIn),
        _ => None,
    }
}

/// The seconds left of the phase, once they are few.
fn countdown(view: &View) -> Option<u32> {
    let first = match view.phase {
        Phase::Hide => HIDE_COUNTDOWN_SECONDS,
        Phase::Seek => SEEK_COUNTDOWN_SECONDS,
        _ => return None,
    };
    Some(view.phase_ends.since(view.tick).div_ceil(TICK_RATE))
        .filter(|left| (1..=first).contains(left))
}
