//! An owner's slips, none of which may lose anything.

use std::os::unix::fs::PermissionsExt;

use ph_server::{Config, ConfigFile};
use serde_json::{Value, json};

use super::console::Console;
use super::*;

const TROLL: &str = "5acfad36aa567cb3aaa13478fb1043ed";
const YARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../golden/yard.json");

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a password, a backup, and a ban that is later than the backup.
    fn used() -> (Self, Invite) {
        let folder = Self::new();
        let mut console = folder.start("");
        console.ask("set password sesame", "password is");
        console.ask("backup", "Backed up");
        console.ask(&format!("ban {TROLL}"), "is banned");
        let invite = console.invite.clone();
        console.stop();
        (folder, invite)
    }

    fn start(&self, flags: &str) -> Console {
        Console::start(self.0.path(), flags)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn text(&self) -> String {
        fs::read_to_string(self.path("server.json")).unwrap()
    }

    fn config(&self) -> Config {
        ConfigFile(self.path("server.json")).read().unwrap().unwrap()
    }

    fn latest_backup(&self) -> String {
        let names =
            self.path("backups").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
        format!("backups/{}", names.max().unwrap().display())
    }

    /// Gives all that it printed.
    #[track_caller]
    fn errand(&self, flags: &str, code: i32, words: &str) -> String {
        let output = errand(self.0.path(), format!("--port 0 {flags}").trim_end());
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(
            output.status.code() == Some(code) && said.contains(words),
            "{}: {said}",
            output.status
        );
        said
    }

    #[track_caller]
    fn assert_is_guarded(&self) {
        let config = self.config();
        assert_eq!(config.password.as_deref(), Some("sesame"));
        assert_eq!(config.banned[0].id.to_string(), TROLL);
    }
}

#[test]
fn settings_and_a_key_that_go_while_it_runs_are_written_again_as_they_are_in_force() {
    let (folder, invite) = Folder::used();
    let mut console = folder.start("--max-players 3");
    for name in ["server.json", "server.key"] {
        fs::remove_file(folder.path(name)).unwrap();
    }
    console.ask(&format!("ban {:032}", 1), "is banned");
    console.stop();
    folder.assert_is_guarded();
    assert_eq!((folder.config().banned.len(), folder.config().max_players), (2, 16));
    assert_eq!(folder.start("").invite.key, invite.key);
}

#[test]
fn a_used_folder_without_its_settings_or_key_names_a_backup_that_brings_all_back() {
    let (folder, invite) = Folder::used();
    let key = folder.path(&folder.latest_backup()).join("server.key");
    assert_eq!(key.metadata().unwrap().permissions().mode() & 0o077, 0);
    for name in ["server.json", "server.key"] {
        fs::remove_file(folder.path(name)).unwrap();
        let restore = format!("--restore {}", folder.latest_backup());
        for flags in ["", "--check"] {
            assert!(folder.errand(flags, 2, &restore).contains(&format!("{name} is missing")));
        }
        assert!(!folder.path(name).exists());
        folder.errand(&restore, 0, "Restored");
        folder.assert_is_guarded();
        assert_eq!(folder.start("").invite.key, invite.key);
    }
}

#[test]
fn a_used_folder_starts_afresh_only_when_it_is_told_to() {
    let (folder, invite) = Folder::used();
    for name in ["server.json", "server.key"] {
        fs::remove_file(folder.path(name)).unwrap();
    }
    let console = folder.start("--afresh");
    assert_ne!(console.invite.key, invite.key);
    console.stop();
    assert_eq!(folder.config(), Config::default());
}

