//! The menus over a match.

use eframe::egui::{Align2, Key, Slider, Ui};
use ph_protocol::{Ballot, tidy_words};
use ph_rules::View;

use super::inbox::Inbox;
use crate::app::Next;
use crate::preferences::{PLAYER_VOLUMES, Preferences};
use crate::session::{Kept, Session};
use crate::settings::{self, SettingsPage};
use crate::shell::Shell;
use crate::theme::{self, button, foot, main_button};
use crate::{hud, progress};

const WIDTH: f32 = 440.0;

pub(super) enum Menu {
    Closed,
    Main,
    Vote,
    Voices,
    Progress,
    Settings(SettingsPage),
    /// A host is asked whether they mean to go there.
    Leaving(Next),
}

impl Menu {
    /// The menu's key opens it, or goes back one page.
    pub(super) fn toggle(&mut self) {
        match self {
            Self::Settings(page) if page.is_listening() => {}
            Self::Closed | Self::Progress | Self::Voices | Self::Settings(_) | Self::Leaving(_) => {
                *self = Self::Main
            }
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
        let place = place_of_a_card(ui, session);
        let is_done = match self {
            Self::Closed => false,
            Self::Leaving(next) => {
                let answer =
                    theme::card(ui, "leaving", place, WIDTH, |ui| ask_the_host(ui, session));
                if answer == Some(true) {
                    return Some(*next);
                }
                answer.is_some()
            }
            Self::Main => {
                return theme::card(ui, "menu", place, WIDTH, |ui| self.main_page(ui, session));
            }
            Self::Vote => inbox.ballot.as_ref().is_none_or(|ballot| {
                theme::card(ui, "vote", place, WIDTH, |ui| {
                    theme::heading(ui, "The next map");
                    vote(ui, ballot, session) | foot(ui, |ui| button(ui, "Not now"))
                })
            }),
            Self::Voices => theme::card(ui, "voices", place, WIDTH, |ui| {
                voices(ui, session.reel().view(), &mut shell.preferences);
                foot(ui, |ui| button(ui, "Back"))
            }),
            Self::Progress => {
                theme::card(ui, "progress", Align2::CENTER_CENTER, progress::WIDTH, |ui| {
                    let place =
                        if session.remote().is_some() { "On this server" } else { "With bots" };
                    progress::page(ui, place, &inbox.progress.clone().unwrap_or_default());
                    foot(ui, |ui| button(ui, "Back"))
                })
            }
            Self::Settings(page) => {
                theme::card(ui, "settings", Align2::CENTER_TOP, settings::WIDTH, |ui| {
                    page.show(ui, shell);
                    foot(ui, |ui| button(ui, "Back"))
                })
            }
        };
        if is_done {
            *self = if matches!(self, Self::Vote) { Self::Closed } else { Self::Main };
        }
        None
    }

    fn main_page(&mut self, ui: &mut Ui, session: &mut Session) -> Option<Next> {
        if main_part(ui, session) {
            *self = Self::Closed;
        }
        let pages: [(_, fn() -> Self); _] = [
            ("Settings", || Self::Settings(SettingsPage::default())),
            ("Progress", || Self::Progress),
            ("Voices", || Self::Voices),
        ];
        let count = if session.remote().is_some() { 3 } else { 2 };
        if let Some(open) = theme::button_row(ui, &pages[..count]) {
            *self = open();
        }
        ways_out(ui, "Start again", session)
    }
}

fn place_of_a_card(ui: &Ui, session: &Session) -> Align2 {
    match session {
        Session::Remote(_) => hud::place_beside_the_chat(ui, WIDTH),
        Session::Solo(_) => Align2::CENTER_CENTER,
    }
}

/// Whether they do mean to end the game, once they have said.
fn ask_the_host(ui: &mut Ui, session: &Session) -> Option<bool> {
    theme::heading(ui, "End the game");
    ui.label(match session.guests() {
        1 => "You are the host. If you leave, the game ends for your guest too.".into(),
        guests => {
            format!("You are the host. If you leave, the game ends for your {guests} guests too.")
        }
    });
    let stays = main_button(ui, "Keep playing");
    button(ui, "End it for everybody").then_some(true).or(stays.then_some(false))
}

/// True if the player goes back to the game.
fn main_part(ui: &mut Ui, session: &mut Session) -> bool {
    #[cfg(not(target_family = "wasm"))]
    if let Session::Remote(remote) = session
        && let Some(hosting) = &mut remote.hosting
    {
        let people = remote.reel.view().standings.iter().filter(|standing| !standing.is_bot);
        let names: Vec<&str> = people.map(|standing| standing.name.as_str()).collect();
        return hosting.show(ui, &names.join(", "));
    }
    theme::heading(ui, if session.remote().is_some() { "The match goes on" } else { "Paused" });
    main_button(ui, "Back to the game")
}

pub(super) fn after_the_match(ui: &Ui, session: &mut Session, inbox: &Inbox) -> Option<Next> {
    let room = ui.content_rect().height() - if inbox.ballot.is_some() { 400.0 } else { 250.0 };
    theme::card(ui, "over", place_of_a_card(ui, session), WIDTH, |ui| {
        theme::heading(ui, "The match is over");
        hud::score_table(ui, session.reel().view(), room.max(100.0));
        if let Some(ballot) = &inbox.ballot {
            ui.label("Vote for the next map:");
            vote(ui, ballot, session);
        } else if matches!(session, Session::Remote(_)) {
            ui.label("The next one starts in a moment.");
        }
        foot(ui, |ui| ways_out(ui, "Play again", session))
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
    let Some(place) = clicked.or(typed.filter(|_| !ui.ctx().text_edit_focused())) else {
        return false;
    };
    session.say(&format!("/vote {}", place + 1));
    true
}

/// A slider for each other person's voice.
fn voices(ui: &mut Ui, view: &View, preferences: &mut Preferences) {
    theme::heading(ui, "Voices");
    let others: Vec<_> =
        view.standings.iter().filter(|other| !other.is_bot && Some(other.id) != view.me).collect();
    ui.small(if others.is_empty() {
        "Nobody else is here."
    } else {
        "To shut out somebody's chat as well, say /ignore and their name."
    });
    for other in others {
        let mut volume = preferences.volume_of(other.name);
        let slider = Slider::new(&mut volume, PLAYER_VOLUMES)
            .step_by(0.05)
            .custom_formatter(|volume, _| format!("{:.0}%", 100.0 * volume));
        if ui.add(slider.text(other.name.as_str())).changed() {
            preferences.player_volumes.insert(other.name.to_string(), volume);
        }
    }
}

fn ways_out(ui: &mut Ui, again: &str, session: &mut Session) -> Option<Next> {
    let again = matches!(session, Session::Solo(_)).then_some((again, Next::Solo));
    let quit = cfg!(not(target_family = "wasm")).then_some(("Quit", Next::Quit));
    let ways: Vec<_> =
        again.into_iter().chain([("Title screen", Next::Title)]).chain(quit).collect();
    let next = theme::button_row(ui, &ways).copied();
    #[cfg(target_family = "wasm")]
    offer_to_save(ui, session);
    ui.small(session.kept().to_string());
    if matches!(session.kept(), Kept::At(_)) {
        ui.small("Watch it under Replays, on the title screen.");
    }
    next
}

#[cfg(target_family = "wasm")]
fn offer_to_save(ui: &mut Ui, session: &mut Session) {
    let is_online = session.remote().is_some();
    if is_online && session.recording().is_empty() {
        return;
    }
    if button(ui, if is_online { "Save the finished rounds" } else { "Save the recording" })
        && let (Ok(bytes), Some(arena)) = (session.recording_to_save(), session.arena())
    {
        crate::window::download(&format!("{}.rec", arena.content().map.id), &bytes);
    }
    if is_online && session.reel().view().phase.is_in_play() {
        ui.small("This round, with its bookmarks, can be saved once it is over.");
    }
}
