//! `ph-replay golden`. See `docs/golden.md`.

mod bless;
mod check;
mod folder;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use ph_cli::Verdict;

use folder::Folder;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(default_value = "golden")]
    dir: PathBuf,
    /// Play the scenes and the other recordings' inputs again, and keep the results
    #[arg(long)]
    bless: bool,
    /// Add a recording that verifies
    #[arg(long, value_name = "FILE", conflicts_with = "bless")]
    add: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let folder = Folder::read(&args.dir)?;
    match &args.add {
        Some(file) => bless::add(folder, file, out),
        None if args.bless => bless::bless(folder, out),
        None => check::check(&folder, out),
    }
}
