//! What a player is told when they cannot play, and what they can then do about it.

use std::fs;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use crate::browser::{Brand, Browser};
use crate::driver::Device;
use crate::native::Hunter;
use crate::servers::{start_nginx, start_server, type_at_the_console};
use crate::{MIDDLE, join, until};

const JOIN_AGAIN: [i32; 2] = [250, 256];
const WORDS: &str = "document.querySelector('p').textContent";

fn ask_to_join(brand: Brand, page: &str, name: &str) -> Browser {
    let mut browser = Browser::open(brand, page);
    browser.wait_for_the_game();
    browser.type_text(name);
    browser.press("Enter");
    browser
}

fn is_playing(hunter: &Hunter, name: &str) -> Option<()> {
    hunter.seen().view.standings.iter().find(|standing| standing.name.as_str() == name).map(drop)
}

fn press_the_pages_own_button(browser: &mut Browser) {
    browser.evaluate("document.querySelector('button').click()");
}

in_both_browsers!(a_name_that_is_taken_is_asked_for_again);
fn a_name_that_is_taken_is_asked_for_again(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, invite) = start_server(folder.path());
    let hunter = Hunter::join(&invite);
    until("the name is taken", || is_playing(&hunter, "Native"));
    let mut browser = ask_to_join(brand, &invite.page(), "Native");
    assert!(browser.wait_for_the_line("That name is kept").contains("import your profile"));
    browser.wait_for_frames();
    browser.screenshot("name-taken");
    browser.type_text("Two");
    browser.press("Enter");
    until("the new name is in", || is_playing(&hunter, "NativeTwo"));
}

in_both_browsers!(no_password_is_no_guess_and_a_kick_spoils_neither_the_password_nor_the_reason);
fn no_password_is_no_guess_and_a_kick_spoils_neither_the_password_nor_the_reason(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (mut server, invite) = start_server(folder.path());
    let hunter = Hunter::join(&invite);
    until("the hunter is in", || is_playing(&hunter, "Native"));
    type_at_the_console(&mut server, "set password sesame");
    let mut browser = ask_to_join(brand, &invite.page(), "Webster");
    // Three wrong guesses would lock the address out.
    for tries in 1..=4 {
        until("a password is asked for", || {
            (browser.count_lines("This game has a password") == tries).then_some(())
        });
        browser.wait_for_frames();
        browser.type_text(if tries == 4 { "wrong" } else { "" });
        browser.press("Enter");
    }
    browser.wait_for_the_line("That is not the password");
    browser.wait_for_frames();
    browser.screenshot("wrong-password");
    browser.type_text("sesame");
    browser.press("Enter");
    until("the player is in", || hunter.prop());
    browser.wait_for_frames();
    browser.click(MIDDLE);
    browser.wait_for("!!document.pointerLockElement");

    browser.hold("w", true);
    type_at_the_console(&mut server, "kick Webster too loud");
    browser.wait_for_the_line("An admin has kicked you: too loud");
    until("the player is out", || is_playing(&hunter, "Webster").is_none().then_some(()));
    browser.hold("w", false);
    browser.type_text("wwgg");
    browser.press("Enter");
    // By then the keys are listened to again, and Enter still does not join.
    std::thread::sleep(Duration::from_secs(2));
    browser.press("Enter");
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(1) {
        browser.wait_for_frames();
        assert_eq!(is_playing(&hunter, "Webster"), None);
    }
    browser.screenshot("kicked");
    browser.click(JOIN_AGAIN);
    until("the same password has let them in", || is_playing(&hunter, "Webster"));
}

in_both_browsers!(a_server_that_is_stopped_killed_or_hung_gets_a_next_step);
fn a_server_that_is_stopped_killed_or_hung_gets_a_next_step(brand: Brand) {
    for (signal, told) in [
        (Signal::TERM, "The host has closed the game. Join again once"),
        (Signal::KILL, "The game has stopped answering. If you can join again"),
        (Signal::STOP, "The game has stopped answering. If you can join again"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let (server, invite) = start_server(folder.path());
        let hunter = Hunter::join(&invite);
        let mut browser = join(brand, &invite.page(), &hunter);
        kill_process(Pid::from_child(&server.0), signal).unwrap();
        browser.wait_for_the_line(told);
        browser.wait_for_frames();
        browser.screenshot("server-gone");
        let console = browser.console().concat();
        assert!(!console.contains("UDP") && !console.contains("proxy"), "{console}");
    }
}

in_both_browsers!(a_download_that_fails_gets_a_sentence_and_another_try);
fn a_download_that_fails_gets_a_sentence_and_another_try(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let built = concat!(env!("CARGO_MANIFEST_DIR"), "/browser");
    for file in fs::read_dir(built).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    let game = folder.path().join("ph.packed");
    let whole = fs::read(&game).unwrap();
    fs::write(&game, &whole[..whole.len() / 2]).unwrap();
    let location = "root .; types { text/html html; text/javascript js; }";
    let (_nginx, port) = start_nginx(folder.path(), location);
    let mut browser = Browser::open(brand, &format!("http://127.0.0.1:{port}/"));
    browser.wait_for(&format!("{WORDS}.startsWith('The game could not be downloaded. Check')"));
    browser.screenshot("download-failed");
    fs::write(&game, whole).unwrap();
    press_the_pages_own_button(&mut browser);
    // Nothing can be asked of a page while it is being replaced.
    std::thread::sleep(Duration::from_secs(2));
    browser.wait_for("document.querySelector('#cover').hidden");
}

in_both_browsers!(a_phone_is_told_that_it_has_no_controls_before_it_takes_a_seat);
fn a_phone_is_told_that_it_has_no_controls_before_it_takes_a_seat(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, invite) = start_server(folder.path());
    let mut browser = Browser::open_on(brand, Device::Phone, &invite.page());
    browser.wait_for(&format!("{WORDS}.includes('a keyboard and a mouse')"));
    browser.screenshot("phone");
    assert_eq!(browser.evaluate("document.querySelector('progress').value"), 0);
    press_the_pages_own_button(&mut browser);
    browser.wait_for_the_game();
}
