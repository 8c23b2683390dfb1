//! A program that runs beside a check, which never waits for it without a limit.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

/// How long it may run in all.
const PATIENCE: Duration = Duration::from_secs(300);

/// It is ended when this is dropped.
pub(crate) struct Process {
    name: &'static str,
    child: Child,
    lines: Receiver<String>,
    /// What has been read of both its outputs.
    printed: String,
    deadline: Instant,
}

impl Process {
    pub(crate) fn start(name: &'static str, mut command: Command) -> Result<Self> {
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        let child = command.spawn().with_context(|| format!("{name} cannot be run"))?;
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            BufReader::new(reader).lines().map_while(Result::ok).try_for_each(|it| sender.send(it))
        });
        Ok(Self { name, child, lines, printed: String::new(), deadline: Instant::now() + PATIENCE })
    }

    fn next_line(&mut self) -> Option<String> {
        let left = self.deadline.checked_duration_since(Instant::now())?;
        let line = self.lines.recv_timeout(left).ok()?;
        self.printed += &format!("{line}\n");
        Some(line)
    }

    /// Waits for a line with these words, and gives the rest of it.
    pub(crate) fn read_past(&mut self, words: &str) -> Result<String> {
        while let Some(line) = self.next_line() {
            if let Some((_, rest)) = line.split_once(words) {
                return Ok(rest.into());
            }
        }
        bail!("{} never said {words:?}:\n{}", self.name, self.printed)
    }

    pub(crate) fn type_line(&mut self, line: &str) -> Result<()> {
        Ok(write!(self.child.stdin.as_mut().expect("it is piped"), "{line}\r\n")?)
    }

    /// Waits for it to exit with this code, and gives all that it printed.
    pub(crate) fn finish(mut self, code: i32) -> Result<String> {
        while self.next_line().is_some() {}
        while self.child.try_wait()?.is_none() {
            ensure!(Instant::now() < self.deadline, "{} runs on:\n{}", self.name, self.printed);
            std::thread::sleep(Duration::from_millis(10));
        }
        let status = self.child.wait()?;
        ensure!(status.code() == Some(code), "{} gave {status}:\n{}", self.name, self.printed);
        Ok(std::mem::take(&mut self.printed))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}
