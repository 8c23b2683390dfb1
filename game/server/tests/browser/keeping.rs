//! What the site's storage keeps, and the files that are dropped on the page.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use ph_player::ProfileExport;
use ph_record::Recording;
use ph_rules::Phase;
use serde_json::json;

use crate::browser::{Brand, Browser};
use crate::native::Hunter;
use crate::servers::{start_server, start_server_with, type_at_the_console};
use crate::{EXPORT_OR_IMPORT, ROOT, join, until};

/// On the title screen.
const REPLAYS: [i32; 2] = [354, 323];
const PROFILE: [i32; 2] = [150, 365];
const SETTINGS: [i32; 2] = [354, 365];
/// On the pages that those open.
const SAVE: [i32; 2] = [84, 230];
const THE_MATCH: [i32; 2] = [300, 230];
const IMPORT: [i32; 2] = [250, 337];
const FULL_SCREEN: [i32; 2] = [345, 200];

/// From the page that asks a newcomer's name.
fn go_to_the_title(browser: &mut Browser) {
    browser.wait_for_the_game();
    browser.press("Escape");
}

in_both_browsers!(a_recording_outlasts_a_reload_and_is_listed_saved_whole_and_played);
fn a_recording_outlasts_a_reload_and_is_listed_saved_whole_and_played(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (mut server, invite) = start_server_with(folder.path(), &["round_seconds=8"]);
    let hunter = Hunter::join(&invite);
    let mut browser = join(brand, &invite.page(), &hunter);
    until("the round is over", || {
        matches!(hunter.seen().view.phase, Phase::Result(_)).then_some(())
    });
    browser.wait_for("page.recordings.names().length == 1");
    // The pieces of a round come one after another.
    std::thread::sleep(std::time::Duration::from_secs(2));

    // With a password, the page does not go straight back into the game.
    type_at_the_console(&mut server, "set password sesame");
    browser.reload();
    browser.wait_for_the_line("This game has a password");
    go_to_the_title(&mut browser);
    browser.click(REPLAYS);
    browser.screenshot("replays");
    browser.catch_downloads();
    browser.click(SAVE);
    let saved = Recording::open(Cursor::new(browser.next_download())).unwrap();
    assert!(saved.is_complete() && saved.last_tick().0 >= 8 * 60);
    browser.click(THE_MATCH);
    // It is as long as the browser took to join, so it is played faster.
    (0..4).for_each(|_| browser.press("ArrowUp"));
    browser.wait_for_the_line("The final hash is ");
}

in_both_browsers!(an_import_waits_until_the_key_that_it_replaces_has_been_exported);
fn an_import_waits_until_the_key_that_it_replaces_has_been_exported(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, invite) = start_server(folder.path());
    let mut browser = Browser::open(brand, &invite.page());
    go_to_the_title(&mut browser);
    browser.click(PROFILE);
    browser.type_text("Webster");
    browser.press("Enter");
    browser.click(PROFILE);
    browser.click(EXPORT_OR_IMPORT);
    browser.catch_downloads();
    let stored = "JSON.stringify(localStorage)";
    let before = browser.evaluate(stored);
    browser.drop_file(&Path::new(ROOT).join("golden/archive/profile-1.json"));
    let export = browser.next_download();
    assert!(ProfileExport::read(&export[..]).is_ok());
    assert!(String::from_utf8(export).unwrap().contains("Webster"));
    browser.wait_for_frames();
    browser.screenshot("import");
    assert_eq!(browser.evaluate(stored), before);
    browser.click(IMPORT);
    browser.wait_for(&format!("{stored}.includes('Ann')"));
}

in_both_browsers!(full_screen_can_be_chosen_again_after_a_reload);
fn full_screen_can_be_chosen_again_after_a_reload(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, invite) = start_server(folder.path());
    let mut browser = Browser::open(brand, &invite.page());
    let is_chosen = "JSON.parse(localStorage['settings.json'] ?? '{}').full_screen === true";
    for _ in 0..2 {
        browser.wait_for_the_game();
        browser.wait_for(&format!("!({is_chosen})"));
        go_to_the_title(&mut browser);
        browser.click(SETTINGS);
        browser.screenshot("settings");
        browser.click(FULL_SCREEN);
        browser.wait_for(&format!("!!document.fullscreenElement && {is_chosen}"));
        browser.reload();
    }
}

in_both_browsers!(whatever_is_dropped_gets_an_answer_and_a_bad_file_leaves_the_recording_open);
fn whatever_is_dropped_gets_an_answer_and_a_bad_file_leaves_the_recording_open(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, invite) = start_server(folder.path());
    let [huge, damaged, inner] =
        ["huge.rec", "damaged.rec", "inner"].map(|name| folder.path().join(name));
    fs::File::create(&huge).unwrap().set_len(600 << 20).unwrap();
    fs::create_dir(&inner).unwrap();
    let mut bytes = fs::read(Path::new(ROOT).join("replays/match.rec")).unwrap();
    bytes.drain(bytes.len() / 2..bytes.len() / 2 + 5000);
    fs::write(&damaged, bytes).unwrap();

    let mut browser = Browser::open(brand, &invite.page());
    browser.wait_for_the_game();
    let answer = |browser: &mut Browser, path: &Path, told: &str| {
        browser.drop_file(path);
        browser.wait_for_the_line(told);
    };
    answer(&mut browser, &huge, "That cannot be shown: It is too large");
    // Firefox can be given only files.
    if brand == Brand::Chromium {
        answer(&mut browser, &inner, "That cannot be shown: It cannot be read. If it is a folder");
    }
    answer(&mut browser, &damaged, "This recording is damaged");
    browser.screenshot("damaged");

    browser.drop_file(&Path::new(ROOT).join("golden/party.rec"));
    browser.wait_for_frames();
    let map = folder.path().join("lounge.json");
    answer(&mut browser, &map, "That cannot be shown: this is not a recording");
    assert_eq!(browser.count_lines("The final hash is "), 0);
    browser.wait_for_the_line("The final hash is ");
}

in_both_browsers!(the_oldest_recording_makes_room_for_a_new_one);
fn the_oldest_recording_makes_room_for_a_new_one(brand: Brand) {
    let folder = tempfile::tempdir().unwrap();
    let (_server, invite) = start_server(folder.path());
    let mut browser = Browser::open(brand, &invite.page());
    browser.wait_for_the_game();
    let keep = |browser: &mut Browser, name: &str, bytes: &str| {
        browser.evaluate(&format!("page.recordings.append('{name}', new Uint8Array({bytes}))"));
        browser.wait_for(&format!("page.recordings.read('{name}')?.length == {bytes}"));
    };
    keep(&mut browser, "a", "199e6");
    keep(&mut browser, "b", "5");
    keep(&mut browser, "c", "2e6");
    assert_eq!(browser.evaluate("page.recordings.names()"), json!(["c", "b"]));

    // The next write fails, as it does when the browser allows the site no more.
    browser.evaluate(
        "void ((put) => IDBObjectStore.prototype.put = function () {
            IDBObjectStore.prototype.put = put;
            throw new DOMException('', 'QuotaExceededError');
        })(IDBObjectStore.prototype.put)",
    );
    keep(&mut browser, "d", "5");
    browser.reload();
    browser.wait_for_the_game();
    assert_eq!(browser.evaluate("page.recordings.names()"), json!(["d", "c"]));
}
