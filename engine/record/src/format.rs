//! What a game adds to be recorded.

use ph_lockstep::Simulation;
use serde_json::Value;

use crate::{Channel, Samples};

pub(crate) type ContentOf<F> = <<F as Format>::Game as Simulation>::Content;
pub(crate) type StateOf<F> = <<F as Format>::Game as Simulation>::State;
pub(crate) type InputOf<F> = <<F as Format>::Game as Simulation>::Input;
pub(crate) type EventOf<F> = <<F as Format>::Game as Simulation>::Event;

/// How one game is kept in a recording.
pub trait Format: 'static {
    /// The game.
    type Game: Simulation;

    /// What the track follows for each actor: 1 to 64 things.
    const CHANNELS: &[Channel<&str>];

    /// Builds the content from the JSON that the header keeps, or says why it cannot.
    fn load_content(source: &str) -> Result<ContentOf<Self>, String>;

    /// Adds each actor's values for the track, one for each of [`CHANNELS`](Self::CHANNELS).
    fn sample(state: &StateOf<Self>, samples: &mut Samples);

    /// An event as the track keeps it.
    fn note(event: &EventOf<Self>) -> Value {
        serde_json::json!(event)
    }

    /// Whether an overview of the recording needs this event. Such events are found without
    /// reading the rest, so they should be rare.
    fn is_landmark(_event: &EventOf<Self>) -> bool {
        false
    }

    /// What the events before this state would have told, for a recording that starts with it.
    fn opening(_state: &StateOf<Self>) -> Value {
        Value::Null
    }

    /// Whether this input starts a part that should play by itself, and so needs a keyframe.
    fn needs_keyframe(_input: &InputOf<Self>) -> bool {
        false
    }

    /// Encodes a chunk's inputs. A game that knows what they look like can beat this default.
    fn pack_inputs(inputs: &[InputOf<Self>]) -> postcard::Result<Vec<u8>> {
        postcard::to_allocvec(inputs)
    }

    /// Undoes [`pack_inputs`](Self::pack_inputs). The bytes may have come from anybody.
    fn unpack_inputs(packed: &[u8], _count: usize) -> Option<Vec<InputOf<Self>>> {
        postcard::from_bytes(packed).ok()
    }
}
