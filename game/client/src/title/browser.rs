//! The title screen's pages that differ in a browser.

use std::io::Cursor;

use anyhow::{Context, Result};
use eframe::egui::Ui;
use ph_record::Recording;
use ph_review::Review;

use super::{Choices, Page, Title};
use crate::app::Next;
use crate::theme::{self, field, main_button};
use crate::window;

/// A page can reach only the server that it came from.
pub(super) struct JoinPage;

pub(super) struct ReplaysPage;

impl JoinPage {
    pub(super) fn new() -> Self {
        Self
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
        field(ui, &mut choices.password, "The password, if there is one", true).request_focus();
        main_button(ui, "Join").then_some(Next::Join)
    }
}

impl ReplaysPage {
    pub(super) fn new() -> Self {
        Self
    }

    /// The file comes later, by way of [`Title::open_replay`].
    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Result<Review>> {
        theme::heading(ui, "Replays");
        ui.label(
            "Drop a .rec file on this page to watch it. It stays on your machine. A match's \
             menu can save one.",
        );
        if main_button(ui, "Choose a file") {
            window::choose_file(".rec");
        }
        None
    }
}

impl Title {
    /// Whether a file that is given to the page now is a profile, and not a recording.
    pub(crate) fn expects_a_profile(&self) -> bool {
        matches!(&self.page, Page::Profile(page) if page.moving.is_some())
    }

    pub(crate) fn open_replay(&mut self, bytes: Vec<u8>) {
        match Recording::open(Cursor::new(bytes))
            .map_err(Into::into)
            .and_then(super::review)
            .context("That file cannot be shown")
        {
            Ok(review) => (self.review, self.problem) = (Some(review), String::new()),
            Err(error) => self.problem = format!("{error:#}"),
        }
    }

    pub(crate) fn offer_to_join_again(&mut self) {
        if !self.choices.address.is_empty() {
            self.page = Page::Join(JoinPage);
        }
    }
}
