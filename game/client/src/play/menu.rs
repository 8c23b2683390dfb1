//! The menus over a match.

use eframe::egui::{Align2, Key, Slider, SliderClamping, Ui};
use ph_content::Override;
use ph_math::Fx;
use ph_protocol::{Ballot, tidy_words};

use super::inbox::Inbox;
use crate::app::Next;
use crate::remote::{Hosting, Lobby};
use crate::session::{Kept, Session};
use crate::settings::{self, SettingsPage};
use crate::shell::Shell;
use crate::theme::{self, button, main_button};
use crate::{hud, progress};

const WIDTH: f32 = 440.0;

pub(super) enum Menu {
    Closed,
    Main,
    Vote,
    Progress,
    Settings(SettingsPage),
}

impl Menu {
    /// The menu's key opens it, or goes back one page.
    pub(super) fn toggle(&mut self) {
        match self {
            Self::Settings(page) if page.is_listening() => {}
            Self::Closed | Self::Progress | Self::Settings(_) => *self = Self::Main,
            Self::Main | Self::Vote => *self = Self::Closed,
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        shell: &mut Shell,
        session: &mut Session,
        inbox: &Inbox,
    ) -> Option<Next> {
        match self {
            Self::Closed => None,
            Self::Vote => {
                let show = |ui: &mut Ui| {
                    theme::heading(ui, "The next map");
                    inbox
                        .ballot
                        .as_ref()
                        .is_none_or(|ballot| vote(ui, ballot, session) | button(ui, "Not now"))
                };
                if inbox.ballot.is_none()
                    || theme::card(ui, "vote", Align2::CENTER_CENTER, WIDTH, show)
                {
                    *self = Self::Closed;
                }
                None
            }
            Self::Progress => {
                let show = |ui: &mut Ui| {
                    let place =
                        if session.remote().is_some() { "On this server" } else { "With bots" };
                    progress::page(ui, place, &inbox.progress.clone().unwrap_or_default());
                    button(ui, "Back")
                };
                if theme::card(ui, "progress", Align2::CENTER_CENTER, progress::WIDTH, show) {
                    *self = Self::Main;
                }
                None
            }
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
        ui.columns_const(|[left, right]| {
            if button(left, "Settings") {
                *self = Self::Settings(SettingsPage::default());
            }
            if button(right, "Progress") {
                *self = Self::Progress;
            }
        });
        ways_out(ui, "Start again", session)
    }
}

pub(super) fn after_the_match(ui: &Ui, session: &mut Session, inbox: &Inbox) -> Option<Next> {
    let room = ui.content_rect().height() - if inbox.ballot.is_some() { 400.0 } else { 250.0 };
    theme::card(ui, "over", Align2::CENTER_CENTER, WIDTH, |ui| {
        theme::heading(ui, "The match is over");
        hud::score_table(ui, session.reel().view(), room.max(100.0));
        if let Some(ballot) = &inbox.ballot {
            ui.label("Vote for the next map:");
            vote(ui, ballot, session);
        } else if matches!(session, Session::Remote(_)) {
            ui.label("The next one starts in a moment.");
        }
        ways_out(ui, "Play again", session)
    })
}

/// True if the player has just voted, with a click or a number.
fn vote(ui: &mut Ui, ballot: &Ballot, session: &mut Session) -> bool {
    const NUMBERS: [Key; 5] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5];
    let mut mine = ballot.choices.iter().position(|choice| choice.is_mine);
    let labels = ballot.choices.iter().take(NUMBERS.len()).enumerate().map(|(place, choice)| {
        let votes = if choice.votes == 0 { String::new() } else { format!(" ({})", choice.votes) };
        (Some(place), format!("{}  {:.40}{votes}", place + 1, tidy_words(&choice.title)))
    });
    let clicked = theme::choice(ui, &mut mine, labels).then_some(mine).flatten();
    let typed = NUMBERS
        .iter()
        .take(ballot.choices.len())
        .position(|key| ui.input(|input| input.key_pressed(*key)));
    let chosen = clicked.or(typed.filter(|_| !ui.ctx().text_edit_focused()));
    chosen.inspect(|place| session.say(&format!("/vote {}", place + 1))).is_some()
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
    let Some(Lobby { settings, changes }) = &mut hosting.lobby else {
        return main_button(ui, "Back to the game");
    };

    let mut change = |key: &str, value: i64| {
        changes.retain(|change| change.key() != key);
        changes.push(Override::new(key, value));
    };
    for (key, seconds, range, label) in [
        ("hide_seconds", &mut settings.hide_seconds, 5..=120, "seconds to hide"),
        ("round_seconds", &mut settings.round_seconds, 30..=900, "seconds to seek"),
    ] {
        let mut whole = seconds.round();
        if ui
            .add(Slider::new(&mut whole, range).clamping(SliderClamping::Edits).text(label))
            .changed()
        {
            *seconds = Fx::int(whole);
            change(key, whole.into());
        }
    }
    for (key, count, range, label) in [
        ("rounds_per_map", &mut settings.rounds_per_map, 1..=12, "rounds"),
        ("minimum_players", &mut settings.minimum_players, 0..=16, "players, with bots"),
    ] {
        if ui.add(Slider::new(count, range).clamping(SliderClamping::Edits).text(label)).changed() {
            change(key, (*count).into());
        }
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
