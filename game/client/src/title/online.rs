//! The title screen's pages for playing with others.

use std::time::Duration;

use eframe::egui::Ui;
use ph_content::plain;
use ph_player::LanSearch;
use ph_rules::Arena;

use super::setup::{self, MapList};
use super::{Asking, Choices};
use crate::app::{Next, load_profile};
use crate::theme::{self, field, foot, main_button};

const LISTED: usize = 4;
const REFRESH: Duration = Duration::from_millis(300);

pub(super) fn host_page(
    ui: &mut Ui,
    maps: &MapList,
    arena: &Arena,
    choices: &mut Choices,
) -> Option<Next> {
    theme::heading(ui, "Host");
    maps.show(ui, arena, &mut choices.solo.options.map);
    setup::how_to_play(ui, arena, &mut choices.solo);
    field(ui, &mut choices.password, "A password, if you want one", true);
    ui.small("The lobby has the invite for your friends, and the rules.");
    foot(ui, |ui| main_button(ui, "Open a lobby")).then_some(Next::Host)
}

pub(super) struct JoinPage {
    search: Option<LanSearch>,
    remembered: Vec<String>,
    asking: Asking,
}

impl JoinPage {
    pub(super) fn new(asking: Asking) -> Self {
        let remembered =
            load_profile().map(|profile| profile.servers().take(LISTED).map(plain).collect());
        Self {
            search: LanSearch::everywhere().ok(),
            remembered: remembered.unwrap_or_default(),
            asking,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, choices: &mut Choices) -> Option<Next> {
        theme::heading(ui, "Join");
        let address = field(ui, &mut choices.address, "An invite or an address", false);
        let password = field(ui, &mut choices.password, "The password, if there is one", true);
        match self.asking {
            _ if ui.memory(|memory| memory.focused().is_some()) => {}
            Asking::Address => address.request_focus(),
            Asking::Password => password.request_focus(),
            Asking::Nothing => {}
        }
        let mut joins = foot(ui, |ui| self.asking.join_button(ui));

        let games = self.search.iter_mut().flat_map(LanSearch::games).take(LISTED);
        let local = games.map(|(address, game)| {
            let name = plain(&game.name);
            let lock = if game.has_password { ", password" } else { "" };
            (
                format!("{name:.24}: {} of {}{lock}", game.people, game.max_people),
                address.to_string(),
            )
        });
        let remembered = self.remembered.iter().map(|address| (address.clone(), address.clone()));
        for (heading, games) in [
            ("On your network", local.collect::<Vec<_>>()),
            ("Joined before", remembered.collect()),
        ] {
            ui.small(if games.is_empty() { format!("{heading}: none") } else { heading.into() });
            for (label, address) in games {
                if ui.button(label).clicked() {
                    (choices.address, joins) = (address, true);
                }
            }
        }
        ui.request_repaint_after(REFRESH);
        joins.then_some(Next::Join)
    }
}
