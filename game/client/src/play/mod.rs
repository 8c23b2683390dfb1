//! The screen on which a match is played.

mod hands;
mod hints;
mod inbox;
mod input;
mod menu;
mod screen;
mod show;
mod sight;
mod spectator;
mod talk;

use std::sync::Arc;

use eframe::egui::{Context, Ui};
use glam::Vec2;
use ph_rules::{Arena, Phase};
use ph_view::{Frame, Highlight};

pub(crate) use hints::Lesson;
pub(crate) use sight::Sight;
pub(crate) use spectator::{Spectator, finder};

use crate::app::Next;
use crate::bindings::Command;
use crate::canvas::Canvas;
use crate::hud::{self, Draft};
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
    pub(crate) fn new(session: Session, arena: Arc<Arena>) -> Self {
        let is_hosting = session.is_hosting();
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

    /// Leaves the match, and says where its recording is.
    pub(crate) fn finish(self, shell: &Shell) -> String {
        let kept = self.session.finish();
        if kept == Kept::Later {
            return String::new();
        }
        if kept != self.reported {
            (shell.report)(&kept.to_string());
        }
        kept.to_string()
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
        self.catch_up(ui, shell);
        let Some(arena) = self.session.arena() else {
            // A server is between two matches.
            hud::darkness(ui);
            return None;
        };
        self.arena = arena.clone();
        self.show.follow(
            &self.arena,
            self.session.reel(),
            self.session.recording(),
            self.session.excerpt(),
        );
        match self.show.picture(&self.arena) {
            Some(slide) => self.show_reveal(ui, shell, canvas, &slide),
            None => self.show_match(ui, shell, canvas, seconds),
        }

        let is_asking = matches!(self.menu, Menu::Leaving(_));
        let next = if self.session.reel().view().phase == Phase::Over && !is_asking {
            menu::after_the_match(ui, &mut self.session, &self.inbox)
        } else {
            self.menu.show(ui, shell, &mut self.session, &self.inbox)
        };
        self.show_inbox(ui, shell);
        next.filter(|next| is_asking || self.may_leave(*next))
    }

    /// A host whose guests would lose their game is asked first.
    pub(crate) fn may_leave(&mut self, next: Next) -> bool {
        let is_free = self.session.guests() == 0 || matches!(self.menu, Menu::Leaving(_));
        if !is_free {
            self.menu = Menu::Leaving(next);
        }
        is_free
    }

    /// Takes in what the session has brought beside its views.
    fn catch_up(&mut self, ui: &Ui, shell: &mut Shell) {
        self.converse(ui, shell);
        let now = ui.input(|input| input.time);
        for notice in self.session.take_notices() {
            self.inbox.take(now, notice);
        }
        if self.hands.follow_life(self.session.reel().view()) {
            self.swaps_perspective = false;
        }
        let kept = self.session.kept();
        if kept != self.reported && kept != Kept::Later {
            (shell.report)(&kept.to_string());
        }
        self.reported = kept;
    }

    fn converse(&mut self, context: &Context, shell: &mut Shell) {
        let Some(remote) = self.session.remote() else { return };
        let is_held = self.keys.is_held(Command::Talk)
            && self.draft.is_none()
            && !matches!(self.menu, Menu::Settings(_));
        let client = &mut remote.online.client;
        self.talk.speak(client, is_held, self.inbox.may_talk);
        self.talk.listen(client, remote.reel.view(), shell, context.input(|input| input.time));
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
}
