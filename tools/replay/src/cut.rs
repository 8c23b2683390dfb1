//! `ph-replay cut`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ph_cli::{Kind, Output, Verdict, name_of};
use ph_lockstep::Tick;
use ph_record::Error;
use ph_recording::{MatchFormat, Time};

use crate::opened::Opened;
use crate::span::Span;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("part")
    .args(["round", "from", "to"])
    .multiple(true)
    .required(true))]
pub(crate) struct Args {
    file: PathBuf,
    #[command(flatten)]
    span: Span,
    #[arg(short, long, value_name = "OUT.rec")]
    out: PathBuf,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let opened = Opened::new(&args.file)?;
    let ticks = opened.ticks_in(&args.span)?;
    let mut output = Output::new(&args.out, Kind::Recording, std::slice::from_ref(&args.file))?;
    match ph_record::cut::<MatchFormat>(&opened.recording, ticks.clone(), &mut output.draft) {
        Err(Error::Io(error)) => Err(error).with_context(|| name_of(&args.out))?,
        cut => opened.named(cut)?,
    }
    output.keep()?;
    let length = Time(Tick(opened.count_of(&ticks)));
    writeln!(out, "{}: {length} (ticks {} to {})", name_of(&args.out), ticks.start(), ticks.end())?;
    Ok(Verdict::Fine)
}
