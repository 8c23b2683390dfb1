//! The state of the round: the clock, and what to do now.

use eframe::egui::{Align2, Color32, Rect, Stroke, StrokeKind, vec2};
use ph_content::Winner;
use ph_recording::Time;
use ph_rules::{Phase, Side, Sighting, TICK_RATE, What};

use super::{Hud, fade};
use crate::bindings::Command;
use crate::theme::{DANGER, GOLD, INK, Lettering, PAPER, PLATE, colour_of, paint_sign};

const BANNER_SECONDS: f32 = 3.5;
/// From the top of the screen, clear of the round's label.
const BELOW_THE_CLOCK: f32 = 104.0;

pub(super) fn outcome(winner: Winner) -> (&'static str, Color32) {
    match winner {
        Winner::Props => ("The props win", colour_of(Side::Props)),
        Winner::Hunters => ("The hunters win", colour_of(Side::Hunters)),
        Winner::Draw => ("A draw", PAPER),
    }
}

impl Hud<'_> {
    /// In the clock's place, for as long as the host takes.
    pub(crate) fn lobby(&self) {
        self.notice(
            Align2::CENTER_TOP,
            0.0,
            "The match begins when the host starts it",
            17.0,
            PAPER,
        );
    }

    pub(crate) fn clock(&self) {
        let view = self.view;
        let left = view.phase_ends.since(view.tick);
        let round = format!("Round {} of {}", view.round, self.arena.settings().rounds_per_map);
        let label = match view.phase {
            Phase::WarmUp | Phase::Result(_) if left == 0 && view.standings.len() < 2 => {
                "Waiting for another player".into()
            }
            Phase::WarmUp => "Warm-up".into(),
            Phase::Hide => format!("{round}: hide"),
            Phase::Seek if view.is_beacon_lit => format!("{round}: the beacon is lit"),
            Phase::Seek => format!("{round}: seek"),
            Phase::Result(winner) => format!("{round}: {}", outcome(winner).0.to_lowercase()),
            Phase::Over => "The match is over".into(),
        };
        if left == 0 && view.standings.len() < 2 {
            return self.notice(Align2::CENTER_TOP, 0.0, &label, 17.0, PAPER);
        }
        let colour =
            if view.phase == Phase::Seek && left < 10 * TICK_RATE { DANGER } else { PAPER };
        let time = Time(ph_lockstep::Tick(left.saturating_add(TICK_RATE - 1))).to_string();
        let clock = Rect::from_center_size(
            self.at(Align2::CENTER_TOP, vec2(0.0, 22.0)),
            vec2(24.0 * time.len() as f32 + 22.0, 50.0),
        );
        self.painter.rect_filled(clock, 16.0, PLATE);
        Lettering::new(&time, 29.0).paint(
            self.painter,
            clock.center(),
            Align2::CENTER_CENTER,
            colour,
            None,
        );
        let colour = if view.is_beacon_lit { GOLD } else { PAPER };
        self.plate(
            clock.center_bottom() + vec2(0.0, 4.0),
            Align2::CENTER_TOP,
            &label,
            15.0,
            colour,
        );

        if view.phase.is_in_play() {
            self.head_counts(clock);
        }
    }

    /// How many of each side are still in, on either side of the clock.
    fn head_counts(&self, clock: Rect) {
        for (side, way) in [(Side::Props, -1.0), (Side::Hunters, 1.0)] {
            let standings = self.view.standings.iter();
            let alive = standings.filter(|each| each.is_in && each.side == Some(side)).count();
            let badge = Rect::from_center_size(
                clock.center() + vec2(way * (clock.width() / 2.0 + 44.0), 0.0),
                vec2(76.0, 38.0),
            );
            self.painter.rect(
                badge,
                13.0,
                colour_of(side),
                Stroke::new(2.0, INK),
                StrokeKind::Inside,
            );
            paint_sign(self.painter, badge.center() + vec2(way * 18.0, 0.0), 11.0, side, INK);
            Lettering::new(&alive.to_string(), 19.0).paint(
                self.painter,
                badge.center() - vec2(way * 15.0, 0.0),
                Align2::CENTER_CENTER,
                INK,
                None,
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
            self.keys.name_of(Command::Become)
        );
        let (heading, advice, strength) = match (self.view.phase, body.side()) {
            (Phase::WarmUp, _) => {
                ("Try on a disguise", become_one.as_str(), f32::from(body.worn().is_none()))
            }
            (Phase::Hide, Side::Props) => ("You are a prop: hide!", become_one.as_str(), fresh),
            (Phase::Hide, Side::Hunters) => (
                "You are a hunter",
                "The props are hiding. Shoot what does not belong: \
                 real furniture costs you health.",
                1.0,
            ),
            (Phase::Seek, Side::Props) => {
                ("The hunters are coming", "Keep still, but not in one place for too long.", fresh)
            }
            (Phase::Seek, Side::Hunters) => ("Find them!", "Taunts give them away.", fresh),
            _ => return,
        };
        let mut at = self.at(Align2::CENTER_CENTER, vec2(0.0, -0.26 * self.screen.height()));
        let full_height = (0.036 * self.screen.width()).min(40.0);
        at.y = at.y.max(self.screen.top() + BELOW_THE_CLOCK + full_height);
        if strength > 0.0 {
            // Its strokes overlap, so it shrinks away where other words fade.
            let height = full_height * strength.sqrt();
            Lettering::new(heading, height).paint(
                self.painter,
                at,
                Align2::CENTER_BOTTOM,
                colour_of(body.side()),
                Some(INK),
            );
            self.plate(
                at + vec2(0.0, 14.0),
                Align2::CENTER_TOP,
                advice,
                17.0,
                PAPER.gamma_multiply(strength),
            );
        }
    }

    /// For a player with no body.
    pub(crate) fn watching(&self, watched: Option<&Sighting>) {
        let text = match watched.and_then(|sighting| sighting.identity) {
            Some(who) => format!(
                "You are out, and watching {}. {} for the next player.",
                self.name_of(who.player),
                self.keys.name_of(Command::Fire)
            ),
            None => "You are out until the next round.".into(),
        };
        self.notice(Align2::CENTER_BOTTOM, -30.0, &text, 18.0, PAPER);
    }
}
