//! `ph-sim net`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use ph_cli::{Kind, Output, say};
use ph_host::MatchOptions;
use ph_net::{Conditions, Keypair};
use ph_rules::TICK_RATE;
use ph_server::Setup;
use ph_sim::{BotPlayer, Network, Report};

const DUPLICATION: f64 = 0.01;

#[derive(clap::Args)]
pub(crate) struct Args {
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

pub(crate) fn run(args: &Args, seconds: u32) -> Result<Report> {
    let (content, warnings) = args.options.load([])?;
    warnings.iter().for_each(|warning| say!("warning: {warning}"));
    let out = args.out.as_ref().map(|path| Output::new(path, Kind::New, &[])).transpose()?;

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
        .for_each(|fault| say!("unexplained: {fault}"));
    network.server.close(network.now());
    if let Some(mut output) = out {
        std::io::Write::write_all(&mut output.draft, network.server.archive.released())?;
        output.keep()?;
    }
    Ok(Report::new(
        network.nodes.iter().zip(&bots).map(|(node, bot)| (node.client.stats(), bot.joined)),
        network.now(),
    ))
}
