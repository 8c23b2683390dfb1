//! What the players of a match are sent.

use ph_protocol::{SharedRows, SnapshotWriter};
use ph_rules::{TICK_RATE, View, Viewer};

use crate::Match;

const TICKS: usize = 10 * TICK_RATE as usize;
/// A round trip of 100 ms.
const TICKS_TO_ACKNOWLEDGE: u32 = 6;

/// Each player's view at each snapshot of a seek's first seconds.
pub struct Views(Vec<Vec<View>>);

impl Views {
    pub fn of(played: &Match) -> Self {
        let (mut runner, inputs) = played.at_the_seek();
        let snapshots = inputs.chunks(2).take(TICKS / 2).map(|pair| {
            pair.iter().for_each(|input| runner.step(input));
            let (arena, state) = (runner.content(), &runner.now().state);
            let view = |id| View::new(arena, state, runner.events(), Viewer::Player(id));
            state.players.iter().map(|player| view(player.id)).collect()
        });
        Self(snapshots.collect())
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    /// Makes a snapshot of each, and gives their bytes in all.
    pub fn write(&self) -> usize {
        let mut writers = Vec::from_fn(self.0[0].len(), |_| SnapshotWriter::default());
        let (mut shared, mut bytes) = (SharedRows::default(), 0);
        for views in &self.0 {
            for (writer, view) in writers.iter_mut().zip(views) {
                writer.acknowledge(view.tick - TICKS_TO_ACKNOWLEDGE);
                bytes += writer.write(0, view, view.tick, &mut shared).len();
            }
        }
        bytes
    }
}
