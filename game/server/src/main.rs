//! `ph-server`: a host with no window.

#[cfg(unix)]
mod owner;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;
use crossbeam::channel::Sender;
use ph_cli::{Printable, Verdict, name_of};
use ph_content::plain;
use ph_host::Level;
use ph_server::{
    Clerk, Folders, Limits, ListenOptions, ORDERS_IN_A_TICK, Order, Recount, Service, Setting,
    Setup, Transport, Way,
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
    /// Play only this map: an id, or the path of a map or a plan
    #[arg(long)]
    map: Option<PathBuf>,
    /// Change a rule or any key of server.json; may be given many times
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Setting>,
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
    /// Print the settings in force as JSON, and exit; 2 if the server would not start
    #[arg(long, group = "errand")]
    check: bool,
    /// Put back the settings, key and players of a folder in backups/, and exit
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
    writeln!(Printable(io::stdout().lock()), "{line}").ok();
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
        let mut clerk = clerk()?;
        clerk.take_log().iter().chain(&clerk.restore(backup)?).for_each(|line| say(&plain(line)));
    } else if args.recount {
        ensure!(
            args.config.exists(),
            "there is no {}; give --config the settings of the server to recount",
            name_of(&args.config)
        );
        return Ok(recount(clerk()?).into());
    } else if args.check {
        check(args, &folders)?;
    } else {
        return serve(args, folders);
    }
    Ok(ExitCode::SUCCESS)
}

fn recount(mut clerk: Clerk) -> Verdict {
    let (mended, Recount { faults, without_a_file }) = (clerk.take_log(), clerk.recount());
    mended.iter().chain(&faults).for_each(|line| say(&plain(line)));
    for id in without_a_file {
        say(&format!(
            "{id} has no file, and is not counted; `forget {id}` takes them out of the ledger"
        ));
    }
    say(match (faults.is_empty(), mended.is_empty()) {
        (true, true) => "The statistics agree with the recordings",
        (true, false) => "Apart from that, the statistics agree with the recordings",
        (false, _) => "The statistics do not agree with the recordings",
    });
    if faults.is_empty() && mended.is_empty() { Verdict::Fine } else { Verdict::Failed }
}

fn check(args: &Args, folders: &Folders) -> Result<()> {
    let setup = read_setup(args, folders)?;
    setup.warnings().for_each(|warning| ph_cli::say!("warning: {}", plain(&warning)));
    let content = Service::check(&setup, folders)?;
    if !args.config.exists() {
        ph_cli::say!("warning: there is no {}, so these are the defaults", name_of(&args.config));
    }
    let mut settings = setup.config.without_secrets();
    settings["map"] = json!(content.map.id);
    settings["rules"] = json!(content.settings);
    say(&format!("{settings:#}"));
    Ok(())
}

fn read_setup(args: &Args, folders: &Folders) -> Result<Setup> {
    let mut setup = Setup::read(folders, &args.listen, &args.set)?;
    let map = args
        .map
        .as_deref()
        .map(|map| setup.stock.find_or_add(map))
        .transpose()
        .map_err(anyhow::Error::msg)?;
    setup.take_flags(
        &args.set,
        [
            ("transport", json!(args.transport)),
            ("server_name", json!(args.server_name)),
            ("max_players", json!(args.max_players)),
            ("seed", json!(args.seed)),
            ("maps", json!(map.map(|id| [id]))),
        ],
    )?;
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
        log(Level::Info, "Type help for the commands. Ctrl+C or stop stops the server");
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
