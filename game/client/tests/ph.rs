//! What `ph` says when it cannot start a match.
#![cfg(target_os = "linux")]

use std::process::Command;

fn refusal(args: &[&str], display: &str) -> String {
    let home = tempfile::tempdir().unwrap();
    let mut ph = Command::new(env!("CARGO_BIN_EXE_ph"));
    let output = ph
        .args(args)
        .env("PH_HOME", home.path())
        .env("DISPLAY", display)
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(home.path().read_dir().unwrap().count(), 0, "no match began, so none is recorded");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn with_no_display_it_says_so_and_what_works_without_one() {
    for args in [&[][..], &["solo"]] {
        let message = refusal(args, "");
        assert!(
            message.contains("there is no display")
                && message.contains("`ph-replay view --terminal` can still"),
            "{message}"
        );
    }
}

#[test]
fn a_bad_map_or_setting_is_refused_before_a_window_is_tried() {
    assert!(
        refusal(&["solo", "--map", "nowhere.json"], "")
            .contains("nowhere.json: there is no such file")
    );
    assert!(refusal(&["solo", "--set", "gravty=3"], "").contains("the nearest is gravity"));
}
