//! `ph-replay verify`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use indicatif::ProgressBar;
use ph_cli::{Verdict, name_of, unless_closed};
use ph_content::plain;
use ph_lockstep::Tick;
use ph_record::{Error, share_out, verify_with_progress};
use ph_recording::MatchFormat;
use serde_json::json;

use crate::fault::describe;
use crate::opened::{Opened, recordings_in};
use crate::progress;

/// A file this small has too few spans to keep the threads busy, so each thread takes a whole one.
const SMALL_BYTES: u64 = 200_000;
const SMALL_FILES_FOR_A_THREAD: usize = 16;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Recordings, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Only this round
    #[arg(long)]
    round: Option<u32>,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print one JSON object for each file
    #[arg(long)]
    json: bool,
}

struct Checked {
    name: String,
    verdict: Verdict,
    message: String,
    warning: Option<String>,
    ticks: Option<u32>,
    is_complete: bool,
    first_bad_tick: Option<Tick>,
}

pub(crate) fn all_cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let jobs = args.jobs.unwrap_or_else(all_cores);
    let (mut paths, mut worst) = (Vec::new(), Verdict::Fine);
    for given in &args.files {
        match recordings_in(given) {
            Ok(found) => paths.extend(found),
            Err(error) => worst = Verdict::report(&error),
        }
    }
    let files: Vec<(&PathBuf, u64)> =
        paths.iter().map(|path| (path, path.metadata().map_or(0, |file| file.len()))).collect();
    let bar = progress::bar("Verifying", files.iter().map(|(_, bytes)| bytes).sum());

    let runs = files.chunk_by(|(_, a), (_, b)| *a.max(b) < SMALL_BYTES);
    let longest_batch = jobs.get().saturating_mul(SMALL_FILES_FOR_A_THREAD);
    for batch in runs.flat_map(|run| run.chunks(longest_batch)) {
        let jobs_each = NonZeroUsize::new(jobs.get() / batch.len()).unwrap_or(NonZeroUsize::MIN);
        let done = bar.position() + batch.iter().map(|(_, bytes)| bytes).sum::<u64>();
        for checked in
            share_out(batch, jobs, |(path, bytes)| check(path, *bytes, args.round, jobs_each, &bar))
        {
            worst = worst.max(checked.verdict);
            unless_closed(bar.suspend(|| checked.print(args.json, out)))?;
        }
        bar.set_position(done);
    }
    Ok(worst)
}

fn check(
    path: &Path,
    bytes: u64,
    round: Option<u32>,
    jobs: NonZeroUsize,
    bar: &ProgressBar,
) -> Checked {
    let name = name_of(path);
    let opened =
        Opened::quietly(path).and_then(|opened| Ok((opened.ticks_to_check(round)?, opened)));
    let (ticks, opened) = match opened {
        Ok(opened) => opened,
        Err(error) => {
            return Checked {
                name,
                verdict: Verdict::Unusable,
                message: plain(&format!("{error:#}")),
                warning: None,
                ticks: None,
                is_complete: false,
                first_bad_tick: None,
            };
        }
    };
    let (recording, count) = (&opened.recording, opened.count_of(&ticks));
    let on_checked = |ticks: u32| bar.inc(bytes * u64::from(ticks) / u64::from(count.max(1)));
    let fault = verify_with_progress::<MatchFormat>(recording, ticks, jobs, on_checked).err();
    let first_bad_tick = fault.as_ref().and_then(Error::first_bad_tick);
    Checked {
        verdict: match fault {
            None => Verdict::Fine,
            Some(Error::OtherRules { .. }) => Verdict::OtherRules,
            Some(_) if first_bad_tick.is_some() => Verdict::Failed,
            Some(_) => Verdict::Unusable,
        },
        message: format!(
            "{name}: {}",
            fault.map_or(format!("ok, {count} ticks"), |fault| describe(recording, &fault))
        ),
        name,
        warning: opened.warning(),
        ticks: Some(count),
        is_complete: recording.is_complete(),
        first_bad_tick,
    }
}

impl Checked {
    fn print(&self, as_json: bool, out: &mut impl Write) -> io::Result<()> {
        if let Some(warning) = &self.warning {
            ph_cli::say!("warning: {warning}");
        }
        let is_ok = self.verdict == Verdict::Fine;
        if as_json {
            let line = json!({
                "file": self.name,
                "ok": is_ok,
                "ticks": self.ticks,
                "complete": self.is_complete,
                "first_bad_tick": self.first_bad_tick,
                "error": (!is_ok).then_some(&self.message),
            });
            writeln!(out, "{line}")?;
        } else if self.verdict == Verdict::Unusable {
            ph_cli::say!("error: {}", self.message);
        } else {
            writeln!(out, "{}", self.message)?;
        }
        out.flush()
    }
}
