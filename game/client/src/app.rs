//! The game's screens, and the ways between them.

use std::time::Duration;

use anyhow::{Context as _, Result};
use eframe::egui::{Context, Ui, ViewportCommand};
use ph_host::{Host, Secret};
use ph_player::{Ending, Profile};
use ph_protocol::Join;
use ph_rules::Wish;
use web_time::Instant;

use crate::canvas::Canvas;
use crate::mouse::Mouse;
use crate::play::Play;
use crate::remote::Remote;
use crate::session::Session;
use crate::shell::{Report, Shell};
use crate::solo::Solo;
use crate::title::{Choices, Title};
use crate::viewer::Viewer;
use crate::window;

/// With no frame for this long the window is hidden, and a connection needs keeping alive.
const HIDDEN_AFTER: Duration = Duration::from_secs(1);

/// Where to go, with what the title screen has set up.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Next {
    Solo,
    #[cfg(not(target_family = "wasm"))]
    Host,
    Join,
    Title,
    Quit,
}

struct Game {
    shell: Shell,
    canvas: Canvas,
    title: Title,
    /// A match that has nothing to show yet.
    waiting: Option<Session>,
    play: Option<Play>,
    viewer: Option<Viewer>,
    /// Acted on at the start of the next frame, when nothing of the old screen is still to be drawn.
    next: Option<Next>,
    mouse: Mouse,
    last_frame: Instant,
}

/// Opens the game's window, and goes to `first`.
pub fn run_game(choices: Choices, first: Next, report: Report) -> Result<()> {
    // A bad map or setting is refused before any window opens.
    let title = Title::new(choices)?;
    Ok(window::run("Prop Hunt", move |gpu| Game {
        shell: Shell::new(gpu, report),
        canvas: Canvas::default(),
        title,
        waiting: None,
        play: None,
        viewer: None,
        next: Some(first),
        mouse: Mouse::default(),
        last_frame: Instant::now(),
    })?)
}

impl Game {
    fn go(&mut self, ui: &Ui, next: Next) {
        (self.waiting, self.viewer) = (None, None);
        self.shell.speakers.hush();
        if let Some(play) = self.play.take() {
            self.title.notice = play.finish(&self.shell);
        }
        let started = match next {
            Next::Solo => self.start_solo().map(Some),
            Next::Title => Ok(None),
            Next::Quit => return ui.send_viewport_cmd(ViewportCommand::Close),
            _ => self.connect(next),
        };
        match started {
            Ok(session) => self.waiting = session,
            Err(error) => self.fail(format!("{error:#}")),
        }
    }

    fn start_solo(&self) -> Result<Session> {
        let setup = &self.title.choices.solo;
        let (content, warnings) = setup.load()?;
        for warning in warnings {
            (self.shell.report)(&format!("warning: {warning}"));
        }
        let mut host = Host::new(content, Secret::random()?);
        host.bot_skill = setup.skill.unwrap_or_default();
        let profile = load_profile().ok();
        Ok(Session::Solo(Box::new(Solo::start(
            host,
            profile.as_ref().and_then(Profile::name),
            setup.wish,
            profile.map(|profile| profile.outfit()).unwrap_or_default(),
            ph_recording::home_folder(),
            self.shell.report,
        ))))
    }

    /// `None` if the player has first to be asked their name.
    fn connect(&mut self, next: Next) -> Result<Option<Session>> {
        let profile = load_profile()?;
        let Choices { solo, password, address, name, .. } = &self.title.choices;
        let Some(name) = name.or(profile.name()) else {
            self.title.ask_name(next);
            return Ok(None);
        };
        let join = Join {
            password: password.clone(),
            // The Join page offers no side, so one that was picked on another page must not come along.
            wish: if next == Next::Join { Wish::Any } else { solo.wish },
            outfit: profile.outfit(),
            ..Join::new(name)
        };
        let remote = match next {
            #[cfg(not(target_family = "wasm"))]
            Next::Host => Remote::host(&profile, &self.title.choices, join, self.shell.report)?,
            _ => Remote::join(&profile, address.parse()?, join, self.shell.report)?,
        };
        Ok(Some(Session::Remote(Box::new(remote))))
    }

