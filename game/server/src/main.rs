//! `ph-server`: a host with no window.

use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use ph_net::Fingerprint;
use ph_server::{Archive, ListenOptions, MatchOptions, Order, Secret, ServerOptions, Service};
use serde_json::json;

/// Host Prop Hunt with no window. The server's key and its recordings go in the present folder,
/// and your own props and taunts are read from `props` and `taunts` there.
#[derive(Parser)]
#[command(name = "ph-server", version)]
struct Args {
    #[command(flatten)]
    listen: ListenOptions,
    /// The name that the local network sees
    #[arg(long, value_name = "S", default_value = "Prop Hunt", value_parser = short_name)]
    server_name: String,
    /// The most people who can play at once
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..=64))]
    max_players: u8,
    #[command(flatten)]
    options: MatchOptions,
    /// The same seed gives the same draws, so whoever guesses it knows them [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// A player id that may follow the match live with `ph-replay follow`; may be given many times
    #[arg(long, value_name = "ID")]
    observer: Vec<Fingerprint>,
    /// Stop when this process has ended
    #[cfg(unix)]
    #[arg(long, value_name = "PID", value_parser = clap::value_parser!(i32).range(1..))]
    exit_with: Option<i32>,
    /// Print the settings in force as JSON, and exit
    #[arg(long)]
    check: bool,
}

fn short_name(text: &str) -> Result<String, &'static str> {
    (1..=48)
        .contains(&text.chars().count())
        .then(|| text.into())
        .ok_or("a server's name has 1 to 48 letters")
}

fn main() -> ExitCode {
    serve(Args::parse()).map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        },
        |()| ExitCode::SUCCESS,
    )
}

/// A log that nobody reads any more is no reason to stop the game.
fn say(line: &str) {
    writeln!(std::io::stdout(), "{line}").ok();
}

fn serve(mut args: Args) -> Result<()> {
    args.options.folder = Some(".".into());
    let (content, warnings) = args.options.load([])?;
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    if args.check {
        let Args { listen: ListenOptions { port, bind, .. }, server_name, max_players, .. } = args;
        let settings = json!({"server_name": server_name, "port": port, "bind": bind, "max_players": max_players, "map": content.map.id, "rules": content.settings});
        say(&format!("{settings:#}"));
        return Ok(());
    }

    let (stop, orders) = crossbeam::channel::unbounded();
    #[cfg(unix)]
    if let Some(pid) = args.exit_with.and_then(rustix::process::Pid::from_raw) {
        let stop = stop.clone();
        std::thread::spawn(move || {
            while rustix::process::test_kill_process(pid) != Err(rustix::io::Errno::SRCH) {
                std::thread::sleep(std::time::Duration::from_millis(250));
            }
            stop.send(Order::Stop)
        });
    }
    ctrlc::set_handler(move || stop.send(Order::Stop).unwrap_or(()))?;
    let secret = args.seed.map_or_else(Secret::random, |seed| Ok(Secret::from_number(seed)))?;
    let service = Service::open(&args.listen, Path::new("."))?;
    service
        .invites()
        .iter()
        .for_each(|(audience, invite)| say(&format!("{audience}: ph join {invite}")));

    let options = ServerOptions {
        name: args.server_name,
        max_people: args.max_players,
        password: args.listen.password,
        observers: args.observer,
        ..ServerOptions::default()
    };
    service.run(options, content, secret, Archive::new(Some("replays".into())), &orders, say);
    Ok(())
}
