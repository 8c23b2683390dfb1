use serde_json::json;

use super::*;

#[test]
fn a_round_that_is_cut_out_verifies_by_itself_and_is_the_same_round() {
    let desk = Desk::new();
    let whole = desk.run("info match.rec --json").json(0);
    for (round, expected) in (1..).zip(whole["rounds"].as_array().unwrap()) {
        desk.run(&format!("cut match.rec --round {round} -o part.rec")).says(0, "part.rec: ");
        desk.run("verify part.rec").says(0, "ok");
        desk.run(&format!("diff match.rec part.rec --round {round}")).says(0, "agree");
        desk.run("diff match.rec part.rec").says(1, "they agree where they overlap, but");
        let info = desk.run("info part.rec --json").json(0);
        assert_eq!((&info["rounds"], &info["complete"]), (&json!([expected]), &json!(true)));
        assert_eq!(info["players"][3]["name"], whole["players"][3]["name"]);
    }
}

#[test]
fn a_span_that_is_cut_out_knows_its_players_and_round_and_counts_time_from_its_own_start() {
    let desk = Desk::new();
    desk.run("cut match.rec --from 0:16 --to 26 -o part.rec").says(0, "0:10 (ticks 961 to 1560)");
    let info = desk.run("info part.rec --json").json(0);
    assert_eq!(
        (&info["first_tick"], &info["ticks"], &info["rounds"][0]["round"]),
        (&json!(960), &json!(600), &json!(1))
    );
    assert_eq!(info["final_hash"], desk.run("state match.rec --tick 1560").json(0)["hash"]);
    desk.run("view part.rec --at 2").says(0, "0:02 of 0:10   tick 1080").says(0, "Acorn");
    desk.run("cut part.rec --from 4 -o less.rec").says(0, "ticks 1201 to 1560");
    desk.run("verify part.rec less.rec").says(0, "less.rec: ok, 360 ticks");

    desk.edit_header("part.rec", |header| {
        header.opening.as_mut().unwrap().story["events"][0]["name"] = "Forged".into()
    });
    desk.run("verify part.rec").says(1, "the header's opening");
}

#[test]
fn no_command_writes_over_its_input_or_a_file_of_another_kind_and_a_failure_leaves_nothing() {
    let desk = Desk::new();
    desk.write("notes.txt", "mine");
    desk.write("other.rec", desk.read("match.rec"));
    fs::hard_link(desk.path("match.rec"), desk.path("link.rec")).unwrap();
    for (line, words) in [
        ("cut match.rec --round 1 -o ./match.rec", "is being read"),
        ("cut match.rec --round 1 -o link.rec", "is being read"),
        ("cut match.rec --round 1 -o notes.txt", "is not a recording"),
        ("report . -o match.rec", "is being read"),
        ("report match.rec -o other.rec", "is a recording"),
        ("report match.rec -o notes.txt", "notes.txt: "),
        ("report match.rec -o page.txt", "must end in .html"),
        ("follow 127.0.0.1:9 -o nowhere/a.rec", "no such folder"),
        ("follow 127.0.0.1:9 -o notes.txt", "is not a recording"),
        ("cut match.rec --round 1 -o nowhere/a.rec", "nowhere/a.rec: "),
        ("cut match.rec --from 20 --to 10 -o a.rec", "--to must be later"),
        ("cut match.rec --from 1:00:00 -o a.rec", "it ends at"),
        ("cut match.rec -o a.rec", "required"),
        ("report notes.txt -o a.html", "not a recording"),
    ] {
        desk.run(line).says(2, words);
    }
    assert!(desk.read("match.rec") == desk.read("other.rec") && desk.read("notes.txt") == b"mine");
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 4);
}

#[cfg(unix)]
#[test]
fn an_interrupted_command_leaves_no_draft() {
    let desk = Desk::new();
    // It waits for ever to open a pipe that nobody writes to.
    assert!(Command::new("mkfifo").arg(desk.path("pipe.rec")).status().unwrap().success());
    let mut report = desk.command("report match.rec pipe.rec -o page.html").spawn().unwrap();
    let files = || desk.0.path().read_dir().unwrap().count();
    let has_a_draft = (0..600).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(100));
        files() == 3
    });
    // A bare system has `kill` only in its shell.
    Command::new("sh").args(["-c", &format!("kill {}", report.id())]).status().unwrap();
    assert_eq!((has_a_draft, report.wait().unwrap().code(), files()), (true, Some(130), 2));
}

