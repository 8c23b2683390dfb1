//! Running the Windows server and `ph-replay` under Wine, with players on Linux.

use std::fs;
use std::path::{Path, PathBuf, absolute};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo::{built, cargo, cargo_here, output_of, target_folder};
use crate::process::Process;

pub(crate) const TARGET: &str = "x86_64-pc-windows-gnu";
pub(crate) const COMPILER: &str = "x86_64-w64-mingw32-gcc";
const BUILD: &str = "build --package ph-server --package ph-replay --no-default-features";
/// The programs run for less time than optimising them would take.
const CHEAPLY: [&str; 3] =
    ["profile.dev.opt-level=0", "profile.dev.debug=false", "profile.dev.package.'*'.opt-level=0"];
const SERVE: &str = "--bind 127.0.0.1 --port 0 --console --map ph_practice";
/// One short round with no bots, which starts when both players are in.
const RULES: &str =
    "minimum_players=0 warmup_seconds=1 hide_seconds=1 round_seconds=3 intermission_seconds=600";
const PLAY: &str = "swarm --clients 1 --running --seconds 20";

/// A Windows of our own, whose processes all end when this is dropped.
struct Wine {
    prefix: PathBuf,
    programs: PathBuf,
}

impl Wine {
    fn boot(programs: PathBuf) -> Result<Self> {
        let wine = Self { prefix: absolute(target_folder().join("wine"))?, programs };
        fs::create_dir_all(&wine.prefix)?;
        // Wine's own services start now and stay, so that they hold no pipe that we read to its end.
        ensure!(wine.quietly("wineserver", &["-p60"]), "Wine's server cannot start");
        ensure!(wine.quietly("timeout", &["300", "wine", "wineboot"]), "Wine cannot start");
        Ok(wine)
    }

    fn tool(&self, name: &str) -> Command {
        let mut command = Command::new(name);
        command.env("WINEPREFIX", &self.prefix).env("WINEDEBUG", "-all");
        // Otherwise it offers to download .NET and a browser, and adds to the user's menus.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=");
        command.env_remove("DISPLAY");
        command
    }

    fn quietly(&self, tool: &str, arguments: &[&str]) -> bool {
        let mut command = self.tool(tool);
        command.args(arguments).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command.status().is_ok_and(|status| status.success())
    }

    fn start(&self, program: &'static str, words: &str, folder: &Path) -> Result<Process> {
        let mut command = self.tool("wine");
        command.arg(self.programs.join(program)).args(words.split(' ')).current_dir(folder);
        Process::start(program, command)
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        self.quietly("wineserver", &["--kill"]);
    }
}

pub(crate) fn check() -> Result<String> {
    let wine = Wine::boot(build()?)?;
    let folder = tempfile::tempdir()?;
    serve_a_round(&wine, folder.path())?;
    check_the_recording(&wine, folder.path())?;
    wine.start("ph-replay.exe", "golden", ".".as_ref())?.finish(0)?;
    Ok("the server hosted a round under Wine, and it and the goldens verify there".into())
}

/// Gives the folder that the Windows programs are in.
fn build() -> Result<PathBuf> {
    output_of(cargo(BUILD, TARGET).args(CHEAPLY.iter().flat_map(|setting| ["--config", setting])))?;
    output_of(&mut cargo_here("build --locked --bin ph-sim"))?;
    let programs = absolute(built(TARGET, "debug"))?;
    let library = programs.join("bcryptprimitives.dll");
    output_of(
        Command::new(COMPILER).args(["-shared", "tools/xtask/process-prng.c", "-o"]).arg(library),
    )?;
    Ok(programs)
}

fn serve_a_round(wine: &Wine, folder: &Path) -> Result<()> {
    let flags = format!("{SERVE} --set {}", RULES.replace(' ', " --set "));
    let mut server = wine.start("ph-server.exe", &flags, folder)?;
    let by_udp = server.read_past("ph join ")?;
    let by_websocket = format!("ws://{}", by_udp.replace('/', "/#"));

    let refusal = wine.start("ph-server.exe", &flags, folder)?.finish(2)?;
    ensure!(refusal.contains("another server"), "a second server failed otherwise:\n{refusal}");

    let play = |name, invite: &str| {
        let mut command = Command::new(target_folder().join("debug/ph-sim"));
        command.args(PLAY.split(' ')).arg(invite);
        Process::start(name, command)
    };
    // Each exits with 0 only if it got in, and the server never corrected it without a reason.
    let players = [play("the UDP player", &by_udp)?, play("the WebSocket player", &by_websocket)?];
    players.into_iter().try_for_each(|player| player.finish(0).map(drop))?;
    server.type_line("stop")?;
    let log = server.finish(0)?;
    let (round, _) =
        log.split_once("Round 1 is over").context(format!("no round ended:\n{log}"))?;
    ensure!(!round.contains(" left\n"), "a player left before the round was over:\n{log}");
    Ok(())
}

fn check_the_recording(wine: &Wine, folder: &Path) -> Result<()> {
    let file = fs::read_dir(folder.join("replays"))?.next().context("nothing was recorded")??;
    let replay = |verb| {
        let words = format!("{verb} replays\\{}", file.file_name().display());
        wine.start("ph-replay.exe", &words, folder)?.finish(0)
    };
    replay("verify")?;
    let info: Value = replay("info --json")?.parse()?;
    let has_both = info["players"].as_array().is_some_and(|players| players.len() == 2);
    ensure!(
        info["complete"] == true && has_both && info["rounds"][0]["winner"].is_string(),
        "this is not the whole of a round of two players: {info}"
    );
    Ok(())
}
