//! `ph-map build`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::source::{self, counts_of, has_extension, name_of};
use crate::verdict::Verdict;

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
    let is_the_plan =
        args.out.is_file() && same_file::is_same_file(&args.plan, &args.out).unwrap_or(false);
    ensure!(!is_the_plan, "{name}: that is the plan itself; give the map another name");
    ensure!(!has_extension(&args.out, "plan"), "{name}: that is a plan's name; end it in .json");
    let built = source::build(&args.plan)?;
    replace(&args.out, &built.json).context(name.clone())?;
    writeln!(out, "{name}: {}", counts_of(&built.map))?;
    Ok(Verdict::Fine)
}

/// Writes beside the file and then renames, so that a full disk leaves the old map whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        return fs::write(path, text);
    }
    let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let partial = target.with_extension(format!("{}.partial", std::process::id()));
    fs::write(&partial, text).and_then(|()| fs::rename(&partial, &target)).inspect_err(|_| {
        let _ = fs::remove_file(&partial);
    })
}
