//! The list of keys.

use eframe::egui::{Align2, Grid, RichText, vec2};
use ph_rules::{Side, Way};

use super::Hud;
use crate::bindings::Command::{
    self, Back, Become, Bookmark, Chat, Crouch, Face, Fire, Forward, Help, Jump, Lean, Left, Lock,
    Menu, Network, NextTaunt, Perspective, Reload, Right, Scores, Taunt, Tilt, Upright, Walk,
    Weapon,
};
use crate::theme::GOLD;

type Lines = &'static [(&'static [Command], &'static str)];

const MOVING: Lines = &[
    (&[Forward, Left, Back, Right], "move"),
    (&[Jump], "jump"),
    (&[Crouch, Walk], "crouch, walk"),
];
const PROP: Lines = &[
    (&[Become], "become it"),
    (&[Lock], "lock your turn"),
    (&[Tilt(Way::More), Tilt(Way::Less)], "tilt"),
    (&[Lean(Way::Less), Lean(Way::More)], "lean"),
    (&[Upright], "stand upright"),
    (&[Face], "show your face"),
    (&[Taunt, NextTaunt], "taunt, pick one"),
];
const HUNTER: Lines =
    &[(&[Fire], "fire"), (&[Reload], "reload"), (&[Weapon(0), Weapon(1), Weapon(2)], "weapons")];
const ALWAYS: Lines = &[
    (&[Perspective], "camera"),
    (&[Scores], "scores"),
    (&[Bookmark], "bookmark"),
    (&[Menu], "menu"),
    (&[Help], "hide this"),
];

const ONLINE: Lines = &[(&[Chat, Command::Talk], "chat, talk"), (&[Network], "connection")];

impl Hud<'_> {
    /// The keys of the player's side, or else just the one that brings them back.
    pub(crate) fn help(&self, is_open: bool, is_online: bool) {
        let online = if is_online { ONLINE } else { &[] };
        let clones: Lines = if self.arena.settings().clones_per_round > 0 {
            &[(&[Command::Clone], "leave a clone")]
        } else {
            &[]
        };
        let parts: &[Lines] = match self.view.body.map(|body| body.side()) {
            _ if !is_open => &[&[(&[Help], "keys")]],
            Some(Side::Props) => &[MOVING, PROP, clones, online, ALWAYS],
            Some(Side::Hunters) => &[MOVING, HUNTER, online, ALWAYS],
            None => &[online, ALWAYS],
        };
        let names = |commands: &[Command]| {
            commands.iter().map(|command| self.keys.name_of(*command)).collect::<Vec<_>>().join(" ")
        };
        self.key_list(
            0.0,
            parts.iter().copied().flatten().map(|(commands, meaning)| (names(commands), *meaning)),
        );
    }

    /// Keys and their meanings, in the lower right corner.
    pub(crate) fn key_list<'a>(
        &self,
        offset_y: f32,
        lines: impl Iterator<Item = (String, &'a str)>,
    ) {
        self.panel("keys", Align2::RIGHT_BOTTOM, vec2(0.0, offset_y), |ui| {
            Grid::new("keys").spacing([10.0, 0.0]).min_col_width(0.0).min_row_height(0.0).show(
                ui,
                |ui| {
                    for (keys, meaning) in lines {
                        ui.label(RichText::new(keys).size(13.0).color(GOLD));
                        ui.label(RichText::new(meaning).size(13.0));
                        ui.end_row();
                    }
                },
            );
        });
    }
}
