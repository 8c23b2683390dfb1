//! What each control does to a review.

use ph_lockstep::Tick;
use ph_rules::{PlayerId, TICK_RATE};

use super::{Lens, Review, SPEEDS};
use crate::{Control, Way};

const SKIP_TICKS: u32 = 5 * TICK_RATE;

impl Review {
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
                let start = self.nearest(starts, way, |start| *start);
                self.go_to(start.unwrap_or(moved(way, u32::MAX)));
            }
            Control::Mark(way) => {
                let marks = self.marks.all().chunk_by(|a, b| a.tick == b.tick);
                let together = self.nearest(marks, way, |marks| marks[0].tick).unwrap_or_default();
                if let Some(&mark) = together.iter().max_by_key(|mark| mark.kind) {
                    self.go_to_mark(mark);
                }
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

    /// Playing from the end that it is heading for starts again at the other.
    fn set_playing(&mut self, is_playing: bool) {
        let (first, last) = self.ends();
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
        // Whoever has been chosen by a click is the first to be followed.
        let chosen = ids.iter().find(|id| self.chosen == Some(**id) && self.followed().is_none());
        if let Some(&id) = chosen.or(ids.iter().find(is_beyond)).or(ids.first()) {
            if self.followed().is_none() {
                self.lens = Lens::AsPlayed;
            }
            self.choose(id);
        }
    }
}
