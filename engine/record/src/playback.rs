//! Re-simulating a recording, from any tick.

use std::sync::Arc;

use ph_lockstep::{Runner, Tick};

use crate::chunk::Chunk;
use crate::format::{ContentOf, InputOf};
use crate::{Error, Format, Recording};

/// A place in a recording, with the state there. Every tick is checked against its recorded hash.
pub struct Playback<F: Format> {
    recording: Arc<Recording>,
    runner: Runner<F::Game>,
    loaded: Option<(Chunk, Vec<InputOf<F>>)>,
    is_checked: bool,
    /// After a tick that differs, the state is not the recorded one, and is no place to go on from.
    is_astray: bool,
}

impl<F: Format> Playback<F> {
    /// Starts at the first keyframe that can be read.
    pub fn new(recording: Arc<Recording>) -> Result<Self, Error> {
        let content = recording.header().load_content::<F>()?;
        Self::on(recording, content)
    }

    /// The same, with the content already loaded from its header.
    pub fn on(recording: Arc<Recording>, content: Arc<ContentOf<F>>) -> Result<Self, Error> {
        let keyframes = recording.chunks().iter().filter(|entry| entry.has_keyframe());
        let mut keyframes = keyframes.map(|entry| recording.read(entry)?.keyframe::<F>());
        let runner = match keyframes.next() {
            None => Runner::start(content, recording.header().content.get().as_bytes()),
            Some(first) => Runner::resume(
                content,
                first.or_else(|error| keyframes.find_map(Result::ok).ok_or(error))?,
            ),
        };
        Ok(Self { recording, runner, loaded: None, is_checked: true, is_astray: false })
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

    /// From now on, ticks that differ from the recording are no error. Playing starts afresh at each
    /// keyframe, so this shows what this build makes of the inputs since the last one.
    pub fn stop_checking(&mut self) {
        self.is_checked = false;
    }

    /// Plays one tick, and gives its input.
    pub fn advance(&mut self) -> Result<&InputOf<F>, Error> {
        let tick = self.tick() + 1;
        let (chunk, inputs) = self.recording.load::<F>(tick, &mut self.loaded)?;
        let input = &inputs[chunk.entry.position(tick)];
        if self.is_checked {
            let stepped = step_checked::<F>(&mut self.runner, chunk, input);
            self.is_astray |= stepped.is_err();
            return stepped.map(|()| input);
        }
        if chunk.entry.has_keyframe() && chunk.entry.position(tick) == 0 {
            self.runner = Runner::resume(self.runner.content().clone(), chunk.keyframe::<F>()?);
        }
        self.runner.step(input);
        Ok(input)
    }

    /// Goes to `tick`, forwards or back, by way of the keyframe before it if that is quicker.
    pub fn seek(&mut self, tick: Tick) -> Result<(), Error> {
        if tick == self.tick() && !self.is_astray {
            return Ok(());
        }
        let keyframe = self.recording.keyframe_before(tick)?;
        if self.is_astray || !(keyframe.start()..tick).contains(&self.tick()) {
            let checkpoint = self.recording.read(keyframe)?.keyframe::<F>()?;
            self.runner = Runner::resume(self.runner.content().clone(), checkpoint);
            self.is_astray = false;
        }
        (self.tick().0..tick.0).try_for_each(|_| self.advance().map(drop))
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
