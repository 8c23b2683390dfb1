//! `ph-sim`: the network, simulated or under load.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::Parser;
use ph_host::MatchOptions;
use ph_math::Angle;
use ph_net::{Conditions, Keypair};
use ph_protocol::{Invite, Join, Online};
use ph_rules::{Aim, Controls, TICK_RATE, View};
use ph_server::Setup;
use ph_sim::{BotPlayer, Network, Report};

const DUPLICATION: f64 = 0.01;
const FRAME: Duration = Duration::from_millis(8);

/// Try Prop Hunt's network with bots as its clients. It exits 1 on any unexplained correction.
#[derive(Parser)]
#[command(name = "ph-sim", version)]
struct Args {
    #[command(subcommand)]
    command: Command,
    /// How long to play
    #[arg(long, global = true, value_name = "S", default_value_t = 60, value_parser = clap::value_parser!(u32).range(1..=86_400))]
    seconds: u32,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Command {
    /// The real server and real clients over a seeded bad network, on a virtual clock
    Net(Net),
    /// Real clients on real sockets, against a running server
    Swarm {
        #[arg(value_name = "ADDRESS|INVITE")]
        invite: Invite,
        #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..=64))]
        clients: u8,
        /// Have everybody run and turn all the time, which is the most traffic
        #[arg(long)]
        running: bool,
    },
}

#[derive(clap::Args)]
struct Net {
    #[command(flatten)]
    options: MatchOptions,
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u8).range(1..=64))]
    players: u8,
    /// The mean round trip
    #[arg(long, value_name = "MS", default_value_t = 100)]
    rtt: u16,
    /// The spread of each way's delay
    #[arg(long, value_name = "MS", default_value_t = 30)]
    jitter: u16,
    /// Lost each way
    #[arg(long, value_name = "PERCENT", default_value_t = 5.0, value_parser = percent)]
    loss: f64,
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Keep the last match's recording, in a file that does not exist yet
    #[arg(short, long, value_name = "OUT.rec")]
    out: Option<PathBuf>,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|value| (0.0..=100.0).contains(value))
        .ok_or("give a number from 0 to 100")
}

fn main() -> ExitCode {
    let Args { command, seconds, json } = Args::parse();
    let report = match command {
        Command::Net(args) => net(&args, seconds),
        Command::Swarm { invite, clients, running } => swarm(&invite, clients, running, seconds),
    };
    match report {
        Ok(report) => {
            println!(
                "{}",
                if json { serde_json::json!(report).to_string() } else { report.to_string() }
            );
            ExitCode::from(u8::from(!report.is_sound()))
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn net(args: &Net, seconds: u32) -> Result<Report> {
    let (content, warnings) = args.options.load([])?;
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    let create = |path: &PathBuf| {
        std::fs::File::create_new(path).with_context(|| path.display().to_string())
    };
    let out = args.out.as_ref().map(create).transpose()?;

    let [rtt, jitter] =
        [args.rtt, args.jitter].map(|milliseconds| Duration::from_millis(milliseconds.into()));
    let each_way =
        Conditions { delay: rtt / 2, jitter, loss: args.loss / 100.0, duplication: DUPLICATION };
    let mut setup = Setup::playing(&content);
    setup.config.max_players = args.players;
    let mut network = Network::new(setup, None, each_way, args.seed)?;
    let mut bots: Vec<BotPlayer> = (0..args.players.into())
        .map(|nth| {
            BotPlayer::new(
                args.seed.rotate_left(8)
                    ^ network.connect(Keypair::generate(), BotPlayer::join(nth)) as u64,
            )
        })
        .collect();
    for _ in 0..seconds * TICK_RATE {
        let now = network.now();
        network.tick(|place, arena, view| bots[place].think(now, arena, view));
    }

    network
        .nodes
        .iter()
        .flat_map(|node| &node.faults)
        .for_each(|fault| eprintln!("unexplained: {fault}"));
    network.server.close(network.now());
    if let Some(mut file) = out {
        std::io::Write::write_all(&mut file, network.server.archive.released())?;
    }
    Ok(Report::new(
        network.nodes.iter().zip(&bots).map(|(node, bot)| (node.client.stats(), bot.joined)),
        network.now(),
    ))
}

fn run_in_circles(view: &View) -> Controls {
    let yaw = Angle::degrees((view.tick.0 % 360 * 2) as i32);
    Controls { forward: Controls::FULL, ..Controls::idle(Aim { yaw, pitch: Angle::ZERO }) }
}

fn swarm(invite: &Invite, clients: u8, is_running: bool, seconds: u32) -> Result<Report> {
    let (start, length) = (Instant::now(), Duration::from_secs(seconds.into()));
    let mut players = Vec::new();
    for nth in 0..clients {
        // A server keeps a name for the key that first used it, and these keys are new each run.
        let key = Keypair::generate();
        let join = Join {
            name: format!("Swarm {:.8}", key.fingerprint().to_string()).parse()?,
            ..BotPlayer::join(0)
        };
        players.push((Online::connect(invite, key, join, None)?, BotPlayer::new(nth.into()), None));
    }
    while start.elapsed() < length {
        for (online, bot, arena) in &mut players {
            online.receive();
            *arena = online.began.take().or(arena.take());
            online.advance(|view| {
                let chosen = bot.think(start.elapsed(), arena.as_ref()?, view);
                if is_running { Some(run_in_circles(view)) } else { chosen }
            });
            online.client.views.clear();
            online.faults.drain(..).for_each(|fault| eprintln!("unexplained: {fault}"));
            if let Some(ending) = &online.client.ending {
                bail!("{ending}");
            }
        }
        std::thread::sleep(FRAME);
    }
    Ok(Report::new(
        players.iter().map(|(online, bot, _)| (online.client.stats(), bot.joined)),
        length,
    ))
}
