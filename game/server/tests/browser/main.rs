//! The browser client in headless Chromium and Firefox, against a real server on loopback.
//! Run `cargo xtask web` first.
#![cfg(target_os = "linux")]

/// Makes two tests of a function that takes a [`Brand`]: `NAME::chromium` and `NAME::firefox`.
macro_rules! in_both_browsers {
    ($test:ident) => {
        mod $test {
            #[test]
            #[ignore = "needs Chromium, and a server built after `cargo xtask web`"]
            fn chromium() {
                let _turn = crate::take_turn();
                super::$test(crate::Brand::Chromium);
            }

            #[test]
            #[ignore = "needs Firefox, and a server built after `cargo xtask web`"]
            fn firefox() {
                let _turn = crate::take_turn();
                crate::again_if_the_browser_hangs(|| super::$test(crate::Brand::Firefox));
            }
        }
    };
}

mod browser;
mod chromium;
mod driver;
mod firefox;
mod harness;
mod keeping;
mod native;
mod refusals;
mod remote;
mod servers;

use std::path::Path;
use std::process::Child;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use ph_protocol::Invite;
use ph_rules::{Cause, Phase, Shape, What};
use rustix::process::{Pid, Signal, kill_process};

use browser::{Brand, Browser};
use driver::Device;
use native::Hunter;
use servers::{start_nginx, start_server};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const PATIENCE: Duration = Duration::from_secs(60);
const MIDDLE: [i32; 2] = [480, 100];
/// The button, on the page that asks for a name.
const EXPORT_OR_IMPORT: [i32; 2] = [250, 415];

/// Ends its process when a test does, however that goes.
struct Process(Child);

