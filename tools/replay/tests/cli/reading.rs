use std::process::Stdio;

use serde_json::json;

use super::*;

#[test]
fn the_sample_match_verifies_and_its_parts_agree() {
    let desk = Desk::new();
    let info = desk.run("info match.rec --json").json(0);
    for (key, value) in [
        ("format", json!(1)),
        ("map", json!("ph_practice")),
        ("tick_rate", json!(60)),
        ("complete", json!(true)),
    ] {
        assert_eq!(info[key], value);
    }
    assert_eq!(info["players"].as_array().unwrap().len(), 6);

    let verdict = desk.run("verify match.rec --json --jobs 1").json(0);
    assert_eq!(
        (&verdict["ok"], &verdict["ticks"], &verdict["first_bad_tick"]),
        (&json!(true), &info["ticks"], &Value::Null)
    );

    let last = desk.run(&format!("state match.rec --tick {}", info["ticks"])).json(0);
    assert_eq!((&last["hash"], &last["phase"]), (&info["final_hash"], &json!("over")));
    assert_eq!(last["players"][2]["points"], info["players"][2]["points"]);

    let (round, events) = (&info["rounds"][1], desk.run("events match.rec --round 2").lines(0));
    assert_eq!(
        (&events[0]["event"], &events[0]["tick"]),
        (&json!("round_started"), &round["first_tick"])
    );
    let ended: Vec<&Value> =
        events.iter().filter(|event| event["event"] == "round_ended").collect();
    assert_eq!((ended.len(), &ended[0]["winner"]), (1, &round["winner"]));

    let ticks = round["last_tick"].as_u64().unwrap() - round["first_tick"].as_u64().unwrap() + 1;
    assert_eq!(desk.run("verify match.rec --round 2 --json").json(0)["ticks"], ticks);
}

#[test]
fn verify_takes_every_recording_in_a_folder_and_refuses_one_with_none() {
    let desk = Desk::new();
    fs::create_dir(desk.path("empty")).unwrap();
    desk.run("cut match.rec --to 1 -o part.rec").says(0, "part.rec");
    desk.write("notes.txt", "not a match");
    assert_eq!(desk.run("verify . --json").lines(0).len(), 2);
    desk.run("verify empty match.rec").says(2, "no .rec file").says(2, "match.rec: ok");
}

#[test]
fn a_range_of_states_has_a_line_for_each_tick_in_decimals() {
    let states = Desk::new().run("state match.rec --ticks 524..527").lines(0);
    assert_eq!(
        states.iter().map(|state| state["tick"].as_u64().unwrap()).collect::<Vec<_>>(),
        [524, 525, 526, 527]
    );
    assert!(states[0]["players"][0]["body"]["motion"]["position"]["x"].is_number());
}

#[test]
fn a_wrong_call_or_an_unreadable_file_exits_2_and_says_why() {
    let desk = Desk::new();
    desk.write("notes.txt", "not a match");
    for (line, words) in [
        ("info missing.rec", "missing.rec: "),
        ("verify notes.txt", "notes.txt: this is not a recording"),
        ("verify match.rec notes.txt", "match.rec: ok"),
        ("events match.rec --round 9", "there is no round 9; it has 1, 2"),
        ("state match.rec --tick 999999", "there is no tick 999999"),
        ("state match.rec --ticks 9..3", "two ticks in order"),
        ("state match.rec", "required"),
        ("golden missing", "missing: "),
    ] {
        desk.run(line).says(2, words);
    }
}

#[test]
fn a_cut_recording_verifies_as_far_as_it_goes_and_says_that_it_is_incomplete() {
    let desk = Desk::new();
    let bytes = desk.read("match.rec");
    desk.write("cut.rec", &bytes[..bytes.len() / 2]);
    desk.run("verify cut.rec").says(0, "cut.rec is incomplete");
    assert_eq!(desk.run("info cut.rec --json").json(0)["complete"], false);
}

#[test]
fn a_flipped_bit_is_named_by_file_ticks_and_cause_and_the_rest_can_be_read() {
    let desk = Desk::new();
    let mut bytes = desk.read("match.rec");
    let middle = bytes.len() / 2;
    bytes[middle] ^= 4;
    desk.write("flipped.rec", bytes);
    let tick = desk.run("verify flipped.rec --json").json(1)["first_bad_tick"].clone();
    let words = format!("flipped.rec: ticks {tick} to ");
    desk.run("verify flipped.rec match.rec")
        .says(1, &words)
        .says(1, "damaged")
        .says(1, "match.rec: ok");
    desk.run(&format!("state flipped.rec --tick {tick}")).says(2, &words);
    desk.run("events flipped.rec").says(2, &words).says(2, "match_ended");
    desk.run("state flipped.rec --tick 10").says(0, "\"tick\":10");
}

