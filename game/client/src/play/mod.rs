//! The screen on which a match is played.

mod hands;
mod hints;
mod inbox;
mod menu;
mod show;
mod sight;
mod spectator;
mod talk;

use std::sync::Arc;

use eframe::egui::{Context, Ui};
use glam::Vec2;
use ph_rules::{Aim, Arena, Phase, Side};
use ph_view::{Frame, Highlight, aim_at_crosshair};

pub(crate) use hints::Lesson;
pub(crate) use sight::Sight;
pub(crate) use spectator::{Spectator, finder};

use crate::app::Next;
use crate::bindings::{Button, Command};
use crate::canvas::Canvas;
use crate::hud::{self, Draft, Hud};
use crate::keys::Keys;
use crate::session::{Kept, Session};
use crate::shell::Shell;
use hands::Hands;
use hints::Hints;
use inbox::Inbox;
use menu::Menu;
use show::Show;
use talk::Talk;

pub(crate) struct Play {
    pub session: Session,
    arena: Arc<Arena>,
    keys: Keys,
    hands: Hands,
    spectator: Spectator,
    /// What was highlighted in the last picture, which is what the player acts on.
    highlight: Option<Highlight>,
    swaps_perspective: bool,
    shows_help: bool,
    shows_network: bool,
    menu: Menu,
    inbox: Inbox,
    show: Show,
    hints: Hints,
    talk: Talk,
    /// While the chat box is open.
    draft: Option<Draft>,
    had_focus: bool,
    reported: Kept,
}

impl Play {
    pub(crate) fn new(mut session: Session, arena: Arc<Arena>) -> Self {
        let is_hosting = session.remote().is_some_and(|remote| remote.is_hosting());
        Self {
            // A host starts at the lobby.
            menu: if is_hosting { Menu::Main } else { Menu::Closed },
            session,
            arena,
            keys: Keys::default(),
            hands: Hands::default(),
            spectator: Spectator::default(),
            highlight: None,
            swaps_perspective: false,
            shows_help: true,
            shows_network: false,
            inbox: Inbox::default(),
            show: Show::default(),
            hints: Hints::default(),
            talk: Talk::default(),
            draft: None,
            had_focus: false,
            reported: Kept::Later,
        }
    }

    pub(crate) fn wants_the_mouse(&self) -> bool {
        matches!(self.menu, Menu::Closed)
            && self.draft.is_none()
            && self.session.reel().view().phase != Phase::Over
    }

    /// While the window is hidden, the connection is kept and the microphone is not.
    pub(crate) fn go_on_unseen(&mut self, context: &Context, shell: &mut Shell) {
        self.keys = Keys::default();
        self.session.idle();
        self.converse(context, shell);
    }

    fn converse(&mut self, context: &Context, shell: &mut Shell) {
        let Some(remote) = self.session.remote() else { return };
        let is_held = self.keys.is_held(Command::Talk)
            && self.draft.is_none()
            && !matches!(self.menu, Menu::Settings(_));
        self.talk.speak(&mut remote.online.client, is_held, self.inbox.may_talk);
        self.talk.listen(
            &mut remote.online.client,
            remote.reel.view(),
            shell,
            context.input(|input| input.time),
        );
    }

    /// Leaves the match, and says where its recording is.
    pub(crate) fn finish(self, shell: &Shell) -> String {
        match self.session.finish() {
            Kept::Later => String::new(),
            kept if kept == self.reported => kept.to_string(),
            kept => {
                (shell.report)(&kept.to_string());
                kept.to_string()
            }
        }
    }