impl Process {
    fn stop(&mut self) {
        if self.0.try_wait().is_ok_and(|ended| ended.is_none()) {
            // One that a test has hung would not hear the first.
            for signal in [Signal::TERM, Signal::CONT] {
                kill_process(Pid::from_child(&self.0), signal).ok();
            }
            self.0.wait().ok();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

#[track_caller]
fn until<T>(what: &str, mut step: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = step() {
            return result;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Drawing in software takes every core, so the tests go one at a time.
fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// On a busy machine, headless Firefox now and then stops answering, and sits idle. The cause is
/// not known. Only that gets another try, so a page that always hangs still fails.
fn again_if_the_browser_hangs(test: fn()) {
    for _ in 0..2 {
        let Err(failure) = std::panic::catch_unwind(test) else { return };
        if !failure.downcast_ref::<String>().is_some_and(|it| it.starts_with("gave up waiting for"))
        {
            std::panic::resume_unwind(failure);
        }
    }
    test();
}

/// From an empty profile to being in the match.
fn join(brand: Brand, page: &str, hunter: &Hunter) -> Browser {
    let mut browser = Browser::open(brand, page);
    browser.wait_for_the_game();
    browser.type_text("Webster");
    browser.screenshot("name");
    browser.press("Enter");
    until("the round starts", || (hunter.seen().view.phase == Phase::Seek).then_some(()));
    browser.wait_for_frames();
    browser
}

fn play_a_round(brand: Brand, mut server: Process, page: &str, native: &Invite, name: &str) {
    let hunter = Hunter::join(native);
    let mut browser = join(brand, page, &hunter);
    let start = hunter.prop().unwrap().feet;
    browser.click(MIDDLE);
    browser.wait_for("!!document.pointerLockElement");
    browser.hold("w", true);
    until("the player has run", || {
        (!hunter.prop()?.feet.is_within(ph_math::Fx::int(2), start)).then_some(())
    });
    browser.hold("w", false);

    until("the player is a sofa", || {
        browser.move_locked_mouse([0, 25]);
        browser.press("e");
        matches!(hunter.prop()?.shape, Shape::Prop { .. }).then_some(())
    });
    assert_eq!(hunter.seen().speech, 0);
    browser.hold("v", true);
    until("the player is heard", || (hunter.seen().speech > 50).then_some(()));
    browser.screenshot(&format!("{name}-disguised"));
    browser.hold("v", false);

    hunter.seen().may_fire = true;
    until("the player is found", || {
        hunter
            .seen()
            .events
            .iter()
            .find(|what| matches!(what, What::Out { cause: Cause::Found, .. }))
            .map(drop)
    });
    until("the reveal is on", || {
        Some(hunter.seen())
            .filter(|seen| seen.view.phase_ends.since(seen.view.tick) < 597 * 60)
            .map(drop)
    });
    browser.screenshot(&format!("{name}-found"));
    assert_eq!(hunter.leave(), [""; 0]);

    server.stop();
    let verdict = browser.wait_for_the_line("The host checked");
    let checks: u32 = verdict.split(' ').nth(3).unwrap().parse().unwrap();
    assert!(checks > 50 && verdict.ends_with(", 0 of them unexplained"), "{:?}", browser.console());
    assert_eq!(browser.errors(), [""; 0]);
}

in_both_browsers!(a_browser_joins_beside_a_native_client_and_runs_hides_talks_and_is_found);
fn a_browser_joins_beside_a_native_client_and_runs_hides_talks_and_is_found(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (server, invite) = start_server(folder.path());
    let by_udp =
        Invite { address: invite.address.replace("ws://", "").replace('/', ""), key: invite.key };
    play_a_round(brand, server, &invite.page(), &by_udp, "direct");
}

in_both_browsers!(both_do_so_through_nginx_as_the_hosting_guide_sets_it_up);
fn both_do_so_through_nginx_as_the_hosting_guide_sets_it_up(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (server, invite) = start_server(folder.path());
    let guide = include_str!("../../../../docs/hosting.md")
        .split_once("```nginx")
        .unwrap()
        .1
        .split_once("```")
        .unwrap()
        .0;
    let location =
        guide.replace("http://127.0.0.1:24242/", &invite.address.replace("ws:", "http:"));
    let (_nginx, port) = start_nginx(folder.path(), &location);
    let proxied = Invite { address: format!("ws://127.0.0.1:{port}/hunt/"), key: invite.key };
    play_a_round(brand, server, &proxied.page(), &proxied, "proxied");
}

in_both_browsers!(a_tab_that_was_dropped_gets_its_place_back_when_it_thaws_or_is_loaded_again);
fn a_tab_that_was_dropped_gets_its_place_back_when_it_thaws_or_is_loaded_again(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, invite) = start_server(folder.path());
    let hunter = Hunter::join(&invite);
    let mut browser = join(brand, &invite.page(), &hunter);
    let has_come = |what: What| hunter.seen().events.contains(&what).then_some(());
    browser.freeze_during(|| until("the player is dropped", || has_come(What::Dropped)));
    until("the player is back", || has_come(What::Returned));

    // The key and the name have been kept, so nothing is asked.
    hunter.seen().events.clear();
    browser.go_to("about:blank");
    until("the player is dropped", || has_come(What::Dropped));
    browser.go_to(&invite.page());
    until("the player is back", || has_come(What::Returned));
}

in_both_browsers!(a_recording_that_is_dropped_on_the_page_plays_to_its_golden_hash);
fn a_recording_that_is_dropped_on_the_page_plays_to_its_golden_hash(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, invite) = start_server(folder.path());
    let mut browser = Browser::open(brand, &invite.page());
    browser.wait_for_the_game();
    browser.drop_file(&Path::new(ROOT).join("golden/party.rec"));
    let told = browser.wait_for_the_line("The final hash is ");
    browser.screenshot("viewer");
    assert!(
        include_str!("../../../../golden/hashes.txt")
            .contains(&format!("{}  party.rec", &told[told.len() - 64..])),
        "{told}"
    );
    assert_eq!(browser.errors(), [""; 0]);
}

in_both_browsers!(a_profile_that_is_imported_into_a_browser_is_the_same_player_to_a_server);
fn a_profile_that_is_imported_into_a_browser_is_the_same_player_to_a_server(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, invite) = start_server(folder.path());
    let mut browser = Browser::open(brand, &invite.page());
    browser.wait_for_the_game();
    browser.click(EXPORT_OR_IMPORT);
    browser.screenshot("moving");
    let export = Path::new(ROOT).join("golden/archive/profile-1.json");
    browser.drop_file(&export);
    let id = ph_player::ProfileExport::read(std::fs::File::open(export).unwrap()).unwrap().id();
    until("Ann has joined", || {
        browser.press("Enter");
        let file = std::fs::read_to_string(folder.path().join(format!("players/{id}.json")));
        file.ok().filter(|text| text.contains("\"Ann\""))
    });
    assert_eq!(browser.errors(), [""; 0]);
}

in_both_browsers!(a_browser_without_webgl2_gets_a_sentence);
fn a_browser_without_webgl2_gets_a_sentence(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, invite) = start_server(folder.path());
    let mut browser = Browser::open_on(brand, Device::WithoutWebGl2, &invite.page());
    browser.wait_for("document.body.innerText.includes('needs WebGL2')");
}
