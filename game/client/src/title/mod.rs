//! The title screen.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod online;
mod profile;
mod refusal;
mod replays;
mod setup;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use eframe::egui::{Align2, Key, Sense, Ui, vec2};
use ph_host::MatchOptions;
use ph_lockstep::Tick;
use ph_record::Recording;
use ph_recording::Statistics;
use ph_review::{Review, Tape};
use ph_rules::{Arena, Name, Side, Wish};
use ph_view::{Camera, Frame, Quality, Reel, viewpoints};

use crate::app::Next;
use crate::canvas::Canvas;
use crate::settings::{self, SettingsPage};
use crate::shell::Shell;
use crate::solo::SoloSetup;
use crate::theme::{self, INK, Lettering, button, colour_of, foot, main_button};
use crate::{logbook, progress};
#[cfg(target_family = "wasm")]
use browser::JoinPage;
#[cfg(not(target_family = "wasm"))]
use online::JoinPage;
use profile::ProfilePage;
use refusal::Asking;
use replays::ReplaysPage;
use setup::MapList;

/// What it shows and offers first.
const FIRST_MAP: &str = "ph_home";
const WIDTH: f32 = 400.0;
const SWAY_FRAME: Duration = Duration::from_millis(16);

/// What the command line and the title screen have set up.
pub struct Choices {
    /// Its map, settings, wish and skill are for hosting too.
    pub solo: SoloSetup,
    #[cfg(not(target_family = "wasm"))]
    pub listen: ph_server::ListenOptions,
    /// The keys of `server.json` that `--set` overrides.
    #[cfg(not(target_family = "wasm"))]
    pub server_keys: Vec<ph_server::Setting>,
    /// For hosting and for joining.
    pub password: String,
    /// An address or an invite to join.
    pub address: String,
    /// In place of the profile's.
    pub name: Option<Name>,
}

impl Default for Choices {
    fn default() -> Self {
        let options = MatchOptions { map: FIRST_MAP.into(), set: Vec::new(), folder: None };
        Self {
            solo: SoloSetup { options, wish: Wish::default(), bots: None, skill: None },
            #[cfg(not(target_family = "wasm"))]
            listen: Default::default(),
            #[cfg(not(target_family = "wasm"))]
            server_keys: Vec::new(),
            password: String::new(),
            address: String::new(),
            name: None,
        }
    }
}

enum Page {
    Main,
    Solo(MapList),
    #[cfg(not(target_family = "wasm"))]
    Host(MapList),
    Join(JoinPage),
    Replays(ReplaysPage),
    Profile(ProfilePage),
    Progress(Statistics),
    Settings(SettingsPage),
}

pub(crate) struct Title {
    pub choices: Choices,
    /// Where the last match was recorded.
    pub notice: String,
    /// Why a match could not start, or has ended.
    pub problem: String,
    /// A match that was picked from the list of replays, for the caller to take.
    pub review: Option<Review>,
    page: Page,
    /// The chosen map, which is seen behind the menu, and where it is seen from once that is known.
    arena: Arc<Arena>,
    camera: Option<Camera>,
}

impl Title {
    pub(crate) fn new(choices: Choices) -> Result<Self> {
        Ok(Self {
            arena: Arc::new(Arena::new(choices.solo.load()?.0)),
            choices,
            notice: String::new(),
            problem: String::new(),
            review: None,
            page: Page::Main,
            camera: None,
        })
    }

    /// Whether a file that is given to the game now is a profile, and not a recording.
    pub(crate) fn expects_a_profile(&self) -> bool {
        matches!(&self.page, Page::Profile(page) if page.moving.is_some())
    }

    /// Asks for a name, and then goes on to `then`.
    pub(crate) fn ask_name(&mut self, then: Next) {
        self.page = Page::Profile(ProfilePage::new(then));
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        canvas: &mut Canvas,
        is_connecting: bool,
    ) -> Option<Next> {
        // On the way into a browser's game, lighting a map only to stand behind the menu would be a wait.
        if cfg!(target_family = "wasm")
            && (is_connecting
                || matches!(&self.page, Page::Profile(page) if page.then == Next::Join))
        {
            crate::hud::darkness(ui);
        } else {
            let backdrop = self.backdrop(ui, shell);
            canvas.paint(ui, shell, &self.arena, &backdrop);
        }
        // The settings hang from the top, so that their tabs stay put as the page changes height.
        let (place, width) = match self.page {
            Page::Settings(_) => (Align2::LEFT_TOP, settings::WIDTH),
            Page::Progress(_) => (Align2::LEFT_CENTER, progress::WIDTH),
            _ => (Align2::LEFT_CENTER, WIDTH),
        };
        let was_on = std::mem::discriminant(&self.page);
        let map = self.choices.solo.options.map.clone();
        let next = theme::card(ui, "title", place, width, |ui| {
            if is_connecting {
                theme::heading(ui, "Connecting");
                return button(ui, "Cancel").then_some(Next::Title);
            }
            self.show_page(ui, shell)
        });
        if self.choices.solo.options.map != map {
            match self.choices.solo.load() {
                Ok((content, _)) => {
                    (self.arena, self.camera, self.problem) =
                        (Arc::new(Arena::new(content)), None, String::new())
                }
                Err(error) => {
                    (self.choices.solo.options.map, self.problem) = (map, format!("{error:#}"))
                }
            }
            ui.request_repaint();
        }
        if next.is_some() || was_on != std::mem::discriminant(&self.page) {
            shell.speakers.play(ph_sound::Effect::Click);
            ui.request_repaint();
        }
        next
    }

