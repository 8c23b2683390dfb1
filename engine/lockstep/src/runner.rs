//! Stepping a simulation and hashing each tick.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{Simulation, Tick};

/// Enough for most games never to grow the buffers, and so never to allocate in a tick.
const FIRST_BUFFER_BYTES: usize = 16 * 1024;
const FIRST_EVENT_CAPACITY: usize = 512;

/// blake3 over the previous tick's hash, this tick's input and the whole state after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TickHash(pub [u8; 32]);

impl fmt::Display for TickHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        blake3::Hash::from(self.0).fmt(f)
    }
}

/// All that is needed, beside the content, to carry a run on from one tick.
#[derive(Serialize, Deserialize)]
#[serde(bound = "")]
#[allow(missing_docs)]
pub struct Checkpoint<S: Simulation> {
    pub tick: Tick,
    pub hash: TickHash,
    pub state: S::State,
    pub memory: S::Memory,
}

impl<S: Simulation> Clone for Checkpoint<S> {
    fn clone(&self) -> Self {
        Self { state: self.state.clone(), memory: self.memory.clone(), ..*self }
    }
}

/// A run of a simulation.
pub struct Runner<S: Simulation> {
    content: Arc<S::Content>,
    now: Checkpoint<S>,
    events: Vec<S::Event>,
    buffer: Vec<u8>,
}

impl<S: Simulation> Runner<S> {
    /// A run at tick 0. The first hash covers `source`, the bytes that `content` was made from.
    pub fn start(content: Arc<S::Content>, source: &[u8]) -> Self {
        let state = S::start(&content);
        let hash = hash_encoded(&(blake3::hash(source).as_bytes(), &state), &mut vec![0; 1]);
        Self::resume(content, Checkpoint { tick: Tick(0), hash, state, memory: Default::default() })
    }

    /// A run that carries on from a checkpoint.
    pub fn resume(content: Arc<S::Content>, now: Checkpoint<S>) -> Self {
        let events = Vec::with_capacity(FIRST_EVENT_CAPACITY);
        Self { content, now, events, buffer: vec![0; FIRST_BUFFER_BYTES] }
    }

    /// Advances one tick.
    pub fn step(&mut self, input: &S::Input) {
        let now = &mut self.now;
        self.events.clear();
        S::step(&self.content, &mut now.state, &mut now.memory, input, &mut self.events);
        now.tick = now.tick + 1;
        self.now.hash = self.hash_with(input);
    }

    /// The hash that follows the latest one, for this input and the state as it is. It is the second half
    /// of a [`step`](Self::step), apart so that it can be timed.
    pub fn hash_with(&mut self, input: &S::Input) -> TickHash {
        hash_encoded(&(self.now.hash, input, &self.now.state), &mut self.buffer)
    }

    /// The content.
    pub fn content(&self) -> &Arc<S::Content> {
        &self.content
    }

    /// The latest tick, with its hash and state.
    pub fn now(&self) -> &Checkpoint<S> {
        &self.now
    }

    /// What happened in the latest tick.
    pub fn events(&self) -> &[S::Event] {
        &self.events
    }
}

/// One pass over one buffer is several times as fast as many small updates of a hasher.
fn hash_encoded(value: &impl Serialize, buffer: &mut Vec<u8>) -> TickHash {
    loop {
        match postcard::to_slice(value, buffer) {
            Ok(encoded) => return TickHash(blake3::hash(encoded).into()),
            Err(postcard::Error::SerializeBufferFull) => buffer.resize(buffer.len() * 2, 0),
            Err(error) => panic!("a simulation's types must suit postcard: {error}"),
        }
    }
}
