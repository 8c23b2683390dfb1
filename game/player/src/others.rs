//! The other players, a little in the past, between the snapshots either side.

use std::collections::VecDeque;

use ph_math::Fx;
use ph_rules::{Sighting, View};

const KEPT: usize = 24;
/// With no newer snapshot, a figure carries on as it was going for 250 ms, and then waits.
const MAX_GUESS_TICKS: f64 = 15.0;

#[derive(Default)]
pub(crate) struct Others {
    views: VecDeque<View>,
}

impl Others {
    pub(crate) fn push(&mut self, view: View) {
        // A new round puts everybody somewhere else under a new handle.
        self.views.retain(|old| old.round == view.round);
        if self.views.len() == KEPT {
            self.views.pop_front();
        }
        self.views.push_back(view);
    }

    pub(crate) fn latest(&self) -> Option<&View> {
        self.views.back()
    }

    /// Whoever is in the latest snapshot, as they were at `time`, in ticks.
    pub(crate) fn at(&self, time: f64) -> Vec<Sighting> {
        let Some(latest) = self.latest() else { return Vec::new() };
        let later = self
            .views
            .partition_point(|view| f64::from(view.tick.0) < time)
            .min(self.views.len() - 1);
        let (before, after) = (&self.views[later.saturating_sub(1)], &self.views[later]);
        let [from, to] = [before, after].map(|view| f64::from(view.tick.0));
        let share =
            Fx::from_f64((time.clamp(from, to + MAX_GUESS_TICKS) - from) / (to - from).max(1.0))
                .unwrap_or_default();

        let between =
            |now: &Sighting| match (before.sighting(now.handle), after.sighting(now.handle)) {
                (Some(before), Some(after)) => {
                    let figure = before.figure.towards(
                        &after.figure,
                        if after.is_at_rest { share.min(Fx::ONE) } else { share },
                    );
                    // Who it is goes with the shape, or a name could show on a disguise.
                    Sighting {
                        figure,
                        ..*if figure.shape == after.figure.shape { after } else { before }
                    }
                }
                (_, after) => *after.unwrap_or(now),
            };
        latest.sightings.iter().map(between).collect()
    }
}
