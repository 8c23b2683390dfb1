//! What is drawn of a match, and in which order.

use eframe::egui::Ui;
use ph_rules::{Phase, Side};
use ph_view::Frame;

use super::show::Slide;
use super::{Menu, Play};
use crate::bindings::Command;
use crate::canvas::Canvas;
use crate::hud::{self, Hud};
use crate::session::{Kept, Session};
use crate::shell::Shell;

impl Play {
    pub(super) fn show_match(
        &mut self,
        ui: &Ui,
        shell: &mut Shell,
        canvas: &mut Canvas,
        seconds: f32,
    ) {
        let frame = self.frame(shell);
        self.highlight = frame.as_ref().and_then(|frame| frame.highlight);
        match &frame {
            Some(frame) => canvas.paint(ui, shell, &self.arena, frame),
            None => hud::darkness(ui),
        }
        let reel = self.session.reel();
        shell.hear(&self.arena, reel, frame.as_ref().map(|frame| &frame.camera));
        self.show_hud(ui, shell, frame.as_ref());
        if self.wants_the_mouse()
            && let Some(lesson) =
                self.hints.next(&self.arena, reel, seconds, &mut shell.preferences.learnt)
        {
            self.hud(ui, shell).hint(&lesson.words(&shell.preferences.keys));
        }
    }

    pub(super) fn show_reveal(
        &self,
        ui: &Ui,
        shell: &mut Shell,
        canvas: &mut Canvas,
        slide: &Slide,
    ) {
        let Slide { frame, heading, line } = slide;
        canvas.paint(ui, shell, &self.arena, frame);
        shell.hear(&self.arena, &self.show.reel, Some(&frame.camera));
        let hud = self.hud(ui, shell);
        hud.clock();
        hud.awards(self.show.awards());
        let is_a_find = frame.seen_from.is_some();
        if is_a_find {
            hud.crosshair(frame);
        }
        hud.caption(heading, line, if is_a_find { Side::Hunters } else { Side::Props });
        hud.footnote(&format!("{} to skip", shell.preferences.keys.name_of(Command::Jump)));
    }

    pub(super) fn show_inbox(&mut self, ui: &Ui, shell: &Shell) {
        let now = ui.input(|input| input.time);
        let hud = Hud::new(ui, &self.arena, self.session.reel(), &shell.preferences.keys);
        hud.voices(&self.talk.speakers(self.session.reel().view()), self.talk.problem.as_deref());
        if let Some(earned) = self.inbox.toast(now) {
            hud.toast(earned);
        }
        if let Some(ballot) = &self.inbox.ballot
            && self.wants_the_mouse()
        {
            hud.ballot(ballot);
        }
        if let Some(draft) = &mut self.draft {
            if let Some(line) = hud.chat_box(self.inbox.history(), draft) {
                self.session.say(&line);
                self.draft = None;
            }
        } else if !matches!(self.menu, Menu::Settings(_) | Menu::Progress) {
            hud.chat(&self.inbox.fresh_lines(now));
        }
    }

    fn show_hud(&self, ui: &Ui, shell: &Shell, frame: Option<&Frame>) {
        let view = self.session.reel().view();
        let hud = self.hud(ui, shell);
        if let Some(frame) = frame {
            hud.name_tags(frame, false);
            if shell.shows_captions() {
                hud.sounds(&frame.camera);
            }
        }
        if view.phase == Phase::Over {
            return;
        }
        match self.menu {
            _ if !self.inbox.is_a_lobby => hud.clock(),
            Menu::Closed => hud.lobby(),
            _ => {}
        }
        match self.show.awards() {
            [] => hud.feed(),
            awards => hud.awards(awards),
        }
        if let Session::Remote(remote) = &self.session
            && self.shows_network
        {
            hud.network(&remote.online.client.stats(), remote.online.age());
        }
        if !matches!(self.menu, Menu::Closed) {
            return;
        }
        let shows_scores = self.keys.is_held(Command::Scores) && self.draft.is_none();
        hud.player(frame, self.hands.taunt, self.spectator.watched(view), shows_scores);
        hud.help(self.shows_help, matches!(self.session, Session::Remote(_)));
        if view.phase == Phase::WarmUp || matches!(self.reported, Kept::Failed(_)) {
            hud.footnote(&self.reported.to_string());
        }
    }

    fn hud<'a>(&'a self, ui: &'a Ui, shell: &'a Shell) -> Hud<'a> {
        Hud::new(ui, &self.arena, self.session.reel(), &shell.preferences.keys)
    }
}
