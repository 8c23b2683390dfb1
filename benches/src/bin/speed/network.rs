//! The real `ph-server` and `ph-sim`, as processes. What a process has used is read from Linux's `/proc`.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use ph_rules::TICK_RATE;
use serde_json::Value;

use crate::table::{Aim, Table};

const JOINS: u32 = 5;

pub(crate) fn measure(map: &Path, table: &mut Table) -> Result<()> {
    let join = |seed: u32| {
        let mut net = Command::new(program("ph-sim")?);
        net.args(["net", "--seconds", "3", "--seed", &seed.to_string(), "--map"]).arg(map);
        report_of(&mut net)?["join_seconds"].as_f64().context("somebody never got in")
    };
    let slowest =
        (1..=JOINS).map(join).try_fold(0.0, |most, each| each.map(|time| time.max(most)))?;
    table.row("The slowest of 40 joins at 100 ms and 5% loss", slowest, "s", Aim::AtMost(1.5));
    if !cfg!(target_os = "linux") {
        table.skip("A server", "it is measured only on Linux");
        return Ok(());
    }

    let mut alone = Server::start(map, &["--set", "minimum_players=16"])?;
    alone.order("set pause_when_empty false")?;
    let tick_ms = |_| {
        anyhow::Ok(alone.share_of_a_core(Duration::from_secs(45))? * 1e3 / f64::from(TICK_RATE))
    };
    let quarters = (0..4).map(tick_ms).collect::<Result<Vec<f64>>>()?;
    let mean = quarters.iter().sum::<f64>() / 4.0;
    table.row("A server with 16 bots, over three minutes", mean, "ms a tick", Aim::AtMost(0.2));
    table.row("In the first 45 seconds, on unknown ground", quarters[0], "ms a tick", Aim::None);
    drop(alone);
    let watched = Load::run(map, 1, 90, &[], &["--set", "minimum_players=17"])?;
    table.row("With a client too, over 90 seconds", watched.tick_ms, "ms a tick", Aim::None);

    let few = Load::run(map, 16, 60, &[], &[])?;
    table.row("With 16 clients", few.tick_ms, "ms a tick", Aim::AtMost(0.4));
    table.row("Its memory", few.peak_mb, "MB", Aim::AtMost(64.0));
    table.row("Down, for each", few.down_kb, "kB/s", Aim::AtMost(3.6));
    table.row("Up, for each", few.up_kb, "kB/s", Aim::AtMost(2.4));
    let running = Load::run(map, 16, 20, &["--running"], &[])?;
    table.row("Down, with everybody running", running.down_kb, "kB/s", Aim::AtMost(6.0));

    let many = Load::run(map, 64, 90, &[], &[])?;
    table.row("With 64 clients, 99% of ticks are under", many.slow_ms, "ms", Aim::AtMost(2.0));
    table.row("Down, for each", many.down_kb, "kB/s", Aim::AtMost(12.0));

    let share = Server::start(map, &[])?.share_of_a_core(Duration::from_secs(5))?;
    table.row("With nobody on", share * 100.0, "% of a core", Aim::None);
    Ok(())
}

/// What a swarm cost a server.
struct Load {
    /// The whole process's time on the processor.
    tick_ms: f64,
    slow_ms: f64,
    peak_mb: f64,
    down_kb: f64,
    up_kb: f64,
}

impl Load {
    fn run(
        map: &Path,
        clients: u8,
        seconds: u32,
        of_swarm: &[&str],
        of_server: &[&str],
    ) -> Result<Self> {
        let mut server = Server::start(map, of_server)?;
        let before = server.cpu_seconds()?;
        let mut swarm = Command::new(program("ph-sim")?);
        swarm.args(["swarm", &server.invite, "--clients", &clients.to_string()]).args(of_swarm);
        let report = report_of(swarm.args(["--seconds", &seconds.to_string()]))?;
        let kilobytes = |key| report[key].as_f64().map(|bytes| bytes / 1e3).context(key);
        let status = fs::read_to_string(server.in_proc("status"))?;
        Ok(Self {
            tick_ms: (server.cpu_seconds()? - before) * 1e3 / f64::from(seconds * TICK_RATE),
            slow_ms: server.slow_tick_ms()?,
            peak_mb: number_after("VmHWM:", &status)? / 1e3,
            down_kb: kilobytes("down_bytes_per_second")?,
            up_kb: kilobytes("up_bytes_per_second")?,
        })
    }
}

struct Server {
    child: Child,
    log: BufReader<ChildStdout>,
    invite: String,
    _folder: tempfile::TempDir,
}

impl Server {
    fn start(map: &Path, flags: &[&str]) -> Result<Self> {
        let usual = "--bind 127.0.0.1 --port 0 --max-players 64 --console --set hide_seconds=10";
        let folder = tempfile::tempdir()?;
        let mut command = Command::new(program("ph-server")?);
        command.args(usual.split(' ')).args(flags).arg("--map").arg(map);
        command.arg("--config").arg(folder.path().join("server.json"));
        command.args(["--exit-with", &std::process::id().to_string()]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let log = BufReader::new(child.stdout.take().context("the log is piped")?);
        let mut server = Self { child, log, invite: String::new(), _folder: folder };
        server.invite = server.wait_for("ph join ")?;
        server.wait_for("/claim")?;
        Ok(server)
    }

    /// The rest of the next line of the log that has these words.
    fn wait_for(&mut self, words: &str) -> Result<String> {
        let mut lines = (&mut self.log).lines().map_while(Result::ok);
        let rest = lines.find_map(|line| Some(line.split_once(words)?.1.to_owned()));
        rest.context("the server has stopped")
    }

    fn order(&mut self, command: &str) -> Result<()> {
        Ok(writeln!(self.child.stdin.as_mut().context("the console is piped")?, "{command}")?)
    }

    fn share_of_a_core(&self, over: Duration) -> Result<f64> {
        let before = self.cpu_seconds()?;
        thread::sleep(over);
        Ok((self.cpu_seconds()? - before) / over.as_secs_f64())
    }

    fn slow_tick_ms(&mut self) -> Result<f64> {
        self.order("status")?;
        Ok(number_after("under", &self.wait_for("99%")?)? / 1e3)
    }

    fn in_proc(&self, name: &str) -> PathBuf {
        format!("/proc/{}/{name}", self.child.id()).into()
    }

    fn cpu_seconds(&self) -> Result<f64> {
        let of_a_thread = |task: std::io::Result<fs::DirEntry>| {
            number_after("", &fs::read_to_string(task?.path().join("schedstat"))?)
        };
        Ok(fs::read_dir(self.in_proc("task"))?.map(of_a_thread).sum::<Result<f64>>()? / 1e9)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn program(name: &str) -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name(name))
}

fn report_of(sim: &mut Command) -> Result<Value> {
    let output = sim.arg("--json").stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "ph-sim failed");
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn number_after(words: &str, text: &str) -> Result<f64> {
    let number = text.split_once(words).and_then(|(_, rest)| rest.split_whitespace().next());
    Ok(number.with_context(|| format!("there is no {words:?} in {text:?}"))?.parse()?)
}