#[cfg(feature = "window")]
#[test]
#[ignore = "needs a graphics driver"]
fn a_clip_has_a_frame_for_each_twentieth_of_a_second_under_any_rules() {
    let desk = Desk::new();
    for words in ["0:02 (40 frames)", "read from its track"] {
        desk.run("export match.rec --from 3 --to 5 --camera acorn:chase --size 160x90 -o clip.gif")
            .says(0, words);
        let mut clip = gif::Decoder::new(fs::File::open(desk.path("clip.gif")).unwrap()).unwrap();
        assert_eq!((clip.width(), clip.height()), (160, 90));
        let frames: Vec<_> =
            std::iter::from_fn(|| clip.read_next_frame().unwrap().cloned()).collect();
        let drawn = |frame: &gif::Frame| {
            frame.buffer.iter().filter(|pixel| Some(**pixel) != frame.transparent).count()
        };
        assert!(frames.len() == 40 && frames.iter().all(|frame| frame.delay == 5));
        assert!(drawn(&frames[0]) == 160 * 90 && frames[1..].iter().any(|frame| drawn(frame) > 0));
        desk.run("shot match.rec --at 4 -o still.png").says(0, "");
        desk.edit_header("match.rec", |header| header.rules += 1);
    }
    desk.run("export match.rec -o clip.avi").says(2, "must end in .gif or .mp4");
}

#[cfg(feature = "window")]
#[test]
#[ignore = "needs a graphics driver and ffmpeg"]
fn an_mp4_goes_through_ffmpeg_and_without_it_the_message_says_so() {
    let desk = Desk::new();
    let line = "export match.rec --from 3 --to 4 --size 160x90 -o clip.mp4";
    let without = desk.command(line).env("PATH", "").output().unwrap();
    assert!(String::from_utf8(without.stderr).unwrap().contains("ffmpeg cannot be started"));
    assert_eq!(desk.0.path().read_dir().unwrap().count(), 1);

    desk.run(line).says(0, "30 frames");
    let mut probe = Command::new("ffprobe");
    probe
        .args("-v error -show_entries stream=width,height,nb_frames -of csv".split(' '))
        .arg(desk.path("clip.mp4"));
    assert_eq!(
        String::from_utf8(probe.output().unwrap().stdout).unwrap().trim(),
        "stream,160,90,30"
    );
}

#[test]
fn a_match_that_people_played_is_never_replaced_but_a_cut_of_it_or_a_match_of_bots_is() {
    let desk = Desk::new();
    let played = fs::read(repository().join("golden/decoys.rec")).unwrap();
    desk.write("ours.rec", &played);
    for line in
        ["record ours.rec", "cut match.rec --round 1 -o ours.rec", "follow 127.0.0.1:9 -o ours.rec"]
    {
        desk.run(line).says(2, "a match that people played");
    }
    assert!(desk.read("ours.rec") == played);
    for span in ["--to 1", "--from 1", "--to 2"] {
        desk.run(&format!("cut ours.rec {span} -o match.rec")).says(0, "match.rec");
    }
}

#[test]
fn a_cut_of_another_match_or_a_damaged_match_may_be_the_only_copy_and_is_kept() {
    let desk = Desk::new();
    let mut played = fs::read(repository().join("golden/decoys.rec")).unwrap();
    desk.write("ours.rec", &played);
    desk.run("cut ours.rec --from 1 -o sent.rec").says(0, "sent.rec");
    let header_bytes = 34 + u32::from_le_bytes(played[22..26].try_into().unwrap()) as usize;
    played[header_bytes + 60] ^= 1;
    desk.write("damaged.rec", &played);
    for line in ["record sent.rec", "cut match.rec --to 5 -o sent.rec", "record damaged.rec"] {
        desk.run(line).says(2, "a match that people played");
    }
    // The whole is not a part of its own cut.
    desk.run("cut sent.rec --from 1 -o ours.rec").says(2, "a match that people played");
}

#[test]
fn a_cut_replaces_neither_a_whole_copy_of_its_match_nor_a_part_that_its_input_has_lost() {
    let desk = Desk::new();
    let mut played = fs::read(repository().join("golden/reveal.rec")).unwrap();
    desk.write("good.rec", &played);
    desk.write("copy.rec", &played);
    desk.run("cut good.rec --from 1 -o part.rec").says(0, "part.rec");
    let middle = played.len() / 2;
    played[middle] ^= 1;
    desk.write("bad.rec", &played);
    for line in ["cut copy.rec --to 1 -o good.rec", "cut bad.rec --to 1 -o part.rec"] {
        desk.run(line).says(2, "a match that people played");
    }
}

#[test]
#[cfg(unix)]
fn a_file_that_is_replaced_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    desk.run("cut match.rec --to 1 -o a.rec").says(0, "a.rec");
    fs::set_permissions(desk.path("a.rec"), fs::Permissions::from_mode(0o640)).unwrap();
    desk.run("cut match.rec --to 2 -o a.rec").says(0, "a.rec");
    assert_eq!(desk.path("a.rec").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
