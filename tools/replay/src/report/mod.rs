//! `ph-replay report`

mod copies;
mod disguises;
mod page;
mod plan;
mod round;
mod story;
mod timeline;
mod totals;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use ph_cli::{Kind, Output, Verdict, name_of};
use ph_content::plain;

use crate::opened::{Opened, recordings_in};
use crate::progress;
use copies::Extent;
use page::{Page, without_folder};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Recordings, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[arg(short, long, value_name = "OUT.html")]
    out: PathBuf,
}

/// What is to be done with a file.
enum Fate {
    Shown(Extent),
    /// The file of this name holds all of it.
    Repeats(String),
    Unreadable(Error),
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let found: Result<Vec<_>> = args.files.iter().map(|given| recordings_in(given)).collect();
    let files = found?.concat();
    let mut output = Output::new(&args.out, Kind::marked("html"), &files)?;

    let fates = fates_of(&files);
    let (mut page, mut verdict) = (Page::default(), Verdict::Fine);
    let bar = progress::bar("Reading", files.len() as u64);
    for (path, fate) in bar.wrap_iter(files.iter().zip(fates)) {
        let added = add(&mut page, path, fate);
        bar.suspend(|| match added {
            Ok(remarks) => {
                remarks.warnings.iter().for_each(|warning| ph_cli::say!("warning: {warning}"));
                remarks.damage.iter().for_each(|damage| ph_cli::say!("error: {damage}"));
                if !remarks.damage.is_empty() {
                    verdict = verdict.max(Verdict::Unusable);
                }
            }
            Err(error) => {
                // The outermost part of the error is the path, which the page must not show.
                let causes: Vec<_> = error.chain().skip(1).map(ToString::to_string).collect();
                page.leave_out(&name_of(path), plain(&causes.join(": ")));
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

fn add(page: &mut Page, path: &Path, fate: Fate) -> Result<page::Remarks> {
    match fate {
        Fate::Shown(extent) => page.add(&Opened::quietly(path)?, &extent),
        Fate::Repeats(holder) => {
            let name = name_of(path);
            page.leave_out(&name, format!("all of it is in {}", without_folder(&holder)));
            let warning = format!("{name} is left out, since all of it is in {holder}");
            Ok(page::Remarks { warnings: vec![warning], damage: Vec::new() })
        }
        Fate::Unreadable(error) => Err(error),
    }
}

/// A folder may have more files than can be open at once, so each is opened when it is needed.
fn fates_of(files: &[PathBuf]) -> Vec<Fate> {
    let bar = progress::bar("Comparing", 2 * files.len() as u64);
    let survey = |path: &PathBuf| {
        Opened::quietly(path).map_or_else(Fate::Unreadable, |it| Fate::Shown(Extent::of(&it)))
    };
    let mut fates: Vec<Fate> = bar.wrap_iter(files.iter()).map(survey).collect();
    let mut ranked: Vec<_> = files.iter().zip(&mut fates).collect();
    ranked.sort_by_cached_key(|(_, fate)| match fate {
        Fate::Shown(extent) => Some(extent.longest_first()),
        _ => None,
    });
    let mut rest = &mut ranked[..];
    while let Some((path, fate)) = rest.split_off_first_mut() {
        bar.inc(1);
        let Fate::Shown(longer) = fate else { continue };
        let Ok(recording) = ph_recording::open(path) else { continue };
        for (_, other) in rest.iter_mut() {
            if matches!(other, Fate::Shown(shorter) if longer.holds(&recording, shorter)) {
                **other = Fate::Repeats(name_of(path));
            }
        }
    }
    bar.finish_and_clear();
    fates
}
