//! The screen on which a match is played.

mod hands;
mod menu;
mod spectator;

use eframe::egui::Ui;
use glam::Vec2;
use ph_rules::{Aim, Body, Phase, Refusal, Side};
use ph_view::{Camera, Frame, Highlight, aim_at_crosshair, aimed_piece};

use crate::app::{Next, Report};
use crate::canvas::{Canvas, Gpu};
use crate::hud::{self, Hud};
use crate::keys::{Command, Keys};
use crate::solo::{Kept, Solo};
use hands::Hands;
use spectator::Spectator;

pub(crate) struct Play {
    solo: Solo,
    canvas: Canvas,
    keys: Keys,
    hands: Hands,
    spectator: Spectator,
    /// What was highlighted in the last picture, which is what the player acts on.
    highlight: Option<Highlight>,
    /// Whether the player has swapped their side's usual first or third person.
    swaps_perspective: bool,
    shows_help: bool,
    is_paused: bool,
    had_focus: bool,
    report: Report,
    reported: Option<Kept>,
}

impl Play {
    pub(crate) fn new(gpu: &Gpu, solo: Solo, report: Report) -> Self {
        Self {
            canvas: Canvas::new(gpu, solo.arena().clone()),
            solo,
            keys: Keys::default(),
            hands: Hands::default(),
            spectator: Spectator::default(),
            highlight: None,
            swaps_perspective: false,
            shows_help: true,
            is_paused: false,
            had_focus: false,
            report,
            reported: None,
        }
    }

    pub(crate) fn wants_the_mouse(&self) -> bool {
        !self.is_paused && self.solo.reel.view().phase != Phase::Over
    }

    /// Closes the recording, and says where it is.
    pub(crate) fn finish(mut self) -> String {
        self.solo.close_recording();
        self.report_recording();
        self.solo.kept.to_string()
    }

    /// One frame, `seconds` after the last, in which the mouse turned the view by `turn`.
    pub(crate) fn show(&mut self, ui: &mut Ui, seconds: f32, turn: Vec2) -> Option<Next> {
        let was_running = self.wants_the_mouse();
        // A window may open without the focus, which is no reason to pause.
        let has_focus = ui.input(|input| input.viewport().focused == Some(true));
        self.is_paused |= std::mem::replace(&mut self.had_focus, has_focus) && !has_focus;
        ui.input(|input| self.keys.read(input)).into_iter().for_each(|command| self.press(command));
        self.hands.look.turn(turn);
        if was_running && self.wants_the_mouse() {
            self.hands.note_picture(&self.solo.reel);
            self.hands.converged = self.converged_aim();
            self.solo.advance(seconds, |reel| self.hands.controls(reel.view(), &self.keys));
        }
        if self.hands.follow_life(self.solo.reel.view()) {
            self.swaps_perspective = false;
        }
        self.report_recording();

        let frame = self.frame();
        self.highlight = frame.as_ref().and_then(|frame| frame.highlight);
        match &frame {
            Some(frame) => self.canvas.paint(ui, frame),
            None => hud::darkness(ui),
        }
        self.show_hud(ui, frame.as_ref());

        let view = self.solo.reel.view();
        if view.phase == Phase::Over {
            menu::after_the_match(ui, view, &self.solo.kept)
        } else if self.is_paused {
            menu::paused(ui, &self.solo.kept, &mut self.is_paused)
        } else {
            None
        }
    }

    fn press(&mut self, command: Command) {
        let view = self.solo.reel.view();
        match command {
            Command::Menu => self.is_paused ^= true,
            _ if !self.wants_the_mouse() => {}
            Command::Help => self.shows_help ^= true,
            Command::Perspective => self.swaps_perspective ^= true,
            Command::Fire | Command::Jump if view.body.is_none() => self.spectator.next(view),
            _ => self.hands.press(command, self.solo.arena(), self.highlight),
        }
    }

    /// A hunter in third person shoots from the eyes, at what the camera has under the crosshair.
    fn converged_aim(&self) -> Option<Aim> {
        let body = self
            .solo
            .reel
            .view()
            .body
            .filter(|body| self.swaps_perspective && body.side() == Side::Hunters)?;
        Some(aim_at_crosshair(self.solo.arena(), &self.frame()?, body.eye(self.solo.arena())))
    }

    /// What the player sees, unless they are in the dark.
    fn frame(&self) -> Option<Frame> {
        let (arena, reel) = (self.solo.arena(), &self.solo.reel);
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
        let (view, hud) = (self.solo.reel.view(), Hud::new(ui, self.solo.arena(), &self.solo.reel));
        if let Some(frame) = frame {
            hud.name_tags(frame, false);
            hud.sounds(&frame.camera);
        }
        if view.phase == Phase::Over {
            return;
        }
        hud.clock();
        hud.feed();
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
        if view.phase == Phase::WarmUp || matches!(self.solo.kept, Kept::Failed(_)) {
            hud.footnote(&self.solo.kept.to_string());
        }
    }

    fn report_recording(&mut self) {
        if self.reported.as_ref() != Some(&self.solo.kept) {
            (self.report)(&self.reported.insert(self.solo.kept.clone()).to_string());
        }
    }
}