#[test]
fn a_check_fails_for_whatever_would_stop_the_start_and_not_for_the_server_that_is_running() {
    let (folder, _) = Folder::used();
    let console = folder.start("");
    let port = console.invite.address.rsplit(':').next().unwrap();
    let check = |place: &Path| errand(place, &format!("--check --port {port}")).status.code();
    assert_eq!([check(folder.0.path()), check(Folder::new().0.path())], [Some(0), Some(2)]);
    console.stop();

    folder.write(&format!("players/{TROLL}.json"), r#"{"format": 2}"#);
    folder.errand("--check", 2, "it has format 2");
    folder.write("server.key", "{");
    folder.errand("--check", 2, "server.key: ");
}

#[test]
fn an_editors_older_copy_is_merged_with_what_commands_did_meanwhile() {
    for is_saved_after_the_stop in [false, true] {
        let folder = Folder::new();
        let mut console = folder.start("");
        let copy = folder.text().replace(r#""motd": """#, r#""motd": "Edited" /* by hand */"#);
        console.ask(&format!("ban {TROLL}"), "is banned");
        console.ask("set password sesame", "password is");
        if is_saved_after_the_stop {
            console.stop();
            folder.write("server.json", copy);
            console = folder.start("");
        } else {
            folder.write("server.json", copy);
        }
        console.until("lacked later changes by commands to password, banned");
        console.ask("save", "Everything is saved");
        folder.assert_is_guarded();
        assert!(folder.text().contains(r#""Edited" /* by hand */"#));
        console.ask("set motd", r#"motd is "Edited""#);
    }
}

#[test]
fn what_the_owner_undoes_in_a_fresh_copy_stays_undone_and_holds_at_once() {
    let (folder, _) = Folder::used();
    let mut console = folder.start("--max-players 3");
    let mut settings: Value = serde_json::from_str(&folder.text()).unwrap();
    settings["banned"] = json!([]);
    folder.write("server.json", settings.to_string());
    console.until(&format!("Bans lifted: Somebody ({TROLL})"));
    console.ask("bans", "Nobody is banned");
    console.ask("set max_players", "max_players is 3");
    console.stop();
    assert_eq!(folder.text(), settings.to_string());
}

#[test]
fn a_backup_is_of_what_is_in_force_and_restores_over_a_file_that_cannot_be_read() {
    let (folder, _) = Folder::used();
    let mut console = folder.start("");
    folder.write("server.json", folder.text().replace("motd", "modt"));
    console.ask("backup", "Backed up");
    console.ask("save", "Not saved: server.json: line 4: there is no key \"modt\"");
    console.stop();
    for ruined in [&b"{\"motd\": \"Zo\xeb\"}"[..], b"{\"motd\": "] {
        folder.write("server.json", ruined);
        let said = folder.errand(&format!("--restore {}", folder.latest_backup()), 0, "Restored");
        folder.assert_is_guarded();
        let aside = said.split_once("a fault are in ").unwrap().1.lines().next().unwrap();
        assert_eq!(fs::read(folder.path(aside)).unwrap(), ruined);
    }
}

#[test]
fn a_restore_says_what_it_changes_about_who_gets_in() {
    let (folder, _) = Folder::used();
    let backup = folder.latest_backup();
    let mut console = folder.start("");
    console.ask("set password another", "password is");
    console.stop();
    let said = folder.errand(&format!("--restore {backup}"), 0, "The password is another one now");
    assert!(said.contains(&format!("Bans lifted: Somebody ({TROLL})")) && !said.contains("sesame"));
    folder.start("").ask("bans", "Nobody is banned");
}

#[test]
fn what_is_typed_for_a_password_or_a_line_is_kept_letter_for_letter() {
    let folder = Folder::new();
    let mut console = folder.start("");
    for (typed, kept) in [
        ("two  spaces", "two  spaces"),
        (r"C:\temp \o/", r"C:\temp \o/"),
        (r#"" C:\temp ""#, r" C:\temp "),
        ("=1e3", "=1e3"),
    ] {
        console.ask(&format!("set password {typed}"), "password is");
        assert_eq!(folder.config().password.as_deref(), Some(kept));
    }
    console.ask("set password a\tb", "Not done");
    console.ask(&format!("ban {TROLL} for 2h spam"), "UTC. spam");
}

#[test]
fn a_ban_that_has_been_confirmed_outlasts_a_kill() {
    let folder = Folder::new();
    for nth in 1..=12 {
        let mut console = folder.start("");
        // The disk is kept busy, so that an answer which did not wait for it would come first.
        console.ask(&format!("{}ban {nth:032}", "backup\n".repeat(10)), "is banned");
        drop(console);
        assert_eq!(folder.config().banned.len(), nth);
    }
}

#[test]
fn fifty_thousand_bans_are_read_refused_and_expired_in_one_pass_each() {
    let folder = Folder::new();
    let ban = |nth: u32| json!({"id": format!("{nth:032}"), "until": format!("{}-01-01T00:00:00Z", 2001 + nth % 2 * 999)});
    let mut bans: Vec<Value> = (0..50_000).map(ban).collect();
    folder.write("server.json", json!({"banned": bans}).to_string());
    folder.start("").stop();
    assert_eq!(folder.config().banned.len(), 25_000);

    bans[49_999]["id"] = "Ann".into();
    folder.write("server.json", format!("{:#}", json!({"banned": bans})));
    folder.errand("--check", 2, "line 199999: a ban's id cannot be \"Ann\"");
}

#[test]
fn a_recount_says_what_it_mended_and_what_is_lost() {
    let (folder, _) = Folder::used();
    folder.write(&format!("players/{TROLL}.json"), "{");
    let said = folder.errand("--recount", 1, "Their names, look, mute and ignores are lost");
    assert!(said.contains("It is set aside as players/"), "{said}");
    folder.errand("--recount", 0, "The statistics agree");
}

#[test]
fn nothing_in_maps_is_skipped_unsaid_and_a_listed_map_gives_its_own_fault() {
    let (folder, yard) = (Folder::new(), fs::read_to_string(YARD).unwrap());
    folder.write("maps/a/b/c/d/yard.json", &yard);
    folder.write(
        "maps/den.plan",
        "map den\nground grass -9 -9 9 9\nspawn props -5 5\nspawn hunters 5 5",
    );
    folder.write("maps/shed.json", yard.replace("\"boxes\": [", "\"boxes\": [7, "));
    folder.write("maps/pack.zip", "PK");
    folder.errand("--check --set maps=golden_yard", 0, "\"map\": \"golden_yard\"");
    folder.errand("--check --map den", 0, "maps/pack.zip: it is not read: unpack it first");
    folder.errand("--check --map maps/den.plan", 0, "\"map\": \"den\"");
    folder.errand("--set maps=shed", 2, "cannot be played: maps/shed.json: boxes[0]");
}

#[test]
fn set_takes_any_key_and_what_it_prints_cannot_drive_a_terminal() {
    let folder = Folder::new();
    folder.write("server.json", "{\"server_name\": \"a\u{9b}b\"}");
    let flags = format!("--check --set MOTD=a\u{202e} --set admins={TROLL} --set voice=Off");
    let printed =
        String::from_utf8(errand(folder.0.path(), &format!("--port 0 {flags}")).stdout).unwrap();
    let settings: Value = serde_json::from_str(&printed).unwrap();
    assert!(printed.is_ascii() && settings["motd"] == "a\u{202e}", "{printed}");
    assert_eq!(settings["server_name"], "a\u{9b}b");
    assert_eq!([&settings["admins"][0], &settings["voice"]], [TROLL, "off"]);
    folder.errand("--check --set port=1", 2, "give only one");
}

#[cfg(target_os = "linux")]
#[test]
fn a_recording_that_ran_out_of_room_is_whole_and_counts_once_there_is_room_again() {
    use rustix::process::{Resource, Rlimit, prlimit};

    let (folder, home) = (Folder::new(), tempfile::tempdir().unwrap());
    let mut command = Command::new("sh");
    let flags = "--set minimum_players=2 --set warmup_seconds=1 --set hide_seconds=1 --set round_seconds=1 --set intermission_seconds=1 --set rounds_per_map=9";
    // With the signal ignored, a limit on a file's size is an error, as a full disk is.
    let line = format!(
        "trap '' XFSZ; exec \"$0\" --bind 127.0.0.1 --port 0 --console --map \"$1\" {flags}"
    );
    command.args(["-c", &line, env!("CARGO_BIN_EXE_ph-server"), YARD]).current_dir(&folder.0);
    let console = Console::run(command);
    let pid = Pid::from_child(&console.server.0);
    let limit = |bytes| {
        prlimit(Some(pid), Resource::Fsize, Rlimit { current: bytes, maximum: None }).unwrap()
    };
    let played = |online: &Online| super::stopping::rounds_told(online);
    let mut is_full = false;
    play(home.path(), &console.invite, "Ann", |online| {
        let tick = online.client.stats().host_tick.0;
        if tick > 10 && !std::mem::replace(&mut is_full, true) {
            limit(Some(first_recording(folder.0.path()).unwrap().metadata().unwrap().len() + 10));
        }
        if tick > 260 {
            limit(None);
        }
        played(online) >= 2
    });
    assert!(console.until("has caught up").contains("not being recorded"));
    console.stop();
    verified(folder.0.path());
    folder.errand("--recount", 0, "The statistics agree");
}

#[test]
fn mending_a_lost_file_keeps_what_was_typed_by_hand_and_what_players_have_earned_since() {
    let (folder, _) = Folder::used();
    folder.write("server.json", folder.text().replace("sesame", "by hand"));
    let mut console = folder.start("");
    console.ask(&format!("mute {TROLL}"), "is muted");
    console.ask("backup", "Backed up");
    folder.write("server.json", folder.text().replace("by hand", "sesame"));
    console.ask(&format!("unmute {TROLL}"), "no longer muted");
    console.stop();
    fs::remove_file(folder.path("server.json")).unwrap();
    folder.errand(&format!("--restore {}", folder.latest_backup()), 0, "all that is newer is kept");
    folder.assert_is_guarded();
    let player = fs::read_to_string(folder.path(&format!("players/{TROLL}.json"))).unwrap();
    assert!(player.contains("\"is_muted\": false"));
}

#[test]
fn a_restore_that_has_no_sound_settings_to_give_fails_and_backs_up_no_defaults() {
    let folder = Folder::new();
    for place in ["", "backups/2020-01-01_00-00-00.000/"] {
        folder.write(&format!("{place}server.json"), r#"{"password": "pa\ss"}"#);
    }
    folder.write("backups/2020-01-01_00-00-00.000/players.json", r#"{"format": 1, "players": {}}"#);
    folder.errand(&format!("--restore {}", folder.latest_backup()), 2, "would lose a backslash");
    assert!(!folder.errand("", 2, "would lose a backslash").contains("--restore"));
}

#[test]
fn a_ban_that_the_owner_typed_meanwhile_holds_over_a_commands() {
    let folder = Folder::new();
    let mut console = folder.start("");
    let copy = folder.text().replace(r#""banned": []"#, &format!(r#""banned": ["{TROLL}"]"#));
    console.ask(&format!("ban {TROLL} 1h"), "is banned");
    folder.write("server.json", copy);
    console.until("both changed banned, and its value holds");
    console.ask("bans", "for good");
}