    /// Starts playing once there is something to show, and leaves a connection that has ended.
    fn follow_the_session(&mut self, ui: &Ui) {
        if let Some(session) = &mut self.waiting {
            session.idle();
        }
        let session = self.waiting.as_mut().or(self.play.as_mut().map(|play| &mut play.session));
        if let Some(ending) =
            session.and_then(|session| session.remote()?.online.client.ending.clone())
        {
            // One try is made to get back in, as after a laptop's sleep or a frozen tab.
            let was_a_guest = self
                .play
                .as_mut()
                .and_then(|play| play.session.remote())
                .is_some_and(|remote| !remote.is_hosting());
            if ending == Ending::Lost && was_a_guest {
                (self.shell.report)("The connection was lost. Joining again");
                return self.go(ui, Next::Join);
            }
            self.go(ui, Next::Title);
            return self.fail(ending.to_string());
        }
        let Some(arena) = self.waiting.as_ref().and_then(|session| session.arena().cloned()) else {
            return;
        };
        let Some(mut session) = self.waiting.take() else { return };
        if let Some(remote) = session.remote().filter(|remote| !remote.is_hosting())
            && let Some(key) = remote.online.client.host_key()
            && let Err(error) = load_profile()
                .and_then(|mut profile| Ok(profile.remember(&remote.invite.address, key)?))
        {
            (self.shell.report)(&format!("warning: {error:#}"));
        }
        self.canvas.prepare(&self.shell, &arena);
        self.play = Some(Play::new(session, arena));
        self.last_frame = Instant::now();
    }

    fn fail(&mut self, message: String) {
        (self.shell.report)(&message);
        self.title.problem = message;
        #[cfg(target_family = "wasm")]
        self.title.offer_to_join_again();
    }
}

/// Read afresh each time, since another window may have changed it.
pub(crate) fn load_profile() -> Result<Profile> {
    Profile::load(&ph_recording::home_folder()?).context("Your profile cannot be read")
}

impl eframe::App for Game {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        if let Some(play) =
            self.play.as_mut().filter(|play| matches!(play.session, Session::Remote(_)))
        {
            if context.input(|input| input.viewport().visible() == Some(false))
                || self.last_frame.elapsed() > HIDDEN_AFTER
            {
                play.go_on_unseen(context, &mut self.shell);
            }
            context.request_repaint();
        }
    }

    fn ui(&mut self, ui: &mut Ui, window: &mut eframe::Frame) {
        self.shell.apply(ui);
        if let Some(next) = self.next.take() {
            self.go(ui, next);
        }
        #[cfg(target_family = "wasm")]
        if !self.title.expects_a_profile()
            && let Some(bytes) = crate::window::take_file().filter(|_| self.play.is_none())
        {
            self.viewer = None;
            self.title.open_replay(bytes);
        }
        // A page is not woken for a file that has been read.
        #[cfg(target_family = "wasm")]
        ui.request_repaint_after(Duration::from_millis(250));
        if let Some(review) = self.title.review.take() {
            self.viewer = Some(Viewer::new(review));
        }
        if let Some(viewer) = &mut self.viewer {
            if viewer.show(ui, window, &mut self.shell, &mut self.canvas) {
                self.next = Some(Next::Title);
                ui.request_repaint();
            }
            return;
        }
        self.follow_the_session(ui);
        let seconds =
            std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        let counts =
            self.mouse.motion(ui, window, self.play.as_ref().is_some_and(Play::wants_the_mouse));
        let turn = self.shell.turn(counts);
        self.next = match &mut self.play {
            Some(play) => play.show(ui, &mut self.shell, &mut self.canvas, seconds, turn),
            None => self.title.show(ui, &mut self.shell, &mut self.canvas, self.waiting.is_some()),
        };
        #[cfg(target_family = "wasm")]
        if self.mouse.is_withheld() {
            crate::hud::ask_for_a_click(ui);
        }
        if self.next.is_some()
            || self.title.review.is_some()
            || self.waiting.is_some()
            || self.play.as_ref().is_some_and(Play::wants_the_mouse)
        {
            ui.request_repaint();
        } else if self.play.is_some() {
            // A toast may still come, or have to go.
            ui.request_repaint_after(Duration::from_millis(500));
        }
    }

    fn on_exit(&mut self) {
        if let Some(play) = self.play.take() {
            play.finish(&self.shell);
        }
        self.shell.file.keep(&self.shell.preferences);
    }
}
