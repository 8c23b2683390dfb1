use std::collections::BTreeSet;

use ph_rules::What;

use super::*;

/// A desk with a small golden folder of its own.
fn desk_with_goldens() -> Desk {
    let desk = Desk::new();
    fs::create_dir(desk.path("golden")).unwrap();
    for name in ["yard.json", "decoys.scene"] {
        fs::copy(repository().join("golden").join(name), desk.path("golden").join(name)).unwrap();
    }
    desk.run("golden --bless").says(0, "blessed 1");
    desk.run("golden").says(0, "2 passed, 0 failed");
    desk
}

fn replace(desk: &Desk, name: &str, old: &str, new: &str) {
    let text = String::from_utf8(desk.read(name)).unwrap();
    assert!(text.contains(old));
    desk.write(name, text.replace(old, new));
}

#[test]
fn this_build_plays_every_golden_bit_for_bit() {
    let output = Desk::new().command("golden").arg(repository().join("golden")).output().unwrap();
    assert!(
        output.status.success(),
        "\n{}{}",
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn the_scenes_between_them_have_every_event_refusal_way_out_and_reward() {
    let (desk, mut seen) = (Desk::new(), BTreeSet::new());
    for scene in
        fs::read_dir(repository().join("golden")).unwrap().map(|entry| entry.unwrap().path())
    {
        if scene.extension().is_some_and(|extension| extension == "scene") {
            fs::copy(scene.with_extension("rec"), desk.path("a.rec")).unwrap();
            for event in desk.run("events a.rec").lines(0) {
                seen.extend(
                    ["event", "reason", "cause", "reward", "weapon", "winner"]
                        .iter()
                        .filter_map(|key| event[key].as_str().map(str::to_owned)),
                );
            }
        }
    }
    let details = "out_of_reach too_small too_big not_wearable banned no_room \
                   no_clones nothing_to_clone found fell slain shot win find survival taunt face \
                   smg shotgun hatchet props hunters draw";
    let missing: Vec<&str> = What::NAMES
        .iter()
        .copied()
        .chain(details.split(' '))
        .filter(|name| !seen.contains(*name))
        .collect();
    assert!(missing.is_empty(), "no scene has {missing:?}");
}

#[test]
fn the_archive_has_a_recording_of_every_format() {
    for format in 1..=ph_record::FORMAT_VERSION {
        let bytes =
            fs::read(repository().join(format!("golden/archive/format-{format}.rec"))).unwrap();
        assert_eq!(bytes[10..12], format.to_le_bytes());
    }
}

#[test]
fn a_changed_default_scene_map_or_hash_fails_and_is_named() {
    for (file, old, new, words) in [
        ("defaults.json", "\"gravity\": 20", "\"gravity\": 21", "gravity: 21 against 20"),
        (
            "decoys.scene",
            "bob runs to 3 2",
            "bob walks to 3 2",
            "decoys.rec: its scene now plays differently: the inputs first differ at tick 62",
        ),
        ("decoys.scene", "bob has 28", "bob has 27", "line 10"),
        ("yard.json", "\"kill_y\": -5", "\"kill_y\": -6", "map.kill_y: -5 against -6"),
        ("hashes.txt", "  decoys", "0  decoys", "but hashes.txt has"),
    ] {
        let desk = desk_with_goldens();
        replace(&desk, &format!("golden/{file}"), old, new);
        desk.run("golden").says(1, words);
    }
}

#[test]
fn blessing_is_refused_for_a_recording_that_no_longer_verifies_under_the_same_rules() {
    let desk = desk_with_goldens();
    desk.edit_header("golden/decoys.rec", |header| {
        header.content = serde_json::value::RawValue::from_string(
            header.content.get().replace("\"gravity\":20", "\"gravity\":21"),
        )
        .unwrap();
    });
    let before = desk.read("golden/decoys.rec");
    desk.run("golden").says(1, "decoys.rec: tick 0 differs");
    desk.run("golden --bless").says(1, "raise the rules version");
    assert!(desk.read("golden/decoys.rec") == before);
}

#[test]
fn a_real_recording_can_be_added_and_is_played_again_after_the_rules_change() {
    let desk = desk_with_goldens();
    desk.run("golden --add match.rec").says(0, "added");
    desk.run("golden --add match.rec").says(2, "already a golden");
    desk.run("golden").says(0, "3 passed");
    let hashes = desk.read("golden/hashes.txt");

    desk.edit_header("golden/match.rec", |header| header.rules -= 1);
    desk.run("golden").says(1, "match.rec: this was recorded under rules version");
    desk.run("golden --bless").says(0, "blessed 2");
    desk.run("golden").says(0, "3 passed");
    assert!(desk.read("golden/hashes.txt") == hashes);
}