    fn backdrop(&mut self, ui: &Ui, shell: &Shell) -> Frame {
        // A software rasteriser would spend both cores on a picture that only drifts.
        let seconds = if shell.quality() == Quality::High && ui.input(|input| input.focused) {
            ui.request_repaint_after(SWAY_FRAME);
            ui.input(|input| input.time) as f32
        } else {
            0.0
        };
        if let Page::Profile(page) = &self.page {
            return Frame { seconds, ..page.mirror(&self.arena) };
        }
        let mut camera = *self.camera.get_or_insert_with(|| viewpoints(&self.arena, 1)[0]);
        // The best of it is to the right of the menu.
        camera.look.yaw += 0.3 + 0.1 * (seconds * 0.15).sin();
        Frame { seconds, ..Reel::default().frame(camera) }
    }

    fn show_page(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Next> {
        let may_leave = !matches!(&self.page, Page::Settings(page) if page.is_listening());
        let was_main = matches!(self.page, Page::Main);
        let next = match &mut self.page {
            Page::Main => self.main_page(ui, shell),
            Page::Solo(maps) => setup::solo_page(ui, maps, &self.arena, &mut self.choices.solo),
            #[cfg(not(target_family = "wasm"))]
            Page::Host(maps) => online::host_page(ui, maps, &self.arena, &mut self.choices),
            Page::Join(page) => page.show(ui, &mut self.choices),
            Page::Profile(page) => page.show(ui, &mut self.choices, &mut self.problem),
            Page::Settings(page) => {
                page.show(ui, shell);
                None
            }
            Page::Progress(statistics) => {
                progress::page(ui, "With bots. Each server keeps its own", statistics);
                None
            }
            Page::Replays(page) => {
                match page.show(ui) {
                    Some(Ok(review)) => (self.review, self.problem) = (Some(review), String::new()),
                    Some(Err(error)) => self.problem = format!("{error:#}"),
                    None => {}
                }
                None
            }
        };
        foot(ui, |ui| theme::problem(ui, &self.problem));
        let goes_back = !was_main
            && (foot(ui, |ui| button(ui, "Back"))
                || ui.input(|input| input.key_pressed(Key::Escape)))
            && may_leave;
        if next.is_some() || goes_back {
            self.problem.clear();
        }
        match &mut self.page {
            Page::Profile(page) if goes_back && page.moving.is_some() => page.moving = None,
            // The join page stays, so that a wrong address or password is quick to put right.
            Page::Join(_) if !goes_back => {}
            page if goes_back || next.is_some() => *page = Page::Main,
            _ => {}
        }
        next
    }

    fn main_page(&mut self, ui: &mut Ui, shell: &Shell) -> Option<Next> {
        logo(ui);
        ui.vertical_centered(|ui| ui.label("Hide as furniture, or find those who do."));
        ui.add_space(6.0);
        let maps = || MapList::new(&self.choices.solo.options);
        let mut page = main_button(ui, "Play with bots").then(|| Ok(Page::Solo(maps())));
        let others: &[(&str, &dyn Fn() -> Result<Page>)] = &[
            #[cfg(not(target_family = "wasm"))]
            ("Host", &|| Ok(Page::Host(maps()))),
            ("Join", &|| Ok(Page::Join(JoinPage::new(Asking::Address)))),
            ("Replays", &|| Ok(Page::Replays(ReplaysPage::new()))),
            ("Profile", &|| Ok(Page::Profile(ProfilePage::new(Next::Title)))),
            ("Settings", &|| Ok(Page::Settings(SettingsPage::default()))),
            ("Progress", &|| logbook::statistics().map(Page::Progress)),
        ];
        for row in others.chunks(2) {
            if let Some(open) = theme::button_row(ui, row) {
                page = Some(open());
            }
        }
        let quits = cfg!(not(target_family = "wasm")) && button(ui, "Quit");
        foot(ui, |ui| theme::problem(ui, &shell.file.problem));
        if !self.notice.is_empty() {
            ui.small(&self.notice);
        }
        match page {
            Some(Ok(page)) => (self.page, self.problem) = (page, String::new()),
            Some(Err(error)) => self.problem = format!("{error:#}"),
            None => {}
        }
        quits.then_some(Next::Quit)
    }
}

pub(crate) fn review(recording: Recording) -> Result<Review> {
    Ok(Review::new(Tape::of(recording)?, Tick(0))?)
}

fn logo(ui: &mut Ui) {
    let scale = if theme::is_cramped(ui) { 0.6 } else { 1.0 };
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), 176.0 * scale), Sense::empty());
    for (word, side, place, sign) in [
        ("Prop", Side::Props, vec2(-42.0, -42.0), 182.0),
        ("Hunt", Side::Hunters, vec2(42.0, 42.0), -182.0),
    ] {
        let (place, sign) = (place * scale, sign * scale);
        Lettering::new(word, 70.0 * scale).paint(
            ui.painter(),
            rect.center() + place,
            Align2::CENTER_CENTER,
            colour_of(side),
            Some(INK),
        );
        theme::paint_sign(
            ui.painter(),
            rect.center() + place + vec2(sign, 0.0),
            32.0 * scale,
            side,
            INK,
        );
    }
}
