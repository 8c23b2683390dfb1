//! Keeping still in a spot, and knowing when to leave it.

use ph_lockstep::Tick;
use ph_math::Fx;
use ph_rules::{Action, Phase, TICK_RATE, What};

use super::fidget::Fidget;
use super::flight::BOLT_WITHIN;
use super::{Hider, Plan, ROUND_A_ROOM, SHIFT, has_had};
use crate::bot::Senses;

/// How far it goes to leave a place that it has given away.
const MOVE_ON: [Fx; 2] = [Fx::int(6), Fx::int(14)];
/// Even when it must stir, it waits for a hunter to be this far off.
const WARY_WITHIN: Fx = Fx::int(4);
/// It is done with a disguise this soon in the warm-up, to show people how it goes.
const WARM_UP_TICKS: u32 = 2 * TICK_RATE;
/// With this long of the hide left, it leaves a clone and finds another spot.
const TICKS_TO_HIDE_AGAIN: u32 = 9 * TICK_RATE;
/// It starts to look for a chance to move when the meter is somewhere between these.
const WORRYING_METER: [Fx; 2] = [Fx::milli(550), Fx::milli(850)];
const DESPERATE_METER: Fx = Fx::milli(900);
/// The chance that it then takes a new spot, if no hunter is about, rather than step out and back.
const WANDERLUST: Fx = Fx::milli(400);
/// With no hunter about for this long, it taunts for the points instead.
const BORED_TICKS: u32 = 50 * TICK_RATE;

pub(super) struct Rest {
    since: Tick,
    /// How full the meter has to be for it to act. Above 1, it has forgotten the meter.
    worry: Fx,
    is_given_away: bool,
}

impl Hider {
    pub(super) fn come_to_rest(&mut self, senses: &mut Senses) {
        let [low, high] = WORRYING_METER;
        let is_mindful = senses.rng.chance(senses.knack.foresight);
        let worry = if is_mindful { senses.rng.between(low, high) } else { Fx::MAX };
        self.plan = Plan::Rest(Rest { since: senses.view.tick, worry, is_given_away: false });
        self.failures = 0;
    }

    pub(super) fn note_taunts(&mut self, senses: &Senses) {
        if let Plan::Rest(rest) = &mut self.plan {
            rest.is_given_away |= has_had(senses, |what| matches!(what, What::Taunted { .. }));
        }
    }

    pub(super) fn rest(&mut self, senses: &mut Senses) -> Option<Action> {
        self.note_taunts(senses);
        let Plan::Rest(rest) = &self.plan else { return None };
        let now = senses.view.tick;
        let is_restless = senses.view.phase == Phase::WarmUp || senses.body.worn().is_none();
        let meter = senses.body.hider()?.taunts.meter(senses.arena.settings());
        let is_worried = meter > rest.worry;
        let is_desperate = meter > DESPERATE_METER;
        let wary = if is_desperate || rest.is_given_away { WARY_WITHIN } else { BOLT_WITHIN };
        let is_safe = !self.danger.is_within(wary, senses.feet());
        if is_restless && now.since(rest.since) > WARM_UP_TICKS {
            self.choose(senses, [Fx::ZERO, ROUND_A_ROOM]);
        } else if senses.view.phase == Phase::Hide
            && senses.view.phase_ends.since(now) > TICKS_TO_HIDE_AGAIN
            && may_clone(senses)
        {
            self.choose(senses, MOVE_ON);
        } else if senses.view.is_beacon_lit || !is_safe {
            return None;
        } else if rest.is_given_away {
            if senses.rng.chance(senses.knack.foresight) {
                self.choose(senses, MOVE_ON);
            } else {
                self.come_to_rest(senses);
            }
        } else if is_worried && now.since(self.danger.last_at) > BORED_TICKS {
            self.come_to_rest(senses);
            return Some(Action::Taunt(None));
        } else if is_worried {
            self.empty_the_meter(senses);
        }
        None
    }

    /// By a step out and back, or else by taking another spot nearby.
    fn empty_the_meter(&mut self, senses: &mut Senses) {
        let is_alone = self.danger.nearest(senses.feet()).is_none();
        let moves_on = is_alone && senses.rng.chance(WANDERLUST);
        match Fidget::new(senses).filter(|_| !moves_on) {
            Some(fidget) => self.plan = Plan::Fidget(fidget),
            None => self.choose(senses, [senses.arena.settings().auto_taunt_radius * 2, SHIFT]),
        }
    }
}

pub(super) fn may_clone(senses: &Senses) -> bool {
    senses.view.phase.is_in_play()
        && senses.body.may_clone(senses.arena.settings().clones_per_round).is_ok()
}
