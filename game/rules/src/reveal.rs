//! Points for showing your face.

use serde::{Deserialize, Serialize};

use crate::step::Turn;
use crate::{Body, Phase, Reward, TICK_RATE, ticks};

/// Only a whole cooldown in disguise refills the paid time, so flicking the key earns nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reveal {
    pub paid_ticks: u32,
    pub hidden_ticks: u32,
}

impl Turn<'_> {
    pub(crate) fn pay_for_faces(&mut self) {
        if self.state.phase != Phase::Seek {
            return;
        }
        let (most, cooldown) =
            (ticks(self.settings.reveal_paid_seconds), ticks(self.settings.reveal_cooldown));
        for seat in self.seats() {
            let Some(hider) = self.body(seat).and_then(Body::hider_mut) else { continue };
            let reveal = &mut hider.reveal;
            if !hider.shows_face {
                reveal.hidden_ticks = reveal.hidden_ticks.saturating_add(1);
                if reveal.hidden_ticks >= cooldown {
                    *reveal = Reveal::default();
                }
                continue;
            }
            reveal.hidden_ticks = 0;
            if reveal.paid_ticks < most {
                reveal.paid_ticks += 1;
                if reveal.paid_ticks.is_multiple_of(TICK_RATE) {
                    self.award(seat, self.settings.reveal_points_per_second, Reward::Face);
                }
            }
        }
    }
}
