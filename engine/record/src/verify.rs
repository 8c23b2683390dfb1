//! Checking that all of a recording follows from its inputs.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use ph_lockstep::{Checkpoint, Difference, Runner, Tick, differences};

use crate::chunk::{self, Chunk};
use crate::format::ContentOf;
use crate::playback::step_checked;
use crate::{Channel, ChunkEntry, Error, Format, Recording, Samples};

/// Re-simulates `ticks`, and checks every hash, keyframe, pose and event against the result.
///
/// The spans from one keyframe to the next stand alone, so `jobs` threads share them out. Each
/// span that touches `ticks` is checked whole. The error is the earliest one.
pub fn verify<F: Format>(
    recording: &Recording,
    ticks: RangeInclusive<Tick>,
    jobs: NonZeroUsize,
) -> Result<(), Error> {
    let content = match recording.content::<F>() {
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

    let next = AtomicUsize::new(0);
    let work = || {
        let mut claimed = std::iter::from_fn(|| spans.get(next.fetch_add(1, Ordering::Relaxed)));
        let fault = claimed.find_map(|span| verify_span::<F>(recording, &content, span).err());
        // Spans are claimed in order, so none that is left could hold an earlier fault.
        next.store(spans.len(), Ordering::Relaxed);
        fault
    };
    let faults = crossbeam::scope(|scope| {
        let helpers: Vec<_> =
            (1..jobs.get().min(spans.len())).map(|_| scope.spawn(|_| work())).collect();
        let own = Ok(work());
        helpers.into_iter().map(|helper| helper.join()).chain([own]).collect::<Result<Vec<_>, _>>()
    });
    let faults = faults.flatten().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    let gaps = recording.gaps().filter(|gap| match *gap {
        Error::Damaged { first, last, .. } => touches(first, last),
        _ => recording.last_tick() < *ticks.end(),
    });
    gaps.chain(faults.into_iter().flatten()).min_by_key(Error::first_bad_tick).map_or(Ok(()), Err)
}

fn verify_span<F: Format>(
    recording: &Recording,
    content: &Arc<ContentOf<F>>,
    span: &[ChunkEntry],
) -> Result<(), Error> {
    let columns = columns::<F>(recording)?;
    let keyframe = recording.read(&span[0])?.keyframe::<F>()?;
    if keyframe.tick == Tick(0) {
        let fresh = Runner::start(content.clone(), recording.header().content.get().as_bytes());
        compare::<F>(&keyframe, fresh.now(), "the starting state is not the recorded one")?;
    }
    let mut runner = Runner::resume(content.clone(), keyframe.clone());
    let played = span
        .iter()
        .try_for_each(|entry| verify_chunk::<F>(&mut runner, &recording.read(entry)?, &columns));

    // Damage to the next keyframe is reported by its own span.
    let next = recording
        .chunk_at(span[span.len() - 1].last() + 1)
        .and_then(|entry| recording.read(entry)?.keyframe::<F>());
    match (played, next) {
        (Ok(()), Ok(next)) => {
            compare::<F>(&next, runner.now(), "the keyframe does not follow from the inputs")
        }
        (Err(Error::Diverged { tick, what, .. }), Ok(next)) => {
            let mut runner = Runner::resume(content.clone(), keyframe);
            let inputs = span.iter().map_while(|entry| recording.inputs::<F>(entry).ok());
            inputs.flatten().for_each(|input| runner.step(&input));
            Err(Error::Diverged { tick, what, fields: fields::<F>(&next, runner.now()) })
        }
        (played, _) => played,
    }
}

/// For each of the recording's channels: its place among this build's, and its tolerance.
fn columns<F: Format>(recording: &Recording) -> Result<Vec<(usize, u32)>, Error> {
    let column = |recorded: &Channel<String>| {
        let place = F::CHANNELS.iter().position(|ours| ours.name == recorded.name);
        let unknown =
            || Error::Header(format!("its track has the unknown channel {:?}", recorded.name));
        place.map(|place| (place, F::CHANNELS[place].tolerance)).ok_or_else(unknown)
    };
    recording.header().channels.iter().map(column).collect()
}

fn verify_chunk<F: Format>(
    runner: &mut Runner<F::Game>,
    chunk: &Chunk,
    columns: &[(usize, u32)],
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

fn compare<F: Format>(
    recorded: &Checkpoint<F::Game>,
    played: &Checkpoint<F::Game>,
    what: &'static str,
) -> Result<(), Error> {
    if postcard::to_allocvec(recorded) == postcard::to_allocvec(played) {
        return Ok(());
    }
    Err(Error::Diverged { tick: recorded.tick, what, fields: fields::<F>(recorded, played) })
}

fn fields<F: Format>(
    recorded: &Checkpoint<F::Game>,
    played: &Checkpoint<F::Game>,
) -> Vec<Difference> {
    differences(&recorded.state, &played.state)
}
