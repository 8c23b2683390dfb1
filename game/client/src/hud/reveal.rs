//! The words of the reveal.

use eframe::egui::{Align2, RichText, vec2};
use ph_review::Award;
use ph_rules::Side;

use super::Hud;
use crate::theme::{FAINT, GOLD, INK, Lettering, PAPER, colour_of};

impl Hud<'_> {
    /// Under the picture, as in a film.
    pub(crate) fn caption(&self, heading: &str, line: &str, side: Side) {
        let at = self.at(Align2::CENTER_BOTTOM, vec2(0.0, -0.13 * self.screen.height()));
        Lettering::new(heading, 38.0).paint(
            self.painter,
            at,
            Align2::CENTER_BOTTOM,
            colour_of(side),
            Some(INK),
        );
        self.plate(at + vec2(0.0, 12.0), Align2::CENTER_TOP, line, 20.0, PAPER);
    }

    pub(crate) fn awards(&self, awards: &[Award]) {
        if awards.is_empty() {
            return;
        }
        self.panel("awards", Align2::RIGHT_TOP, vec2(0.0, 0.0), |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (nth, award) in awards.iter().enumerate() {
                ui.add_space(if nth == 0 { 0.0 } else { 10.0 });
                ui.label(RichText::new(award.title).size(13.0).color(GOLD));
                ui.label(RichText::new(self.name_of(award.player)).size(20.0));
                ui.label(RichText::new(&award.reason).size(13.0).color(FAINT));
            }
        });
    }

    pub(crate) fn hint(&self, words: &str) {
        // It keeps between the panels in the two lower corners.
        let between = Hud { screen: self.screen.shrink2(vec2(262.0, 0.0)), ..*self };
        between.plate(
            self.at(Align2::CENTER_CENTER, vec2(0.0, 0.27 * self.screen.height())),
            Align2::CENTER_TOP,
            words,
            17.0,
            GOLD,
        );
    }
}
