use super::*;

#[test]
fn two_client_processes_play_a_round_and_all_three_recordings_agree() {
    const THIS_TEST: &str = "two_client_processes_play_a_round_and_all_three_recordings_agree";
    // Each client is this test again, in a process of its own.
    if let Ok(invite) = std::env::var("TEST_INVITE") {
        let has_the_match = |_: &Online| {
            first_recording(".".as_ref())
                .and_then(|path| ph_recording::open(&path).ok())
                .is_some_and(|copy| copy.is_complete())
        };
        let online = play(
            ".".as_ref(),
            &invite.parse().unwrap(),
            &std::env::var("TEST_NAME").unwrap(),
            has_the_match,
        );
        return assert!(online.client.stats().hull_checks > 0);
    }
    let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let settings = "--set minimum_players=0 --set warmup_seconds=1 --set hide_seconds=1 --set round_seconds=3 --set intermission_seconds=1 --set rounds_per_map=1";
    let (mut server, invite) = start_server(folders[0].path(), settings);
    let client = |(folder, name): (&tempfile::TempDir, &str)| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .arg(THIS_TEST)
            .env("TEST_INVITE", invite.to_string())
            .env("TEST_NAME", name)
            .current_dir(folder);
        Process(command.stdout(Stdio::null()).spawn().unwrap())
    };
    for mut client in [(&folders[1], "Ann"), (&folders[2], "Bob")].map(client) {
        assert!(client.wait().success());
    }
    stop(&mut server);

    let [kept, anns, bobs] = folders.each_ref().map(|folder| verified(folder.path()));
    assert_eq!(
        [anns.final_hash().unwrap(), bobs.final_hash().unwrap()],
        [kept.final_hash().unwrap(); 2]
    );
    let summary = Summary::read(&kept).unwrap();
    assert!(summary.players.len() == 2 && summary.rounds[0].winner.is_some());
}

#[test]
fn a_running_server_answers_searches_holds_its_port_and_closes_its_recording_on_sigterm() {
    let [folder, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (mut server, invite) = start_server(folder.path(), "--server-name Attic");
    let online = play(home.path(), &invite, "Ann", |online| online.client.stats().hull_checks > 10);

    let (address, start) = (invite.resolve().unwrap(), Instant::now());
    let mut search = LanSearch::at(address).unwrap();
    while !search
        .games()
        .any(|(from, game)| from == address && game.name == "Attic" && game.people == 1)
    {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(10));
    }
    let second = errand(home.path(), &format!("--port {}", address.port()));
    assert!(
        second.status.code() == Some(2)
            && String::from_utf8(second.stderr).unwrap().contains("choose another port")
    );

    drop(online);
    stop(&mut server);
    assert!(verified(folder.path()).last_tick() > Tick(20));
}

#[test]
fn a_server_that_is_killed_at_any_moment_loses_at_most_two_seconds_and_the_rest_verifies() {
    // Before the first chunk, about its end, about a round's start, and late in a chunk.
    std::thread::scope(|scope| {
        for moment in [30, 104, 109, 122, 190, 224, 330] {
            scope.spawn(move || {
                let [folder, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
                let (mut server, invite) = start_server(folder.path(), "--set warmup_seconds=2");
                let told = |online: &Online| online.client.stats().host_tick;
                let mut online =
                    play(home.path(), &invite, "Ann", |online| told(online).0 >= moment);
                server.0.kill().and_then(|()| server.0.wait()).unwrap();
                online.receive();

                let left = ph_recording::open(&first_recording(folder.path()).unwrap()).unwrap();
                let all = Tick(0)..=Tick(u32::MAX);
                ph_record::verify::<MatchFormat>(&left, all, NonZeroUsize::MIN).unwrap();
                let lost = told(&online).since(left.last_tick());
                assert!(!left.is_complete() && lost <= 120, "{lost} ticks lost at {moment}");
            });
        }
    });
}

#[test]
fn a_server_exits_with_the_process_that_it_was_told_to() {
    let folder = tempfile::tempdir().unwrap();
    let parent = Process(Command::new("sleep").arg("60").spawn().unwrap());
    let (mut server, _) = start_server(folder.path(), &format!("--exit-with {}", parent.0.id()));
    assert!(server.0.try_wait().unwrap().is_none());
    drop(parent);
    assert!(server.wait().success());
}

#[test]
fn a_player_joins_by_websocket_beside_one_by_udp_unless_the_transport_is_only_one() {
    let [folder, ann, bob] = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let has_played = |online: &Online| online.client.stats().hull_checks > 20;
    let (server, invite) = start_server(folder.path(), "--set minimum_players=0");
    let _ann = play(ann.path(), &invite, "Ann", has_played);
    let bobs = play(bob.path(), &invite.over_the_web(), "Bob", has_played);
    assert_eq!(bobs.client.views.last().unwrap().standings.len(), 2);
    drop(server);

    let (server, invite) = start_server(folder.path(), "--transport ws");
    assert!(invite.is_a_web_address() && has_played(&play(bob.path(), &invite, "Bob", has_played)));
    drop(server);
    let (_server, invite) = start_server(folder.path(), "--transport udp");
    assert!(std::net::TcpStream::connect(invite.resolve().unwrap()).is_err());
}
