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
fn a_full_disk_is_an_error() {
    Desk::new().run(&format!("record /dev/full {BRISK}")).says(2, "/dev/full: No space left");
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
