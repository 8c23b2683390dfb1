//! The game in a real window, under a window manager.
#![cfg(target_os = "linux")]

mod desktop;

use desktop::{Desktop, Game, until};

const YARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../golden/yard.json");

/// By way of an invite with the wrong key, which leaves the address to be mended.
fn open_the_join_page(desktop: &Desktop) -> Game {
    let guest = desktop.play("Bob", &["join", &format!("127.0.0.1:25000/{}", "0".repeat(32))]);
    guest.wait_for("This host's key");
    // A second refusal shows that the page has been drawn, and takes keys.
    until("the Join page is up", || {
        desktop.press(&guest, "Return");
        (guest.log().matches("This host's key").count() > 1).then_some(())
    });
    guest
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool, xclip and a network namespace"]
fn a_friend_joins_by_a_copied_invite_and_the_host_chats_and_is_asked_before_ending_the_game() {
    let desktop = Desktop::new();
    let mut host = desktop.play("Ann", &["host", "--port", "25000", "--map", YARD]);
    host.wait_for("Ann joined");
    assert!(host.log().contains("192.168.8.2:25000") && !host.log().contains("172.17."));

    // Copy invite is the lobby's first button.
    let invite = until("the invite is on the clipboard", || {
        desktop.press(&host, "Tab Return");
        Some(desktop.run("xclip -o -selection clipboard")).filter(|text| !text.is_empty())
    });
    assert!(invite.starts_with("ph join 192.168.") && host.log().contains(&invite), "{invite}");

    let guest = open_the_join_page(&desktop);
    desktop.press(&guest, "ctrl+a ctrl+v Return");
    host.wait_for("Bob joined");

    // The first Esc takes the focus from the button, and closes the lobby.
    desktop.press(&host, "Escape Escape Return h i Return");
    host.wait_for("<Ann> hi");

    desktop.press(&host, "alt+F4 Return");
    assert!(host.process.0.try_wait().unwrap().is_none() && !guest.log().contains("closed"));
    desktop.press(&host, "alt+F4 Tab Tab Return");
    until("the host's game has ended", || host.process.0.try_wait().unwrap());
    guest.wait_for("The host has closed the game");

    let [kept] = ph_recording::matches_in(&host.home.join("replays")).unwrap().try_into().unwrap();
    let recording = ph_recording::open(&kept).unwrap();
    let rounds = ph_recording::Summary::read(&recording).unwrap().rounds;
    assert!(recording.is_complete() && rounds.is_empty(), "Enter started no match");
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and a network namespace"]
fn a_game_on_another_port_is_listed_on_a_network_with_no_default_route() {
    let desktop = Desktop::new();
    let host = desktop.play("Ann", &["host", "--port", "25000", "--map", YARD]);
    host.wait_for("Ann joined");
    let guest = open_the_join_page(&desktop);
    // After the address come the password, Join and the first game that is listed.
    desktop.press(&guest, "Tab Tab Tab Return");
    host.wait_for("Bob joined");
}
