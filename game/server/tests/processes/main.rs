//! A real `ph-server` and real client processes, on loopback.
#![cfg(unix)]

mod archive;
mod config;
mod console;
mod mending;
mod playing;
mod stopping;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Output, Stdio};
use std::time::{Duration, Instant};

use ph_lockstep::Tick;
use ph_player::{LanSearch, Online, Profile};
use ph_protocol::{Invite, Join};
use ph_recording::{MatchFormat, Summary};
use ph_rules::Controls;
use rustix::process::{Pid, Signal, kill_process};

const PATIENCE: Duration = Duration::from_secs(60);

/// Ends its process when a test does, however that goes.
struct Process(Child);

impl Process {
    #[track_caller]
    fn wait(&mut self) -> ExitStatus {
        let start = Instant::now();
        loop {
            if let Some(status) = self.0.try_wait().unwrap() {
                return status;
            }
            assert!(start.elapsed() < PATIENCE, "it runs on");
            std::thread::sleep(Duration::from_millis(2));
        }
    }

    fn send(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn ph_server(folder: &Path, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ph-server"));
    command.args(["--bind", "127.0.0.1"]).args(flags.split(' ')).current_dir(folder);
    command
}

/// Runs a server that ought to exit by itself.
#[track_caller]
fn errand(folder: &Path, flags: &str) -> Output {
    let mut command = ph_server(folder, flags);
    let command = command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut server = Process(command.spawn().unwrap());
    let mut output = Output { status: server.wait(), stdout: Vec::new(), stderr: Vec::new() };
    server.0.stdout.take().unwrap().read_to_end(&mut output.stdout).unwrap();
    server.0.stderr.take().unwrap().read_to_end(&mut output.stderr).unwrap();
    output
}

fn start_server(folder: &Path, flags: &str) -> (Process, Invite) {
    let mut server = Process(
        ph_server(folder, &format!("--port 0 {flags}"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap(),
    );
    let line = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let invite = line.split_once(": ").unwrap().1.parse().unwrap();
    (server, invite)
}

fn stop(server: &mut Process) {
    server.send(Signal::TERM);
    assert!(server.wait().success());
}

/// Runs about, until `is_done`.
fn play(
    home: &Path,
    invite: &Invite,
    name: &str,
    mut is_done: impl FnMut(&Online) -> bool,
) -> Online {
    let join = Join::new(name.parse().unwrap());
    let mut online =
        Online::connect(invite, Profile::load(home).unwrap().key, join, Some(home.into())).unwrap();
    let start = Instant::now();
    while !is_done(&online) {
        assert!(
            start.elapsed() < PATIENCE && online.client.ending.is_none(),
            "{:?}",
            online.client.ending
        );
        online.receive();
        online.advance(|view| {
            Some(Controls {
                forward: 127,
                right: view.tick.0 as i8,
                jump: true,
                ..Controls::default()
            })
        });
        std::thread::sleep(Duration::from_millis(5));
    }
    assert_eq!(online.faults, [""; 0]);
    online
}

fn first_recording(folder: &Path) -> Option<PathBuf> {
    folder.join("replays").read_dir().ok()?.map(|entry| entry.unwrap().path()).min()
}

fn verified(folder: &Path) -> ph_record::Recording {
    let recording = ph_recording::open(&first_recording(folder).unwrap()).unwrap();
    ph_record::verify::<MatchFormat>(&recording, Tick(0)..=Tick(u32::MAX), NonZeroUsize::MIN)
        .unwrap();
    assert!(recording.is_complete());
    recording
}
