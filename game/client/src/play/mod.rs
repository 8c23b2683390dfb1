//! The screen on which a match is played.

mod hands;
mod menu;
mod spectator;

use std::sync::Arc;

use eframe::egui::Ui;
use glam::Vec2;
use ph_rules::{Aim, Arena, Body, Phase, Refusal, Side};
use ph_view::{Camera, Frame, Highlight, aim_at_crosshair, aimed_piece};

use crate::app::{Next, Report};
use crate::canvas::{Canvas, Gpu};
use crate::hud::{self, Hud};
use crate::keys::{Command, Keys};
use crate::session::{Kept, Session};
use hands::Hands;
use spectator::Spectator;

pub(crate) struct Play {
    pub session: Session,
    arena: Arc<Arena>,
    canvas: Canvas,
    keys: Keys,
    hands: Hands,
    spectator: Spectator,
    /// What was highlighted in the last picture, which is what the player acts on.
    highlight: Option<Highlight>,
    /// Whether the player has swapped their side's usual first or third person.
    swaps_perspective: bool,
    shows_help: bool,
    shows_network: bool,
    is_in_the_menu: bool,
    had_focus: bool,
    report: Report,
    reported: Kept,
}

impl Play {
    pub(crate) fn new(gpu: &Gpu, mut session: Session, arena: Arc<Arena>, report: Report) -> Self {
        Self {
            // A host starts at the lobby.
            is_in_the_menu: session.remote().is_some_and(|remote| remote.hosting.is_some()),
            canvas: Canvas::new(gpu, arena.clone()),
            session,
            arena,
            keys: Keys::default(),
            hands: Hands::default(),
            spectator: Spectator::default(),
            highlight: None,
            swaps_perspective: false,
            shows_help: true,
            shows_network: false,
            had_focus: false,
            report,
            reported: Kept::Later,
        }
    }

    pub(crate) fn wants_the_mouse(&self) -> bool {
        !self.is_in_the_menu && self.session.reel().view().phase != Phase::Over
    }

    /// Leaves the match, and says where its recording is.
    pub(crate) fn finish(self) -> String {
        match self.session.finish() {
            Kept::Later => String::new(),
            kept if kept == self.reported => kept.to_string(),
            kept => {
                (self.report)(&kept.to_string());
                kept.to_string()
            }
        }
    }

