use super::*;

fn play_a_round(club: &mut Club) {
    let played = club.stored(BOB).get(Statistic::Played);
    club.wait_until(|club| club.stored(BOB).get(Statistic::Played) > played);
}

fn short_rounds() -> Club {
    Club::open(
        json!({"hide_seconds": 1, "round_seconds": 1, "intermission_seconds": 5, "rounds_per_map": 9}),
    )
}

fn names_in(folder: PathBuf) -> Vec<String> {
    let names: BTreeSet<String> = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.into_iter().collect()
}

#[test]
fn a_change_keeps_the_rest_of_the_file_as_its_owner_typed_it_and_leaves_a_broken_one_alone() {
    let mut club = Club::open(json!({}));
    let ann = club.id(ANN);
    let typed = |motd: &str, more: &str, revision: u32| {
        format!(
            "// Ours.\r\n{{\r\n\t\"_revision\": {revision},\r\n\t\"admins\": [\"{ann}\"],\r\n\t\"_why\": \"fun\",\r\n\t\"MOTD\":   \"{motd}\", /* shown to all */\r\n\t\"rules\": {{\r\n\t\t\"hide_seconds\": 9, // short\r\n{more}\t}},\r\n}}\r\n"
        )
    };
    fs::write(club.path("server.json"), typed("Hello", "", 1)).unwrap();
    club.does(ANN, "/set motd Goodbye", "Goodbye");
    club.does(ANN, "/set run_speed 7.5", "7.5");
    assert_eq!(
        fs::read_to_string(club.path("server.json")).unwrap(),
        typed("Goodbye", "\t\t\"run_speed\": 7.5,\r\n", 3)
    );

    fs::write(club.path("server.json"), "{\"motd\": ").unwrap();
    club.does(ANN, "/ban bob", "Not saved: ");
    assert!(
        fs::read(club.path("server.json")).unwrap() == b"{\"motd\": " && club.join(BOB).is_some()
    );
    fs::write(club.path("server.json"), json!({"admins": [ann]}).to_string()).unwrap();
    club.does(ANN, "/save", "Everything is saved");
    assert_eq!(club.config().banned[0].id, club.id(BOB));
}

#[test]
fn a_disk_that_takes_nothing_is_reported_once_and_play_goes_on_and_nothing_is_lost_when_it_is_back()
{
    let mut club = short_rounds();
    fs::rename(club.path("players"), club.path("elsewhere")).unwrap();
    fs::write(club.path("players"), "not a folder").unwrap();
    club.wait_until(|club| {
        state(&club.network).round == 3
            && club.notices(BOB).filter(|notice| matches!(notice, Notice::Progress(_))).count() == 3
    });
    assert_eq!(club.log().matches("ERROR Not saved: ").count(), 1);
    assert!(club.heard(ANN).contains("Not saved: ") && !club.heard(BOB).contains("Not saved"));

    // It stops before the disk is back, so the rounds are only in the recording.
    let club = club.restart(Duration::ZERO, |folder| {
        fs::remove_file(folder.join("players")).unwrap();
        fs::rename(folder.join("elsewhere"), folder.join("players")).unwrap();
    });
    assert_eq!(club.stored(BOB).get(Statistic::Played), 2);
}

#[test]
fn a_damaged_player_file_is_set_aside_and_comes_back_whole_from_a_backup_and_the_recordings() {
    let mut club = short_rounds();
    play_a_round(&mut club);
    club.does(ANN, "/mute bob", "muted");
    club.does(ANN, "/backup", "Backed up to ");
    play_a_round(&mut club);
    let (file, mut whole) = (club.path(&format!("players/{}.json", club.id(BOB))), Vec::new());
    let mut club = club.restart(Duration::ZERO, |_| {
        whole = fs::read(&file).unwrap();
        fs::write(&file, &whole[..40]).unwrap();
    });
    wait(&mut club.network, 1);
    assert!(fs::read(&file).unwrap() == whole && club.stored(BOB).get(Statistic::Played) == 2);
    let aside =
        names_in(club.path("players")).into_iter().find(|name| name.contains("damaged")).unwrap();
    assert!(fs::read(club.path("players").join(&aside)).unwrap() == whole[..40]);
    assert!(
        club.network
            .server
            .log
            .take()
            .iter()
            .any(|(level, text)| *level == Level::Error && text.contains(&aside))
    );
}

