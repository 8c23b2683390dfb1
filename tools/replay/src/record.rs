//! `ph-replay record`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use ph_cli::{Kind, Output, Verdict, name_of};
use ph_content::Override;
use ph_host::{Host, MatchOptions, Secret};
use ph_record::Header;
use ph_recording::Time;

use crate::scene::Scene;

const DEFAULT_BOTS: u32 = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_name = "OUT.rec")]
    out: PathBuf,
    #[command(flatten)]
    options: MatchOptions,
    /// How many bots play [default: 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=64))]
    bots: Option<u32>,
    /// How many rounds [default: the rounds_per_map setting]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// The same seed plays the same match [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play a scripted scene instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["map", "set", "bots", "rounds", "seed"])]
    scene: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let name = name_of(&args.out);
    let output = Output::new(&args.out, Kind::Recording, &[])?;
    let mut host = match &args.scene {
        Some(path) => Scene::read(path)?.play()?,
        None => host_bots(args)?,
    };
    let header = Header { is_scripted: args.scene.is_some(), ..host.header().clone() };
    let mut write = || -> Result<()> {
        let mut writer = ph_recording::start_writing(output.draft.reopen()?, &header)?;
        while args.scene.is_none() && !host.is_over() {
            host.tick();
            writer = writer.send(host.take_batches())?;
        }
        writer.send(host.take_last_batches())?.finish()?;
        Ok(())
    };
    write().context(name.clone())?;
    output.keep()?;
    let now = host.runner().now();
    writeln!(out, "{name}: {} ({} ticks), final hash {}", Time(now.tick), now.tick, now.hash)?;
    Ok(Verdict::Fine)
}

fn host_bots(args: &Args) -> Result<Host> {
    let rounds = args.rounds.map(|rounds| Override::new("rounds_per_map", rounds));
    let bots = args.bots.map(|bots| Override::new("minimum_players", bots));
    let mut options = args.options.clone();
    options.folder = ph_recording::home_folder().ok();
    if bots.is_none() {
        options.set.insert(0, Override::new("minimum_players", DEFAULT_BOTS));
    }
    let (content, warnings) = options.load(rounds.into_iter().chain(bots))?;
    warnings.iter().for_each(|warning| ph_cli::say!("warning: {warning}"));
    ensure!(
        content.settings.minimum_players >= 2,
        "a match between bots needs minimum_players of 2 or more"
    );
    let secret = Secret::from_seed(args.seed)?;
    Ok(Host::new(content, secret))
}
