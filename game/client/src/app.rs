//! The game's screens, and the ways between them.

use std::time::Duration;

use anyhow::{Context as _, Result};
use eframe::egui::{Context, Event, FocusDirection, Ui};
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
use crate::title::{Choices, Title, review};
use crate::viewer::Viewer;
use crate::window;

/// With no frame for this long the window is hidden, and a connection needs keeping alive.
const HIDDEN_AFTER: Duration = Duration::from_secs(1);
const QUIET: Duration = Duration::from_secs(1);
const ALERT_TIME: Duration = Duration::from_secs(8);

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
    /// The match that is being waited for was being played a moment ago.
    is_rejoining: bool,
    /// Set when a match ends under the player's hands.
    deaf_until: Option<Instant>,
    /// Why a dropped file is not shown, and since when that has been said.
    alert: Option<(String, Instant)>,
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
        is_rejoining: false,
        deaf_until: None,
        alert: None,
    })?)
}

impl Game {
    fn go(&mut self, ui: &Ui, next: Next) {
        (self.waiting, self.viewer) = (None, None);
        self.is_rejoining = false;
        self.shell.speakers.hush();
        if let Some(play) = self.play.take() {
            self.title.notice = play.finish(&self.shell);
        }
        let started = match next {
            Next::Solo => self.start_solo().map(Some),
            Next::Title => Ok(None),
            Next::Quit => return window::close(ui),
            _ => self.connect(next),
        };
        match started {
            Ok(session) => self.waiting = session,
            Err(error) => {
                self.fail(format!("{error:#}"));
                if next == Next::Join {
                    self.title.offer_to_mend(None);
                }
            }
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
            return self.end(ui, ending);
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

    fn end(&mut self, ui: &Ui, ending: Ending) {
        let session = self.waiting.as_ref().or(self.play.as_ref().map(|play| &play.session));
        let (was_a_guest, was_playing) =
            (!session.is_some_and(Session::is_hosting), self.play.is_some());
        if was_playing {
            self.deaf_until = Some(Instant::now() + QUIET);
        }
        // One try is made to get back in, as after a laptop's sleep or a frozen tab.
        if ending == Ending::Lost && was_a_guest && was_playing {
            (self.shell.report)("The connection was lost. Joining again");
            self.go(ui, Next::Join);
            self.is_rejoining = true;
            return;
        }
        // The address was right a moment ago, so advice about it would mislead.
        let has_gone =
            matches!(ending, Ending::Unreachable | Ending::Silent | Ending::NoWebSocket(_));
        let ending = if has_gone && self.is_rejoining { Ending::Lost } else { ending };
        self.go(ui, Next::Title);
        self.fail(ending.to_string());
        if was_a_guest {
            self.title.offer_to_mend(Some(&ending));
        }
    }

    fn fail(&mut self, message: String) {
        (self.shell.report)(&message);
        self.title.problem = message;
    }

    /// Drops what is typed, until the keys have been left alone for a moment.
    fn ignore_keys_meant_for_the_match(&mut self, ui: &Ui) {
        let is_typed =
            |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::Text(_));
        self.deaf_until.take_if(|until| self.play.is_some() || *until < Instant::now());
        if let Some(until) = &mut self.deaf_until
            && ui.input_mut(|input| input.events.extract_if(.., |event| is_typed(event)).count())
                > 0
        {
            *until = Instant::now() + QUIET;
            // Tab has moved the focus already.
            ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        }
    }

    /// A file that cannot be shown leaves whatever is on the screen as it is.
    fn take_a_dropped_recording(&mut self, ui: &Ui) {
        if self.title.expects_a_profile() && self.play.is_none() && self.viewer.is_none() {
            return;
        }
        let Some(recording) = window::take_recording(ui) else { return };
        let opened = match self.play.is_some() || self.waiting.is_some() {
            true => Err(anyhow::anyhow!("To watch a recording, go to the title screen first")),
            false => recording.and_then(review).context("That cannot be shown"),
        };
        match opened {
            Ok(review) => (self.title.review, self.alert) = (Some(review), None),
            Err(error) => {
                let told = ph_content::plain(&format!("{error:#}"));
                (self.shell.report)(&told);
                self.alert = Some((told, Instant::now()));
            }
        }
    }

    fn show_the_alert(&mut self, ui: &Ui) {
        self.alert.take_if(|(_, since)| since.elapsed() > ALERT_TIME);
        if let Some((text, _)) = &self.alert {
            crate::hud::alert(ui, text);
            ui.request_repaint_after(ALERT_TIME / 8);
        }
    }
}

/// Read afresh each time, since another window may have changed it.
pub(crate) fn load_profile() -> Result<Profile> {
    Profile::load(&ph_recording::home_folder()?).context("Your profile cannot be read")
}

impl eframe::App for Game {
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        #[cfg(not(target_family = "wasm"))]
        if window::is_asked_to_close(context)
            && self.play.as_mut().is_some_and(|play| !play.may_leave(Next::Quit))
        {
            use eframe::egui::ViewportCommand::{CancelClose, Focus, Minimized};
            // The question has to be seen.
            for command in [CancelClose, Minimized(false), Focus] {
                context.send_viewport_cmd(command);
            }
        }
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
        self.ignore_keys_meant_for_the_match(ui);
        self.take_a_dropped_recording(ui);
        self.show_the_alert(ui);
        // A page is not woken for a file that has been read.
        #[cfg(target_family = "wasm")]
        ui.request_repaint_after(Duration::from_millis(250));
        if let Some(review) = self.title.review.take() {
            review.damage().inspect(|damage| (self.shell.report)(damage));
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
