//! The state of the round: the clock, and what to do now.

use eframe::egui::{Align2, Color32, vec2};
use ph_content::Winner;
use ph_recording::Time;
use ph_rules::{Phase, Side, Sighting, TICK_RATE, What};

use super::{DANGER, FAINT, GOLD, Hud, TEXT, colour_of, fade};
use crate::keys::Command;

const BANNER_SECONDS: f32 = 3.5;

pub(super) fn outcome(winner: Winner) -> (&'static str, Color32) {
    match winner {
        Winner::Props => ("The props win", colour_of(Side::Props)),
        Winner::Hunters => ("The hunters win", colour_of(Side::Hunters)),
        Winner::Draw => ("A draw", TEXT),
    }
}

impl Hud<'_> {
    pub(crate) fn clock(&self) {
        let view = self.view;
        let left = view.phase_ends.since(view.tick);
        let round = format!("Round {} of {}", view.round, self.arena.settings().rounds_per_map);
        let label = match view.phase {
            Phase::WarmUp | Phase::Result(_) if left == 0 && view.standings.len() < 2 => {
                "Waiting for another player".into()
            }
            Phase::WarmUp if left == 0 => "Warm-up, until the host starts the match".into(),
            Phase::WarmUp => "Warm-up".into(),
            Phase::Hide => format!("{round}: hide"),
            Phase::Seek if view.is_beacon_lit => format!("{round}: the beacon is lit"),
            Phase::Seek => format!("{round}: seek"),
            Phase::Result(winner) => format!("{round}: {}", outcome(winner).0.to_lowercase()),
            Phase::Over => "The match is over".into(),
        };
        let colour = if view.phase == Phase::Seek && left < 10 * TICK_RATE { DANGER } else { TEXT };
        let time = Time(ph_lockstep::Tick(left.saturating_add(TICK_RATE - 1))).to_string();
        let clock = self.plate(
            self.at(Align2::CENTER_TOP, vec2(0.0, 0.0)),
            Align2::CENTER_TOP,
            &time,
            32.0,
            colour,
        );
        self.plate(
            clock.center_bottom() + vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            &label,
            15.0,
            if view.is_beacon_lit { GOLD } else { FAINT },
        );

        if view.phase.is_in_play() {
            let alive = |side| {
                view.standings
                    .iter()
                    .filter(|standing| standing.is_in && standing.side == Some(side))
                    .count()
            };
            let (props, hunters) = (
                format!("Props {}", alive(Side::Props)),
                format!("Hunters {}", alive(Side::Hunters)),
            );
            self.plate(
                clock.left_center() - vec2(8.0, 0.0),
                Align2::RIGHT_CENTER,
                &props,
                18.0,
                colour_of(Side::Props),
            );
            self.plate(
                clock.right_center() + vec2(8.0, 0.0),
                Align2::LEFT_CENTER,
                &hunters,
                18.0,
                colour_of(Side::Hunters),
            );
        }
    }

    /// What the player should do, as each phase begins.
    pub(crate) fn banner(&self) {
        let Some(body) = &self.view.body else { return };
        let began = self.reel.events().rfind(|(_, event)| {
            matches!(event.what, What::RoundStarted { .. } | What::SeekStarted)
        });
        let fresh = began.map_or(0.0, |(age, _)| fade(age, BANNER_SECONDS));
        let become_one = format!(
            "Look at a piece of furniture and press {} to become it.",
            Command::Become.key_name()
        );
        let (heading, advice, strength) = match (self.view.phase, body.side()) {
            (Phase::WarmUp, _) => {
                ("Try on a disguise", become_one.as_str(), f32::from(body.worn().is_none()))
            }
            (Phase::Hide, Side::Props) => ("You are a prop. Hide!", become_one.as_str(), fresh),
            (Phase::Hide, Side::Hunters) => (
                "You are a hunter. The props are hiding.",
                "Shoot what does not belong. Real furniture costs you health.",
                1.0,
            ),
            (Phase::Seek, Side::Props) => {
                ("The hunters are coming", "Keep still, but not in one place for too long.", fresh)
            }
            (Phase::Seek, Side::Hunters) => ("Find them!", "Taunts give them away.", fresh),
            _ => return,
        };
        let at = self.at(Align2::CENTER_CENTER, vec2(0.0, -0.26 * self.screen.height()));
        let heading = self.plate(
            at,
            Align2::CENTER_CENTER,
            heading,
            30.0,
            colour_of(body.side()).gamma_multiply(strength),
        );
        self.plate(
            heading.center_bottom() + vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            advice,
            17.0,
            TEXT.gamma_multiply(strength),
        );
    }

    /// For a player with no body.
    pub(crate) fn watching(&self, watched: Option<&Sighting>) {
        let text = match watched.and_then(|sighting| sighting.identity) {
            Some(who) => format!(
                "You are out, and watching {}. Click for the next player.",
                self.name_of(Some(who.player))
            ),
            None => "You are out until the next round.".into(),
        };
        self.plate(
            self.at(Align2::CENTER_BOTTOM, vec2(0.0, -30.0)),
            Align2::CENTER_BOTTOM,
            &text,
            18.0,
            TEXT,
        );
    }
}
