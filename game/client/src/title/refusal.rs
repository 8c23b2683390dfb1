//! Why a game was not joined or has ended, shown on the page that can mend it.

use eframe::egui::Ui;
use ph_player::Ending;
use ph_protocol::Denial;

use super::{JoinPage, Page, ProfilePage, Title};
use crate::app::Next;
use crate::theme::{gold_button, main_button};

/// What the Join page wants typed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Asking {
    Address,
    Password,
    /// A game has ended, and the player is to read why.
    Nothing,
}

impl Asking {
    pub(super) fn join_button(self, ui: &mut Ui) -> bool {
        match self {
            // An Enter that was meant for the chat must not wipe the reason away.
            Self::Nothing => gold_button(ui, "Join again"),
            _ => main_button(ui, "Join"),
        }
    }
}

impl Title {
    /// Goes to where a guest can do something about it.
    pub(crate) fn offer_to_mend(&mut self, ending: Option<&Ending>) {
        let asking = match ending {
            Some(Ending::Denied(Denial::NameTaken | Denial::BadName)) => {
                self.page = Page::Profile(ProfilePage::new(Next::Join));
                return;
            }
            Some(Ending::Denied(Denial::NeedsPassword | Denial::Password)) => {
                self.choices.password.clear();
                Asking::Password
            }
            Some(Ending::Denied(Denial::TooManyGuesses)) => Asking::Password,
            None | Some(Ending::Unreachable | Ending::Key { .. }) => Asking::Address,
            Some(_) => Asking::Nothing,
        };
        self.page = Page::Join(JoinPage::new(asking));
    }
}