#[test]
fn backups_roll_and_one_can_be_put_back() {
    let mut club = short_rounds();
    club.does(ANN, "/set backups_kept 3", "3");
    play_a_round(&mut club);
    for _ in 0..4 {
        club.does(ANN, "/backup", "Backed up to ");
    }
    let backups = names_in(club.path("backups"));
    assert_eq!(backups.len(), 3);
    let (then, config) = (club.stored(BOB), club.config());
    play_a_round(&mut club);
    club.join(3);
    club.does(ANN, "/ban bob", "banned");

    let club = club.restart(Duration::ZERO, |folder| {
        let mut clerk =
            Clerk::open(Folders::beside(folder.join("server.json")), Limits::default()).unwrap();
        assert!(clerk.restore(folder).unwrap_err().to_string().contains("is not a backup"));
        let told = clerk.restore(&folder.join("backups").join(&backups[2])).unwrap();
        let kept = PathBuf::from(told[0].split_once("before is in ").unwrap().1);
        assert!(fs::read_to_string(kept.join("server.json")).unwrap().contains("Bob"));
        assert_eq!(clerk.recount(), Default::default());
    });
    // The round since the backup is counted again, and whoever came since is still known.
    assert_eq!(club.stored(BOB).get(Statistic::Played), then.get(Statistic::Played) + 1);
    assert!(club.config() == config && names_in(club.path("players")).len() == 3);
}

#[test]
fn a_backup_that_has_been_renamed_stays_even_under_a_name_of_digits() {
    let mut club = Club::open(json!({}));
    club.does(ANN, "/set backups_kept 1", "1");
    let names = ["1", "2020-01-02", "2020-01-02_03-04-05"];
    for name in names {
        club.does(ANN, "/backup", "Backed up to ");
        let latest = names_in(club.path("backups")).pop().unwrap();
        fs::rename(club.path("backups").join(latest), club.path("backups").join(name)).unwrap();
    }
    club.does(ANN, "/backup", "Backed up to ");
    assert_eq!(names_in(club.path("backups"))[..3], names);
}

#[test]
fn recordings_are_deleted_only_past_a_limit_that_the_owner_set_and_the_oldest_first() {
    let mut club = Club::open(json!({}));
    for map in ["lawn", "patio"] {
        std::thread::sleep(Duration::from_millis(20));
        club.does(ANN, &format!("/map {map}"), map);
    }
    let all = ph_recording::matches_in(&club.path("replays")).unwrap();
    let bytes: u64 = all.iter().map(|path| path.metadata().unwrap().len()).sum();
    assert_eq!(all.len(), 3);
    club.does(
        ANN,
        &format!("/set replays_max_gb {}", (bytes - 1000) as f64 / 1e9),
        "replays_max_gb is",
    );
    assert_eq!(ph_recording::matches_in(&club.path("replays")).unwrap(), all[..2]);
}

#[test]
fn a_round_whose_recording_could_not_be_read_is_counted_before_the_next_match() {
    let mut club = short_rounds();
    fs::rename(club.path("replays"), club.path("elsewhere")).unwrap();
    fs::write(club.path("replays"), "not a folder").unwrap();
    club.wait_until(|club| matches!(state(&club.network).phase, Phase::Result(_)));
    club.does(ANN, "/restart", "starts again");
    fs::remove_file(club.path("replays")).unwrap();
    fs::rename(club.path("elsewhere"), club.path("replays")).unwrap();
    club.does(ANN, "/restart", "starts again");
    play_a_round(&mut club);
    assert_eq!(club.stored(BOB).get(Statistic::Played), 2);
}

#[test]
fn a_round_that_a_crash_left_uncounted_waits_for_a_recording_that_cannot_be_read_at_the_start() {
    let mut club = short_rounds();
    let file = club.path(&format!("players/{}.json", club.id(BOB)));
    let before = fs::read(&file).unwrap();
    play_a_round(&mut club);
    let club = club.restart(Duration::ZERO, |folder| {
        let page = folder.join("ledger").join(&names_in(folder.join("ledger"))[0]);
        fs::rename(&page, page.with_extension("open.json")).unwrap();
        fs::write(&file, before).unwrap();
        fs::rename(folder.join("replays"), folder.join("elsewhere")).unwrap();
    });
    assert_eq!(club.stored(BOB).get(Statistic::Played), 0);
    let club = club.restart(Duration::ZERO, |folder| {
        fs::rename(folder.join("elsewhere"), folder.join("replays")).unwrap();
    });
    assert_eq!(club.stored(BOB).get(Statistic::Played), 1);
}

#[test]
fn what_a_kill_left_half_written_is_cleared_at_the_next_start() {
    let drafts = ["players/.ph-draft-a", "backups/.ph-draft-b/players.json"];
    let club = Club::open(json!({})).restart(Duration::ZERO, |folder| {
        for draft in drafts.map(|draft| folder.join(draft)) {
            fs::create_dir_all(draft.parent().unwrap()).unwrap();
            fs::write(draft, "{").unwrap();
        }
    });
    assert!(!club.path(drafts[0]).exists() && !club.path("backups/.ph-draft-b").exists());
    assert_eq!(names_in(club.path("players")).len(), 2);
}

