//! The title screen.

mod online;
mod replays;

use std::sync::Arc;

use anyhow::Result;
use eframe::egui::{Align2, Button, Key, RichText, Slider, SliderClamping, Ui};
use ph_content::Layout;
use ph_review::Review;
use ph_rules::{Arena, Name, Wish};
use ph_server::ListenOptions;
use ph_view::{Camera, Reel};

use crate::app::Next;
use crate::canvas::{Canvas, Gpu};
use crate::hud;
use crate::solo::SoloSetup;
use online::{JoinPage, NamePage};
use replays::ReplaysPage;

/// What the command line and the title screen have set up.
pub struct Choices {
    /// Its map, settings and wish are for hosting too.
    pub solo: SoloSetup,
    /// Its password is for joining too.
    pub listen: ListenOptions,
    /// An address or an invite to join.
    pub address: String,
    /// In place of the profile's.
    pub name: Option<Name>,
}

enum Page {
    Main,
    Name(NamePage),
    Host,
    Join(JoinPage),
    Replays(ReplaysPage),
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
    layout: Layout,
    arena: Arc<Arena>,
    canvas: Option<Canvas>,
}

impl Title {
    pub(crate) fn new(choices: Choices) -> Result<Self> {
        let arena = Arc::new(Arena::new(choices.solo.load()?.0));
        Ok(Self {
            choices,
            notice: String::new(),
            problem: String::new(),
            review: None,
            layout: Layout::of(arena.content()),
            page: Page::Main,
            arena,
            canvas: None,
        })
    }

    /// Asks for a name, and then goes on to `then`.
    pub(crate) fn ask_name(&mut self, then: Next) {
        self.page = Page::Name(NamePage::new(then));
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, gpu: &Gpu, is_connecting: bool) -> Option<Next> {
        let camera = Camera::overview(&self.layout, 0, ui.content_rect().aspect_ratio());
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(gpu, self.arena.clone()));
        canvas.paint(ui, &Reel::default().frame(camera));

        hud::dialog(ui, "title", Align2::LEFT_CENTER, |ui| {
            ui.label(RichText::new("Prop Hunt").size(54.0).color(hud::GOLD));
            if is_connecting {
                ui.label("Connecting…");
                return ui.button("Cancel").clicked().then_some(Next::Title);
            }
            let next = match &mut self.page {
                Page::Main => self.main_page(ui),
                Page::Name(page) => page.show(ui, &mut self.choices, &mut self.problem),
                Page::Host => online::host_page(ui, &mut self.choices),
                Page::Join(page) => page.show(ui, &mut self.choices),
                Page::Replays(page) => {
                    match page.show(ui) {
                        Some(Ok(review)) => {
                            (self.review, self.problem) = (Some(review), String::new())
                        }
                        Some(Err(error)) => self.problem = format!("{error:#}"),
                        None => {}
                    }
                    None
                }
            };
            let goes_back = !matches!(self.page, Page::Main)
                && (ui.button("Back").clicked()
                    || ui.input(|input| input.key_pressed(Key::Escape)));
            if next.is_some() || goes_back {
                self.problem.clear();
            }
            // The join page stays, so that a wrong address or password is quick to put right.
            if goes_back || next.is_some_and(|_| !matches!(self.page, Page::Join(_))) {
                self.page = Page::Main;
            }
            if !self.problem.is_empty() {
                ui.label(RichText::new(&self.problem).color(hud::DANGER));
            }
            if !self.notice.is_empty() {
                ui.small(&self.notice);
            }
            next
        })
    }

    fn main_page(&mut self, ui: &mut Ui) -> Option<Next> {
        let setup = &mut self.choices.solo;
        ui.label("Hide as furniture, or find those who do.");
        ui.add_space(12.0);
        ui.label(RichText::new(ph_content::plain(self.arena.content().map.title())).size(22.0));
        ui.horizontal(|ui| {
            for (wish, label) in
                [(Wish::Any, "Either side"), (Wish::Prop, "Prop"), (Wish::Hunter, "Hunter")]
            {
                ui.selectable_value(&mut setup.wish, wish, label);
            }
        });
        let mut bots =
            setup.bots.unwrap_or(self.arena.settings().minimum_players.saturating_sub(1));
        if ui
            .add(Slider::new(&mut bots, 1..=15).clamping(SliderClamping::Edits).text("bots"))
            .changed()
        {
            setup.bots = Some(bots);
            setup.options.set.retain(|set| set.key() != "minimum_players");
        }
        ui.add_space(12.0);
        let mut next = main_button(ui, "Play with bots").then_some(Next::Solo);
        ui.horizontal(|ui| {
            if ui.button("Host").clicked() {
                self.page = Page::Host;
            }
            if ui.button("Join").clicked() {
                self.page = Page::Join(JoinPage::new());
            }
            if ui.button("Replays").clicked() {
                self.page = Page::Replays(ReplaysPage::new());
            }
            if ui.button("Name").clicked() {
                self.ask_name(Next::Title);
            }
            next = next.or(ui.button("Quit").clicked().then_some(Next::Quit));
        });
        next
    }
}

/// A page's one large button, which Enter presses too.
fn main_button(ui: &mut Ui, label: &str) -> bool {
    let button = Button::new(RichText::new(label).size(26.0))
        .fill(hud::BUTTON)
        .min_size([ui.available_width(), 48.0].into());
    ui.add(button).clicked() || ui.input(|input| input.key_pressed(Key::Enter))
}
