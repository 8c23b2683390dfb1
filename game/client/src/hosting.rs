//! A server on a thread of this process, and its lobby.

use std::thread::JoinHandle;
use std::time::Duration;

use anyhow::Result;
use crossbeam::channel::{self, Sender};
use eframe::egui::{Button, RichText, Slider, SliderClamping, Ui, vec2};
use ph_content::{Override, Settings};
use ph_math::Fx;
use ph_player::Profile;
use ph_protocol::Invite;
use ph_rules::Name;
use ph_server::{Config, Folders, ListenOptions, Order, Service, Setting, Setup, Way};

use crate::Choices;
use crate::shell::Report;
use crate::theme::{self, button, foot, gold_button, main_button};

const COPIED_SECONDS: f64 = 2.5;

/// Dropping this stops it.
pub(crate) struct Hosting {
    ways_in: Vec<Way>,
    /// The rules that are being chosen, and which of them have been changed, until the match starts.
    lobby: Option<(Settings, Vec<Override>)>,
    /// What was last put on the clipboard, and until when its button says so.
    copied: Option<(String, f64)>,
    orders: Sender<Order>,
    thread: Option<JoinHandle<()>>,
}

impl Hosting {
    pub(crate) fn open(
        profile: &Profile,
        name: Name,
        choices: &Choices,
        report: Report,
    ) -> Result<Self> {
        let folders = Folders {
            content: profile.home.clone(),
            ..Folders::beside(profile.home.join("server").join("server.json"))
        };
        // An empty field on the Host page leaves the password to the file.
        let listen = ListenOptions {
            password: Some(choices.password.clone()).filter(|typed| !typed.is_empty()),
            ..choices.listen.clone()
        };
        let rules = choices.solo.options.set.iter().cloned().map(Setting::Rule);
        let set: Vec<Setting> = rules.chain(choices.server_keys.iter().cloned()).collect();
        let mut setup = Setup::read(&folders, &listen, &set)?;
        setup.first_map =
            Some(setup.stock.find_or_add(&choices.solo.options.map).map_err(anyhow::Error::msg)?);
        setup.owner = Some(profile.key.fingerprint());
        setup.is_a_lobby = true;
        setup.config.bot_skill = choices.solo.skill.unwrap_or(setup.config.bot_skill);
        if setup.config.server_name == Config::default().server_name {
            setup.config.server_name = format!("{name}'s game");
        }
        let lobby = Some((setup.check()?.settings, Vec::new()));

        let service = Service::open(setup, folders)?;
        let (orders, taken) = channel::unbounded();
        let ways_in = service.ways_in();
        ways_in.iter().flat_map(Way::lines).for_each(|line| report(&line));
        let serve = move || {
            _ = service.run(&taken, move |level, text| report(&format!("{level:<7} {text}")))
        };
        Ok(Self {
            ways_in,
            lobby,
            copied: None,
            orders,
            thread: Some(std::thread::Builder::new().name("server".into()).spawn(serve)?),
        })
    }

    /// The host joins like anybody else.
    pub(crate) fn own_invite(&self) -> Invite {
        self.ways_in[self.ways_in.len() - 1].invite.clone()
    }

    /// The invites, and until the match starts, its rules. True if the host goes back to the game.
    pub(crate) fn show(&mut self, ui: &mut Ui, people: &str) -> bool {
        theme::heading(ui, if self.lobby.is_some() { "Your lobby" } else { "You are hosting" });
        (0..self.ways_in.len()).for_each(|place| self.show_invite(ui, place));
        ui.label(format!("Here: {people}"));
        let Some((settings, changes)) = &mut self.lobby else {
            return foot(ui, |ui| main_button(ui, "Back to the game"));
        };
        choose_rules(ui, settings, changes);
        // Enter is for the chat here, and a match that it started by mistake could not be taken back.
        let starts = foot(ui, |ui| gold_button(ui, "Start the match"));
        if let Some((_, changes)) = self.lobby.take_if(|_| starts) {
            self.orders.send(Order::Start(changes)).ok();
        }
        button(ui, "Try disguises") || starts
    }

    fn show_invite(&mut self, ui: &mut Ui, place: usize) {
        let Way { audience, invite, page } = &self.ways_in[place];
        let (line, now) = (format!("ph join {invite}"), ui.input(|input| input.time));
        ui.horizontal_wrapped(|ui| {
            for (label, text) in [("Copy invite", Some(&line)), ("Copy link", page.as_ref())] {
                let Some(text) = text else { continue };
                let is_copied =
                    self.copied.as_ref().is_some_and(|(it, until)| it == text && now < *until);
                let button = Button::new(if is_copied { "Copied" } else { label });
                if ui.add(button.selected(is_copied).min_size(vec2(112.0, 0.0))).clicked() {
                    ui.copy_text(text.clone());
                    self.copied = Some((text.clone(), now + COPIED_SECONDS));
                }
            }
            ui.small(*audience);
        });
        ui.label(RichText::new(invite.to_string()).monospace().size(12.5));
    }

    /// Closes the server, and calls `meanwhile` until it has said its last.
    pub(crate) fn stop(self, mut meanwhile: impl FnMut()) {
        self.orders.send(Order::Stop).ok();
        while self.thread.as_ref().is_some_and(|thread| !thread.is_finished()) {
            meanwhile();
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

fn choose_rules(ui: &mut Ui, settings: &mut Settings, changes: &mut Vec<Override>) {
    let mut slider = |key: &str, value: &mut u32, range, label: &str| {
        if ui.add(Slider::new(value, range).clamping(SliderClamping::Edits).text(label)).changed() {
            changes.retain(|change| change.key() != key);
            changes.push(Override::new(key, *value));
        }
    };
    for (key, seconds, range, label) in [
        ("hide_seconds", &mut settings.hide_seconds, 5..=120, "seconds to hide"),
        ("round_seconds", &mut settings.round_seconds, 30..=900, "seconds to seek"),
    ] {
        let mut whole = seconds.round() as u32;
        slider(key, &mut whole, range, label);
        *seconds = Fx::int(whole as i32);
    }
    slider("rounds_per_map", &mut settings.rounds_per_map, 1..=12, "rounds");
    slider("minimum_players", &mut settings.minimum_players, 0..=16, "players, with bots");
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.orders.send(Order::Stop).ok();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}
