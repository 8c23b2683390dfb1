//! The reveal on the screen, between a round's end and its scores.

use std::f32::consts::TAU;

use glam::Vec3;
use ph_content::plain;
use ph_lockstep::Tick;
use ph_review::{Award, Exhibit, Reveal};
use ph_rules::{Arena, Figure, Phase, PlayerId, Shape, Side, Surface, TICK_RATE, ticks};
use ph_view::{Camera, Frame, Look, Reel, side_colour, to_fixed, to_glam};

use crate::hud::name_of;

/// The round's own end is seen first, and the scores last.
const TICKS_BEFORE: u32 = 3 * TICK_RATE / 2;
const TICKS_AFTER: u32 = 3 * TICK_RATE;
const TICKS_BETWEEN_TRIES: u32 = 15;
/// A survivor is first shown as the hunters saw it.
const TICKS_UNMARKED: u32 = TICK_RATE / 2;
const WAYS_ROUND: u8 = 16;

/// A picture, with a heading and a line to go under it.
pub(super) struct Slide {
    pub frame: Frame,
    pub heading: String,
    pub line: String,
}

#[derive(Default)]
pub(super) struct Show {
    /// With the tick of the match that it began on.
    reveal: Option<(Tick, Reveal)>,
    tried: Tick,
    /// How far into the reveal the reel has been fed, and what it is of.
    shown: u32,
    exhibit: Option<(Exhibit, u32)>,
    is_skipped: bool,
    pub reel: Reel,
}

impl Show {
    /// Keeps up with the match. `recording` is as much of that as has come, and `excerpt` may be ahead of it.
    pub(super) fn follow(&mut self, arena: &Arena, live: &Reel, recording: &[u8], excerpt: &[u8]) {
        let view = live.view();
        if !matches!(view.phase, Phase::Result(_)) {
            *self = Self::default();
            return;
        }
        let left = view.phase_ends.since(view.tick);
        let is_time = left + TICKS_BEFORE <= ticks(arena.settings().intermission_seconds);
        let lacks_some = self.reveal.as_ref().is_none_or(|(_, reveal)| !reveal.is_whole);
        if lacks_some && is_time && view.tick.since(self.tried) >= TICKS_BETWEEN_TRIES {
            self.tried = view.tick;
            let from = |bytes| Reveal::new(bytes, view.round, left.saturating_sub(TICKS_AFTER));
            match (&mut self.reveal, from(recording)) {
                (None, whole) => {
                    self.reveal = whole.or_else(|| from(excerpt)).map(|it| (view.tick, it))
                }
                (Some((_, begun)), Some(whole)) => {
                    begun.awards = whole.awards;
                    begun.is_whole = true;
                }
                (Some(_), None) => {}
            }
        }
        let Some((began, reveal)) = &mut self.reveal else { return };
        while self.shown <= view.tick.since(*began) {
            self.exhibit = reveal.at(self.shown).map(|(exhibit, age, view)| {
                self.reel.push(view);
                (exhibit, age)
            });
            self.shown += 1;
        }
        self.reel.share = live.share;
    }

    pub(super) fn is_on(&self) -> bool {
        self.exhibit.is_some() && !self.is_skipped
    }

    pub(super) fn skip(&mut self) {
        self.is_skipped = true;
    }

    pub(super) fn awards(&self) -> &[Award] {
        self.reveal.as_ref().map_or(&[], |(_, reveal)| &reveal.awards)
    }

    pub(super) fn picture(&self, arena: &Arena) -> Option<Slide> {
        match self.exhibit.filter(|_| self.is_on())? {
            (Exhibit::LastFind { hunter, prop }, _) => self.last_find(arena, hunter, prop),
            (Exhibit::Survivor(player), age) => self.survivor(arena, player, age),
        }
    }

    fn last_find(&self, arena: &Arena, hunter: PlayerId, prop: PlayerId) -> Option<Slide> {
        let eyes = self.reel.subject_of(hunter)?;
        let mut frame =
            self.reel.frame(Camera::first_person(arena, &eyes.sighting.figure, eyes.look));
        frame.seen_from = Some(eyes.sighting.handle);
        let found = self.reel.subject_of(prop).filter(|body| body.sighting.side == Side::Props);
        frame.silhouettes.extend(found.map(|body| (body, side_colour(Side::Props))));
        let line = format!("{} found {}", name_of(&self.reel, hunter), name_of(&self.reel, prop));
        Some(Slide { frame, heading: "The last find".into(), line })
    }

    fn survivor(&self, arena: &Arena, player: PlayerId, age: u32) -> Option<Slide> {
        let view = self.reel.view();
        let body = self.reel.subject_of(player)?;
        let figure = body.sighting.figure;
        let seconds = (age as f32 + self.reel.share) / TICK_RATE as f32;
        let mut frame = self.reel.frame(closing_in(&arena.under(view.shuffle), &figure, seconds));
        if age >= TICKS_UNMARKED {
            frame.silhouettes.push((body, side_colour(Side::Props)));
        }
        let line = match figure.shape {
            Shape::Prop { kind, .. } => {
                format!("hid as the {}", plain(&arena.kind(kind).prop.title.to_lowercase()))
            }
            Shape::Person { .. } => "did not even need a disguise".into(),
        };
        Some(Slide { frame, heading: name_of(&self.reel, player).into(), line })
    }
}

/// From the side with the most room and the clearest view, zooming in.
fn closing_in(arena: &Arena, figure: &Figure, seconds: f32) -> Camera {
    let middle = to_glam(figure.feet) + Vec3::Y * figure.shape.hull(arena).height.to_f32() * 0.6;
    let worth = |eye: &Vec3| {
        let line = ph_physics::Ray::between(to_fixed(*eye), to_fixed(middle));
        let is_clear = arena.world().only(Surface::stops_sight).cast(&line).is_none();
        (is_clear, ((*eye - middle).with_y(0.0).length() * 4.0) as u32)
    };
    let looks = (0..WAYS_ROUND).flat_map(|way| {
        [-0.1, -0.4].map(|pitch| Look { yaw: TAU * f32::from(way) / f32::from(WAYS_ROUND), pitch })
    });
    let eye = looks
        .map(|look| Camera::chase(arena, figure, look).eye)
        .max_by_key(worth)
        .unwrap_or(middle);
    Camera::looking_at(eye, middle, 1.35 - 0.16 * seconds)
}
