//! The Settings page, on the title screen and over a match.

use std::ops::RangeInclusive;

use eframe::egui::{Button, Grid, Key, RichText, Slider, Ui};
use ph_view::Quality;

use crate::bindings::{self, Bindings, COMMANDS, Command};
use crate::preferences::{FIELDS_OF_VIEW, SENSITIVITIES};
use crate::shell::Shell;
use crate::theme::{self, choice, foot};

pub(crate) const WIDTH: f32 = 560.0;
const DOUBLE_CLICK_SECONDS: f64 = 0.5;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Picture,
    Sound,
    Mouse,
    Keys,
}

#[derive(Default)]
pub(crate) struct SettingsPage {
    tab: Tab,
    /// The place among the commands of the one that waits for its new key.
    rebinding: Option<usize>,
    /// When it began to wait, in seconds.
    asked_at: f64,
    /// The place of a command whose key was just taken.
    swapped: Option<usize>,
    /// The button that was just bound, until it is let go, so that it presses nothing else.
    held: Option<bindings::Button>,
}

impl SettingsPage {
    /// Whether the keys and the mouse are this page's alone just now.
    pub(crate) fn is_listening(&self) -> bool {
        self.rebinding.is_some() || self.held.is_some()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        theme::heading(ui, "Settings");
        if self.is_listening() {
            ui.disable();
            self.listen(ui, &mut shell.preferences.keys);
        }
        choice(
            ui,
            &mut self.tab,
            [
                (Tab::Picture, "Picture"),
                (Tab::Sound, "Sound"),
                (Tab::Mouse, "Mouse"),
                (Tab::Keys, "Keys"),
            ],
        );
        ui.separator();
        Grid::new(self.tab as u8)
            .spacing([14.0, if self.tab == Tab::Keys { 3.0 } else { 12.0 }])
            .show(ui, |ui| match self.tab {
                Tab::Picture => picture(ui, shell),
                Tab::Sound => sound(ui, shell),
                Tab::Mouse => mouse(ui, shell),
                Tab::Keys => self.keys(ui, &mut shell.preferences.keys),
            });
        if let Some(silence) = shell.silence.as_ref().filter(|_| self.tab == Tab::Sound) {
            ui.small(format!("{silence} Captions are shown instead."));
        }
        if let Some(place) = self.swapped
            && self.tab == Tab::Keys
        {
            let (command, _, words, _) = COMMANDS[place];
            let key = shell.preferences.keys.name_of(command);
            foot(ui, |ui| theme::problem(ui, &format!("{words} had that key, and now has {key}.")));
        }
        foot(ui, |ui| theme::problem(ui, &shell.file.problem));
    }

    fn listen(&mut self, ui: &Ui, keys: &mut Bindings) {
        let events: Vec<_> =
            ui.input(|input| input.events.iter().filter_map(bindings::Button::of).collect());
        let is_a_double_click = ui.input(|input| input.time) < self.asked_at + DOUBLE_CLICK_SECONDS;
        for (button, is_down) in events {
            let is_meant = is_down && !(is_a_double_click && button == bindings::Button::CLICK);
            if let Some(place) = self.rebinding.take_if(|_| is_meant) {
                // Esc gives up, unless it is the menu's own key that is being put back.
                if button != bindings::Button::Key(Key::Escape)
                    || COMMANDS[place].0 == Command::Menu
                {
                    self.swapped = keys.bind(place, button);
                }
                self.held = Some(button);
            }
            self.held.take_if(|held| *held == button && !is_down);
        }
        ui.request_repaint();
    }

    fn keys(&mut self, ui: &mut Ui, keys: &mut Bindings) {
        ui.spacing_mut().button_padding.y = 1.0;
        let half = COMMANDS.len().div_ceil(2);
        for place in
            (0..half).flat_map(|row| [row, row + half]).filter(|place| *place < COMMANDS.len())
        {
            let (command, _, words, _) = COMMANDS[place];
            ui.label(RichText::new(words).size(15.0));
            let is_waiting = self.rebinding == Some(place);
            let name =
                RichText::new(if is_waiting { "Press a key" } else { keys.name_of(command) })
                    .size(15.0);
            if ui.add_sized([120.0, 24.0], Button::new(name).selected(is_waiting)).clicked() {
                (self.rebinding, self.asked_at) = (Some(place), ui.input(|input| input.time));
            }
            if place >= half {
                ui.end_row();
            }
        }
        if ui.button("Usual keys").clicked() {
            (*keys, self.swapped) = (Bindings::default(), None);
        }
    }
}

fn row<T>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> T) {
    ui.add_sized([0.0, 32.0], eframe::egui::Label::new(label).extend());
    ui.horizontal(|ui| {
        ui.set_min_width(400.0);
        contents(ui)
    });
    ui.end_row();
}

fn picture(ui: &mut Ui, shell: &mut Shell) {
    let chosen = &mut shell.preferences;
    row(ui, "Quality", |ui| {
        choice(
            ui,
            &mut chosen.quality,
            [(None, "Automatic"), (Some(Quality::Low), "Low"), (Some(Quality::High), "High")],
        )
    });
    row(ui, "Screen", |ui| {
        choice(ui, &mut chosen.full_screen, [(false, "Window"), (true, "Full screen")])
    });
    row(ui, "Field of view", |ui| {
        ui.add(
            Slider::new(&mut chosen.field_of_view, FIELDS_OF_VIEW)
                .step_by(1.0)
                .max_decimals(0)
                .suffix("° high"),
        )
    });
    row(ui, "Size of text", |ui| {
        choice(
            ui,
            &mut chosen.text_size,
            [(0.85, "Small"), (1.0, "Usual"), (1.25, "Large"), (1.5, "Larger")],
        )
    });
    row(ui, "Hints", |ui| {
        if ui.add_enabled(!chosen.learnt.is_empty(), Button::new("Show them all again")).clicked() {
            chosen.learnt.clear();
        }
    });
}

fn mouse(ui: &mut Ui, shell: &mut Shell) {
    let chosen = &mut shell.preferences;
    let sensitivity = Slider::new(&mut chosen.sensitivity, SENSITIVITIES);
    row(ui, "Sensitivity", |ui| ui.add(sensitivity.logarithmic(true).max_decimals(2)));
    row(ui, "Up and down", |ui| {
        choice(ui, &mut chosen.invert_mouse, [(false, "Usual"), (true, "Inverted")])
    });
}

fn sound(ui: &mut Ui, shell: &mut Shell) {
    const PERCENT: RangeInclusive<f32> = 0.0..=100.0;
    let volumes = &mut shell.preferences.volumes;
    for (label, volume) in [
        ("Everything", &mut volumes.master),
        ("Effects", &mut volumes.effects),
        ("Taunts", &mut volumes.taunts),
        ("Voices", &mut volumes.voices),
    ] {
        row(ui, label, |ui| {
            let mut percent = (*volume * 100.0).round();
            if ui
                .add(Slider::new(&mut percent, PERCENT).step_by(1.0).max_decimals(0).suffix("%"))
                .changed()
            {
                *volume = percent / 100.0;
            }
        });
    }
    row(ui, "Captions", |ui| {
        choice(
            ui,
            &mut shell.preferences.captions,
            [(false, "Off"), (true, "Show where sounds come from")],
        )
    });
}