#[test]
fn the_limit_deletes_only_the_servers_own_recordings_by_the_time_in_their_names() {
    let mut club = Club::open(json!({}));
    for map in ["lawn", "patio", "yard"] {
        club.does(ANN, &format!("/map {map}"), map);
    }
    let (folder, mut kept) = (club.path("replays"), Vec::new());
    let mut club = club.restart(Duration::ZERO, |_| {
        let of_map =
            |id: &str| names_in(folder.clone()).into_iter().find(|name| name.contains(id)).unwrap();
        let (first, renamed) =
            (folder.join(of_map("yard")), of_map("lawn").replace(".rec", "_best.rec"));
        fs::rename(folder.join(of_map("lawn")), folder.join(&renamed)).unwrap();
        fs::write(folder.join("notes.rec"), "mine").unwrap();
        fs::copy(&first, folder.join("2020-01-01_00-00-00_yard.rec")).unwrap();
        // As after copying the folder, the oldest was written last.
        fs::write(&first, fs::read(&first).unwrap()).unwrap();
        kept = names_in(folder.clone());
        kept.retain(|name| folder.join(name) != first);
    });
    club.join(ANN);
    let own = names_in(folder.clone())
        .into_iter()
        .filter(|name| !name.contains("best") && name.as_str() > "2021" && name != "notes.rec");
    let bytes: u64 = own.map(|name| folder.join(name).metadata().unwrap().len()).sum();
    club.does(ANN, &format!("/set replays_max_gb {}", (bytes - 500) as f64 / 1e9), "is");
    let left = names_in(folder);
    assert!(
        left.len() == kept.len() + 1 && kept.iter().all(|name| left.contains(name)),
        "{left:?}"
    );
}

#[test]
fn only_so_many_pages_of_the_ledger_outlast_their_recordings() {
    let mut club = Club::open(json!({})).restart(Duration::ZERO, |folder| {
        for number in 2..1100 {
            let page = json!({"format": 1, "recording": format!("{number}.rec"), "seats": {}});
            fs::write(folder.join(format!("ledger/{number:09}.json")), page.to_string()).unwrap();
        }
    });
    wait(&mut club.network, 1);
    let pages = names_in(club.path("ledger"));
    assert_eq!((pages.len(), &*pages[0], &*pages[1]), (1001, "000000001.json", "000000100.json"));
}

#[test]
fn a_player_who_is_forgotten_is_in_no_file_and_no_new_backup() {
    let mut club = short_rounds();
    play_a_round(&mut club);
    club.does(ANN, "/ignore bob", "no longer see");
    club.does(ANN, "/restart", "starts again");
    club.cannot(ANN, "/forget bob", "kick them first");
    club.leave(BOB);
    club.does(ANN, "/forget bob", "is forgotten");
    club.cannot(ANN, "/stats bob", "no player is called");
    club.does(ANN, "/backup", "Backed up");
    let id = club.id(BOB).to_string();
    club.restart(Duration::ZERO, |folder| {
        let backup = format!("backups/{}", names_in(folder.join("backups")).pop().unwrap());
        for place in ["players", "ledger", &backup].map(|name| folder.join(name)) {
            for name in names_in(place.clone()) {
                assert!(!(fs::read_to_string(place.join(&name)).unwrap() + &name).contains(&id));
            }
        }
        let clerk = Clerk::open(Folders::beside(folder.join("server.json")), Limits::default());
        assert_eq!(clerk.unwrap().recount(), Default::default());
    });
}

#[test]
fn a_match_that_began_with_nowhere_to_be_recorded_counts_once_there_is_a_place() {
    let mut club = short_rounds();
    fs::rename(club.path("replays"), club.path("elsewhere")).unwrap();
    fs::write(club.path("replays"), "not a folder").unwrap();
    club.does(ANN, "/restart", "not being recorded");
    club.wait_until(|club| matches!(state(&club.network).phase, Phase::Result(_)));
    fs::remove_file(club.path("replays")).unwrap();
    fs::rename(club.path("elsewhere"), club.path("replays")).unwrap();
    club.wait_until(|club| club.stored(BOB).get(Statistic::Played) == 2);
    assert_eq!(state(&club.network).round, 2);
}

#[test]
fn a_ban_that_is_typed_into_the_file_puts_its_player_off_at_once() {
    let mut club = Club::open(json!({}));
    let mut settings: Value =
        serde_json::from_slice(&fs::read(club.path("server.json")).unwrap()).unwrap();
    settings["banned"] = json!([club.id(BOB)]);
    fs::write(club.path("server.json"), settings.to_string()).unwrap();
    club.wait_until(|club| matches!(club.denial(BOB), Some(Denial::Banned { .. })));
    assert!(club.heard(ANN).contains("The settings were edited: banned"));
}
