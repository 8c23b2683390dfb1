use ph_server::{Access, COMMANDS};

use super::*;

#[test]
fn a_line_reaches_everybody_as_plain_text_under_its_speakers_name_and_no_faster_than_allowed() {
    let mut club = Club::open(json!({}));
    assert_eq!(club.say(BOB, "!!! hello"), "Bob: !!! hello");
    assert_eq!(club.heard(ANN), "Bob: !!! hello");
    assert!(club.log().contains("CHAT <Bob> !!! hello\n"));

    let bob = &mut club.network.nodes[club.nodes[BOB]].client;
    (0..5).for_each(|nth| bob.say(&format!("line {nth}")));
    wait(&mut club.network, 30);
    assert_eq!(club.heard(BOB), "Bob: line 0\n* Too fast: that was not sent");

    club.log();
    club.network.server.console("say one\u{1b}[2J\ntwo\u{202e}");
    wait(&mut club.network, 10);
    assert_eq!(club.heard(BOB), "* one [2J two");
    assert_eq!(club.log(), "ADMIN The console used say: Said: one [2J two\n");
    for name in ["SERVER", "\u{405}erver", "B\u{43e}b", "B0B"] {
        assert_eq!(club.join_as(2, name), Some(Denial::NameTaken), "{name}");
    }
    assert!(["Big  Al", "Bob\u{3164}"].iter().all(|name| name.parse::<Name>().is_err()));
}

#[test]
fn whoever_is_ignored_or_muted_is_not_heard_after_a_restart_either() {
    let mut club = Club::open(json!({}));
    club.does(BOB, "/ignore ann", "no longer see what Ann says");
    club.cannot(BOB, "/ignore bob", "that is you");
    club.does(ANN, "/mute bob", "is muted");
    let mut club = club.restart(Duration::ZERO, |_| {});
    assert_eq!([club.join(ANN), club.join(BOB)], [None, None]);
    assert_eq!(club.say(BOB, "let me speak"), "* An admin has muted you");
    assert_eq!([club.heard(ANN), club.say(ANN, "hush"), club.heard(BOB)], ["", "Ann: hush", ""]);

    club.does(BOB, "/ignore ann", "You see what Ann says");
    club.does(ANN, "/unmute bob", "no longer muted");
    club.say(ANN, "go on");
    assert_eq!([club.heard(BOB), club.say(BOB, "thanks")], ["Ann: go on", "Bob: thanks"]);
}

#[test]
fn every_admin_command_is_refused_to_others_and_changes_nothing() {
    let mut club = Club::open(json!({}));
    let (before, _) = (fs::read(club.path("server.json")).unwrap(), club.log());
    let offered = club.say(BOB, "/help");
    for command in COMMANDS {
        let is_offered = offered.split([' ', ',', '\n']).any(|word| word == command.name);
        assert_eq!(is_offered, command.access == Access::Anybody, "{}", command.name);
        if !is_offered {
            let words = if command.arguments.is_empty() { "" } else { "Ann" };
            club.cannot(
                BOB,
                &format!("!{} {words}", command.name.to_uppercase()),
                "only an admin can use",
            );
        }
        club.does(ANN, &format!("/help {}", command.name), command.help);
    }
    club.cannot(BOB, "/claim abcdefghij", "has an admin already");
    assert!(fs::read(club.path("server.json")).unwrap() == before && !club.log().contains("ADMIN"));
}

#[test]
fn every_command_is_in_the_manual_and_is_carried_out_by_a_test() {
    let tests = [
        include_str!("mod.rs"),
        include_str!("chat.rs"),
        include_str!("keeping.rs"),
        include_str!("maps.rs"),
        include_str!("moderation.rs"),
        include_str!("progress.rs"),
        include_str!("running.rs"),
    ]
    .concat();
    let done = tests
        .split("club.does(")
        .filter_map(|call| call.split_once("\"/")?.1.split([' ', '"']).next());
    let (done, manual): (BTreeSet<&str>, _) =
        (done.collect(), include_str!("../../../../../docs/commands.md"));
    for command in COMMANDS {
        // The tests of a real process stop it from its console.
        assert!(done.contains(command.name) || command.name == "stop", "{}", command.name);
        let usage = format!("{} {}", command.name, command.arguments.replace('|', "\\|"));
        let row = format!("| `{}` | {} |", usage.trim_end(), command.help);
        assert!(manual.contains(&row), "{row}");
    }
}

#[test]
fn a_command_that_is_mistyped_or_names_nobody_or_several_says_so_and_does_nothing() {
    let mut club = Club::open(json!({}));
    assert_eq!(club.join(2), None);
    club.cannot(ANN, "/kik bob", "the nearest is kick");
    club.cannot(ANN, "/kick", "/kick PLAYER [REASON]");
    club.cannot(ANN, "/restart now", "/restart: ");
    club.cannot(ANN, "/ban \"Bo\" cheating", "no player is called \"Bo\"");
    club.cannot(ANN, "/kick zed", "no player is called \"zed\"");
    club.cannot(ANN, "/kick bo", "that could be Bob");
    club.cannot(ANN, "/ban bobby dave cheating", "does not begin with any player's whole name");
    club.cannot(ANN, "/slay bo", "Bob or Bobby Tables");
    club.does(ANN, "/players", "3 of 16: Ann (admin), Bob, Bobby Tables");
    club.does(ANN, "/kick bobby tables too many tables", "Bobby Tables");
    assert_eq!(
        [club.denial(BOB), club.denial(2)],
        [None, Some(Denial::Kicked { reason: "too many tables".into() })]
    );
    assert_eq!(club.join(2), None);
}

#[test]
fn players_ask_for_a_side_and_read_the_rules() {
    let mut club = Club::open(json!({}));
    club.does(BOB, "/hunter", "hunt");
    club.does(ANN, "/prop", "hide");
    assert_eq!([club.player("Bob").wish, club.player("Ann").wish], [Wish::Hunter, Wish::Prop]);
    club.does(BOB, "/any", "either");
    assert_eq!(club.player("Bob").wish, Wish::Any);
    club.does(BOB, "/rules", "hide_seconds=600");
    assert!(!club.say(BOB, "/rules").contains("run_speed"));
    club.does(BOB, "/rules run_speed", "run_speed=6.5");
    Club::open(json!({"allow_side_choice": false})).cannot(BOB, "/hunter", "only drawn");
}
