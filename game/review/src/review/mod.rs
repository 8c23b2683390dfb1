//! A place in a recording, and what is shown of it.

mod status;
mod steering;

use std::collections::BTreeSet;
use std::sync::Arc;

use ph_content::Layout;
use ph_lockstep::{Tick, TickHash};
use ph_math::Vec3;
use ph_recording::Summary;
use ph_rules::{Arena, Handle, PlayerId, Side, Sighting, TICK_RATE, View, Viewer};

use crate::{Layer, Mark, Marks, Tape};

const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 3;
/// Trails, effects and notices reach this far back.
const RECENT_TICKS: u32 = 6 * TICK_RATE;
const TICKS_BETWEEN_TRAIL_POINTS: u32 = 5;
/// After a longer stall than this the time is lost, and not made up.
const LONGEST_FRAME_SECONDS: f32 = 0.5;

#[derive(Debug, thiserror::Error)]
#[error("it holds no whole chunk, so there is nothing to show")]
pub struct ReviewError;

/// Where the match is watched from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lens {
    Overview,
    /// A hunter's eyes, or behind a prop.
    AsPlayed,
    Eyes,
    Chase,
    /// The screen knows where.
    Free,
}

pub struct Review {
    pub tape: Tape,
    pub marks: Marks,
    pub layout: Layout,
    pub lens: Lens,
    /// Who is followed, inspected, and whose knowledge is shown.
    pub chosen: Option<PlayerId>,
    /// The one that the overview shows.
    pub storey: usize,
    pub is_playing: bool,
    is_backwards: bool,
    /// The other side of a diff, and how many ticks later things happen in it.
    ghost: Option<(Tape, i32)>,
    layers: BTreeSet<Layer>,
    /// A place in `SPEEDS`.
    speed: usize,
    /// In ticks, and between two while playing.
    position: f64,
    /// What is shown of a tick that is damaged.
    nothing: View,
}

impl Review {
    /// Stands at `tick`, or as near to it as the recording goes.
    pub fn new(tape: Tape, tick: Tick) -> Result<Self, ReviewError> {
        tape.recording.chunks().first().ok_or(ReviewError)?;
        let person = tape.summary.players.values().find(|player| !player.is_bot);
        let layout = Layout::of(tape.arena().content());
        let mut review = Self {
            lens: if person.is_some() { Lens::AsPlayed } else { Lens::Overview },
            chosen: person.map(|player| player.id),
            storey: layout.storey_at(tape.arena().content().map.spawns.props[0].at.y),
            layout,
            tape,
            marks: Marks::default(),
            is_playing: true,
            is_backwards: false,
            ghost: None,
            layers: BTreeSet::new(),
            speed: NORMAL_SPEED,
            position: 0.0,
            nothing: View::default(),
        };
        review.go_to(tick);
        Ok(review)
    }

    /// Shows the bodies of another tape as ghosts. Things happen `ticks_later` in it.
    pub fn haunt(&mut self, ghost: Tape, ticks_later: i32) {
        self.ghost = Some((ghost, ticks_later));
        self.show(Layer::Ghosts, true);
    }

    pub fn arena(&self) -> &Arc<Arena> {
        self.tape.arena()
    }

    pub fn summary(&self) -> &Summary {
        &self.tape.summary
    }

    pub fn tick(&self) -> Tick {
        Tick(self.position.ceil() as u32)
    }

    /// How far the picture is from the tick before to this one.
    pub fn share(&self) -> f32 {
        (1.0 + self.position - self.position.ceil()) as f32
    }

    pub fn view(&self) -> &View {
        self.tape.view(self.tick()).unwrap_or(&self.nothing)
    }

    /// The views of the last few seconds, ending with the present one.
    pub fn recent(&self) -> impl Iterator<Item = &View> {
        let earlier = (self.tick() - RECENT_TICKS).0..self.tick().0;
        earlier.filter_map(|tick| self.tape.view(Tick(tick))).chain([self.view()])
    }

    /// The ghosts' views of the tick before and of this one, if ghosts are shown.
    pub fn ghosts(&self) -> impl Iterator<Item = &View> {
        let shown = self.ghost.iter().filter(|_| self.shows(Layer::Ghosts));
        shown.flat_map(|(tape, later)| {
            let tick = Tick(self.tick().0.saturating_add_signed(*later));
            let before = tape.view(tick).and(tape.view(tick - 1));
            before.into_iter().chain(tape.view(tick))
        })
    }

