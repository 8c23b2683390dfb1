//! Re-simulating a recording, from any tick.

use std::sync::Arc;

use ph_lockstep::{Runner, Tick};

use crate::chunk::Chunk;
use crate::format::InputOf;
use crate::{Error, Format, Recording};

/// A place in a recording, with the state there. Every tick is checked against its recorded hash.
pub struct Playback<F: Format> {
    recording: Arc<Recording>,
    runner: Runner<F::Game>,
    loaded: Option<(Chunk, Vec<InputOf<F>>)>,
}

impl<F: Format> Playback<F> {
    /// Starts at the first keyframe that can be read.
    pub fn new(recording: Arc<Recording>) -> Result<Self, Error> {
        let content = recording.content::<F>()?;
        let keyframes = recording.chunks().iter().filter(|entry| entry.has_keyframe());
        let mut keyframes = keyframes.map(|entry| recording.read(entry)?.keyframe::<F>());
        let runner = match keyframes.next() {
            None => Runner::start(content, recording.header().content.get().as_bytes()),
            Some(first) => Runner::resume(
                content,
                first.or_else(|error| keyframes.find_map(Result::ok).ok_or(error))?,
            ),
        };
        Ok(Self { recording, runner, loaded: None })
    }

    /// The recording.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// The run, at the present tick.
    pub fn runner(&self) -> &Runner<F::Game> {
        &self.runner
    }

    /// The present tick.
    pub fn tick(&self) -> Tick {
        self.runner.now().tick
    }

    /// Plays one tick.
    pub fn advance(&mut self) -> Result<(), Error> {
        let tick = self.tick() + 1;
        let holds_it =
            |(chunk, _): &(Chunk, _)| chunk.entry.start() < tick && tick <= chunk.entry.last();
        let (chunk, inputs) = match self.loaded.take().filter(holds_it) {
            Some(loaded) => self.loaded.insert(loaded),
            None => {
                let chunk = self.recording.read(self.recording.chunk_at(tick)?)?;
                let inputs = chunk.inputs::<F>()?;
                self.loaded.insert((chunk, inputs))
            }
        };
        step_checked::<F>(&mut self.runner, chunk, &inputs[chunk.entry.position(tick)])
    }

    /// Goes to `tick`, forwards or back, by way of the keyframe before it if that is quicker.
    pub fn seek(&mut self, tick: Tick) -> Result<(), Error> {
        if tick == self.tick() {
            return Ok(());
        }
        let keyframe = self.recording.keyframe_before(tick)?;
        if !(keyframe.start()..tick).contains(&self.tick()) {
            let checkpoint = self.recording.read(keyframe)?.keyframe::<F>()?;
            self.runner = Runner::resume(self.runner.content().clone(), checkpoint);
        }
        (self.tick().0..tick.0).try_for_each(|_| self.advance())
    }
}

/// Plays one of a chunk's inputs, and compares the hash with the recorded one.
pub(crate) fn step_checked<F: Format>(
    runner: &mut Runner<F::Game>,
    chunk: &Chunk,
    input: &InputOf<F>,
) -> Result<(), Error> {
    runner.step(input);
    let now = runner.now();
    if !chunk.has_hash(now.tick, &now.hash) {
        return Err(Error::diverged(now.tick, "the state's hash is not the recorded one"));
    }
    Ok(())
}
