//! What is left when a server is stopped, kindly or not.

use ph_protocol::Notice;
use ph_recording::Statistic;
use ph_server::{Clerk, ConfigFile, Folders, Limits};

use super::*;

const YARD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../golden/yard.json");
const SHORT_ROUNDS: &str = "--console --map yard.json --set minimum_players=2 --set warmup_seconds=0 --set hide_seconds=1 --set round_seconds=1";
const FIRST_ROUND_ENDS: u32 = 122;

pub(crate) fn rounds_told(online: &Online) -> u32 {
    let played = |notice: &Notice| {
        if let Notice::Progress(statistics) = notice {
            statistics.get(Statistic::Played)
        } else {
            0
        }
    };
    online.client.notices.iter().map(played).max().unwrap_or(0)
}

/// Plays until that tick, while the console keeps the server saving.
fn play_until(folder: &Path, home: &Path, tick: u32, rest_seconds: u32) -> (Process, Online) {
    fs::copy(YARD, folder.join("yard.json")).unwrap();
    let flags = format!("{SHORT_ROUNDS} --set intermission_seconds={rest_seconds}");
    let (mut server, invite) = start_server(folder, &flags);
    let (mut console, mut last) = (server.0.stdin.take().unwrap(), 0);
    let online = play(home, &invite, "Ann", |online| {
        let now = online.client.stats().host_tick.0;
        if std::mem::replace(&mut last, now) != now && now + 8 >= tick {
            writeln!(console, "set motd {now}\nmute ann\nbackup\nunmute ann").unwrap();
        }
        now >= tick
    });
    server.0.stdin = Some(console);
    (server, online)
}

/// Checks every file, and gives the rounds that the recordings have and that the player's file has.
fn audit(folder: &Path, home: &Path) -> [u32; 2] {
    let folders = Folders::beside(folder.join("server.json"));
    let backups =
        folder.join("backups").read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    for place in backups.chain(["", "players", "ledger"].map(|name| folder.join(name))) {
        let files = place.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
        for path in
            files.filter(|path| path.extension().is_some_and(|extension| extension == "json"))
        {
            serde_json::from_slice::<serde_json::Value>(&fs::read(path).unwrap()).unwrap();
        }
    }
    ConfigFile(folder.join("server.json")).read().unwrap().unwrap();
    assert_eq!(
        Clerk::open(folders.clone(), Limits::default()).unwrap().recount(),
        Default::default()
    );
    for place in ["", "players", "ledger", "backups"] {
        let mut names = folder.join(place).read_dir().into_iter().flatten().flatten();
        assert!(
            names.all(|entry| !entry.file_name().to_str().unwrap().starts_with('.')),
            "a draft is left"
        );
    }
    let finished = |path: &PathBuf| {
        let summary = Summary::read(&ph_recording::open(path).unwrap()).unwrap();
        summary.rounds.iter().filter(|round| round.winner.is_some()).count() as u32
    };
    let recorded = ph_recording::matches_in(&folders.replays).unwrap().iter().map(finished).sum();
    [
        recorded,
        Clerk::peek(&folders, Profile::load(home).unwrap().key.fingerprint())
            .unwrap()
            .get(Statistic::Played),
    ]
}

#[test]
fn two_hundred_kills_leave_every_file_readable_and_count_each_finished_round_once() {
    let run = |lane: u32| {
        let ([folder, home], mut stored) = ([(); 2].map(|()| tempfile::tempdir().unwrap()), 0);
        for nth in (0..10).map(|turn| turn * 20 + lane) {
            // Half fall about the end of a round, and the rest soon after the join.
            let tick = if (nth / 20 + lane).is_multiple_of(2) {
                FIRST_ROUND_ENDS - 6 + nth * 7 % 23
            } else {
                1 + nth % 31
            };
            let (mut server, mut online) = play_until(folder.path(), home.path(), tick, 1);
            std::thread::sleep(Duration::from_micros((nth * 83).into()));
            server.0.kill().and_then(|()| server.0.wait()).unwrap();
            online.receive();
            let [recorded, counted] = audit(folder.path(), home.path());
            assert!(
                recorded == counted && counted >= rounds_told(&online).max(stored),
                "{recorded} {counted} at {nth}"
            );
            stored = counted;
        }
        stored
    };
    let rounds: u32 = std::thread::scope(|scope| {
        let lanes: Vec<_> = (0..20).map(|lane| scope.spawn(move || run(lane))).collect();
        lanes.into_iter().map(|lane| lane.join().unwrap()).sum()
    });
    assert!(rounds > 20, "{rounds}");
}

