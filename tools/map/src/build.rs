//! `ph-map build`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ph_cli::{Kind, Output, Verdict, name_of};

use crate::source::{self, counts_of};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The plan, a text file; `ph-map new` writes one to start from
    plan: PathBuf,
    /// The map to write
    #[arg(short, long, value_name = "MAP.json")]
    out: PathBuf,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let name = name_of(&args.out);
    let mut output = Output::new(
        &args.out,
        Kind::Other("json", ph_plans::is_built),
        std::slice::from_ref(&args.plan),
    )?;
    let built = ph_plans::build_file(&args.plan, source::library())?;
    output.draft.write_all(built.json.as_bytes()).context(name.clone())?;
    output.keep()?;
    source::say_warnings(&args.plan, &built.warnings);
    writeln!(out, "{name}: {}", counts_of(&built.map))?;
    Ok(Verdict::Fine)
}