    pub fn has_ghosts(&self) -> bool {
        self.ghost.is_some()
    }

    /// Where a body has been in the last few seconds of this round, oldest first.
    pub fn trail(&self, handle: Handle) -> Vec<Vec3> {
        let now = self.view();
        let is_kept = |view: &&View| {
            let is_a_point = view.tick.0.is_multiple_of(TICKS_BETWEEN_TRAIL_POINTS);
            view.round == now.round && (is_a_point || view.tick == now.tick)
        };
        let sightings = self.recent().filter(is_kept).filter_map(|view| view.sighting(handle));
        sightings.map(|sighting| sighting.figure.feet).collect()
    }

    /// The body that the camera goes with, if it goes with one and that is in play.
    pub fn followed(&self) -> Option<&Sighting> {
        let follows = matches!(self.lens, Lens::AsPlayed | Lens::Eyes | Lens::Chase);
        self.view().sighting_of(self.chosen.filter(|_| follows)?)
    }

    pub fn is_through_eyes(&self) -> bool {
        self.followed().is_some_and(|body| {
            self.lens == Lens::Eyes || (self.lens == Lens::AsPlayed && body.side == Side::Hunters)
        })
    }

    pub fn shows(&self, layer: Layer) -> bool {
        self.layers.contains(&layer)
    }

    pub fn show(&mut self, layer: Layer, is_shown: bool) {
        if is_shown {
            self.layers.insert(layer);
        } else {
            self.layers.remove(&layer);
        }
        if layer == Layer::Knowledge || layer == Layer::Inspector {
            self.chosen = self.chosen.or(self.view().standings.first().map(|first| first.id));
        }
        self.stand_at(self.position);
    }

    pub fn choose(&mut self, player: PlayerId) {
        self.chosen = Some(player);
        self.stand_at(self.position);
    }

    pub fn go_to(&mut self, tick: Tick) {
        self.stand_at(tick.0.into());
    }

    /// Goes to an event, and chooses whoever did it.
    pub fn go_to_mark(&mut self, mark: Mark) {
        let by = if let ph_rules::What::Out { by, .. } = mark.event.what { by } else { None };
        self.chosen = by.or(mark.event.player).or(self.chosen);
        self.go_to(mark.tick);
    }

    /// Plays on by so many seconds of the viewer's time, if it is playing.
    pub fn play(&mut self, seconds: f32) {
        if self.is_playing {
            let ticks = seconds.min(LONGEST_FRAME_SECONDS) * self.speed() * TICK_RATE as f32;
            let target = self.position + f64::from(ticks);
            self.stand_at(target);
            self.is_playing = self.position == target;
        }
    }

    /// Times as fast as life. It is negative going backwards.
    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed] * if self.is_backwards { -1.0 } else { 1.0 }
    }

    /// Reads more of the marks, and says whether there were any left to read.
    pub fn read_marks(&mut self) -> bool {
        self.marks.read_more(&self.tape.recording)
    }

    /// What this build makes it, once the last tick is shown.
    pub fn final_hash(&self) -> Option<TickHash> {
        self.tape.hash(self.tick()).filter(|_| self.tick() == self.summary().last_tick)
    }

    /// The first and last ticks that can be shown.
    fn ends(&self) -> (Tick, Tick) {
        (self.summary().first_tick + 1, self.summary().last_tick)
    }

    fn stand_at(&mut self, position: f64) {
        let (first, last) = self.ends();
        self.position = position.clamp(first.0.into(), last.0.into());
        let tick = self.tick();
        let knower = self.chosen.filter(|_| self.shows(Layer::Knowledge));
        let viewer = knower.map_or(Viewer::Reviewer, Viewer::Player);
        self.tape.load(tick - RECENT_TICKS..=tick, viewer);
        self.nothing.tick = tick;
        if let Some((ghost, later)) = &mut self.ghost {
            let tick = Tick(tick.0.saturating_add_signed(*later));
            ghost.load(tick - 1..=tick, viewer);
        }
    }
}
