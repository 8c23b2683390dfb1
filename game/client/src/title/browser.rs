//! The Join page in a browser, which can reach only the server that it came from.

use eframe::egui::Ui;

use super::{Asking, Choices};
use crate::app::Next;
use crate::theme::{self, field, foot};

pub(super) struct JoinPage(Asking);

impl JoinPage {
    pub(super) fn new(asking: Asking) -> Self {
        Self(asking)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, choices: &mut Choices) -> Option<Next> {
        theme::heading(ui, "Join");
        if choices.address.is_empty() {
            ui.label(
                "This page has no game of its own. To play with friends, open the link \
                 that their server prints.",
            );
            return None;
        }
        if self.0 == Asking::Password {
            field(ui, &mut choices.password, "The password", true).request_focus();
        }
        foot(ui, |ui| self.0.join_button(ui)).then_some(Next::Join)
    }
}
