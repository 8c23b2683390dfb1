//! Making a part of a recording into one of its own.

use std::io::Write;
use std::ops::RangeInclusive;
use std::sync::Arc;

use ph_lockstep::{Runner, Tick};

use crate::{Error, Format, Header, Playback, Recorder, Recording, Writer};

/// Writes `ticks` as a recording that verifies by itself. They keep their numbers and hashes.
pub fn cut<F: Format>(
    recording: &Arc<Recording>,
    ticks: RangeInclusive<Tick>,
    sink: impl Write,
) -> Result<(), Error> {
    let mut playback = Playback::<F>::new(recording.clone())?;
    playback.seek((*ticks.start() - 1).max(recording.first_tick()))?;
    let (content, start) = (playback.runner().content().clone(), playback.runner().now().clone());

    let mut header = Header::new::<F>(recording.header().content.clone());
    header.opening = crate::Opening::of::<F>(&start);
    header.is_scripted = recording.header().is_scripted;
    let mut writer = Writer::new(sink, &header)?;
    let mut recorder = Recorder::<F>::new(Runner::resume(content, start));
    while playback.tick() < recording.last_tick().min(*ticks.end()) {
        recorder.step(playback.advance()?.clone());
        recorder.take_batches().try_for_each(|batch| writer.append(&batch))?;
    }
    recorder.end_batch();
    recorder.take_batches().try_for_each(|batch| writer.append(&batch))?;
    Ok(writer.finish().map(drop)?)
}