#[test]
fn sigterm_loses_nothing_and_a_recount_finds_a_statistic_that_was_edited() {
    let [folder, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (mut server, mut online) =
        play_until(folder.path(), home.path(), FIRST_ROUND_ENDS + 10, 60);
    // A signal can overtake a line that is still in the pipe, so this waits until the server has read it.
    writeln!(server.0.stdin.take().unwrap(), "set motd The last\nsay Done").unwrap();
    let is_done = |notice: &Notice| matches!(notice, Notice::Line(line) if line.text == "Done");
    let start = Instant::now();
    while !online.client.notices.iter().any(is_done) {
        assert!(start.elapsed() < PATIENCE);
        online.receive();
        online.advance(|_| None);
        std::thread::sleep(Duration::from_millis(1));
    }
    let seen = online.client.stats().host_tick;
    drop(online);
    stop(&mut server);
    let file = folder
        .path()
        .join(format!("players/{}.json", Profile::load(home.path()).unwrap().key.fingerprint()));
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains("\"played\": 1") && verified(folder.path()).last_tick() >= seen);
    assert!(
        fs::read_to_string(folder.path().join("server.json"))
            .unwrap()
            .contains("\"motd\": \"The last\"")
    );
    assert!(errand(folder.path(), "--recount").status.success());

    fs::write(&file, text.replace("\"played\": 1", "\"played\": 7")).unwrap();
    let recount = errand(folder.path(), "--recount");
    assert!(
        recount.status.code() == Some(1)
            && String::from_utf8(recount.stdout)
                .unwrap()
                .contains("played is 7, and the recordings give 1")
    );

    let latest = folder
        .path()
        .join("backups")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .max()
        .unwrap();
    fs::write(folder.path().join("server.json"), "ruined").unwrap();
    assert!(errand(folder.path(), &format!("--restore {}", latest.display())).status.success());
    assert!(
        errand(folder.path(), "--check --port 0").status.success()
            && !fs::read_to_string(&file).unwrap().contains("\"played\": 7")
    );
}

#[test]
fn a_log_that_nobody_reads_and_a_terminal_that_closes_stop_no_game() {
    let [folder, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut command = ph_server(folder.path(), "--port 0 --console");
    let mut server = Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
    let mut log = BufReader::new(server.0.stdout.take().unwrap()).lines();
    let invite = log.next().unwrap().unwrap().split_once(": ").unwrap().1.parse().unwrap();
    server.0.stdin.take().unwrap().write_all("help\n".repeat(3000).as_bytes()).unwrap();
    server.send(Signal::HUP);
    play(home.path(), &invite, "Ann", |online| online.client.stats().hull_checks > 10);
    stop(&mut server);
}

#[test]
fn a_console_that_never_pauses_stops_no_game() {
    let [folder, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (mut server, invite) = start_server(folder.path(), "--console");
    let mut console = server.0.stdin.take().unwrap();
    let typist = std::thread::spawn(move || while console.write_all(b"help\n").is_ok() {});
    play(home.path(), &invite, "Ann", |online| online.client.stats().hull_checks > 10);
    stop(&mut server);
    typist.join().unwrap();
}

#[test]
fn a_recount_where_no_server_has_run_or_a_restore_of_nothing_is_refused_and_makes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for flag in ["--recount", "--restore nowhere"] {
        let flags = format!("{flag} --config typo/server.json");
        assert_eq!(errand(folder.path(), &flags).status.code(), Some(2));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn stopping_with_a_ban_that_waits_for_the_settings_to_be_mended_is_a_failure_but_loses_nothing() {
    let [folder, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (mut server, invite) = start_server(folder.path(), "--console");
    let mut online =
        play(home.path(), &invite, "Ann", |online| online.client.stats().hull_checks > 0);
    fs::write(folder.path().join("server.json"), "ruined").unwrap();
    writeln!(server.0.stdin.take().unwrap(), "ban ann").unwrap();
    let start = Instant::now();
    while online.client.ending.is_none() {
        assert!(start.elapsed() < PATIENCE);
        online.receive();
        online.advance(|_| None);
        std::thread::sleep(Duration::from_millis(5));
    }
    server.send(Signal::TERM);
    assert_eq!(server.wait().code(), Some(1));
    fs::write(folder.path().join("server.json"), "{}").unwrap();
    super::console::Console::start(folder.path(), "").ask("bans", "1 banned");
}
