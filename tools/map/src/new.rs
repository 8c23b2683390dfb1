//! `ph-map new`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use ph_cli::{Kind, Output, Verdict, name_of};
use ph_content::{MAX_ID_LETTERS, is_id_letter};

use crate::source::{has_extension, library};

const STARTER: &str = include_str!("starter.plan");
const STARTER_ID: &str = "my_map";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The plan to write, or the built map if the name ends in .json
    file: PathBuf,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let name = name_of(&args.file);
    let starter = STARTER.replace(STARTER_ID, &id_for(&args.file));
    let text = match has_extension(&args.file, "json") {
        true => ph_plans::build(&starter, library())?.json,
        false => starter,
    };
    Output::write(&args.file, Kind::New, text.as_bytes())?;
    writeln!(out, "Wrote {name}. Next: ph solo --map {name}")?;
    Ok(Verdict::Fine)
}

/// The file's name, as far as an id can spell it.
fn id_for(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> = stem.split(|c| !is_id_letter(c)).filter(|word| !word.is_empty()).collect();
    if words.is_empty() {
        return STARTER_ID.into();
    }
    words.join("_").chars().take(MAX_ID_LETTERS).collect()
}
