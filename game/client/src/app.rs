//! The game's screens, and the ways between them.

use std::time::Instant;

use anyhow::Result;
use eframe::egui::{Ui, ViewportCommand};
use ph_content::Content;
use ph_server::Secret;

use crate::canvas::Gpu;
use crate::mouse::Mouse;
use crate::play::Play;
use crate::solo::{Solo, SoloSetup};
use crate::title::Title;
use crate::window;

/// What a screen asks for.
pub(crate) enum Next {
    /// A new match, as the title screen has it set up.
    Play,
    Title,
    Quit,
}

/// Where warnings, and the place of each recording, are told outside the window.
pub(crate) type Report = fn(&str);

struct Game {
    gpu: Gpu,
    report: Report,
    title: Title,
    play: Option<Play>,
    /// Acted on at the start of the next frame, when nothing of the old screen is still to be drawn.
    next: Option<Next>,
    mouse: Mouse,
    last_frame: Instant,
}

/// Opens the game's window: on a solo match if one is given, or else on the title screen.
pub fn run_game(solo: Option<SoloSetup>, report: Report) -> Result<()> {
    // A bad map or setting is refused before any window opens.
    let first = solo.as_ref().map(|setup| prepare(setup, report)).transpose()?;
    let title = Title::new(solo)?;
    Ok(window::run("Prop Hunt", |gpu| {
        let mut game = Game {
            gpu,
            report,
            title,
            play: None,
            next: None,
            mouse: Mouse::default(),
            last_frame: Instant::now(),
        };
        first.into_iter().for_each(|prepared| game.start(prepared));
        game
    })?)
}

fn prepare(setup: &SoloSetup, report: Report) -> Result<(Content, Secret)> {
    let (content, warnings) = setup.load()?;
    warnings.iter().for_each(|warning| report(&format!("warning: {warning}")));
    Ok((content, Secret::random()?))
}

impl Game {
    fn start(&mut self, (content, secret): (Content, Secret)) {
        let solo =
            Solo::start(content, self.title.setup.wish, secret, ph_recording::replays_folder());
        self.play = Some(Play::new(&self.gpu, solo, self.report));
        self.last_frame = Instant::now();
    }

    fn go(&mut self, ui: &Ui, next: Next) {
        if let Some(play) = self.play.take() {
            self.title.notice = play.finish();
        }
        match next {
            Next::Play => match prepare(&self.title.setup, self.report) {
                Ok(prepared) => self.start(prepared),
                Err(error) => self.title.notice = format!("{error:#}"),
            },
            Next::Title => {}
            Next::Quit => ui.send_viewport_cmd(ViewportCommand::Close),
        }
    }
}

impl eframe::App for Game {
    fn ui(&mut self, ui: &mut Ui, window: &mut eframe::Frame) {
        if let Some(next) = self.next.take() {
            self.go(ui, next);
        }
        let seconds =
            std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        let turn =
            self.mouse.turn(ui, window, self.play.as_ref().is_some_and(Play::wants_the_mouse));
        self.next = match &mut self.play {
            Some(play) => play.show(ui, seconds, turn),
            None => self.title.show(ui, &self.gpu),
        };
        if self.next.is_some() || self.play.as_ref().is_some_and(Play::wants_the_mouse) {
            ui.request_repaint();
        }
    }

    fn on_exit(&mut self) {
        self.play.take().map(Play::finish);
    }
}
