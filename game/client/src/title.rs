//! The title screen.

use std::sync::Arc;

use anyhow::Result;
use eframe::egui::{Align2, Button, Key, RichText, Slider, Ui};
use ph_content::DEFAULT_MAP;
use ph_rules::{Arena, Wish};
use ph_server::MatchOptions;
use ph_view::{Camera, Reel};

use crate::app::Next;
use crate::canvas::{Canvas, Gpu};
use crate::hud;
use crate::solo::SoloSetup;

pub(crate) struct Title {
    pub setup: SoloSetup,
    /// Where the last match was recorded, or why the next could not start.
    pub notice: String,
    arena: Arc<Arena>,
    canvas: Option<Canvas>,
}

impl Title {
    pub(crate) fn new(setup: Option<SoloSetup>) -> Result<Self> {
        let options = MatchOptions { map: DEFAULT_MAP.into(), set: Vec::new() };
        let setup = setup.unwrap_or(SoloSetup { options, wish: Wish::Any, bots: None });
        let arena = Arc::new(Arena::new(setup.load()?.0));
        Ok(Self { setup, notice: String::new(), arena, canvas: None })
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, gpu: &Gpu) -> Option<Next> {
        let camera = Camera::overview(&self.arena, ui.content_rect().aspect_ratio());
        let canvas = self.canvas.get_or_insert_with(|| Canvas::new(gpu, self.arena.clone()));
        canvas.paint(ui, &Reel::default().frame(camera));

        hud::dialog(ui, "title", Align2::LEFT_CENTER, |ui| {
            ui.label(RichText::new("Prop Hunt").size(54.0).color(hud::GOLD));
            ui.label("Hide as furniture, or find those who do.");
            ui.add_space(12.0);
            ui.label(RichText::new(ph_content::plain(self.arena.content().map.title())).size(22.0));
            ui.horizontal(|ui| {
                for (wish, label) in
                    [(Wish::Any, "Either side"), (Wish::Prop, "Prop"), (Wish::Hunter, "Hunter")]
                {
                    ui.selectable_value(&mut self.setup.wish, wish, label);
                }
            });
            let mut bots =
                self.setup.bots.unwrap_or(self.arena.settings().minimum_players.saturating_sub(1));
            if ui
                .add(
                    Slider::new(&mut bots, 1..=15)
                        .clamping(eframe::egui::SliderClamping::Edits)
                        .text("bots"),
                )
                .changed()
            {
                self.setup.bots = Some(bots);
                self.setup.options.set.retain(|set| set.key() != "minimum_players");
            }
            ui.add_space(12.0);
            let play = ui.add(
                Button::new(RichText::new("Play").size(26.0))
                    .fill(hud::BUTTON)
                    .min_size([ui.available_width(), 48.0].into()),
            );
            let quit = ui.button("Quit");
            if !self.notice.is_empty() {
                ui.small(&self.notice);
            }
            let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
            quit.clicked()
                .then_some(Next::Quit)
                .or((play.clicked() || is_entered).then_some(Next::Play))
        })
    }
}
