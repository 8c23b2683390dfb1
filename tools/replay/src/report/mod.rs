//! `ph-replay report`

mod drawing;
mod page;
mod story;
mod totals;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ph_cli::{Kind, Output, Verdict, name_of};
use ph_content::plain;

use crate::opened::{Opened, recordings_in};
use crate::progress;
use page::Page;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Recordings, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(short, long, value_name = "OUT.html")]
    out: PathBuf,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let found: Result<Vec<_>> = args.files.iter().map(|given| recordings_in(given)).collect();
    let files = found?.concat();
    let mut output = Output::new(&args.out, Kind::Other("html"), &files)?;

    let (mut page, mut verdict) = (Page::default(), Verdict::Fine);
    let bar = progress::bar("Reading", files.len() as u64);
    for path in bar.wrap_iter(files.iter()) {
        let added = Opened::quietly(path).and_then(|opened| page.add(&opened));
        bar.suspend(|| match added {
            Ok(remarks) => {
                remarks.warnings.iter().for_each(|warning| ph_cli::say!("warning: {warning}"));
                remarks.damage.iter().for_each(|damage| ph_cli::say!("error: {damage}"));
                if !remarks.damage.is_empty() {
                    verdict = verdict.max(Verdict::Unusable);
                }
            }
            Err(error) => {
                page.left_out.push(plain(&format!("{error:#}")));
                verdict = verdict.max(Verdict::report(&error));
            }
        });
    }
    bar.finish_and_clear();
    if page.matches() == 0 {
        return Ok(verdict);
    }
    let outline = page.outline();
    output.draft.write_all(page.finish().as_bytes()).with_context(|| name_of(&args.out))?;
    output.keep()?;
    ph_cli::unless_closed(writeln!(out, "{}: {outline}", name_of(&args.out)))?;
    Ok(verdict)
}
