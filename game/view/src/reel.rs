//! From a run of views to the moments between them.

use std::collections::VecDeque;

use ph_lockstep::Tick;
use ph_rules::{
    Aim, Body, Event, Handle, MAX_PLAYERS, Name, Outfit, PlayerId, Sighting, TICK_RATE, View,
    WeaponSpec, What,
};

use crate::{Camera, Effect, Frame, Subject, to_fx, to_glam};

/// No effect or notice lasts longer than this.
const REMEMBERED_TICKS: u32 = 6 * TICK_RATE;

/// The two latest views, and the events of the last few seconds.
#[derive(Default)]
pub struct Reel {
    before: View,
    now: View,
    events: VecDeque<(Tick, Event)>,
    /// Those who have lately left, the latest last, whose events may still be told.
    gone: VecDeque<(PlayerId, Name)>,
    /// How far the picture is from the view before to the latest one, from 0 to 1.
    pub share: f32,
}

impl Reel {
    /// A reel that has been given these views, for a viewer who may go either way.
    pub fn of<'a>(views: impl Iterator<Item = &'a View>, share: f32) -> Self {
        let views: Vec<&View> = views.collect();
        let (earlier, latest) = views.split_at(views.len().saturating_sub(2));
        let mut reel = Self { share, ..Self::default() };
        for view in earlier {
            reel.events.extend(view.events.iter().map(|event| (view.tick, *event)));
            reel.now.tick = view.tick;
            let left = view.events.iter().filter(|event| event.what == What::Left);
            let names =
                left.filter_map(|event| views.iter().find_map(|it| it.standing(event.player?)));
            reel.gone.extend(names.map(|each| (each.id, each.name)));
        }
        for &view in latest {
            reel.push(view.clone());
        }
        reel
    }

    /// Adds the next tick's view. After any other, such as one that a seek lands on, it starts afresh.
    pub fn push(&mut self, view: View) {
        if view.tick != self.now.tick + 1 {
            self.events.clear();
        }
        self.events.extend(view.events.iter().map(|event| (view.tick, *event)));
        let is_stale = |(tick, _): &(Tick, Event)| view.tick.since(*tick) > REMEMBERED_TICKS;
        self.events.drain(..self.events.partition_point(is_stale));

        let [now, before] =
            [&view, &self.now].map(|view| view.standings.iter().map(|each| each.id));
        if now.ne(before) {
            let gone = self.now.standings.iter().filter(|each| view.standing(each.id).is_none());
            self.gone.extend(gone.map(|each| (each.id, each.name)));
            self.gone.retain_back(MAX_PLAYERS);
        }

        let follows_on = view.tick == self.now.tick + 1 && view.round == self.now.round;
        self.before = std::mem::replace(&mut self.now, view);
        if !follows_on {
            self.before.sightings.clear();
        }
    }

    pub fn view(&self) -> &View {
        &self.now
    }

    /// That of a player who is in the match, or was lately.
    pub fn name_of(&self, player: PlayerId) -> Option<&str> {
        let gone = || self.gone.iter().rfind(|(id, _)| *id == player).map(|(_, name)| name);
        self.now.standing(player).map(|each| &each.name).or_else(gone).map(Name::as_str)
    }

    /// Recent events, oldest first, each with its age in seconds.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = (f32, &Event)> {
        let age = |tick: Tick| (self.now.tick.since(tick) as f32 + self.share) / TICK_RATE as f32;
        self.events.iter().map(move |(tick, event)| (age(*tick), event))
    }

    /// A body as it is drawn now.
    pub fn subject(&self, handle: Handle) -> Option<Subject> {
        self.now.sighting(handle).map(|sighting| self.between(sighting))
    }

    /// That of a player whom the viewer can tell from the furniture.
    pub fn subject_of(&self, player: PlayerId) -> Option<Subject> {
        self.now.sighting_of(player).map(|sighting| self.between(sighting))
    }

    pub fn frame(&self, camera: Camera) -> Frame {
        Frame {
            camera,
            subjects: self.now.sightings.iter().map(|sighting| self.between(sighting)).collect(),
            shuffle: self.now.shuffle,
            seen_from: None,
            highlight: None,
            silhouettes: Vec::new(),
            effects: self
                .events()
                .map(|(age, event)| Effect {
                    age,
                    event: *event,
                    outfit: self.outfit_of(event.player),
                })
                .collect(),
            seconds: ((self.now.tick.0 % (3600 * TICK_RATE)) as f32 + self.share)
                / TICK_RATE as f32,
        }
    }

    /// The events of the ticks after `tick`.
    pub fn events_after(&self, tick: Tick) -> impl Iterator<Item = Event> {
        self.events.iter().filter(move |(when, _)| *when > tick).map(|(_, event)| *event)
    }

    fn outfit_of(&self, player: Option<PlayerId>) -> Outfit {
        player
            .and_then(|id| self.now.standing(id))
            .map(|standing| standing.outfit)
            .unwrap_or_default()
    }

    fn between(&self, now: &Sighting) -> Subject {
        let (before, share) = (self.before.sighting(now.handle).unwrap_or(now), to_fx(self.share));
        let player = now.identity.map(|who| who.player);
        let aim = now.identity.map(|who| who.aim).unwrap_or_default();
        let was = before.identity.map_or(aim, |who| who.aim);
        let mut lately = self.events().rev().take_while(|(age, _)| *age < 1.0);
        let shot = lately.find(|(_, event)| {
            player.is_some() && event.player == player && matches!(event.what, What::Fired { .. })
        });
        let own_arms =
            self.now.body.as_ref().filter(|body| body.handle == now.handle).and_then(Body::arms);
        Subject {
            sighting: Sighting { figure: before.figure.towards(&now.figure, share), ..*now },
            look: Aim {
                yaw: was.yaw.lerp(aim.yaw, share),
                pitch: was.pitch.lerp(aim.pitch, share),
            }
            .into(),
            outfit: self.outfit_of(player),
            velocity: to_glam(now.figure.feet - before.figure.feet) * TICK_RATE as f32,
            seconds_since_firing: shot.map(|(age, _)| age),
            reloaded: own_arms.and_then(|arms| {
                let left = arms.reloaded_at?.since(self.now.tick) as f32 - self.share;
                Some((1.0 - left / WeaponSpec::of(arms.held).reload_ticks as f32).clamp(0.0, 0.999))
            }),
        }
    }
}

#[test]
fn a_player_who_has_left_still_has_a_name() {
    let standing = ph_rules::Standing {
        id: PlayerId(3),
        name: "Bob".parse().unwrap(),
        outfit: Outfit::default(),
        is_bot: false,
        is_dropped: false,
        is_frozen: false,
        side: None,
        is_turned: false,
        is_in: true,
        points: 0,
    };
    let mut reel = Reel::default();
    reel.push(View { standings: vec![standing], ..View::default() });
    reel.push(View { tick: Tick(1), ..View::default() });
    assert_eq!([3, 4].map(|id| reel.name_of(PlayerId(id))), [Some("Bob"), None]);
}
