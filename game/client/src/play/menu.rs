//! The menus over a match.

use eframe::egui::{Align2, Button, RichText, Slider, SliderClamping, Ui};
use ph_math::Fx;

use crate::app::Next;
use crate::hud;
use crate::remote::Hosting;
use crate::session::{Kept, Session};

pub(super) fn during_the_match(ui: &Ui, session: &mut Session, is_open: &mut bool) -> Option<Next> {
    hud::dialog(ui, "menu", Align2::CENTER_CENTER, |ui| {
        let people = session.reel().view().standings.iter().filter(|standing| !standing.is_bot);
        let people = people.map(|standing| standing.name.as_str()).collect::<Vec<_>>().join(", ");
        match session.remote().map(|remote| &mut remote.hosting) {
            None => drop(ui.heading("Paused")),
            Some(None) => drop(ui.heading("The match goes on")),
            Some(Some(hosting)) => *is_open &= !lobby(ui, hosting, &people),
        }
        *is_open &= !ui.button("Back to the game").clicked();
        ways_out(ui, "Start again", session)
    })
}

pub(super) fn after_the_match(ui: &Ui, session: &Session) -> Option<Next> {
    hud::dialog(ui, "over", Align2::CENTER_CENTER, |ui| {
        ui.heading("The match is over");
        hud::score_table(ui, session.reel().view());
        if matches!(session, Session::Remote(_)) {
            ui.label("The next one starts in a moment.");
        }
        ways_out(ui, "Play again", session)
    })
}

/// The invites, and until the match starts, its rules. True if the host has just started it.
fn lobby(ui: &mut Ui, hosting: &mut Hosting, people: &str) -> bool {
    ui.heading(if hosting.lobby.is_some() { "Your lobby" } else { "You are hosting" });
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
        return false;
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
    let starts = ui
        .add(Button::new(RichText::new("Start the match").size(22.0)).fill(hud::BUTTON))
        .clicked();
    if starts {
        hosting.start();
    }
    starts
}

fn ways_out(ui: &mut Ui, again: &str, session: &Session) -> Option<Next> {
    let mut next = None;
    let again = matches!(session, Session::Solo(_)).then_some((again, Next::Solo));
    ui.horizontal(|ui| {
        for (label, choice) in
            again.into_iter().chain([("Title screen", Next::Title), ("Quit", Next::Quit)])
        {
            if ui.button(label).clicked() {
                next = Some(choice);
            }
        }
    });
    ui.small(session.kept().to_string());
    if matches!(session.kept(), Kept::At(_)) {
        ui.small("Watch it under Replays, on the title screen.");
    }
    next
}
