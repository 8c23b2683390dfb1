//! Taunts, chosen and forced.

use ph_content::Settings;
use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use serde::{Deserialize, Serialize};

use crate::step::{SeatControls, Turn};
use crate::{Action, Body, Phase, Reward, What, ticks};

/// A taunt's place in the content's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TauntId(pub u8);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TauntClock {
    /// The first tick on which the next taunt can sound.
    pub ready_at: Tick,
    /// The spot that the prop has stayed near.
    pub anchor: Vec3,
    pub stayed_ticks: u32,
}

impl TauntClock {
    /// How near a forced taunt is, from 0 to 1.
    pub fn meter(&self, settings: &Settings) -> Fx {
        match ticks(settings.auto_taunt_seconds) {
            0 => Fx::ZERO,
            full => Fx::ratio(self.stayed_ticks.min(full) as i32, full as i32),
        }
    }
}

impl Turn<'_> {
    pub(crate) fn run_taunts(&mut self, controls: &SeatControls) {
        if self.state.phase != Phase::Seek {
            return;
        }
        let (now, radius, patience) = (
            self.state.tick,
            self.settings.auto_taunt_radius,
            ticks(self.settings.auto_taunt_seconds),
        );
        for (seat, controls) in controls.iter().enumerate() {
            let Some(body) = self.body(seat) else { continue };
            let at = body.motion.position;
            let Some(clock) = body.hider_mut().map(|hider| &mut hider.taunts) else { continue };
            if clock.stayed_ticks == 0 || !at.is_within(radius, clock.anchor) {
                (clock.anchor, clock.stayed_ticks) = (at, 0);
            }
            clock.stayed_ticks = clock.stayed_ticks.saturating_add(1);

            match controls.and_then(|controls| controls.action) {
                _ if now < clock.ready_at => {}
                Some(Action::Taunt(choice)) => self.taunt(seat, at, choice, false),
                _ if patience > 0 && clock.stayed_ticks >= patience => {
                    self.taunt(seat, at, None, true)
                }
                _ => {}
            }
        }
    }

    fn taunt(&mut self, seat: usize, at: Vec3, choice: Option<TauntId>, is_forced: bool) {
        let taunts = &self.arena.content().taunts;
        let taunt = choice
            .filter(|id| usize::from(id.0) < taunts.len())
            .unwrap_or_else(|| TauntId(self.state.rng.below(taunts.len() as u32) as u8));
        let ready_at = self.state.tick
            + ticks(taunts[usize::from(taunt.0)].seconds + self.settings.taunt_cooldown);
        if let Some(hider) = self.body(seat).and_then(Body::hider_mut) {
            hider.taunts = TauntClock { ready_at, anchor: at, stayed_ticks: 0 };
        }
        self.tell(seat, What::Taunted { taunt, is_forced, at });
        let points =
            if is_forced { self.settings.forced_taunt_points } else { self.settings.taunt_points };
        self.award(seat, points, Reward::Taunt);
    }
}
