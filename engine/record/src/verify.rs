//! Checking that all of a recording follows from its inputs.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use ph_lockstep::{Checkpoint, Runner, Tick, differences};

use crate::chunk::{self, Chunk};
use crate::diff::is_same;
use crate::format::ContentOf;
use crate::playback::step_checked;
use crate::{
    Channel, ChunkEntry, Error, FieldsAt, Format, Header, Opening, Recording, Samples, share_out,
};

/// Re-simulates `ticks`, and checks every hash, keyframe, pose and event against the result.
///
/// The spans from one keyframe to the next stand alone, so `jobs` threads share them out. Each
/// span that touches `ticks` is checked whole. The error is the earliest one.
pub fn verify<F: Format>(
    recording: &Recording,
    ticks: RangeInclusive<Tick>,
    jobs: NonZeroUsize,
) -> Result<(), Error> {
    verify_with_progress::<F>(recording, ticks, jobs, |_| {})
}

/// [`verify`], which tells `on_checked` how many ticks each span had, from any of its threads.
pub fn verify_with_progress<F: Format>(
    recording: &Recording,
    ticks: RangeInclusive<Tick>,
    jobs: NonZeroUsize,
    on_checked: impl Fn(u32) + Sync,
) -> Result<(), Error> {
    let content = match recording.header().load_content::<F>() {
        // Only a sound recording may be called one that other rules made.
        Err(other @ Error::OtherRules { .. }) => {
            let unreadable =
                recording.chunks().iter().find_map(|entry| recording.read(entry).err());
            return Err(recording
                .gaps()
                .chain(unreadable)
                .min_by_key(Error::first_bad_tick)
                .unwrap_or(other));
        }
        content => content?,
    };
    let touches = |first: Tick, last: Tick| first <= *ticks.end() && *ticks.start() <= last;
    let spans: Vec<&[ChunkEntry]> = recording
        .chunks()
        .chunk_by(|a, b| a.last() == b.start() && !b.has_keyframe())
        .filter(|span| touches(span[0].start() + 1, span[span.len() - 1].last()))
        .collect();

    let (columns, earliest) = (Columns::of::<F>(recording.header())?, AtomicU32::new(u32::MAX));
    let faults = share_out(&spans, jobs, |span| {
        let (start, last) = (span[0].start(), span[span.len() - 1].last());
        // Only the earliest fault is reported, so what comes after one need not be played.
        if start.0 > earliest.load(Ordering::Relaxed) {
            return None;
        }
        let fault = verify_span::<F>(recording, &content, &columns, span).err();
        on_checked(last.since(start));
        earliest.fetch_min(if fault.is_some() { start.0 } else { u32::MAX }, Ordering::Relaxed);
        fault
    });
    let gaps = recording.gaps().filter(|gap| match *gap {
        Error::Damaged { first, last, .. } => touches(first, last),
        _ => recording.last_tick() < *ticks.end(),
    });
    gaps.chain(faults.into_iter().flatten()).min_by_key(Error::first_bad_tick).map_or(Ok(()), Err)
}

fn verify_span<F: Format>(
    recording: &Recording,
    content: &Arc<ContentOf<F>>,
    columns: &Columns,
    span: &[ChunkEntry],
) -> Result<(), Error> {
    let keyframe = recording.read(&span[0])?.keyframe::<F>()?;
    if keyframe.tick == Tick(0) {
        let fresh = Runner::start(content.clone(), recording.header().content.get().as_bytes());
        check_keyframe::<F>(&keyframe, fresh.now())?;
    }
    if keyframe.tick == recording.first_tick()
        && recording.header().opening != Opening::of::<F>(&keyframe)
    {
        return Err(Error::diverged(
            keyframe.tick,
            "the header's opening is not the first keyframe's",
        ));
    }
    let mut runner = Runner::resume(content.clone(), keyframe.clone());
    let played = span
        .iter()
        .try_for_each(|entry| verify_chunk::<F>(&mut runner, &recording.read(entry)?, columns));

    // Damage to the next keyframe is reported by its own span.
    let next = recording
        .chunk_at(span[span.len() - 1].last() + 1)
        .and_then(|entry| recording.read(entry)?.keyframe::<F>());
    match (played, next) {
        (Ok(()), Ok(next)) => check_keyframe::<F>(&next, runner.now()),
        (Err(Error::Diverged { tick, what, .. }), Ok(next)) => {
            let mut runner = Runner::resume(content.clone(), keyframe);
            let inputs = span.iter().map_while(|entry| recording.inputs::<F>(entry).ok());
            inputs.flatten().for_each(|input| runner.step(&input));
            Err(Error::Diverged { tick, what, keyframe: fields::<F>(&next, runner.now()) })
        }
        (played, _) => played,
    }
}

/// For each of a recording's channels: its place among this build's, and its tolerance.
pub(crate) struct Columns(Vec<(usize, u32)>);

impl Columns {
    pub(crate) fn of<F: Format>(header: &Header) -> Result<Self, Error> {
        let column = |recorded: &Channel<String>| {
            let place = F::CHANNELS.iter().position(|ours| ours.name == recorded.name);
            let unknown =
                || Error::Header(format!("its track has the unknown channel {:?}", recorded.name));
            place.map(|place| (place, F::CHANNELS[place].tolerance)).ok_or_else(unknown)
        };
        header.channels.iter().map(column).collect::<Result<_, _>>().map(Self)
    }
}

pub(crate) fn verify_chunk<F: Format>(
    runner: &mut Runner<F::Game>,
    chunk: &Chunk,
    Columns(columns): &Columns,
) -> Result<(), Error> {
    let mut notes = chunk.notes()?.into_iter().peekable();
    let mut samples = Samples::default();
    let mut has_landmarks = false;
    for (input, recorded) in chunk.inputs::<F>()?.iter().zip(chunk.track(columns.len())?) {
        step_checked::<F>(runner, chunk, input)?;
        let tick = runner.now().tick;

        samples.clear();
        F::sample(&runner.now().state, &mut samples);
        if !samples.agrees_with(&recorded, columns) {
            return Err(Error::diverged(tick, "the track does not follow from the inputs"));
        }
        let is_last = tick == chunk.entry.last();
        let recorded = std::iter::from_fn(|| notes.next_if(|note| note.tick <= tick || is_last));
        has_landmarks |= runner.events().iter().any(F::is_landmark);
        if !recorded.eq(runner.events().iter().map(|event| chunk::note::<F>(tick, event)))
            || (is_last && has_landmarks != chunk.entry.has_landmarks())
        {
            return Err(Error::diverged(tick, "the events are not the recorded ones"));
        }
    }
    Ok(())
}

pub(crate) fn check_keyframe<F: Format>(
    recorded: &Checkpoint<F::Game>,
    played: &Checkpoint<F::Game>,
) -> Result<(), Error> {
    let what = match recorded.tick {
        _ if is_same(recorded, played) => return Ok(()),
        Tick(0) => "the starting state is not the recorded one",
        _ => "the keyframe does not follow from the inputs",
    };
    Err(Error::Diverged { tick: recorded.tick, what, keyframe: fields::<F>(recorded, played) })
}

fn fields<F: Format>(
    recorded: &Checkpoint<F::Game>,
    played: &Checkpoint<F::Game>,
) -> Option<FieldsAt> {
    let fields = differences(&recorded.state, &played.state);
    (!fields.is_empty()).then_some(FieldsAt { tick: recorded.tick, fields })
}
