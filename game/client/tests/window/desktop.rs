//! A desktop of the test's own: an X server, a window manager, and a network that leads nowhere.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Two networks, and an adapter of the kind that Docker adds.
const NETWORK: &str = "ip link set lo up
    ip link add lan0 type veth peer name lan1
    ip link add docker0 type veth peer name veth0
    ip address add 192.168.7.2/24 dev lan0
    ip address add 192.168.8.2/24 dev lan1
    ip address add 172.17.0.1/16 dev docker0
    for link in lan0 lan1 docker0 veth0; do ip link set $link up; done
    echo ready; exec sleep 600";

/// Ends its process when a test does, however that goes.
pub(crate) struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

#[track_caller]
pub(crate) fn until<T>(what: &str, mut step: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = step() {
            return result;
        }
        assert!(start.elapsed() < Duration::from_secs(90), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// Starts a program, and waits for its first line.
fn start(command: &mut Command) -> (Process, String) {
    let mut process =
        Process(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
    let line = BufReader::new(process.0.stdout.take().unwrap()).lines().next();
    (process, line.unwrap_or_else(|| panic!("{command:?} failed")).unwrap())
}

pub(crate) struct Desktop {
    display: String,
    network: Process,
    folder: tempfile::TempDir,
    _manager: Process,
    _server: Process,
    _turn: MutexGuard<'static, ()>,
}

pub(crate) struct Game {
    pub process: Process,
    pub home: PathBuf,
    pub window: String,
}

impl Desktop {
    pub(crate) fn new() -> Self {
        // Drawing in software takes every core, so the tests go one at a time.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let (_server, number) = start(
            Command::new("Xvfb")
                .args("-displayfd 1 -screen 0 1400x800x24 -nolisten tcp".split(' ')),
        );
        let display = format!(":{number}");
        let (_manager, _) = start(
            Command::new("openbox").args(["--startup", "echo ready"]).env("DISPLAY", &display),
        );
        let (network, _) = start(Command::new("unshare").args(["-rn", "sh", "-ec", NETWORK]));
        Self { display, network, folder: tempfile::tempdir().unwrap(), _manager, _server, _turn }
    }

    /// What a tool prints.
    pub(crate) fn run(&self, line: &str) -> String {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        let output = command.args(words).env("DISPLAY", &self.display).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Starts `ph` for a player who has a name already.
    pub(crate) fn play(&self, name: &str, arguments: &[&str]) -> Game {
        let home = self.folder.path().join(name);
        fs::create_dir(&home).unwrap();
        fs::write(home.join("profile.json"), format!(r#"{{"format": 1, "name": "{name}"}}"#))
            .unwrap();
        let mut command = Command::new("nsenter");
        command.args([
            "--preserve-credentials",
            "-U",
            "-n",
            "-t",
            &self.network.0.id().to_string(),
        ]);
        command
            .arg(env!("CARGO_BIN_EXE_ph"))
            .args(arguments)
            .stderr(File::create(home.join("log")).unwrap());
        command.env("PH_HOME", &home).env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        let process = Process(command.spawn().unwrap());
        let search = format!("xdotool search --onlyvisible --pid {}", process.0.id());
        let window =
            until("a window opens", || Some(self.run(&search)).filter(|id| !id.is_empty()));
        self.run(&format!("xdotool windowsize --sync {window} 800 450"));
        Game { process, home, window }
    }

    /// One after another, slowly enough for a frame in software to come between them.
    pub(crate) fn press(&self, game: &Game, keys: &str) {
        self.run(&format!("xdotool windowactivate --sync {} sleep 0.5", game.window));
        for key in keys.split(' ') {
            self.run(&format!("xdotool key {key} sleep 1"));
        }
    }
}

impl Game {
    pub(crate) fn log(&self) -> String {
        fs::read_to_string(self.home.join("log")).unwrap()
    }

    #[track_caller]
    pub(crate) fn wait_for(&self, words: &str) {
        until(words, || self.log().contains(words).then_some(()));
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", fs::read_to_string(self.home.join("log")).unwrap_or_default());
        }
    }
}
