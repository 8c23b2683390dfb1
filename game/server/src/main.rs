//! `ph-server`: a host with no window.

#[cfg(unix)]
mod owner;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use crossbeam::channel::Sender;
use ph_cli::{Verdict, name_of};
use ph_content::{Override, plain};
use ph_host::Level;
use ph_server::{
    Clerk, Folders, Limits, ListenOptions, ORDERS_IN_A_TICK, Order, Service, Setup, Transport, Way,
};
use serde_json::json;

/// Host Prop Hunt with no window. Its settings are in server.json, which it writes on its first run, and
/// all its files go beside that. A flag overrides a setting for one run.
#[derive(Parser)]
#[command(name = "ph-server", version)]
struct Args {
    #[arg(long, value_name = "FILE", default_value = "server.json")]
    config: PathBuf,
    #[command(flatten)]
    listen: ListenOptions,
    /// How players may connect [default: both]
    #[arg(long, ignore_case = true)]
    transport: Option<Transport>,
    /// The name that the local network sees
    #[arg(long, value_name = "S")]
    server_name: Option<String>,
    /// The most people who can play at once [default: 16]
    #[arg(long, value_name = "N")]
    max_players: Option<u8>,
    /// Play only this map: an id, or a map file's path
    #[arg(long)]
    map: Option<PathBuf>,
    /// Change a rule; may be given many times
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Override>,
    /// The same seed gives the same draws, so whoever guesses it knows them [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Take commands from standard input, even if that is not a terminal
    #[arg(long)]
    console: bool,
    /// Stop when this process has ended
    #[cfg(unix)]
    #[arg(long, value_name = "PID", value_parser = clap::value_parser!(i32).range(1..))]
    exit_with: Option<i32>,
    /// Print the settings in force as JSON, and exit
    #[arg(long, group = "errand")]
    check: bool,
    /// Put back the settings and players of a folder in backups/, and exit
    #[arg(long, value_name = "BACKUP", group = "errand")]
    restore: Option<PathBuf>,
    /// Count the statistics afresh from the recordings, and exit 1 if any that is stored differs
    #[arg(long, group = "errand")]
    recount: bool,
}

fn main() -> ExitCode {
    run(&ph_cli::arguments()).unwrap_or_else(|error| Verdict::report(&error).into())
}

/// A log that nobody reads any more is no reason to stop the game.
fn say(line: &str) {
    writeln!(io::stdout(), "{line}").ok();
}

fn log(level: Level, text: &str) {
    say(&format!("{} {level:<7} {text}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d %H:%M:%S")));
}

fn run(args: &Args) -> Result<ExitCode> {
    let folders = Folders::beside(args.config.clone());
    // These two must work when the settings are what is wrong.
    let clerk = || Clerk::open(folders.clone(), Limits::default());
    #[cfg(unix)]
    let _owner = (args.restore.is_some() || args.recount)
        .then(|| owner::HandBack::of(&folders))
        .transpose()?;
    if let Some(backup) = &args.restore {
        ensure!(backup.is_dir(), "{}: there is no such folder", name_of(backup));
        let kept = clerk()?.restore(backup)?;
        say(&plain(&format!(
            "Restored {}. What was there before is in {}",
            backup.display(),
            kept.display()
        )));
        if !folders.own.join("server.key").exists() {
            ph_cli::say!(
                "warning: there is no server.key here; copy the old one in, or every invite changes"
            );
        }
    } else if args.recount {
        ensure!(
            args.config.exists(),
            "there is no {}; give --config the settings of the server to recount",
            name_of(&args.config)
        );
        let faults = clerk()?.recount();
        faults.iter().for_each(|fault| say(&plain(fault)));
        say(if faults.is_empty() {
            "The statistics agree with the recordings"
        } else {
            "The statistics do not agree with the recordings"
        });
        return Ok(ExitCode::from(u8::from(!faults.is_empty())));
    } else if args.check {
        let setup = read_setup(args, &folders)?;
        if !args.config.exists() {
            ph_cli::say!(
                "warning: there is no {}, so these are the defaults",
                name_of(&args.config)
            );
        }
        setup.warnings().for_each(|warning| ph_cli::say!("warning: {warning}"));
        let (content, mut settings) = (setup.check()?, setup.config.without_secrets());
        (settings["map"], settings["rules"]) = (json!(content.map.id), json!(content.settings));
        say(&format!("{settings:#}"));
    } else {
        return serve(args, folders);
    }
    Ok(ExitCode::SUCCESS)
}

fn read_setup(args: &Args, folders: &Folders) -> Result<Setup> {
    let mut setup = Setup::read(folders, &args.listen, &args.set)?;
    let map = args
        .map
        .as_deref()
        .map(|map| setup.stock.find_or_add(map))
        .transpose()
        .map_err(anyhow::Error::msg)?;
    setup.config.set_flags([
        ("transport", json!(args.transport)),
        ("server_name", json!(args.server_name)),
        ("max_players", json!(args.max_players)),
        ("seed", json!(args.seed)),
        ("maps", json!(map.map(|id| [id]))),
    ])?;
    Ok(setup)
}

fn serve(args: &Args, folders: Folders) -> Result<ExitCode> {
    let (orders, taken) = crossbeam::channel::bounded(ORDERS_IN_A_TICK);
    let stop = orders.clone();
    ph_cli::on_stop(move || _ = stop.send(Order::Stop))?;
    let service = Service::open(read_setup(args, &folders)?, folders)?;
    service.ways_in().iter().flat_map(Way::lines).for_each(|line| log(Level::Info, &line));

    #[cfg(unix)]
    if let Some(pid) = args.exit_with.and_then(rustix::process::Pid::from_raw) {
        let stop = orders.clone();
        std::thread::spawn(move || {
            while rustix::process::test_kill_process(pid) != Err(rustix::io::Errno::SRCH) {
                std::thread::sleep(std::time::Duration::from_millis(250));
            }
            stop.send(Order::Stop)
        });
    }
    if args.console || has_the_terminal() {
        log(Level::Info, "Type help for the commands. Ctrl+C stops the server");
        std::thread::spawn(move || read_console(&orders));
    }
    Ok(u8::from(!service.run(&taken, log)).into())
}

/// A job in the background that read its terminal would be stopped by the system.
fn has_the_terminal() -> bool {
    #[cfg(unix)]
    if rustix::termios::tcgetpgrp(io::stdin())
        .is_ok_and(|group| group != rustix::process::getpgrp())
    {
        return false;
    }
    io::stdin().is_terminal()
}

/// The server runs on when this ends.
fn read_console(orders: &Sender<Order>) {
    let lines = io::BufRead::split(io::stdin().lock(), b'\n').map_while(Result::ok);
    lines
        .map(|line| Order::Command(String::from_utf8_lossy(&line).into()))
        .try_for_each(|order| orders.send(order))
        .ok();
}
