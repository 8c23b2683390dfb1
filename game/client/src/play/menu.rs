//! The menus over a match.

use eframe::egui::{Align2, Slider, SliderClamping, Ui};
use ph_math::Fx;

use crate::app::Next;
use crate::hud;
use crate::remote::Hosting;
use crate::session::{Kept, Session};
use crate::settings::{self, SettingsPage};
use crate::shell::Shell;
use crate::theme::{self, button, main_button};

const WIDTH: f32 = 440.0;

pub(super) enum Menu {
    Closed,
    Main,
    Settings(SettingsPage),
}

impl Menu {
    /// The menu's key opens it, or goes back one page.
    pub(super) fn toggle(&mut self) {
        match self {
            Self::Settings(page) if page.is_listening() => {}
            Self::Closed | Self::Settings(_) => *self = Self::Main,
            Self::Main => *self = Self::Closed,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        shell: &mut Shell,
        session: &mut Session,
    ) -> Option<Next> {
        match self {
            Self::Closed => None,
            Self::Main => theme::card(ui, "menu", Align2::CENTER_CENTER, WIDTH, |ui| {
                self.main_page(ui, session)
            }),
            Self::Settings(page) => {
                let show = |ui: &mut Ui| {
                    page.show(ui, shell);
                    button(ui, "Back")
                };
                if theme::card(ui, "settings", Align2::CENTER_TOP, settings::WIDTH, show) {
                    *self = Self::Main;
                }
                None
            }
        }
    }

    fn main_page(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Next> {
        let people = session.reel().view().standings.iter().filter(|standing| !standing.is_bot);
        let people = people.map(|standing| standing.name.as_str()).collect::<Vec<_>>().join(", ");
        let hosting = session.remote().map(|remote| remote.hosting.as_mut());
        theme::heading(
            ui,
            match &hosting {
                None => "Paused",
                Some(None) => "The match goes on",
                Some(Some(Hosting { lobby: Some(_), .. })) => "Your lobby",
                Some(Some(_)) => "You are hosting",
            },
        );
        let goes_on = match hosting.flatten() {
            Some(hosting) => lobby(ui, hosting, &people),
            None => main_button(ui, "Back to the game"),
        };
        if goes_on {
            *self = Self::Closed;
        }
        if button(ui, "Settings") {
            *self = Self::Settings(SettingsPage::default());
        }
        ways_out(ui, "Start again", session)
    }
}

pub(super) fn after_the_match(ui: &Ui, session: &Session) -> Option<Next> {
    theme::card(ui, "over", Align2::CENTER_CENTER, WIDTH, |ui| {
        theme::heading(ui, "The match is over");
        hud::score_table(ui, session.reel().view());
        if matches!(session, Session::Remote(_)) {
            ui.label("The next one starts in a moment.");
        }
        ways_out(ui, "Play again", session)
    })
}

/// The invites, and until the match starts, its rules. True if the host goes back to the game.
fn lobby(ui: &mut Ui, hosting: &mut Hosting, people: &str) -> bool {
    for (audience, invite) in &hosting.invites {
        ui.horizontal(|ui| {
            if ui.button("Copy invite").clicked() {
                ui.copy_text(format!("ph join {invite}"));
            }
            ui.small(format!("{audience}: {}", invite.address));
        });
    }
    ui.label(format!("Here: {people}"));
    let Some(settings) = hosting.lobby.as_mut().map(|content| &mut content.settings) else {
        return main_button(ui, "Back to the game");
    };

    for (seconds, range, label) in [
        (&mut settings.hide_seconds, 5..=120, "seconds to hide"),
        (&mut settings.round_seconds, 30..=900, "seconds to seek"),
    ] {
        let mut whole = seconds.round();
        if ui
            .add(Slider::new(&mut whole, range).clamping(SliderClamping::Edits).text(label))
            .changed()
        {
            *seconds = Fx::int(whole);
        }
    }
    for (count, range, label) in [
        (&mut settings.rounds_per_map, 1..=12, "rounds"),
        (&mut settings.minimum_players, 0..=16, "players, with bots"),
    ] {
        ui.add(Slider::new(count, range).clamping(SliderClamping::Edits).text(label));
    }
    let starts = main_button(ui, "Start the match");
    if starts {
        hosting.start();
    }
    button(ui, "Try disguises") || starts
}

fn ways_out(ui: &mut Ui, again: &str, session: &Session) -> Option<Next> {
    let again = matches!(session, Session::Solo(_)).then_some((again, Next::Solo));
    let ways: Vec<_> =
        again.into_iter().chain([("Title screen", Next::Title), ("Quit", Next::Quit)]).collect();
    let next = ui.columns(ways.len(), |columns| {
        let pressed = columns
            .iter_mut()
            .zip(&ways)
            .filter_map(|(ui, (label, next))| button(ui, label).then_some(*next));
        pressed.fold(None, |_, next| Some(next))
    });
    ui.small(session.kept().to_string());
    if matches!(session.kept(), Kept::At(_)) {
        ui.small("Watch it under Replays, on the title screen.");
    }
    next
}
