//! `server.json`, as people save it and as they get it wrong.

use serde_json::Value;

use super::*;

const CLEAN: &str = "{\n\"server_name\": \"Zoë's\",\n\"bot_skill\": \"hard\",\n\"max_players\": 8,\n\"rules\": {\n\"hide_seconds\": 45\n}\n}\n";

/// The settings in force, or the error. The file is never touched.
fn check(bytes: &[u8], flags: &str) -> Result<Value, String> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("server.json"), bytes).unwrap();
    // A check tries the port, which another test may have.
    let output = errand(folder.path(), format!("--port 0 {flags}").trim_end());
    assert!(
        fs::read(folder.path().join("server.json")).unwrap() == bytes
            && folder.path().read_dir().unwrap().count() == 1
    );
    match output.status.code() {
        Some(0) => Ok(serde_json::from_slice(&output.stdout).unwrap()),
        code => Err(String::from_utf8(output.stderr).unwrap())
            .inspect_err(|_| assert_eq!(code, Some(2))),
    }
}

#[test]
fn the_file_as_people_save_it_gives_the_settings_of_a_clean_one() {
    let clean = check(CLEAN.as_bytes(), "--check").unwrap();
    assert!(
        clean["server_name"] == "Zoë's"
            && clean["rules"]["hide_seconds"] == 45
            && clean["backups_kept"] == 10,
        "{clean}"
    );
    let marked = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
    for saved in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        CLEAN.replace("45\n}", "45, // long\n\"_note\": 1,}, /* more */ \"_note\": [],").into(),
        CLEAN
            .replace("hard", "Hard")
            .replace("max_p", "MAX_P")
            .replace("hide", "Hide")
            .replace("rules", "Rules")
            .into(),
        CLEAN.replace("45", "\"45\"").into(),
    ] {
        assert_eq!(
            check(&saved, "--check").as_ref(),
            Ok(&clean),
            "{}",
            String::from_utf8_lossy(&saved)
        );
    }
}

#[test]
fn a_fault_stops_the_start_with_its_line_and_what_is_allowed() {
    for (right, wrong, told) in [
        ("8", "\"8\"", "line 4: max_players cannot be \"8\": it takes a whole number from 1 to 64"),
        ("8", "65", "line 4: max_players cannot be 65: it takes a whole number from 1 to 64"),
        ("hard", "brutal", "line 3: bot_skill cannot be \"brutal\": it takes one of \"easy\""),
        (
            "max_players",
            "maxplayers",
            "line 4: there is no key \"maxplayers\"; the nearest is max_players",
        ),
        ("max_players", "round_seconds", "round_seconds, which goes inside \"rules\""),
        ("max_players\": 8", "Bot_Skill\": \"easy\"", "line 4: \"Bot_Skill\" is given twice"),
        ("45", "45,\n\"hide_seconds\": 4", "line 7: \"hide_seconds\" is given twice"),
        ("45", "-1", "line 6: hide_seconds cannot be \"-1\": it takes"),
        (
            "hide_seconds",
            "hide_secs",
            "line 6: there is no setting \"hide_secs\"; the nearest is hide_seconds",
        ),
        (
            "max_players\": 8",
            "admins\": [\"Ann\"]",
            "line 4: admins cannot be [\"Ann\"]: it takes a list of player ids",
        ),
        (
            "max_players\": 8",
            "banned\": [\"00000000000000000000000000000000\",\n7]",
            "line 5: a ban's id cannot be 7",
        ),
        ("max_players\": 8", "maps\": [\"ph_hom\"]", "the nearest is ph_home"),
        ("max_players\": 8", "format\": 2", "needs a later game"),
        ("8,", "8;", "line 4"),
        ("Zoë's", r"C:\games \o/", "line 2: server_name would lose a backslash"),
        ("Zoë's", r"C:\temp", "line 2: server_name would lose a backslash"),
        ("Zoë's", r"up\north", "line 2: server_name would lose a backslash"),
        ("max_players\": 8", r#"maps": ["ph\_home"]"#, "line 4: maps would lose a backslash"),
        ("Zoë's", r"C:\users", r"a backslash is written twice, as \\"),
        ("\"hard\"", "“hard”", "this line has curly quotes"),
        ("max_players\": 8", "pvp\": true", "line 4: there is no key \"pvp\"\n"),
        (CLEAN, "", "it must be one object"),
    ] {
        let error = check(CLEAN.replace(right, wrong).as_bytes(), "").unwrap_err();
        assert_eq!(error.matches(told).count(), 1, "{error}");
    }
}

#[test]
fn every_fault_is_told_at_once_and_a_ban_is_read_as_the_rest_is() {
    let id = "5acfad36aa567cb3aaa13478fb1043ed";
    let sound =
        format!(r#"{{"banned": [{{"ID": "{id}", "_note": "C:\games", "Reason": "\\o/"}}]}}"#);
    let banned = &check(sound.as_bytes(), "--check").unwrap()["banned"];
    assert_eq!(*banned, serde_json::json!([{"id": id, "reason": r"\o/"}]));

    let wrong = format!(
        "{{\"modt\": 1,\n\"rules\": {{\"gravity\": 0, \"wolves\": 1}},\n\"banned\": [{{\"id\": \"{id}\", \"Id\": 1, \"untl\": 1}}]}}"
    );
    let told = check(wrong.as_bytes(), "--check").unwrap_err();
    let faults: Vec<&str> =
        told.lines().map(|line| line.trim_prefix("error: server.json: ")).collect();
    assert_eq!(
        faults,
        [
            "line 1: there is no key \"modt\"; the nearest is motd",
            "line 2: gravity cannot be \"0\": it takes a number from 1 to 100",
            "line 2: there is no setting \"wolves\"",
            "line 3: a ban has no key \"untl\"; the nearest is until",
            "line 3: \"Id\" is given twice; keep one",
        ]
    );
}

#[test]
fn a_first_run_writes_every_key_and_no_flag_is_ever_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (mut server, _) = start_server(
        folder.path(),
        "--console --config ours/attic.json --max-players 3 --set max_hunters=20",
    );
    writeln!(server.0.stdin.take().unwrap(), "set min_hunters 12\nset motd Hello").unwrap();
    let (file, start) =
        (ph_server::ConfigFile(folder.path().join("ours/attic.json")), Instant::now());
    while file.read().unwrap().unwrap().motd != "Hello" {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(10));
    }
    let second = errand(folder.path(), "--port 0 --config ours/other.json");
    assert!(String::from_utf8(second.stderr).unwrap().contains("a folder of its own"));
    assert!(server.0.try_wait().unwrap().is_none(), "it runs on without its console");
    stop(&mut server);

    let (mut expected, text) = (ph_server::Config::default(), fs::read_to_string(&file.0).unwrap());
    expected.motd = "Hello".into();
    assert_eq!(file.read().unwrap(), Some(expected));
    for (key, _) in ph_server::KEYS {
        assert!(
            text.contains(&format!("\"{key}\":"))
                && include_str!("../../../../docs/server.md").contains(&format!("`{key}`")),
            "{key}"
        );
    }
    let overridden =
        check(CLEAN.as_bytes(), "--check --max-players 3 --set hide_seconds=7 --password sesame")
            .unwrap();
    assert!(
        overridden["max_players"] == 3
            && overridden["rules"]["hide_seconds"] == 7
            && overridden["password"] == "(set)"
    );
}
