use super::*;

const HOUR: Duration = Duration::from_secs(3600);

#[test]
fn joining_first_makes_no_admin_and_the_code_works_once() {
    let mut club = Club::empty(json!({}));
    club.join(BOB);
    club.cannot(BOB, "/status", "only an admin");
    club.cannot(BOB, "/claim abcdefghij", "not the code");

    let mut club = Club::open(json!({}));
    assert_eq!(club.config().admins, [club.id(ANN)]);
    club.does(ANN, "/admin bob", "is now in admins");
    club.does(BOB, "/unadmin ann", "no longer in admins");
    club.cannot(ANN, "/status", "only an admin");
    let mut club = club.restart(Duration::ZERO, |_| {});
    assert!(!club.log().contains("/claim") && club.config().admins == [club.id(BOB)]);
    club.network.server.console("unadmin bob");
    assert!(club.log().contains("/claim "), "a server is never left with no way to an admin");
}

#[test]
fn a_ban_holds_at_once_and_after_a_restart_until_it_ends_or_is_lifted() {
    let mut club = Club::open(json!({}));
    club.cannot(ANN, "/ban ann", "is an admin");
    club.cannot(ANN, "/ban bob 2 moons", "such as 30m");
    club.log();
    club.does(ANN, "/ban bob 2h hid in the wall", "is banned until");
    assert!(club.log().contains(&format!(
        "ADMIN Ann ({}) used ban: Bob ({})",
        club.id(ANN),
        club.id(BOB)
    )));
    let told = club.denial(BOB).unwrap().to_string();
    assert!(
        told.contains("banned from this server until 20") && told.contains("hid in the wall"),
        "{told}"
    );
    assert_eq!(state(&club.network).players.len(), 1);

    let mut club = club.restart(HOUR, |_| {});
    assert_eq!(club.join_as(BOB, "Not Bob").unwrap().to_string(), told);
    let mut club = club.restart(3 * HOUR, |_| {});
    assert_eq!([club.join(ANN), club.join(BOB)], [None, None]);

    club.does(ANN, "/ban bob", "for good");
    let mut club = club.restart(1_000_000 * HOUR, |_| {});
    assert!(
        club.config().banned.len() == 1 && matches!(club.join(BOB), Some(Denial::Banned { .. }))
    );
    club.join(ANN);
    club.does(ANN, "/unban bob", "no longer banned");
    club.cannot(ANN, "/unban bob", "is not banned");
    assert!(club.config().banned.is_empty() && club.join(BOB).is_none());
}

#[test]
fn the_allowlist_and_the_observers_take_the_name_of_somebody_just_refused() {
    let mut club = Club::open(json!({}));
    club.does(ANN, "/allow bob", "only admins and those on it");
    assert_eq!(club.join(3), Some(Denial::NotAllowed));
    club.does(ANN, "/allow cat", "is now in allowlist");
    assert_eq!([club.join(3), club.join(ANN)], [None, None]);
    club.does(ANN, "/unallow cat", "no longer");
    assert_eq!(club.config().allowlist, [club.id(BOB)]);

    let follow = || ToHost::Follow(Some("Watcher".parse().unwrap()));
    assert_eq!(club.greet(2, follow()), Some(Denial::NotAnObserver));
    club.does(ANN, "/observer watcher", "is now in observers");
    assert_eq!(club.greet(2, follow()), None);
    club.does(ANN, "/unobserver watcher", "no longer");
    assert_eq!(club.denial(2), Some(Denial::NotAnObserver));
}

#[test]
fn a_stranger_who_knocks_under_a_players_name_does_not_get_what_is_meant_for_them() {
    let mut club = Club::open(json!({}));
    assert_eq!(club.join_as(3, "Bob"), Some(Denial::NameTaken));
    club.does(ANN, "/admin bob", "is now in admins");
    assert_eq!(club.config().admins, [club.id(ANN), club.id(BOB)]);
}

#[test]
fn a_name_is_kept_for_its_owner_until_it_is_released_and_a_given_one_sticks() {
    let mut club = Club::open(json!({}));
    club.cannot(ANN, "/rename bob ann", "somebody else's");
    club.does(ANN, "/rename bob Sir Robert", "is now Sir Robert");
    assert!(!club.player("Sir Robert").is_bot);
    let mut club = club.restart(Duration::ZERO, |_| {});
    assert_eq!(
        [club.join(ANN), club.join_as(3, "BOB"), club.join(BOB)],
        [None, Some(Denial::NameTaken), None]
    );
    club.does(ANN, "/players", "Ann (admin), Sir Robert");

    club.does(ANN, "/release-name bob", "no longer kept");
    club.does(ANN, "/release-name sir robert", "no longer kept");
    assert_eq!([club.join_as(3, "BOB"), club.join_as(BOB, "Robin")], [None, None]);
    club.does(ANN, "/players", "BOB, Robin");
}

#[test]
fn a_length_after_the_reason_bans_nobody_and_bans_can_be_listed() {
    let mut club = Club::open(json!({}));
    club.cannot(ANN, "/ban bob spam 2h", "the length goes before the reason");
    club.does(ANN, "/bans", "Nobody is banned");
    club.does(ANN, "/ban bob spam", "for good");
    club.does(ANN, "/bans", &format!("Bob ({}) for good. spam", club.id(BOB)));
    club.log();
    club.does(ANN, "/set password", "password is null");
    assert_eq!(club.log(), "");
}

#[test]
fn a_ban_that_has_ended_is_not_listed_even_before_it_leaves_the_file() {
    let mut club = Club::open(json!({}));
    club.does(ANN, "/ban bob 1m", "is banned until");
    wait(&mut club.network, 61 * TICK_RATE);
    club.does(ANN, "/bans", "Nobody is banned");
    assert_eq!(club.config().banned.len(), 1);
}
