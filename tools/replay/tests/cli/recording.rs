use super::*;

const BRISK: &str =
    "--bots 4 --rounds 2 --set hide_seconds=2 --set round_seconds=3 --set warmup_seconds=1";

#[test]
fn the_same_seed_records_the_same_bytes() {
    let desk = Desk::new();
    for (name, seed) in [("a.rec", 5), ("b.rec", 5), ("c.rec", 6)] {
        desk.run(&format!("record {name} {BRISK} --seed {seed}")).says(0, "final hash");
    }
    assert!(desk.read("a.rec") == desk.read("b.rec") && desk.read("a.rec") != desk.read("c.rec"));
    let info = desk.run("info a.rec --json").json(0);
    assert_eq!(
        [&info["players"], &info["rounds"]].map(|list| list.as_array().unwrap().len()),
        [4, 2]
    );
}

#[test]
fn a_recording_needs_no_other_file_and_a_maps_words_stay_text() {
    let desk = Desk::new();
    let map = fs::read_to_string(repository().join("golden/yard.json")).unwrap();
    desk.write(
        "mine.json",
        map.replace("\"blurb\"", "\"name\": \"\\u001b[2J\", \"extra\": 1, \"blurb\""),
    );
    desk.run(&format!("record a.rec --map mine.json {BRISK}"))
        .says(0, "warning: mine.json: extra: the unknown key");
    fs::remove_file(desk.path("mine.json")).unwrap();
    desk.run("verify a.rec").says(0, "ok");
    assert!(!desk.run("info a.rec").says(0, "golden_yard").out.contains('\u{1b}'));
}

#[test]
fn a_refused_call_leaves_every_file_as_it_was() {
    let desk = Desk::new();
    let before = desk.read("match.rec");
    desk.write("broken.json", "{\"format\": 1, \"kind\": \"prophunt_map\",\n\"boxes\": 7}");
    for (line, words) in [
        (
            "record match.rec --map broken.json",
            "broken.json: boxes: invalid type: integer `7`, expected a sequence at line 2",
        ),
        ("record match.rec --set gravity=0", "a number from 1 to 100"),
        ("record match.rec --rounds 0", "rounds_per_map cannot be"),
        ("record match.rec --bots 3 --set minimum_players=8", "give only one"),
        ("record match.rec --bots 1", "2..=64"),
        ("record match.rec --set minimum_players=0", "minimum_players of 2 or more"),
        ("record broken.json", "left as it is"),
        ("record missing/a.rec", "missing/a.rec: "),
    ] {
        desk.run(line).says(2, words);
    }
    assert!(desk.read("match.rec") == before && desk.read("broken.json").starts_with(b"{"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_that_leaves_the_old_recording_and_nothing_else() {
    let desk = Desk::new();
    let before = desk.read("match.rec");
    // With the signal ignored, a limit on a file's size is an error, as a full disk is.
    let line = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" record match.rec {BRISK}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &line, env!("CARGO_BIN_EXE_ph-replay")]).env("PH_HOME", desk.path("home"));
    let output = shell.current_dir(&desk.0).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("match.rec: File too large"));
    assert!(desk.read("match.rec") == before && desk.0.path().read_dir().unwrap().count() == 1);
}

#[test]
fn a_scene_replaces_an_earlier_scene_and_never_a_match_that_people_played() {
    let desk = Desk::new();
    let played = fs::read(
        repository().join("golden/archive/server-1/replays/2027-01-02_16-10-41_golden_yard.rec"),
    )
    .unwrap();
    desk.write("ours.rec", &played);
    desk.write("s.scene", "ann joins");
    desk.run("record ours.rec --scene s.scene").says(2, "a match that people played");
    assert!(desk.read("ours.rec") == played);
    for _ in 0..2 {
        desk.run("record s.rec --scene s.scene").says(0, "final hash");
    }
}

#[test]
fn a_report_replaces_an_earlier_report_and_no_other_page() {
    let desk = Desk::new();
    desk.write("index.html", "<p>Ours");
    desk.run("report match.rec -o index.html").says(2, "left as it is");
    for _ in 0..2 {
        desk.run("report match.rec -o new.html").says(0, "");
    }
}

#[test]
fn json_has_no_letter_that_could_drive_a_terminal() {
    let desk = Desk::new();
    let map = fs::read_to_string(repository().join("golden/yard.json")).unwrap();
    for (name, title) in [("a", "x"), ("b", "\u{9b}2J\u{202e}")] {
        desk.write(
            "map.json",
            map.replace("\"blurb\"", &format!("\"name\": \"{title}\", \"blurb\"")),
        );
        desk.run(&format!("record {name}.rec --map map.json --seed 1 {BRISK}")).says(0, "");
    }
    assert!(desk.run("diff a.rec b.rec --json").says(1, r"\u009b2J\u202e").out.is_ascii());
}

#[test]
fn a_scene_that_is_wrong_or_goes_otherwise_names_its_line() {
    let desk = Desk::new();
    let start = "\u{feff}set hide_seconds=0\r\nAnn joins as prop\r\n\
                 bob joins  # hunts\r\nwait for seek_started\r\n";
    for (line, code, words) in [
        ("ann has 100 health", 0, "final hash"),
        ("ann has 99 health", 1, "s.scene, line 5: at tick 2, expected 99 health, but it is 100"),
        ("expect ann taunted", 1, "expected `ann taunted`"),
        ("ann taunts\nexpect no taunted", 1, "line 6: at tick 3, expected no `taunted`"),
        ("ann taunts\nexpect no taunted loud=true", 2, "there is no field \"loud\""),
        ("expect no tauntd", 2, "the nearest is taunted"),
        ("ann dances", 2, "line 5: \"ann dances\" is not something"),
        ("cat jumps", 2, "cat has not joined"),
        ("set gravity=5", 2, "must come before"),
    ] {
        desk.write("s.scene", format!("{start}{line}"));
        desk.run("record s.rec --scene s.scene").says(code, words);
    }
}
