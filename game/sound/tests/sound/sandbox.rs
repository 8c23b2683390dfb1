//! A sound server and an ALSA configuration of a test's own, so that no real device is touched.

use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

const FOLDER: &str = "PH_SOUND_SANDBOX";

/// Devices are found through the environment, so the calling test runs again in a new process.
/// There it gets its folder. Here it gets `None`, once that process has passed.
pub(crate) fn enter() -> Option<PathBuf> {
    if let Some(folder) = env::var_os(FOLDER) {
        return Some(folder.into());
    }
    let test = thread::current();
    let folder = env::temp_dir().join(format!("ph-sound-{}-{:?}", std::process::id(), test.id()));
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("alsa.conf"), "").unwrap();
    let run = Command::new(env::current_exe().unwrap())
        .args(["--include-ignored", "--exact", test.name().unwrap()])
        .env_clear()
        .env("PATH", env::var_os("PATH").unwrap())
        .envs([FOLDER, "HOME", "XDG_RUNTIME_DIR"].map(|name| (name, &folder)))
        .env("PULSE_SERVER", format!("unix:{}/socket", folder.display()))
        .env("ALSA_CONFIG_PATH", folder.join("alsa.conf"))
        .current_dir(&folder)
        .output()
        .unwrap();
    fs::remove_dir_all(folder).unwrap();
    let said = String::from_utf8_lossy(&run.stdout);
    assert!(run.status.success() && said.contains("1 passed"), "{said}");
    None
}

#[track_caller]
pub(crate) fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < Duration::from_secs(20), "waited in vain until {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

/// PulseAudio with one null sink, whose monitor is the microphone.
pub(crate) struct SoundServer(Child);

impl SoundServer {
    pub(crate) fn start() -> Self {
        let socket = PathBuf::from(env::var_os(FOLDER).unwrap()).join("socket");
        let child = Command::new("pulseaudio")
            .args(["-n", "--use-pid-file=no", "--exit-idle-time=60", "--disable-shm"])
            .args(["-L", "module-null-sink norewinds=1", "-L"])
            .arg(format!("module-native-protocol-unix auth-anonymous=1 socket={socket:?}"))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let server = Self(child.expect("pulseaudio is installed"));
        wait_until("the server answers", || !pactl(&["list", "short", "sinks"]).is_empty());
        server
    }

    pub(crate) fn recordings(&self) -> usize {
        pactl(&["list", "short", "source-outputs"]).lines().count()
    }

    pub(crate) fn unplug(&self) {
        pactl(&["unload-module", "module-null-sink"]);
    }
}

impl Drop for SoundServer {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn pactl(arguments: &[&str]) -> String {
    let run = Command::new("pactl").args(arguments).output().expect("pactl is installed");
    String::from_utf8_lossy(&run.stdout).into()
}