    /// One frame, `seconds` after the last, in which the mouse turned the view by `turn`.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        gpu: &Gpu,
        seconds: f32,
        turn: Vec2,
    ) -> Option<Next> {
        self.play(ui, seconds, turn);
        let Some(arena) = self.session.arena() else {
            // A server is between two matches.
            hud::darkness(ui);
            return None;
        };
        if !Arc::ptr_eq(arena, &self.arena) {
            (self.arena, self.canvas) = (arena.clone(), Canvas::new(gpu, arena.clone()));
        }
        let frame = self.frame();
        self.highlight = frame.as_ref().and_then(|frame| frame.highlight);
        match &frame {
            Some(frame) => self.canvas.paint(ui, frame),
            None => hud::darkness(ui),
        }
        self.show_hud(ui, frame.as_ref());

        if self.session.reel().view().phase == Phase::Over {
            menu::after_the_match(ui, &self.session)
        } else if self.is_in_the_menu {
            menu::during_the_match(ui, &mut self.session, &mut self.is_in_the_menu)
        } else {
            None
        }
    }

    fn play(&mut self, ui: &Ui, seconds: f32, turn: Vec2) {
        let was_running = self.wants_the_mouse();
        // A window may open without the focus, which is no reason to open the menu.
        let has_focus = ui.input(|input| input.viewport().focused == Some(true));
        self.is_in_the_menu |= std::mem::replace(&mut self.had_focus, has_focus) && !has_focus;
        ui.input(|input| self.keys.read(input)).into_iter().for_each(|command| self.press(command));
        self.hands.look.turn(turn);
        if was_running && self.wants_the_mouse() {
            self.hands.note_picture(self.session.reel());
            self.hands.converged = self.converged_aim();
            self.session.advance(seconds, |view| self.hands.controls(view, &self.keys));
        } else {
            self.session.idle();
        }
        if self.hands.follow_life(self.session.reel().view()) {
            self.swaps_perspective = false;
        }
        let kept = self.session.kept();
        if kept != std::mem::replace(&mut self.reported, kept.clone()) && kept != Kept::Later {
            (self.report)(&kept.to_string());
        }
    }

    fn press(&mut self, command: Command) {
        let view = self.session.reel().view();
        match command {
            Command::Menu => self.is_in_the_menu ^= true,
            _ if !self.wants_the_mouse() => {}
            Command::Network => self.shows_network ^= true,
            Command::Help => self.shows_help ^= true,
            Command::Perspective => self.swaps_perspective ^= true,
            Command::Fire | Command::Jump if view.body.is_none() => self.spectator.next(view),
            _ => self.hands.press(command, &self.arena, self.highlight),
        }
    }

    /// A hunter in third person shoots from the eyes, at what the camera has under the crosshair.
    fn converged_aim(&self) -> Option<Aim> {
        let body = self
            .session
            .reel()
            .view()
            .body
            .filter(|body| self.swaps_perspective && body.side() == Side::Hunters)?;
        Some(aim_at_crosshair(&self.arena, &self.frame()?, body.eye(&self.arena)))
    }

    /// What the player sees, unless they are in the dark.
    fn frame(&self) -> Option<Frame> {
        let (arena, reel) = (&self.arena, self.session.reel());
        let Some(body) = &reel.view().body else {
            let watched = reel.subject(self.spectator.watched(reel.view())?.handle)?;
            return Some(reel.frame(Camera::chase(
                arena,
                &watched.sighting.figure,
                self.hands.look,
            )));
        };
        if body.side() == Side::Hunters && reel.view().phase == Phase::Hide {
            return None;
        }
        // The player's own turning is shown at once, not a tick later.
        let (look, mut me) = (self.hands.look, reel.subject(body.handle)?);
        (me.sighting.figure.yaw, me.look) = (Body { aim: look.aim(), ..*body }.figure().yaw, look);

        let is_first_person = (body.side() == Side::Hunters) != self.swaps_perspective;
        let camera = if is_first_person { Camera::first_person } else { Camera::chase };
        let mut frame = reel.frame(camera(arena, &me.sighting.figure, look));
        frame
            .subjects
            .iter_mut()
            .filter(|subject| subject.sighting.handle == body.handle)
            .for_each(|subject| *subject = me);
        frame.seen_from = is_first_person.then_some(body.handle);
        frame.highlight = body.hider().and_then(|_| {
            let piece = aimed_piece(arena, &frame.camera)?;
            let answer = body.may_become(arena, piece);
            (answer != Err(Refusal::OutOfReach))
                .then_some(Highlight { piece, is_allowed: answer.is_ok() })
        });
        Some(frame)
    }

    fn show_hud(&self, ui: &Ui, frame: Option<&Frame>) {
        let (view, hud) =
            (self.session.reel().view(), Hud::new(ui, &self.arena, self.session.reel()));
        if let Some(frame) = frame {
            hud.name_tags(frame, false);
            hud.sounds(&frame.camera);
        }
        if view.phase == Phase::Over {
            return;
        }
        hud.clock();
        hud.feed();
        if let (Session::Remote(remote), true) = (&self.session, self.shows_network) {
            hud.network(&remote.online.client.stats(), remote.online.age());
        }
        if !self.wants_the_mouse() {
            return;
        }
        match &view.body {
            Some(body) => hud.body(body, frame, self.hands.taunt),
            None => hud.watching(self.spectator.watched(view)),
        }
        if self.keys.is_held(Command::Scores) || matches!(view.phase, Phase::Result(_)) {
            hud.scores();
        } else {
            hud.banner();
        }
        hud.help(self.shows_help);
        if view.phase == Phase::WarmUp || matches!(self.reported, Kept::Failed(_)) {
            hud.footnote(&self.reported.to_string());
        }
    }
}
