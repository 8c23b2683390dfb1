//! What `ph` does with no window.
#![cfg(target_os = "linux")]

use std::os::unix::fs::MetadataExt;
use std::path::Path;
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

/// Gives the exit code and all that was printed.
fn run(folder: &Path, home: &str, line: &str) -> (i32, String) {
    let mut ph = Command::new(env!("CARGO_BIN_EXE_ph"));
    let output =
        ph.args(line.split(' ')).current_dir(folder).env("PH_HOME", home).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), said)
}

fn id_in(folder: &Path, home: &str) -> String {
    ph_player::Profile::load(&folder.join(home)).unwrap().key.fingerprint().to_string()
}

#[test]
fn a_profile_moves_in_a_private_file_and_the_one_that_it_replaces_can_come_back() {
    let desk = tempfile::tempdir().unwrap();
    let folder = desk.path();
    let [ann, bob] = ["a", "b"].map(|home| id_in(folder, home));
    assert_eq!(run(folder, "a", "export-profile me.json").0, 0);
    assert_eq!(folder.join("me.json").metadata().unwrap().mode() & 0o777, 0o600);
    let (code, said) = run(folder, "b", "export-profile me.json");
    assert!(code == 2 && said.contains("already"), "{said}");

    let (code, said) = run(folder, "b", "import-profile me.json");
    let kept = format!("b/profile-{bob}.json");
    assert!(code == 0 && said.contains(&kept), "{said}");
    assert_eq!(id_in(folder, "b"), ann);
    assert_eq!(run(folder, "b", &format!("import-profile {kept}")).0, 0);
    assert_eq!(id_in(folder, "b"), bob);
}

#[test]
fn a_file_that_is_no_whole_profile_is_named_and_changes_nothing() {
    let desk = tempfile::tempdir().unwrap();
    let (folder, before) = (desk.path(), id_in(desk.path(), "a"));
    for (text, cause) in [
        (r#"{"format": 1, "name": "Ann"}"#.to_owned(), "not a whole exported profile"),
        (r#"{"format": 2}"#.to_owned(), "update the game"),
        (" ".repeat(1_000_001), "limit of 1 MB"),
    ] {
        std::fs::write(folder.join("odd.json"), text).unwrap();
        let (code, said) = run(folder, "a", "import-profile odd.json");
        assert!(code == 2 && said.contains("odd.json") && said.contains(cause), "{said}");
    }
    assert_eq!(id_in(folder, "a"), before);
}
