//! What the keys and the mouse do in a match.

use eframe::egui::Ui;
use glam::Vec2;
use ph_rules::{Aim, Phase, Side};
use ph_view::aim_at_crosshair;

use super::{Menu, Play};
use crate::bindings::{Button, Command};
use crate::hud::Draft;
use crate::session::Session;
use crate::shell::Shell;

impl Play {
    /// Reads a frame's keys, and plays the ticks that are due with them.
    pub(super) fn play(&mut self, ui: &Ui, shell: &mut Shell, seconds: f32, turn: Vec2) {
        let was_running = self.wants_the_mouse();
        // A window may open without the focus, which is no reason to open the menu.
        let has_focus = ui.input(|input| input.viewport().focused == Some(true));
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus && was_running {
            self.menu = Menu::Main;
        }
        let is_typing = ui.memory(|memory| memory.focused().is_some());
        for command in ui.input(|input| self.keys.read(input, &shell.preferences.keys)) {
            self.press(command, shell, is_typing);
        }
        let is_watching = self.show.is_on();
        self.hands.look.turn(if is_watching { Vec2::ZERO } else { turn });
        if self.session.reel().view().phase == Phase::Over && !matches!(self.menu, Menu::Leaving(_))
        {
            self.menu = Menu::Closed;
        }
        if was_running && self.wants_the_mouse() {
            self.hands.note_picture(self.session.reel());
            self.hands.converged = self.converged_aim(shell);
            self.session.advance(seconds, |view| {
                self.hands.controls(view, &self.keys).filter(|_| !is_watching)
            });
        } else {
            self.session.idle();
        }
    }

    fn press(&mut self, command: Command, shell: &mut Shell, is_typing: bool) {
        let view = self.session.reel().view();
        let may_chat = match self.menu {
            Menu::Closed => matches!(self.session, Session::Remote(_)),
            Menu::Main => self.inbox.is_a_lobby && self.session.is_hosting() && !is_typing,
            _ => false,
        };
        match command {
            _ if self.draft.is_some() => {}
            // A click in a menu is for its buttons, whatever it is bound to.
            _ if !matches!(self.menu, Menu::Closed)
                && shell.preferences.keys.command_of(Button::CLICK) == Some(command) => {}
            Command::Menu => self.menu.toggle(),
            Command::Vote if matches!(self.menu, Menu::Vote) => self.menu = Menu::Closed,
            Command::Chat if may_chat => self.draft = Some(Draft::default()),
            _ if !self.wants_the_mouse() => {}
            Command::Vote if self.inbox.ballot.is_some() => self.menu = Menu::Vote,
            Command::Network => self.shows_network ^= true,
            Command::Help => self.shows_help ^= true,
            Command::Perspective => self.swaps_perspective ^= true,
            Command::Jump if self.show.is_on() => self.show.skip(),
            Command::Fire | Command::Jump if view.body.is_none() => self.spectator.next(view),
            _ => self.hands.press(command, &self.arena, self.highlight),
        }
        // Only the player hears the one that they pick.
        if command == Command::NextTaunt
            && self.wants_the_mouse()
            && let Some(taunt) = self.hands.taunt
        {
            shell.speakers.preview_taunt(&self.arena, taunt);
        }
    }

    /// Whoever is in third person shoots from the eyes, at what the camera has under the crosshair.
    fn converged_aim(&self, shell: &Shell) -> Option<Aim> {
        let body = self.session.reel().view().body.filter(|body| {
            body.arms().is_some() && self.swaps_perspective == (body.side() == Side::Hunters)
        })?;
        Some(aim_at_crosshair(&self.arena, &self.frame(shell)?, body.eye(&self.arena), body.side()))
    }
}
