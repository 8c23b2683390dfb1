//! A place in a recording, and a camera on it. The window and stills share this.

use std::sync::Arc;

use ph_lockstep::Tick;
use ph_record::{Error, Playback, Recording};
use ph_recording::MatchFormat;
use ph_rules::{Arena, PlayerId, Side, TICK_RATE, View, Viewer};
use ph_view::{Camera, Frame, Reel};

/// A jump plays this much before its target, so that tracers and rings under way are drawn.
const RUN_UP_TICKS: u32 = 2 * TICK_RATE;

/// Where a recording is watched from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vantage {
    Overview,
    /// As that player played: a hunter's eyes, or behind a prop. `is_swapped` gives the other one.
    Player {
        id: PlayerId,
        is_swapped: bool,
    },
    Free(Camera),
}

pub struct Review {
    playback: Playback<MatchFormat>,
    pub(crate) reel: Reel,
}

impl Review {
    pub fn new(recording: Arc<Recording>) -> Result<Self, Error> {
        let mut review = Self { playback: Playback::new(recording)?, reel: Reel::default() };
        review.push_view();
        Ok(review)
    }

    pub fn arena(&self) -> &Arc<Arena> {
        self.playback.runner().content()
    }

    pub fn view(&self) -> &View {
        self.reel.view()
    }

    pub(crate) fn recording(&self) -> &Recording {
        self.playback.recording()
    }

    /// Goes to a tick, near or far, either way.
    pub fn go_to(&mut self, tick: Tick) -> Result<(), Error> {
        let run_up = (tick - RUN_UP_TICKS).max(self.recording().first_tick());
        if !(run_up..=tick).contains(&self.playback.tick()) {
            // The run-up may fall in a damaged part, though the tick itself does not.
            self.playback.seek(run_up).or_else(|_| self.playback.seek(tick))?;
            self.push_view();
        }
        while self.playback.tick() < tick {
            self.playback.advance()?;
            self.push_view();
        }
        self.reel.share = 1.0;
        Ok(())
    }

    /// The picture from a vantage. A player who has no body just now gives way to the overview.
    pub fn frame(&self, vantage: Vantage, aspect: f32) -> Frame {
        let arena = self.arena();
        let overview =
            || Frame { has_pins: true, ..self.reel.frame(Camera::overview(arena, aspect)) };
        match vantage {
            Vantage::Overview => overview(),
            Vantage::Free(camera) => self.reel.frame(camera),
            Vantage::Player { id, is_swapped } => {
                let Some(subject) = self
                    .view()
                    .sighting_of(id)
                    .and_then(|sighting| self.reel.subject(sighting.handle))
                else {
                    return overview();
                };
                let (sighting, look) = (subject.sighting, subject.look);
                if (sighting.side == Side::Hunters) == is_swapped {
                    return self.reel.frame(Camera::chase(arena, &sighting.figure, look));
                }
                Frame {
                    seen_from: Some(sighting.handle),
                    ..self.reel.frame(Camera::first_person(arena, &sighting.figure, look))
                }
            }
        }
    }

    fn push_view(&mut self) {
        let runner = self.playback.runner();
        self.reel.push(View::new(
            runner.content(),
            &runner.now().state,
            runner.events(),
            Viewer::Reviewer,
        ));
    }
}
