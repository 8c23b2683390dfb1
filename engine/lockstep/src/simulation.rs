//! What a game must provide.

use serde::{Serialize, de::DeserializeOwned};

/// A game whose every state is a pure function of its content and its inputs.
///
/// [`step`](Self::step) must use no float, clock, thread or unordered collection, and must accept
/// any input without a panic. One serde derive gives a state its encoding, hash, JSON and diff.
pub trait Simulation: 'static {
    /// The game's name in recordings.
    const NAME: &str;
    /// Raised whenever the same content and inputs would give other states or events.
    const RULES: u32;
    /// Ticks in a second.
    const TICK_RATE: u32;

    /// What never changes during a run, such as the map.
    type Content: Send + Sync;
    /// All that changes. It is hashed every tick.
    type State: Clone + Send + Serialize + DeserializeOwned;
    /// Copies of parts of earlier states that the step looks back at. They were hashed in their own
    /// ticks, so they are kept in checkpoints but not hashed again.
    type Memory: Clone + Default + Send + Serialize + DeserializeOwned;
    /// All that comes from outside in one tick.
    type Input: Clone + Send + Serialize + DeserializeOwned;
    /// Something that happened in a tick.
    type Event: Clone + Send + Serialize;

    /// The state at tick 0.
    fn start(content: &Self::Content) -> Self::State;

    /// Advances one tick, and adds what happened to `events`.
    fn step(
        content: &Self::Content,
        state: &mut Self::State,
        memory: &mut Self::Memory,
        input: &Self::Input,
        events: &mut Vec<Self::Event>,
    );
}
