//! `ph-sim swarm`.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use ph_cli::say;
use ph_math::Angle;
use ph_net::Keypair;
use ph_player::Online;
use ph_protocol::{Invite, Join};
use ph_rules::{Aim, Controls, View};
use ph_sim::{BotPlayer, Report};

const FRAME: Duration = Duration::from_millis(8);

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_name = "ADDRESS|INVITE")]
    invite: Invite,
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u8).range(1..=64))]
    clients: u8,
    /// Have everybody run and turn all the time, which is the most traffic
    #[arg(long)]
    running: bool,
}

fn run_in_circles(view: &View) -> Controls {
    let yaw = Angle::degrees((view.tick.0 % 360 * 2) as i32);
    Controls { forward: Controls::FULL, ..Controls::idle(Aim { yaw, pitch: Angle::ZERO }) }
}

pub(crate) fn run(args: &Args, seconds: u32) -> Result<Report> {
    let (start, length) = (Instant::now(), Duration::from_secs(seconds.into()));
    let mut players = Vec::new();
    for nth in 0..args.clients {
        // A server keeps a name for the key that first used it, and these keys are new each run.
        let key = Keypair::generate();
        let join = Join {
            name: format!("Swarm {:.8}", key.fingerprint().to_string()).parse()?,
            ..BotPlayer::join(0)
        };
        players.push((
            Online::connect(&args.invite, key, join, None)?,
            BotPlayer::new(nth.into()),
            None,
        ));
    }
    while start.elapsed() < length {
        for (online, bot, arena) in &mut players {
            online.receive();
            *arena = online.began.take().or(arena.take());
            online.advance(|view| {
                let chosen = bot.think(start.elapsed(), arena.as_ref()?, view);
                if args.running { Some(run_in_circles(view)) } else { chosen }
            });
            online.client.views.clear();
            online.faults.drain(..).for_each(|fault| say!("unexplained: {fault}"));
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
