//! The menus over a match.

use eframe::egui::{Align2, Ui};
use ph_rules::View;

use crate::app::Next;
use crate::hud;
use crate::solo::Kept;

pub(super) fn paused(ui: &Ui, kept: &Kept, is_paused: &mut bool) -> Option<Next> {
    hud::dialog(ui, "paused", Align2::CENTER_CENTER, |ui| {
        ui.heading("Paused");
        if ui.button("Carry on").clicked() {
            *is_paused = false;
        }
        ways_out(ui, "Start again", kept)
    })
}

pub(super) fn after_the_match(ui: &Ui, view: &View, kept: &Kept) -> Option<Next> {
    hud::dialog(ui, "over", Align2::CENTER_CENTER, |ui| {
        ui.heading("The match is over");
        hud::score_table(ui, view);
        ways_out(ui, "Play again", kept)
    })
}

fn ways_out(ui: &mut Ui, again: &str, kept: &Kept) -> Option<Next> {
    let mut next = None;
    ui.horizontal(|ui| {
        for (label, choice) in
            [(again, Next::Play), ("Title screen", Next::Title), ("Quit", Next::Quit)]
        {
            if ui.button(label).clicked() {
                next = Some(choice);
            }
        }
    });
    ui.small(kept.to_string());
    if matches!(kept, Kept::At(_)) {
        ui.small("Watch it with: ph-replay view");
    }
    next
}