    /// One frame, `seconds` after the last, in which the mouse turned the view by `turn`.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        canvas: &mut Canvas,
        seconds: f32,
        turn: Vec2,
    ) -> Option<Next> {
        self.play(ui, shell, seconds, turn);
        let Some(arena) = self.session.arena() else {
            // A server is between two matches.
            hud::darkness(ui);
            return None;
        };
        self.arena = arena.clone();
        self.show.follow(&self.arena, self.session.reel(), self.session.recording());
        match self.show.picture(&self.arena) {
            Some((frame, heading, line)) => {
                self.show_reveal(ui, shell, canvas, &frame, [&heading, &line])
            }
            None => self.show_match(ui, shell, canvas, seconds),
        }

        let next = if self.session.reel().view().phase == Phase::Over {
            menu::after_the_match(ui, &mut self.session, &self.inbox)
        } else {
            self.menu.show(ui, shell, &mut self.session, &self.inbox)
        };
        self.show_inbox(ui, shell);
        next
    }

    fn show_match(&mut self, ui: &Ui, shell: &mut Shell, canvas: &mut Canvas, seconds: f32) {
        let (frame, reel) = (self.frame(shell), self.session.reel());
        self.highlight = frame.as_ref().and_then(|frame| frame.highlight);
        match &frame {
            Some(frame) => canvas.paint(ui, shell, &self.arena, frame),
            None => hud::darkness(ui),
        }
        shell.hear(&self.arena, reel, frame.as_ref().map(|frame| &frame.camera));
        self.show_hud(ui, shell, frame.as_ref());
        if self.wants_the_mouse()
            && let Some(lesson) =
                self.hints.next(&self.arena, reel, seconds, &mut shell.preferences.learnt)
        {
            Hud::new(ui, &self.arena, reel, &shell.preferences.keys)
                .hint(&lesson.words(&shell.preferences.keys));
        }
    }

    fn show_reveal(
        &self,
        ui: &Ui,
        shell: &mut Shell,
        canvas: &mut Canvas,
        frame: &Frame,
        [heading, line]: [&str; 2],
    ) {
        canvas.paint(ui, shell, &self.arena, frame);
        shell.hear(&self.arena, &self.show.reel, Some(&frame.camera));
        let hud = Hud::new(ui, &self.arena, self.session.reel(), &shell.preferences.keys);
        hud.clock();
        hud.awards(self.show.awards());
        if frame.seen_from.is_some() {
            hud.crosshair(frame);
        }
        hud.caption(
            heading,
            line,
            if frame.seen_from.is_some() { Side::Hunters } else { Side::Props },
        );
        hud.footnote(&format!("{} to skip", shell.preferences.keys.name_of(Command::Jump)));
    }

    fn show_inbox(&mut self, ui: &Ui, shell: &Shell) {
        let (now, hud) = (
            ui.input(|input| input.time),
            Hud::new(ui, &self.arena, self.session.reel(), &shell.preferences.keys),
        );
        hud.voices(&self.talk.speakers(self.session.reel().view()), self.talk.problem.as_deref());
        self.inbox.toast(now).into_iter().for_each(|earned| hud.toast(earned));
        self.inbox
            .ballot
            .iter()
            .filter(|_| self.wants_the_mouse())
            .for_each(|ballot| hud.ballot(ballot));
        let Some(draft) = &mut self.draft else {
            let is_behind_a_page = matches!(self.menu, Menu::Settings(_) | Menu::Progress);
            return if !is_behind_a_page {
                hud.chat(&self.inbox.fresh_lines(now))
            };
        };
        if let Some(line) = hud.chat_box(self.inbox.history(), draft) {
            self.session.say(&line);
            self.draft = None;
        }
    }

    fn play(&mut self, ui: &Ui, shell: &mut Shell, seconds: f32, turn: Vec2) {
        let was_running = self.wants_the_mouse();
        // A window may open without the focus, which is no reason to open the menu.
        let has_focus = ui.input(|input| input.viewport().focused == Some(true));
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus && was_running {
            self.menu = Menu::Main;
        }
        for command in ui.input(|input| self.keys.read(input, &shell.preferences.keys)) {
            self.press(command, shell);
        }
        self.hands.look.turn(if self.show.is_on() { Vec2::ZERO } else { turn });
        if self.session.reel().view().phase == Phase::Over {
            self.menu = Menu::Closed;
        }
        if was_running && self.wants_the_mouse() {
            self.hands.note_picture(self.session.reel());
            self.hands.converged = self.converged_aim(shell);
            let is_watching = self.show.is_on();
            self.session.advance(seconds, |view| {
                self.hands.controls(view, &self.keys).filter(|_| !is_watching)
            });
        } else {
            self.session.idle();
        }
        self.converse(ui, shell);
        let now = ui.input(|input| input.time);
        self.session.take_notices().into_iter().for_each(|notice| self.inbox.take(now, notice));
        if self.hands.follow_life(self.session.reel().view()) {
            self.swaps_perspective = false;
        }
        let kept = self.session.kept();
        if kept != std::mem::replace(&mut self.reported, kept.clone()) && kept != Kept::Later {
            (shell.report)(&kept.to_string());
        }
    }

    fn press(&mut self, command: Command, shell: &mut Shell) {
        let view = self.session.reel().view();
        match command {
            _ if self.draft.is_some() => {}
            // A click in a menu is for its buttons, whatever it is bound to.
            _ if !matches!(self.menu, Menu::Closed)
                && shell.preferences.keys.command_of(Button::CLICK) == Some(command) => {}
            Command::Menu => self.menu.toggle(),
            Command::Vote if matches!(self.menu, Menu::Vote) => self.menu = Menu::Closed,
            Command::Chat
                if matches!((&self.menu, &self.session), (Menu::Closed, Session::Remote(_))) =>
            {
                self.draft = Some(Draft::default())
            }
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
        if let Some(taunt) =
            self.hands.taunt.filter(|_| command == Command::NextTaunt && self.wants_the_mouse())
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

    fn frame(&self, shell: &Shell) -> Option<Frame> {
        let field_of_view = shell.preferences.field_of_view.to_radians();
        let sight = Sight {
            look: self.hands.look,
            swaps_perspective: self.swaps_perspective,
            field_of_view,
        };
        sight.frame(&self.arena, self.session.reel(), &self.spectator)
    }

    fn show_hud(&self, ui: &Ui, shell: &Shell, frame: Option<&Frame>) {
        let (view, hud) = (
            self.session.reel().view(),
            Hud::new(ui, &self.arena, self.session.reel(), &shell.preferences.keys),
        );
        if let Some(frame) = frame {
            hud.name_tags(frame, false);
            if shell.shows_captions() {
                hud.sounds(&frame.camera);
            }
        }
        if view.phase == Phase::Over {
            return;
        }
        hud.clock();
        match self.show.awards() {
            [] => hud.feed(),
            awards => hud.awards(awards),
        }
        if let (Session::Remote(remote), true) = (&self.session, self.shows_network) {
            hud.network(&remote.online.client.stats(), remote.online.age());
        }
        if !matches!(self.menu, Menu::Closed) {
            return;
        }
        hud.player(
            frame,
            self.hands.taunt,
            self.spectator.watched(view),
            self.keys.is_held(Command::Scores) && self.draft.is_none(),
        );
        hud.help(self.shows_help, matches!(self.session, Session::Remote(_)));
        if view.phase == Phase::WarmUp || matches!(self.reported, Kept::Failed(_)) {
            hud.footnote(&self.reported.to_string());
        }
    }
}
