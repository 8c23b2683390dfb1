//! The list of what has just happened.

use eframe::egui::{Align2, vec2};
use ph_review::narrate;
use ph_rules::{Cause, Event, Reward, What};

use super::{Hud, fade};
use crate::theme::PAPER;

const LINES: usize = 6;
const LINE_SECONDS: f32 = 5.0;

impl Hud<'_> {
    pub(crate) fn feed(&self) {
        let recent = self.reel.events().rev().filter(|(age, _)| *age < LINE_SECONDS);
        let mut at = self.at(Align2::RIGHT_TOP, vec2(0.0, 0.0));
        for (age, text) in
            recent.filter_map(|(age, event)| Some((age, self.tell(event)?))).take(LINES)
        {
            let colour = PAPER.gamma_multiply(fade(age, LINE_SECONDS));
            at.y = self.plate(at, Align2::RIGHT_TOP, &text, 15.0, colour).bottom() + 4.0;
        }
    }

    fn tell(&self, event: &Event) -> Option<String> {
        let is_me = event.player == self.view.me;
        Some(match event.what {
            What::Out { cause: Cause::Found, .. } if is_me => return None,
            What::Healed { points } if is_me => format!("+{points} health"),
            What::Joined { is_bot: false, .. } if is_me => return None,
            What::Joined { is_bot: false, .. }
            | What::Dropped
            | What::Returned
            | What::Out { .. }
            | What::Frozen { .. }
            | What::Armed { .. }
            | What::Popped { .. }
            | What::BeaconLit
            | What::Bookmark => narrate(event, self.arena, |id| self.reel.name_of(id))?,
            What::Taunted { is_forced: true, .. } if is_me => {
                "You kept still too long, and had to taunt".into()
            }
            What::Scored { points, reward } if is_me => {
                let reason = match reward {
                    Reward::Win => "winning",
                    Reward::Find => "a find",
                    Reward::Survival => "surviving",
                    Reward::Taunt => "taunting",
                    Reward::Face => "showing your face",
                };
                format!("+{points} for {reason}")
            }
            _ => return None,
        })
    }
}
