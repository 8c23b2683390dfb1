//! `ph-sim soak`.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use ph_cli::{Kind, Output, name_of, say};
use ph_rules::TICK_RATE;
use ph_sim::soak::{Coverage, Failure, soak};
use serde::Serialize;

const MOST_SEEDS: u64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// From A up to but not including B, or one seed
    #[arg(long, value_name = "A..B", default_value = "0..32", value_parser = seeds)]
    seeds: Range<u64>,
    /// How many to run at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Where a seed that fails leaves soak-SEED.rec
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    out: PathBuf,
}

#[derive(Default, Serialize)]
pub(crate) struct Report {
    pub failed_seeds: Vec<u64>,
    /// Of the seeds that passed.
    #[serde(flatten)]
    coverage: Coverage,
}

fn seeds(text: &str) -> Result<Range<u64>, String> {
    let range = match text.split_once("..") {
        Some((first, end)) => first.parse().and_then(|first| Ok(first..end.parse()?)),
        None => text.parse().map(|only: u64| only..only.saturating_add(1)),
    };
    let is_usable = |range: &Range<u64>| !range.is_empty() && range.end - range.start <= MOST_SEEDS;
    range.ok().filter(is_usable).ok_or(format!("give 1 to {MOST_SEEDS} seeds, such as 7 or 0..100"))
}

pub(crate) fn run(args: &Args, seconds: u32) -> Result<Report> {
    ensure!(args.out.is_dir(), "{}: there is no such folder", name_of(&args.out));
    let seeds: Vec<u64> = args.seeds.clone().collect();
    let jobs = args.jobs.map_or_else(std::thread::available_parallelism, Ok)?;
    let progress = ProgressBar::new(seeds.len() as u64);
    let outcomes = ph_record::share_out(&seeds, jobs, |&seed| {
        let outcome = soak(seed, seconds * TICK_RATE);
        progress.inc(1);
        outcome.map_err(|failure| {
            progress.suspend(|| report_failure(&args.out, seed, seconds, &failure));
            seed
        })
    });
    progress.finish_and_clear();

    let mut report = Report::default();
    for outcome in outcomes {
        match outcome {
            Ok(coverage) => report.coverage.add(&coverage),
            Err(seed) => report.failed_seeds.push(seed),
        }
    }
    Ok(report)
}

fn report_failure(folder: &Path, seed: u64, seconds: u32, Failure { cause, recording }: &Failure) {
    say!("seed {seed} failed: {cause:#}");
    say!("  to run it again: ph-sim soak --seeds {seed} --seconds {seconds}");
    let copies = (2..).map(|copy| format!("soak-{seed}-{copy}.rec"));
    let mut names = [format!("soak-{seed}.rec")].into_iter().chain(copies);
    let path = folder.join(names.find(|name| !folder.join(name).exists()).unwrap_or_default());
    let keep = || {
        ensure!(!recording.is_empty(), "it failed before its first match");
        Output::write(&path, Kind::New, recording).map(drop)
    };
    match keep() {
        Ok(()) => say!("  to see it: ph-replay view {}", name_of(&path)),
        Err(why) => say!("  there is no recording: {why:#}"),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.failed_seeds.as_slice() {
            [] => write!(f, "{}", self.coverage),
            seeds => write!(f, "{}\nthese seeds failed: {seeds:?}", self.coverage),
        }
    }
}
