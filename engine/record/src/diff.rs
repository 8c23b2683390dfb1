//! Finding where two recordings part.

use std::ops::RangeInclusive;
use std::sync::Arc;

use ph_lockstep::{Difference, Tick, differences};
use serde::Serialize;
use serde_json::Value;

use crate::chunk::Chunk;
use crate::format::InputOf;
use crate::{Error, Format, Playback, Recording};

/// Fields that differ, and the first recording's tick at which they were read.
#[derive(Clone, Debug, PartialEq)]
pub struct FieldsAt {
    /// When.
    pub tick: Tick,
    /// What.
    pub fields: Vec<Difference>,
}

/// Where two recordings part. Ticks are the first one's.
#[derive(Debug, Default)]
pub struct Parting {
    /// How their contents differ.
    pub content: Vec<Difference>,
    /// The first input that differs.
    pub input: Option<FieldsAt>,
    /// The first tick whose state differs.
    pub state_tick: Option<Tick>,
    /// The state's fields at that tick. Two builds that part on the same inputs cannot both be
    /// played here, so then it is those of the next keyframe, if both recordings have one.
    pub state: Option<FieldsAt>,
}

/// Compares `ticks` of the first recording with as many of the second, from `b_first` on. Both
/// must hold them all. A whole number that differs by just as much as those starts is taken for a time,
/// and is no difference.
pub fn diff<F: Format>(
    recordings: [&Arc<Recording>; 2],
    ticks: RangeInclusive<Tick>,
    b_first: Tick,
) -> Result<Parting, Error> {
    let [a, b] = recordings;
    let mut playbacks = [Playback::<F>::new(a.clone())?, Playback::new(b.clone())?];
    let mut parting = Parting { content: content_differences(a, b)?, ..Parting::default() };
    let both = |tick: Tick| [tick, b_first + tick.since(*ticks.start())];
    let from = |first: Tick| (first.0..=ticks.end().0).map(Tick);

    // Reading is far quicker than playing, and while the hashes agree so do the states.
    let mut readers = recordings.map(|recording| Reader::<F> { recording, loaded: None });
    let mut first_other_hash = None;
    for tick in from(*ticks.start()) {
        let ([in_a, in_b], at) = (&mut readers, both(tick));
        let (in_a, in_b) = (in_a.at(at[0])?, in_b.at(at[1])?);
        if in_a.hash != in_b.hash {
            first_other_hash.get_or_insert(tick);
        }
        if !is_same(in_a.input, in_b.input) {
            parting.input = Some(FieldsAt { tick, fields: differences(in_a.input, in_b.input) });
            break;
        }
    }
    let first_other_input = parting.input.as_ref().map(|input| input.tick);
    let Some(first) = first_other_hash.or(first_other_input) else { return Ok(parting) };

    for tick in from(first) {
        let played = playbacks.iter_mut().zip(both(tick)).try_for_each(|(side, at)| side.seek(at));
        let [in_a, in_b] = playbacks.each_ref().map(|side| &side.runner().now().state);
        match played {
            // The hashes part though the inputs do not, so another build made one of these.
            Err(Error::Diverged { .. }) if tick == first && first_other_input != Some(first) => {
                parting.state_tick = Some(tick);
                parting.state = next_keyframes::<F>(recordings, both(tick))?;
                break;
            }
            Err(error) => return Err(error),
            Ok(()) if is_same(in_a, in_b) => {}
            Ok(()) => {
                let mut fields = differences(in_a, in_b);
                fields.retain(|field| {
                    !is_a_later_time(field, i64::from(b_first.0) - i64::from(ticks.start().0))
                });
                if !fields.is_empty() {
                    (parting.state_tick, parting.state) =
                        (Some(tick), Some(FieldsAt { tick, fields }));
                    break;
                }
            }
        }
    }
    Ok(parting)
}

fn is_a_later_time(field: &Difference, ticks_later: i64) -> bool {
    field.bits.is_none()
        && field
            .a
            .as_i64()
            .zip(field.b.as_i64())
            .is_some_and(|(a, b)| b.checked_sub(a) == Some(ticks_later))
}

pub(crate) fn is_same(a: &impl Serialize, b: &impl Serialize) -> bool {
    postcard::to_allocvec(a) == postcard::to_allocvec(b)
}

fn content_differences(a: &Recording, b: &Recording) -> Result<Vec<Difference>, Error> {
    let [a, b] = [a, b].map(|side| side.header().content.get());
    if a == b {
        return Ok(Vec::new());
    }
    let parse = |text| {
        serde_json::from_str::<Value>(text).map_err(|error| Error::Header(error.to_string()))
    };
    Ok(differences(&parse(a)?, &parse(b)?))
}

fn next_keyframes<F: Format>(
    [a, b]: [&Arc<Recording>; 2],
    [in_a, in_b]: [Tick; 2],
) -> Result<Option<FieldsAt>, Error> {
    let later = a.chunks().iter().filter(|entry| entry.has_keyframe() && entry.start() >= in_a);
    let mut shared = later.filter_map(|entry| {
        let start = in_b + entry.start().since(in_a);
        let other = b.chunk_at(start + 1).ok()?;
        (other.has_keyframe() && other.start() == start).then_some((entry, other))
    });
    let Some((entry, other)) = shared.next() else { return Ok(None) };
    let (a, b) = (a.read(entry)?.keyframe::<F>()?, b.read(other)?.keyframe::<F>()?);
    Ok(Some(FieldsAt { tick: a.tick, fields: differences(&a.state, &b.state) }))
}

/// Reads inputs and hashes, a chunk at a time.
struct Reader<'a, F: Format> {
    recording: &'a Recording,
    loaded: Option<(Chunk, Vec<InputOf<F>>)>,
}

struct Recorded<'a, F: Format> {
    input: &'a InputOf<F>,
    hash: [u8; 2],
}

impl<F: Format> Reader<'_, F> {
    fn at(&mut self, tick: Tick) -> Result<Recorded<'_, F>, Error> {
        let (chunk, inputs) = self.recording.load::<F>(tick, &mut self.loaded)?;
        Ok(Recorded { input: &inputs[chunk.entry.position(tick)], hash: chunk.short_hash(tick) })
    }
}
