//! `ph-replay diff`

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use ph_cli::{Verdict, unless_closed};
use ph_lockstep::Tick;
use ph_record::{Error, FieldsAt, Parting};
use ph_recording::MatchFormat;
use ph_review::{Review, Source};
use serde_json::{Value, json};

use crate::fault::{describe, describe_parting, track_at};
use crate::opened::Opened;
use crate::verify::all_cores;
use crate::{progress, view};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_name = "A.rec")]
    a: PathBuf,
    /// [default: what this build makes of the first one's inputs]
    #[arg(value_name = "B.rec")]
    b: Option<PathBuf>,
    /// Only this round, wherever it starts in each
    #[arg(long)]
    round: Option<u32>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Then open the viewer where they part, with the second side as ghosts
    #[arg(long, conflicts_with = "json")]
    view: bool,
}

struct Finding {
    parting: Parting,
    /// Nothing, if the two are the same.
    lines: Vec<String>,
    /// What only this kind of comparison has to say in JSON.
    extra: (&'static str, Value),
    ticks_later: i32,
}

pub(crate) fn run(args: &Args, out: &mut impl Write) -> Result<Verdict> {
    let (a, b) = (Opened::new(&args.a)?, args.b.as_deref().map(Opened::new).transpose()?);
    a.check_reaches(Tick(0))?;
    let finding = match &b {
        Some(b) => {
            b.check_reaches(Tick(0))?;
            between(&a, b, args.round)?
        }
        None => against_this_build(&a, args.round)?,
    };
    let text = if args.json {
        finding.to_json().to_string()
    } else if finding.lines.is_empty() {
        let other = b.as_ref().map_or("this build", |b| &b.name);
        format!("{} and {other} agree at every tick", a.name)
    } else {
        finding.lines.join("\n")
    };
    unless_closed(writeln!(out, "{text}").and_then(|()| out.flush()))?;
    if args.view {
        view::show(&a.name, finding.review(&a, b.as_ref(), args.round)?, false, out)?;
    }
    Ok(if finding.lines.is_empty() { Verdict::Fine } else { Verdict::Failed })
}

impl Finding {
    fn to_json(&self) -> Value {
        let Self { parting, lines, extra: (key, extra), .. } = self;
        let fields = |at: &Option<FieldsAt>| json!(at.as_ref().map_or(&[][..], |at| &at.fields));
        json!({
            "same": lines.is_empty(),
            "content": parting.content,
            "first_input_tick": parting.input.as_ref().map(|input| input.tick),
            "input_fields": fields(&parting.input),
            "first_state_tick": parting.state_tick,
            "fields_tick": parting.state.as_ref().map(|state| state.tick),
            "fields": fields(&parting.state),
            *key: extra,
        })
    }

    /// Paused where the two part, with the second as ghosts.
    fn review(&self, a: &Opened, b: Option<&Opened>, round: Option<u32>) -> Result<Review> {
        let Parting { state_tick, input, .. } = &self.parting;
        let parted = state_tick.or(input.as_ref().map(|input| input.tick));
        let start = parted.unwrap_or(*a.ticks_of(round)?.start());
        let mut review = Review::new(a.tape(Source::Recorded)?, start)?;
        let ghost = match b {
            Some(b) => b.tape(Source::Recorded)?,
            None => a.tape(Source::ThisBuild)?,
        };
        review.haunt(ghost, self.ticks_later);
        review.is_playing = false;
        Ok(review)
    }
}

fn between(a: &Opened, b: &Opened, round: Option<u32>) -> Result<Finding> {
    for side in [a, b] {
        side.named(side.recording.header().load_content::<MatchFormat>())?;
    }
    let [in_a, in_b] = [a.ticks_of(round)?, b.ticks_of(round)?];
    // A round that was cut into has no start to line up.
    let start = |side: &Opened| {
        let start = side.summary.round(round?)?.first_tick;
        (start > side.summary.first_tick).then_some(start)
    };
    let ticks_later = start(a).zip(start(b)).map_or(0, |(a, b)| b.0.wrapping_sub(a.0) as i32);
    let shifted = |tick: &Tick, by: i32| Tick(tick.0.saturating_add_signed(by));
    let shared = (*in_a.start()).max(shifted(in_b.start(), -ticks_later))
        ..=(*in_a.end()).min(shifted(in_b.end(), -ticks_later));
    let span = |ticks: &RangeInclusive<Tick>| format!("{} to {}", ticks.start(), ticks.end());
    let spans = format!("{} has ticks {}, and {} has {}", a.name, span(&in_a), b.name, span(&in_b));
    ensure!(!shared.is_empty(), "there is nothing to compare: {spans}");

    let compared = ph_record::diff::<MatchFormat>(
        [&a.recording, &b.recording],
        shared.clone(),
        shifted(shared.start(), ticks_later),
    );
    let parting = compared.map_err(|fault| {
        // The fault does not say whose it is, but only that side has one at the tick.
        let tick = fault.first_bad_tick().unwrap_or_default();
        let side = if a.play_from(tick).is_err() { a } else { b };
        anyhow::Error::from(fault).context(side.name.clone())
    })?;
    let mut lines =
        describe_parting(&a.recording, &parting, &format!("{} against {}", a.name, b.name));
    let length = |ticks: &RangeInclusive<Tick>| ticks.end().since(*ticks.start());
    if [&in_a, &in_b].map(length) != [length(&shared); 2] {
        let agreement = if lines.is_empty() { "they agree where they overlap, but " } else { "" };
        lines.push(format!("{agreement}{spans}"));
    }
    let ticks = json!([in_a, in_b].map(RangeInclusive::into_inner));
    Ok(Finding { parting, lines, extra: ("ticks", ticks), ticks_later })
}

fn against_this_build(a: &Opened, round: Option<u32>) -> Result<Finding> {
    let ticks = a.ticks_to_check(round)?;
    let checked = {
        let bar = progress::bar("Playing", a.count_of(&ticks).into());
        let on_checked = |ticks: u32| bar.inc(ticks.into());
        ph_record::verify_with_progress::<MatchFormat>(&a.recording, ticks, all_cores(), on_checked)
    };
    let mut finding = Finding {
        parting: Parting::default(),
        lines: Vec::new(),
        extra: ("track", json!([])),
        ticks_later: 0,
    };
    match checked {
        Err(ref fault @ Error::Diverged { tick, ref keyframe, .. }) => {
            finding.lines.push(format!("{}: {}", a.name, describe(&a.recording, fault)));
            finding.parting.state_tick = Some(tick);
            finding.parting.state = keyframe.clone();
            finding.extra.1 = json!(track_at(&a.recording, tick).unwrap_or_default());
        }
        checked => a.named(checked)?,
    }
    Ok(finding)
}
