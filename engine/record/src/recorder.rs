//! Running a simulation and gathering what a recording needs.

use ph_lockstep::{Checkpoint, Runner, Simulation, Tick, TickHash};

use crate::format::{EventOf, InputOf};
use crate::header::MAX_CHANNELS;
use crate::index::MAX_CHUNK_TICKS;
use crate::{Format, Samples};

/// Under two seconds, with a little left for the writer: the most that a crash can lose.
const CHUNK_MILLISECONDS: u32 = 1750;
const CHUNKS_PER_KEYFRAME: u32 = 5;

/// The ticks of one chunk, not yet encoded.
pub struct Batch<F: Format> {
    pub(crate) start: Tick,
    pub(crate) keyframe: Option<Box<Checkpoint<F::Game>>>,
    pub(crate) inputs: Vec<InputOf<F>>,
    pub(crate) hashes: Vec<TickHash>,
    pub(crate) samples: Vec<Samples>,
    pub(crate) events: Vec<(Tick, EventOf<F>)>,
}

impl<F: Format> Batch<F> {
    /// The tick before its first input.
    pub fn start(&self) -> Tick {
        self.start
    }

    /// Whether a run can start from it.
    pub fn has_keyframe(&self) -> bool {
        self.keyframe.is_some()
    }
}

/// A run that is being recorded. Its caller takes the finished batches to a writer.
pub struct Recorder<F: Format> {
    runner: Runner<F::Game>,
    open: Option<Batch<F>>,
    finished: Vec<Batch<F>>,
    next_keyframe: Tick,
}

impl<F: Format> Recorder<F> {
    /// A game that no reader would accept does not compile.
    const CHUNK_TICKS: u32 = {
        assert!(F::Game::TICK_RATE > 0, "a game has at least one tick a second");
        assert!(matches!(F::CHANNELS.len(), 1..=MAX_CHANNELS), "a track has 1 to 64 channels");
        let ticks = F::Game::TICK_RATE.saturating_mul(CHUNK_MILLISECONDS).div_ceil(1000);
        if ticks < MAX_CHUNK_TICKS as u32 { ticks } else { MAX_CHUNK_TICKS as u32 }
    };

    /// Records from the runner's present tick on. After tick 0, the header needs an
    /// [`Opening`](crate::Opening).
    pub fn new(runner: Runner<F::Game>) -> Self {
        Self { runner, open: None, finished: Vec::new(), next_keyframe: Tick(0) }
    }

    /// The run.
    pub fn runner(&self) -> &Runner<F::Game> {
        &self.runner
    }

    /// Advances one tick, and records it.
    pub fn step(&mut self, input: InputOf<F>) {
        if F::needs_keyframe(&input) {
            self.end_batch();
            self.next_keyframe = Tick(0);
        }
        let mut batch = self.open.take().unwrap_or_else(|| self.begin_batch());
        self.runner.step(&input);

        let now = self.runner.now();
        let mut samples = batch.samples.last().cloned().unwrap_or_default();
        // A cleared copy of the last tick's is already the right size.
        samples.clear();
        F::sample(&now.state, &mut samples);
        batch.samples.push(samples);
        batch.inputs.push(input);
        batch.hashes.push(now.hash);
        batch.events.extend(self.runner.events().iter().map(|event| (now.tick, event.clone())));

        let is_full = now.tick.since(batch.start) >= Self::CHUNK_TICKS;
        self.open = Some(batch);
        if is_full {
            self.end_batch();
        }
    }

    /// Finishes the batch that is being gathered, so that every tick so far can be taken.
    pub fn end_batch(&mut self) {
        self.finished.extend(self.open.take());
    }

    /// The batches that were finished since the last call.
    pub fn take_batches(&mut self) -> impl Iterator<Item = Batch<F>> {
        self.finished.drain(..)
    }

    fn begin_batch(&mut self) -> Batch<F> {
        let now = self.runner.now();
        let keyframe = (now.tick >= self.next_keyframe).then(|| {
            self.next_keyframe = now.tick + Self::CHUNK_TICKS * CHUNKS_PER_KEYFRAME;
            Box::new(now.clone())
        });
        let ticks = Self::CHUNK_TICKS as usize;
        Batch {
            start: now.tick,
            keyframe,
            inputs: Vec::with_capacity(ticks),
            hashes: Vec::with_capacity(ticks),
            samples: Vec::with_capacity(ticks),
            events: Vec::new(),
        }
    }
}