#[test]
fn under_other_rules_what_needs_them_exits_3_and_the_rest_works() {
    let desk = Desk::new();
    let events = desk.run("events match.rec").out;
    desk.edit_header("match.rec", |header| header.rules += 1);
    desk.run("verify match.rec").says(3, "cannot be re-simulated");
    desk.run("state match.rec --tick 1").says(3, "cannot be re-simulated");
    desk.run("info match.rec").says(0, "this build has");
    assert_eq!(desk.run("events match.rec").says(0, "read from its track").out, events);
    desk.run("diff match.rec").says(3, "cannot be re-simulated");
    desk.run("cut match.rec --round 1 -o part.rec").says(3, "cannot be re-simulated");
    desk.run("view match.rec --at 20").says(0, "shown from the track").says(0, "Acorn");
    desk.run("report match.rec -o page.html").says(0, "from its track").says(0, "2 whole rounds");
    assert!(!desk.path("part.rec").exists());
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut child = desk
        .command("state match.rec --ticks 0..3000")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());

    desk.write("half.rec", &desk.read("match.rec")[..50_000]);
    let (_, closed) = std::io::pipe().unwrap();
    assert!(
        desk.command("info half.rec")
            .stdout(closed.try_clone().unwrap())
            .stderr(closed)
            .status()
            .unwrap()
            .success()
    );
}

#[cfg(feature = "window")]
#[test]
fn view_and_shot_refuse_what_they_cannot_do_before_they_draw() {
    let desk = Desk::new();
    desk.run("view").says(2, "there is no match in");
    desk.run("shot match.rec --at 99:00 -o out.png").says(2, "it ends at");
    desk.run("shot match.rec --at 1:75 -o out.png").says(2, "a time is m:ss or seconds");
    desk.run("shot match.rec --at 5 --camera nobody -o out.png")
        .says(2, "the cameras are overview, Acorn");
    desk.run("shot match.rec --at 5 -o match.rec").says(2, "left as it is");
    assert!(!desk.path("out.png").exists());
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_view_finds_the_latest_match_and_draws_it_as_text() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("home/replays")).unwrap();
    for (name, seconds) in [("home/replays/a.rec", 2000), ("home/replays/b.rec", 1000)] {
        desk.write(name, desk.read("match.rec"));
        let written = std::time::UNIX_EPOCH + std::time::Duration::from_secs(seconds);
        fs::File::options()
            .write(true)
            .open(desk.path(name))
            .unwrap()
            .set_modified(written)
            .unwrap();
    }
    let picture = desk.run("view --round 2 --at 15").says(0, "a.rec").says(0, "round 2: seek").out;
    let is_braille = |letter: &char| ('\u{2801}'..='\u{28ff}').contains(letter);
    assert!(picture.chars().filter(is_braille).count() > 200, "no floor plan in:\n{picture}");
    assert!(
        picture.matches("Acorn").count() >= 2 && picture.contains('▓') && picture.contains('◆')
    );
}

/// Needs a graphics driver, which `.ci/run` installs.
#[cfg(feature = "window")]
#[test]
#[ignore = "needs a graphics driver"]
fn a_shot_is_the_same_twice_and_differs_by_camera_and_time() {
    let desk = Desk::new();
    let shot = |flags: &str| {
        desk.run(&format!("shot match.rec {flags} -o out.png")).says(0, "");
        desk.read("out.png")
    };
    let overview = shot("--at 0:10");
    assert!(overview.starts_with(b"\x89PNG") && overview == shot("--at 10 --camera overview"));
    assert!(overview != shot("--at 5") && overview != shot("--at 10 --camera ACORN"));
}

#[cfg(all(feature = "window", target_os = "linux"))]
#[test]
fn with_no_graphics_driver_shot_says_what_to_install() {
    let desk = Desk::new();
    // Metal is never there on Linux.
    let output = desk
        .command("shot match.rec --at 5 -o out.png")
        .env("WGPU_BACKEND", "metal")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("mesa-vulkan-drivers"));
}

#[test]
fn damage_to_a_rounds_start_is_not_blamed_on_the_round_before() {
    let desk = Desk::new();
    let start = desk.run("info match.rec --json").json(0)["rounds"][1]["first_tick"]
        .as_u64()
        .unwrap() as u32
        - 1;
    let mut bytes = desk.read("match.rec");
    let head = bytes
        .windows(8)
        .position(|head| head.starts_with(b"\xb1ok") && head[4..] == start.to_le_bytes())
        .unwrap();
    bytes[head + 100] ^= 1;
    desk.write("match.rec", bytes);
    desk.run("verify match.rec --round 1").says(0, "ok");
    desk.run("verify match.rec --round 2").says(2, "round 2 cannot be found, and ticks");
}

#[test]
fn a_header_that_mislabels_the_track_does_not_verify() {
    let desk = Desk::new();
    desk.edit_header("match.rec", |header| header.channels.swap(0, 12));
    desk.run("verify match.rec").says(1, "the track does not follow");
}
