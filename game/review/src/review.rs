//! A place in a recording, and what is shown of it.

use std::collections::BTreeSet;
use std::sync::Arc;

use ph_content::Layout;
use ph_lockstep::{Tick, TickHash};
use ph_math::Vec3;
use ph_recording::Summary;
use ph_rules::{Arena, Handle, PlayerId, Side, Sighting, TICK_RATE, View, Viewer};

use crate::{Control, Layer, Mark, Marks, Tape, Way, narrate};

const SPEEDS: [f32; 8] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 3;
const SKIP_TICKS: u32 = 5 * TICK_RATE;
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
    pub is_backwards: bool,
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
        _ = if is_shown { self.layers.insert(layer) } else { self.layers.remove(&layer) };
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

    pub fn apply(&mut self, control: Control) {
        let now = self.tick();
        let moved = |way, ticks: u32| if way == Way::On { now + ticks } else { now - ticks };
        match control {
            Control::PlayOrPause => self.set_playing(!self.is_playing),
            Control::Reverse => {
                self.is_backwards ^= true;
                self.set_playing(true);
            }
            Control::Skip(way) => self.go_to(moved(way, SKIP_TICKS)),
            Control::End(way) => self.go_to(moved(way, u32::MAX)),
            Control::Step(way) => {
                self.is_playing = false;
                self.go_to(moved(way, 1));
            }
            Control::Speed(Way::On) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Control::Speed(Way::Back) => self.speed = self.speed.saturating_sub(1),
            Control::Round(way) => {
                let starts = self.summary().rounds.iter().map(|round| round.first_tick);
                self.go_to(
                    self.nearest(starts, way, |start| *start).unwrap_or(moved(way, u32::MAX)),
                );
            }
            Control::Mark(way) => {
                let mark = self.nearest(self.marks.all().iter().copied(), way, |mark| mark.tick);
                mark.into_iter().for_each(|mark| self.go_to_mark(mark));
            }
            Control::Follow(way) => self.follow_another(way),
            Control::EyesOrChase => {
                if self.chosen.is_none_or(|id| self.view().sighting_of(id).is_none()) {
                    self.follow_another(Way::On);
                }
                self.lens = if self.is_through_eyes() { Lens::Chase } else { Lens::Eyes };
            }
            Control::Overview if self.lens == Lens::Overview => {
                self.storey = (self.storey + 1) % self.layout.floors.len();
            }
            Control::Overview => {
                let height = self.followed().map(|body| body.figure.feet.y);
                self.storey = height.map_or(self.storey, |height| self.layout.storey_at(height));
                self.lens = Lens::Overview;
            }
            Control::Toggle(layer) => self.show(layer, !self.shows(layer)),
        }
    }

    /// Reads more of the marks, and says whether there were any left to read.
    pub fn read_marks(&mut self) -> bool {
        self.marks.read_more(&self.tape.recording)
    }

    pub fn describe(&self, mark: &Mark) -> String {
        narrate(&mark.event, self.arena(), |id| self.summary().name_of(id)).unwrap_or_default()
    }

    /// What this build makes it, once the last tick is shown.
    pub fn final_hash(&self) -> Option<TickHash> {
        self.tape.hash(self.tick()).filter(|_| self.tick() == self.summary().last_tick)
    }

    /// The time, the speed and the camera, in one line.
    pub fn status(&self) -> String {
        let (summary, tick) = (self.summary(), self.tick());
        let ending = if self.tape.recording.is_complete() { "" } else { " (incomplete)" };
        let name = self.chosen.and_then(|id| summary.name_of(id)).unwrap_or("nobody");
        let camera = match self.lens {
            Lens::Overview if self.layout.floors.len() == 1 => "overview".into(),
            Lens::Overview => format!("storey {} of {}", self.storey + 1, self.layout.floors.len()),
            Lens::Free => "free camera".into(),
            _ if self.followed().is_none() => format!("{name} is not in play"),
            _ => format!("following {name}"),
        };
        let knowledge = if self.shows(Layer::Knowledge) {
            format!(", only what {name} knew")
        } else {
            String::new()
        };
        let (time, length) = (summary.time_of(tick), summary.time_of(summary.last_tick));
        let hash = self
            .final_hash()
            .map_or(String::new(), |hash| format!("   final hash {:.8}", hash.to_string()));
        format!(
            "{time} of {length}{ending}   tick {tick}{hash}   {}x   {camera}{knowledge}",
            self.speed()
        )
    }

    fn stand_at(&mut self, position: f64) {
        let (first, last) = (self.summary().first_tick + 1, self.summary().last_tick);
        self.position = position.clamp(first.0.into(), last.0.into());
        let (tick, knower) = (self.tick(), self.chosen.filter(|_| self.shows(Layer::Knowledge)));
        let viewer = knower.map_or(Viewer::Reviewer, Viewer::Player);
        self.tape.load(tick - RECENT_TICKS..=tick, viewer);
        self.nothing.tick = tick;
        if let Some((ghost, later)) = &mut self.ghost {
            let tick = Tick(tick.0.saturating_add_signed(*later));
            ghost.load(tick - 1..=tick, viewer);
        }
    }

    /// Playing from the end that it is heading for starts again at the other.
    fn set_playing(&mut self, is_playing: bool) {
        let (first, last) = (self.summary().first_tick + 1, self.summary().last_tick);
        let (from, to) = if self.is_backwards { (last, first) } else { (first, last) };
        self.is_playing = is_playing;
        self.go_to(if is_playing && self.tick() == to { from } else { self.tick() });
    }

    /// The next of some things in order. Going back while playing skips one that has only just
    /// passed, or it would be the only one that could be reached.
    fn nearest<T>(
        &self,
        mut all: impl DoubleEndedIterator<Item = T>,
        way: Way,
        when: impl Fn(&T) -> Tick,
    ) -> Option<T> {
        let grace = if self.is_playing { TICK_RATE } else { 0 };
        match way {
            Way::On => all.find(|each| when(each) > self.tick()),
            Way::Back => all.rfind(|each| when(each) + grace < self.tick()),
        }
    }

    fn follow_another(&mut self, way: Way) {
        let in_play = self.view().standings.iter().filter(|standing| standing.is_in);
        let mut ids: Vec<PlayerId> = in_play.map(|standing| standing.id).collect();
        if way == Way::Back {
            ids.reverse();
        }
        let is_beyond = |id: &&PlayerId| {
            self.chosen.is_some_and(|now| if way == Way::On { **id > now } else { **id < now })
        };
        if let Some(&id) = ids.iter().find(is_beyond).or(ids.first()) {
            self.lens = if self.followed().is_some() { self.lens } else { Lens::AsPlayed };
            self.choose(id);
        }
    }
}
