//! The list of what has just happened.

use eframe::egui::{Align2, vec2};
use ph_rules::{Cause, Event, Reward, What};

use super::{Hud, TEXT, fade};

const LINES: usize = 6;
const LINE_SECONDS: f32 = 5.0;

impl Hud<'_> {
    pub(crate) fn feed(&self) {
        let recent = self.reel.events().rev().filter(|(age, _)| *age < LINE_SECONDS);
        let mut at = self.at(Align2::RIGHT_TOP, vec2(0.0, 0.0));
        for (age, text) in
            recent.filter_map(|(age, event)| Some((age, self.tell(event)?))).take(LINES)
        {
            at.y = self
                .plate(
                    at,
                    Align2::RIGHT_TOP,
                    &text,
                    15.0,
                    TEXT.gamma_multiply(fade(age, LINE_SECONDS)),
                )
                .bottom()
                + 4.0;
        }
    }

    fn tell(&self, event: &Event) -> Option<String> {
        let (name, is_me) = (self.name_of(event.player), event.player == self.view.me);
        Some(match event.what {
            What::Joined { name, is_bot: false } if !is_me => format!("{name} joined"),
            What::Dropped => format!("{name} lost the connection"),
            What::Returned => format!("{name} came back"),
            What::Out { cause: Cause::Found, by, .. } => {
                format!("{} found {}", self.name_of(by), if is_me { "you" } else { name })
            }
            What::Out { cause: Cause::Decoy, .. } => format!("{name} lost to the furniture"),
            What::Out { cause: Cause::Fell, .. } => format!("{name} fell off the map"),
            What::Out { cause: Cause::Left, .. } => "A player left the round".into(),
            What::BeaconLit => "The beacon is giving the props away".into(),
            What::Bookmark => format!("{name} bookmarked this moment"),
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
