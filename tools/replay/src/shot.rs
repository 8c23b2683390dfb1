//! `ph-replay shot`

use std::io::BufWriter;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ph_cli::{Kind, Output, Verdict, name_of};
use ph_client::Studio;
use ph_recording::Time;

use crate::framing::Framing;
use crate::opened::Opened;

const SIZE: [u32; 2] = [1280, 720];

#[derive(clap::Args)]
pub(crate) struct Args {
    file: PathBuf,
    /// The moment, as m:ss or seconds
    #[arg(long, value_name = "TIME")]
    at: Time,
    #[command(flatten)]
    framing: Framing,
    #[arg(short, long, value_name = "OUT.png")]
    out: PathBuf,
}

pub(crate) fn run(args: &Args) -> Result<Verdict> {
    let opened = Opened::new(&args.file)?;
    let mut output = Output::new(&args.out, Kind::marked("png"), std::slice::from_ref(&args.file))?;
    let tick = opened.summary.tick_at(args.at);
    let review = args.framing.review(&opened, &(tick..=tick))?;
    opened.check_shown(&review)?;

    let size = args.framing.size.unwrap_or(SIZE);
    let picture =
        Studio::new(review.arena().clone(), size, args.framing.quality())?.review(&review)?;
    picture.write_png(BufWriter::new(&mut output.draft)).with_context(|| name_of(&args.out))?;
    output.keep()?;
    Ok(Verdict::Fine)
}
