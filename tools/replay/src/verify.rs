//! `ph-replay verify`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use ph_content::plain;
use ph_lockstep::Difference;
use ph_record::Error;
use ph_recording::{MatchFormat, Time};
use serde_json::json;

use crate::Verdict;
use crate::opened::{Opened, name_of};
use crate::verdict::unless_closed;

const FIELDS_SHOWN: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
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

pub(crate) fn all_cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let mut worst = Verdict::Fine;
    for path in &args.files {
        let (ticks, is_complete, result) = match check(path, args) {
            Ok((ticks, is_complete, result)) => {
                (Some(ticks), is_complete, result.map_err(anyhow::Error::from))
            }
            Err(error) => (None, false, Err(error)),
        };
        let fault = result.as_ref().err().and_then(anyhow::Error::downcast_ref::<Error>);
        let first_bad_tick = fault.and_then(Error::first_bad_tick);
        let verdict = match (&result, fault) {
            (Ok(()), _) => Verdict::Fine,
            (_, Some(Error::OtherRules { .. })) => Verdict::OtherRules,
            _ if first_bad_tick.is_some() => Verdict::Failed,
            _ => Verdict::Unusable,
        };
        worst = worst.max(verdict);

        let name = name_of(path);
        let message = match (&result, fault, ticks) {
            (Ok(()), ..) => format!("{name}: ok, {} ticks", ticks.unwrap_or(0)),
            (_, Some(fault), Some(_)) => format!("{name}: {}", describe(fault)),
            (Err(error), ..) => plain(&format!("{error:#}")),
        };
        if args.json {
            let error = result.is_err().then_some(&message);
            let line = json!({"file": name, "ok": result.is_ok(), "ticks": ticks, "complete": is_complete, "first_bad_tick": first_bad_tick, "error": error});
            unless_closed(writeln!(out, "{line}"))?;
        } else if verdict == Verdict::Unusable {
            eprintln!("error: {message}");
        } else {
            unless_closed(writeln!(out, "{message}"))?;
        }
        unless_closed(out.flush())?;
    }
    Ok(worst)
}

/// How many ticks there are to check, whether the file is complete, and how the check went.
fn check(path: &Path, args: &Args) -> Result<(u32, bool, Result<(), Error>)> {
    let opened = Opened::new(path)?;
    let (recording, ticks) = (&opened.recording, opened.ticks_of(args.round)?);
    let count = recording
        .last_tick()
        .min(*ticks.end())
        .since(recording.first_tick().max(*ticks.start() - 1));
    Ok((
        count,
        recording.is_complete(),
        ph_record::verify::<MatchFormat>(recording, ticks, args.jobs.unwrap_or_else(all_cores)),
    ))
}

/// A fault in words, with the fields that differ if it has any.
pub(crate) fn describe(fault: &Error) -> String {
    let mut text = plain(&fault.to_string());
    if let Error::Diverged { tick, fields, .. } = fault {
        text += &format!(" (at {})", Time(*tick));
        text += &list_fields("at the next keyframe, the recording against this build", fields);
    }
    text
}

pub(crate) fn list_fields(heading: &str, fields: &[Difference]) -> String {
    let mut lines: Vec<String> =
        fields.iter().take(FIELDS_SHOWN).map(|field| plain(&field.to_string())).collect();
    if fields.len() > FIELDS_SHOWN {
        lines.push(format!("and {} more", fields.len() - FIELDS_SHOWN));
    }
    if lines.is_empty() {
        String::new()
    } else {
        format!("\n  {heading}:\n    {}", lines.join("\n    "))
    }
}
