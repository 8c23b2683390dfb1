//! `ph-replay export`

mod gif;
mod mp4;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use ph_cli::{Kind, Output, Verdict, name_of};
use ph_client::Studio;
use ph_lockstep::Tick;
use ph_recording::Time;
use ph_rules::TICK_RATE;

use crate::framing::Framing;
use crate::opened::Opened;
use crate::progress;
use crate::span::Span;

/// A GIF's palette is drawn from so many frames, spread over the clip.
const SAMPLES: usize = 8;

#[derive(clap::Args)]
pub(crate) struct Args {
    file: PathBuf,
    #[command(flatten)]
    span: Span,
    #[command(flatten)]
    framing: Framing,
    /// An .mp4 needs ffmpeg on your PATH
    #[arg(short, long, value_name = "OUT.gif|OUT.mp4")]
    out: PathBuf,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let name = name_of(&args.out);
    let extension =
        args.out.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    let (kind, size, frame_rate) = match extension.as_deref() {
        Some("gif") => ("gif", [640, 360], gif::FRAME_RATE),
        Some("mp4") => ("mp4", [1280, 720], mp4::FRAME_RATE),
        _ => bail!("{name}: a clip's name must end in .gif or .mp4"),
    };
    let opened = Opened::new(&args.file)?;
    let mut output = Output::new(&args.out, Kind::marked(kind), std::slice::from_ref(&args.file))?;
    let (ticks, size) = (opened.ticks_in(&args.span)?, args.framing.size.unwrap_or(size));
    let mut review = args.framing.review(&opened, &ticks)?;
    let mut studio = Studio::new(review.arena().clone(), size, args.framing.quality())?;

    let frames = (ticks.start().0..ticks.end().0 + 1).step_by((TICK_RATE / frame_rate) as usize);
    let (count, bar) = (frames.len(), progress::bar("Drawing", frames.len() as u64));
    let mut draw = |tick: u32| {
        review.go_to(Tick(tick));
        bar.suspend(|| opened.check_shown(&review))?;
        anyhow::Ok(studio.review(&review)?)
    };
    if kind == "gif" {
        let samples = frames
            .clone()
            .step_by(count.div_ceil(SAMPLES))
            .map(&mut draw)
            .collect::<Result<Vec<_>>>()?;
        gif::write(&samples, bar.wrap_iter(frames).map(draw), &mut output.draft)
    } else {
        mp4::write(size, bar.wrap_iter(frames).map(draw), output.draft.path())
    }
    .context(name.clone())?;
    output.keep()?;
    bar.finish_and_clear();
    let length = Time(Tick(opened.count_of(&ticks)));
    writeln!(out, "{name}: {length} ({count} {})", if count == 1 { "frame" } else { "frames" })?;
    Ok(Verdict::Fine)
}
