use std::process::Stdio;

use crate::{Folder, LAWN};

#[test]
fn the_starter_builds_into_a_map_with_no_findings_and_takes_the_files_name() {
    let folder = Folder::new();
    assert_eq!(folder.run(&["new", "My Den.plan"]).code, 0);
    assert_eq!(folder.run(&["build", "My Den.plan", "-o", "built.json"]).code, 0);
    assert_eq!(folder.run(&["new", "my_den.json"]).code, 0);
    assert_eq!(folder.read("my_den.json"), folder.read("built.json"));
    assert!(folder.read("built.json").contains(r#""id": "my_den""#));
    assert!(folder.run(&["check", "built.json"]).out.ends_with("; 0 errors, 0 warnings\n"));
}

#[test]
fn new_never_overwrites() {
    let folder = Folder::new();
    let outcome = folder.write("a.plan", "mine").run(&["new", "a.plan"]);
    assert_eq!((outcome.code, folder.read("a.plan").as_str()), (2, "mine"));
    assert!(outcome.err.contains("a.plan: it exists already"));
}

#[test]
fn build_never_overwrites_its_plan_under_any_name() {
    let folder = Folder::new();
    folder.write("a.txt", LAWN).write("other.plan", LAWN);
    std::fs::hard_link(folder.path("a.txt"), folder.path("link.json")).unwrap();
    for out in ["a.txt", "./a.txt", "link.json", "other.plan"] {
        assert_eq!(folder.run(&["build", "a.txt", "-o", out]).code, 2, "{out}");
        assert_eq!(folder.read(out), LAWN);
    }
}

#[test]
fn a_failed_build_leaves_the_old_map_and_nothing_else() {
    let folder = Folder::new();
    folder.build(LAWN);
    let old = folder.read("a.json");
    assert!(folder.build("map a\nnonsense").err.contains("nonsense"));
    assert_eq!(folder.read("a.json"), old);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 2);
}

#[test]
fn build_replaces_a_map_that_it_built_and_no_other_json() {
    let folder = Folder::new();
    assert_eq!([folder.build(LAWN).code, folder.build(LAWN).code], [0, 0]);
    let typed = include_str!("../../../../golden/yard.json");
    let exported = include_str!("../../../../golden/archive/profile-1.json");
    for precious in [r#"{"format": 1, "password": "sesame"}"#, exported, typed] {
        assert!(folder.write("a.json", precious).build(LAWN).err.contains("left as it is"));
        assert_eq!(folder.read("a.json"), precious);
    }
}

#[cfg(unix)]
#[test]
fn on_a_full_disk_new_leaves_no_file() {
    let (folder, mut shell) = (Folder::new(), std::process::Command::new("sh"));
    // With the signal ignored, a limit on a file's size is an error, as a full disk is.
    let line = "trap '' XFSZ; ulimit -f 0; exec \"$0\" new den.plan";
    shell.args(["-c", line, env!("CARGO_BIN_EXE_ph-map")]).current_dir(folder.path(""));
    assert_eq!(shell.output().unwrap().status.code(), Some(2));
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
}

#[test]
fn byte_order_marks_other_line_ends_and_tabs_build_the_same_map() {
    let folder = Folder::new();
    folder.build(LAWN);
    let expected = folder.read("a.json");
    let windows = format!("\u{feff}{}", LAWN.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.replace(' ', "\t").into_bytes(), utf16, LAWN.replace('\n', "\r").into()] {
        assert_eq!(folder.write("a.json", "").build(bytes).code, 0);
        assert_eq!(folder.read("a.json"), expected);
    }
}

#[test]
fn an_unreadable_map_is_exit_2_and_the_others_are_still_checked() {
    let folder = Folder::new();
    let outcome = folder.write("lawn.txt", LAWN).run(&["check", "gone.json", "lawn.txt", "--json"]);
    let lines: Vec<_> = outcome.out.lines().collect();
    assert_eq!((outcome.code, lines.len()), (2, 2));
    assert!(outcome.err.contains("gone.json: there is no such file"));
    assert_eq!(
        lines[1],
        r#"{"file":"lawn.txt","id":"lawn","boxes":1,"props":0,"lights":0,"errors":[],"warnings":[]}"#
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (folder, (reader, writer)) = (Folder::new(), std::io::pipe().unwrap());
    drop(reader);
    let mut check = folder.write("a.plan", LAWN).command(&["check", "a.plan"]);
    let output = check.stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
