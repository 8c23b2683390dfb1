use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;
use std::time::{Duration, Instant};

use ph_player::{Online, Profile};
use ph_protocol::Join;
use ph_server::{Folders, ListenOptions, Service, Setup};

use super::*;

/// Or for a minute.
fn play_until(player: &mut Online, is_done: impl Fn(&Online) -> bool) {
    let start = Instant::now();
    while !is_done(player) && start.elapsed() < Duration::from_secs(60) {
        player.receive();
        player.advance(|_| None);
        std::thread::sleep(Duration::from_millis(5));
    }
}

#[test]
fn an_observer_follows_a_live_server_and_keeps_the_servers_own_recording_and_nobody_else_may() {
    let (desk, stranger) = (Desk::new(), Desk::new());
    let listen =
        ListenOptions { port: Some(0), bind: Some([127, 0, 0, 1].into()), ..Default::default() };
    let folders = Folders::beside(desk.path("server/server.json"));
    let mut setup = Setup::read(&folders, &listen, &["warmup_seconds=1".parse().unwrap()]).unwrap();
    setup.config.observers = vec![Profile::load(&desk.path("home")).unwrap().key.fingerprint()];
    let service = Service::open(setup, folders).unwrap();
    let invite = service.ways_in().remove(0).invite;

    let (stop, orders) = crossbeam::channel::unbounded();
    let server = std::thread::spawn(move || service.run(&orders, |_, _| {}));
    stranger
        .run(&format!("follow {invite} -o live.rec"))
        .says(2, "only this server's admins")
        .says(2, "/observer ");
    assert!(!stranger.path("live.rec").exists());

    let mut follower = desk
        .command(&format!("follow {invite} -o live.rec"))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut told = BufReader::new(follower.stdout.take().unwrap());
    let reader = std::thread::spawn(move || {
        told.by_ref()
            .lines()
            .find(|line| line.as_ref().unwrap().ends_with("Round 1 started"))
            .unwrap()
            .unwrap();
        told
    });
    let key = Profile::load(&desk.path("player")).unwrap().key;
    let mut player =
        Online::connect(&invite, key, Join::new("Ann".parse().unwrap()), None).unwrap();
    play_until(&mut player, |_| reader.is_finished());
    if !reader.is_finished() {
        follower.kill().unwrap();
    }
    // It goes on, as it must under `nohup` when the terminal closes.
    Command::new("kill").args(["-HUP", &follower.id().to_string()]).status().unwrap();
    let later = player.client.stats().host_tick + 30;
    play_until(&mut player, |player| player.client.stats().host_tick >= later);
    drop((player, stop));
    server.join().unwrap();
    let rest = std::io::read_to_string(reader.join().unwrap()).unwrap();
    assert!(
        follower.wait().unwrap().success() && rest.contains(" ticks agree, final hash"),
        "{rest}"
    );
    let known = Profile::load(&desk.path("home")).unwrap();
    assert_eq!(known.with_expected_key(&invite.address.parse().unwrap()).key, invite.key);
    let kept = ph_recording::matches_in(&desk.path("server/replays")).unwrap().remove(0);
    assert!(desk.read("live.rec") == fs::read(kept).unwrap());
}
