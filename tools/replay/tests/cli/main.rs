//! `ph-replay` as a script calls it.

mod comparing;
#[cfg(unix)]
mod following;
mod golden;
mod reading;
mod recording;
mod report;
mod sharing;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// An empty folder to run in, with a copy of the sample match.
struct Desk(TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        fs::copy(repository().join("replays/match.rec"), desk.path("match.rec")).unwrap();
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ph-replay"));
        command.args(line.split(' ')).current_dir(self.0.path()).env("PH_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    /// Rewrites a recording's header, with sound checksums, as another build might have written it.
    fn edit_header(&self, name: &str, edit: impl Fn(&mut ph_record::Header)) {
        let mut header: ph_record::Header = serde_json::from_str(
            &serde_json::to_string(ph_recording::open(&self.path(name)).unwrap().header()).unwrap(),
        )
        .unwrap();
        let encoded = |header: &ph_record::Header| {
            let mut bytes = Vec::new();
            ph_record::Writer::new(&mut bytes, header).unwrap();
            bytes
        };
        let bytes = self.read(name);
        let header_bytes = 34 + u32::from_le_bytes(bytes[22..26].try_into().unwrap()) as usize;
        edit(&mut header);
        self.write(name, [&encoded(&header), &bytes[header_bytes..]].concat());
    }
}

impl Ran {
    /// Checks the exit code, and that the words were printed.
    #[track_caller]
    fn says(self, code: i32, words: &str) -> Self {
        let all = format!("{}{}", self.out, self.err);
        assert!(
            self.code == code && all.contains(words),
            "expected {code} and {words:?}, got {} and:\n{all}",
            self.code
        );
        self
    }

    #[track_caller]
    fn lines(self, code: i32) -> Vec<Value> {
        self.says(code, "").out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn json(self, code: i32) -> Value {
        let [line] = self.lines(code).try_into().unwrap();
        line
    }
}
