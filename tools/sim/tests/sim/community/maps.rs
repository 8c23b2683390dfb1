use super::*;

fn ballot(club: &Club, who: usize) -> Option<Vec<(String, u8, bool)>> {
    let latest = club.notices(who).rev().find_map(|notice| {
        if let Notice::Ballot(ballot) = notice { Some(ballot.clone()) } else { None }
    });
    latest?.map(|Ballot { choices, .. }| {
        choices.into_iter().map(|choice| (choice.title, choice.votes, choice.is_mine)).collect()
    })
}

fn recordings(club: &Club) -> Vec<PathBuf> {
    ph_recording::matches_in(&club.path("replays")).unwrap()
}

#[test]
fn a_majority_rocks_the_vote_and_everybody_stays_on_for_the_map_that_wins() {
    let mut club = Club::open(json!({}));
    club.join(3);
    club.cannot(BOB, "/vote 1", "no vote is open");
    club.cannot(BOB, "/nominate yard", "being played");
    club.cannot(BOB, "/nominate office", "not in the rotation");
    club.does(BOB, "/nominate The patio", "patio will be");
    club.does(BOB, "/rtv", "1 of the 2 needed");
    club.cannot(BOB, "/rtv", "already");
    assert_eq!(ballot(&club, ANN), None);
    club.does(ANN, "/rtv", "Vote now");

    club.cannot(BOB, "/vote 3", "1 patio, 2 lawn");
    club.does(BOB, "/vote 2", "lawn");
    assert_eq!(
        ballot(&club, BOB).unwrap(),
        [("The patio".into(), 0, false), ("The lawn".into(), 1, true)]
    );
    wait(&mut club.network, 17 * TICK_RATE);
    assert_eq!(club.map(), "yard");
    wait(&mut club.network, 3 * TICK_RATE);
    assert_eq!(
        (club.map(), state(&club.network).players.len(), ballot(&club, BOB)),
        ("lawn", 3, None)
    );
    assert!(
        club.network
            .nodes
            .iter()
            .all(|node| node.arena.as_ref().unwrap().content().map.id == "lawn"
                && node.faults.is_empty())
    );
    assert!(
        recordings(&club).len() == 2
            && verified(&club.network.nodes[0].recordings[0]).is_complete()
    );
}

#[test]
fn the_last_round_opens_a_vote_and_with_no_votes_the_maps_take_their_turns() {
    let mut club = Club::open(json!({"hide_seconds": 1, "round_seconds": 2, "rounds_per_map": 2}));
    wait_for(&mut club.network, Phase::Seek);
    assert_eq!(ballot(&club, BOB), None);
    wait_for(&mut club.network, Phase::Over);
    club.does(BOB, "/vote patio", "patio");
    let played = [(); 3].map(|()| {
        wait_for(&mut club.network, Phase::Hide);
        let map = club.map().to_owned();
        wait_for(&mut club.network, Phase::Over);
        map
    });
    assert_eq!(played, ["patio", "lawn", "yard"]);
}

#[test]
fn an_admin_changes_the_map_and_reloads_a_folder_with_a_broken_map_in_it() {
    let mut club = Club::open(json!({}));
    club.cannot(ANN, "/map lwan", "the nearest is lawn");
    club.does(ANN, "/map lawn", "lawn");
    club.does(ANN, "/restart", "again");
    assert_eq!((club.map(), state(&club.network).round, recordings(&club).len()), ("lawn", 0, 3));

    write_map(club.path("maps/new pack/more/shed.JSON"), "shed");
    write_map(club.path("maps/zz.json"), "lawn");
    fs::write(club.path("maps/broken.json"), "{\"id\": ").unwrap();
    fs::create_dir(club.path("taunts")).unwrap();
    let sounds =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../game/extras/tests/folder/taunts"))
            .unwrap();
    sounds.flatten().for_each(|sound| {
        _ = fs::copy(sound.path(), club.path("taunts").join(sound.file_name())).unwrap()
    });
    assert!(!club.say(ANN, "/taunts").contains("Two notes"));
    club.does(ANN, "/reload", "2 refused");
    club.does(ANN, "/maps", "broken.json: ");
    club.does(ANN, "/maps", "has the id lawn too");
    club.does(ANN, "/taunts", "Two notes");
    club.does(ANN, "/map shed", "shed");
    wait(&mut club.network, 60);
    let content = club.network.nodes[club.nodes[BOB]].arena.as_ref().unwrap().content();
    assert!(
        content.map.id == "shed" && content.taunts.iter().any(|taunt| taunt.title == "Two notes")
    );
}

#[test]
fn a_map_that_cannot_be_loaded_is_not_said_to_be_playing() {
    let mut club = Club::open(json!({}));
    let model = "/../../game/extras/tests/folder/props/pyramid.glb";
    fs::create_dir(club.path("props")).unwrap();
    fs::copy(env!("CARGO_MANIFEST_DIR").to_owned() + model, club.path("props/pyramid.glb"))
        .unwrap();
    club.does(ANN, "/reload", "Reloaded");
    club.does(ANN, "/set banned_props pyramid", "pyramid");
    fs::remove_dir_all(club.path("props")).unwrap();
    club.does(ANN, "/reload", "Reloaded");
    let before = recordings(&club).len();
    club.cannot(ANN, "/map lawn", "lawn cannot be played");
    assert_eq!((club.map(), recordings(&club).len()), ("yard", before));
}
