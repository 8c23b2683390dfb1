//! Acting a scene out. Its players have only the controls that people have.

use std::collections::VecDeque;

use anyhow::{Context, Result, ensure};
use ph_host::Host;
use ph_math::{Angle, Fx, Vec3};
use ph_physics::{Ray, Solid};
use ph_record::Format;
use ph_recording::MatchFormat;
use ph_rules::{
    Act, Action, Aim, Body, Controls, Figure, Lag, Name, PieceId, PlayerId, Surface, TICK_RATE,
    What,
};
use serde_json::Value;

use super::Unmet;
use super::line::{Deed, Pattern, Step};

const MAX_TICKS: u32 = 3600 * TICK_RATE;
const TICKS_TO_GET_THERE: u32 = 30 * TICK_RATE;
const TICKS_TO_FIRE: u32 = 5 * TICK_RATE;
const TICKS_TO_WAIT: u32 = 600 * TICK_RATE;
const THERE: Fx = Fx::milli(60);

pub(super) struct Stage {
    host: Host,
    actors: Vec<Actor>,
    /// The events after the last one that the scene matched.
    unread: VecDeque<Value>,
}

struct Actor {
    name: Name,
    id: PlayerId,
    /// For the next tick only.
    controls: Controls,
    aim: Option<Aim>,
    crouches: bool,
    /// Where it is going, and whether at a walk.
    course: Option<(Vec3, bool)>,
    /// How it has looked lately, the latest first.
    figures: VecDeque<Figure>,
}

impl Stage {
    pub(super) fn new(host: Host) -> Self {
        Self { host, actors: Vec::new(), unread: VecDeque::new() }
    }

    /// Plays any acts that are still waiting, and gives the host back.
    pub(super) fn finish(mut self) -> Host {
        self.host.tick();
        self.host
    }

    pub(super) fn perform(&mut self, step: &Step) -> Result<()> {
        match step {
            Step::Wait { ticks } => (0..*ticks).try_for_each(|_| self.tick()),
            Step::WaitFor(pattern) => {
                let failure = format!("`{pattern}` never came");
                self.tick_until(TICKS_TO_WAIT, &failure, |stage| {
                    Ok(stage.read_up_to(pattern)?.is_ok())
                })
            }
            Step::Expect(pattern) => {
                match self.read_up_to(pattern)? {
                    Ok(()) => Ok(()),
                    Err(instead) => Err(self
                        .unmet(&format!("expected `{pattern}`, but the events were: {instead}"))),
                }
            }
            Step::ExpectNo(pattern) => match self.find(pattern)? {
                Some(place) => Err(self.unmet(&format!(
                    "expected no `{pattern}`, but there was {}",
                    self.unread[place]
                ))),
                None => Ok(()),
            },
            Step::LightTheBeacon => {
                self.host.act(Act::LightTheBeacon);
                Ok(())
            }
            Step::Player(name, Deed::Join { wish, is_bot }) => {
                if self.actor(*name).is_err() {
                    let (controls, figures) = Default::default();
                    self.actors.push(Actor {
                        name: *name,
                        id: self.host.new_id(),
                        controls,
                        aim: None,
                        crouches: false,
                        course: None,
                        figures,
                    });
                }
                let player = self.actors[self.actor(*name)?].id;
                self.host.act(Act::Join { player, name: *name, is_bot: *is_bot, wish: *wish });
                Ok(())
            }
            Step::Player(name, deed) => self.act_out(self.actor(*name)?, deed),
        }
    }

    fn act_out(&mut self, who: usize, deed: &Deed) -> Result<()> {
        let id = self.actors[who].id;
        match *deed {
            Deed::Join { .. } => {}
            Deed::Drop => self.host.act(Act::Drop(id)),
            Deed::Return => self.host.act(Act::Return(id)),
            Deed::Leave => self.host.act(Act::Leave(id)),
            Deed::Wish(wish) => self.host.act(Act::Wish(id, wish)),
            Deed::Suffer(decree) => self.host.act(Act::Decree(id, decree)),
            Deed::Jump => self.actors[who].controls.jump = true,
            Deed::Crouch(crouches) => self.actors[who].crouches = crouches,
            Deed::Look(yaw) => self.actors[who].aim = Some(Aim { yaw, pitch: Angle::ZERO }),
            Deed::Press(action) => self.actors[who].controls.action = Some(action),
            Deed::Become(ref kind) => {
                self.actors[who].controls.action =
                    Some(Action::Become(self.nearest_piece(who, kind)?))
            }
            Deed::Go { to, walks, waits } => {
                self.actors[who].course = Some((to, walks));
                let has_stopped = |stage: &mut Self| {
                    Ok(!waits
                        || (stage.actors[who].course.is_none()
                            && stage.body(who)?.motion.is_at_rest()))
                };
                return self.tick_until(
                    TICKS_TO_GET_THERE,
                    "the player never got there",
                    has_stopped,
                );
            }
            Deed::Shoot { ref target, times, lag } => {
                return (0..times).try_for_each(|_| self.shoot(who, target, lag));
            }
            Deed::HasHealth(health) => {
                let body = self.body(who)?;
                return self.check(
                    "health",
                    body.health.points(body.max_health(self.host.arena())),
                    health,
                );
            }
            Deed::HasPoints(points) => {
                return self.check(
                    "points",
                    self.host.state().player(id).map_or(0, |player| player.points),
                    points,
                );
            }
            Deed::IsAt(place) => {
                let feet = self.body(who)?.motion.position;
                ensure!(
                    feet.is_within(THERE * 2, place),
                    self.unmet(&format!("the player is at {:?}", feet.to_array()))
                );
                return Ok(());
            }
        }
        // Acts wait for the next tick, so that several can fall on the same one.
        let is_an_act = matches!(
            deed,
            Deed::Drop | Deed::Return | Deed::Leave | Deed::Wish(_) | Deed::Suffer(_)
        );
        if is_an_act { Ok(()) } else { self.tick() }
    }

    fn shoot(&mut self, who: usize, target: &str, lag: Lag) -> Result<()> {
        let id = self.actors[who].id;
        self.tick_until(TICKS_TO_FIRE, "the player could not fire", {
            let start = self.host.state().tick;
            move |stage| {
                let is_the_shot = |event: &ph_rules::Event| {
                    event.player == Some(id) && matches!(event.what, What::Fired { .. })
                };
                if stage.host.state().tick > start
                    && stage.host.runner().events().iter().any(is_the_shot)
                {
                    return Ok(true);
                }
                let aim = stage.aim_at(who, target, lag)?;
                let actor = &mut stage.actors[who];
                (actor.aim, actor.controls.fire, actor.controls.lag) = (Some(aim), true, lag);
                Ok(false)
            }
        })
    }

    /// At `ground`, a player, or the nearest `clone` or piece of a kind: at a part that can be hit, if any can.
    fn aim_at(&self, who: usize, target: &str, lag: Lag) -> Result<Aim> {
        let (arena, eye) = (self.host.arena(), self.body(who)?.eye(self.host.arena()));
        let mut solids: Vec<Solid> = Vec::new();
        match self.actors.iter().find(|actor| actor.name.as_str() == target) {
            _ if target == "ground" => return Ok(Aim::along(-Vec3::Y)),
            _ if target == "clone" => {
                let clones = self.host.state().clones.iter();
                let nearest = clones.min_by_key(|clone| (clone.figure.feet - eye).length_squared());
                nearest
                    .ok_or_else(|| self.unmet("there is no clone"))?
                    .figure
                    .for_each_solid(arena, |solid| solids.push(solid));
            }
            Some(actor) => {
                let figure = actor
                    .figures
                    .get(lag.ticks().round() as usize)
                    .ok_or_else(|| self.unmet("the target has no body"))?;
                figure.for_each_solid(arena, |solid| solids.push(solid));
            }
            None => solids.extend(
                arena
                    .piece(self.nearest_piece(who, target)?)
                    .into_iter()
                    .flat_map(|piece| arena.solids_of(piece)),
            ),
        }
        solids.sort_by_key(|solid| -(solid.size().x * solid.size().y * solid.size().z));
        let is_clear = |mark: &Vec3| {
            let hit = arena.world().only(Surface::stops_shots).cast(&Ray::between(eye, *mark));
            hit.is_none_or(|hit| {
                solids
                    .iter()
                    .any(|solid| Ray::between(eye, *mark).meets(solid) == Some(hit.distance))
            })
        };
        let mut marks = solids.iter().map(Solid::centre);
        Ok(Aim::along(marks.clone().find(is_clear).or(marks.next()).unwrap_or_default() - eye))
    }

    fn nearest_piece(&self, who: usize, kind: &str) -> Result<PieceId> {
        let (arena, feet) = (self.host.arena(), self.body(who)?.motion.position);
        let pieces =
            arena.pieces().filter(|(_, piece)| arena.kind(piece.placed.kind).prop.id == kind);
        let nearest = pieces.min_by_key(|(_, piece)| (piece.placed.origin - feet).length_squared());
        nearest
            .map(|(id, _)| id)
            .with_context(|| format!("there is no player or piece of furniture called {kind:?}"))
    }

    fn tick(&mut self) -> Result<()> {
        ensure!(self.host.state().tick.0 < MAX_TICKS, "a scene may last at most an hour");
        for actor in &mut self.actors {
            if let Some(body) = self.host.state().player(actor.id).and_then(|player| player.body) {
                self.host.control(actor.id, actor.next_controls(&body));
            }
        }
        self.host.tick();
        self.unread.extend(self.host.runner().events().iter().map(MatchFormat::note));
        for actor in &mut self.actors {
            match self.host.state().player(actor.id).and_then(|player| player.body) {
                Some(body) => actor.figures.push_front(body.figure()),
                None => (actor.course, actor.controls, actor.figures) = Default::default(),
            }
            actor.figures.truncate(Lag::MAX_TICKS as usize + 1);
        }
        Ok(())
    }

    fn tick_until(
        &mut self,
        most: u32,
        failure: &str,
        mut is_done: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        for _ in 0..most {
            if is_done(self)? {
                return Ok(());
            }
            self.tick()?;
        }
        Err(self.unmet(failure))
    }

    fn find(&self, pattern: &Pattern) -> Result<Option<usize>> {
        let player = pattern
            .player
            .map(|name| self.actor(name))
            .transpose()?
            .map(|who| self.actors[who].id.0);
        let is_like = |event: &Value| {
            event["event"] == *pattern.event && player.is_none_or(|id| event["player"] == id)
        };
        for (place, event) in self.unread.iter().enumerate().filter(|(_, event)| is_like(event)) {
            let mut holds = true;
            for (key, wanted) in &pattern.fields {
                let value = event
                    .get(key)
                    .with_context(|| format!("there is no field {key:?} in {event}"))?;
                holds &= value.to_string().trim_matches('"') == wanted;
            }
            if holds {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Reads the events up to one that matches. If none does, gives the last few in words.
    fn read_up_to(&mut self, pattern: &Pattern) -> Result<Result<(), String>> {
        Ok(match self.find(pattern)? {
            Some(place) => {
                self.unread.drain(..=place);
                Ok(())
            }
            None => Err(Value::from_iter(
                self.unread.iter().skip(self.unread.len().saturating_sub(6)).cloned(),
            )
            .to_string()),
        })
    }

    fn actor(&self, name: Name) -> Result<usize> {
        self.actors
            .iter()
            .position(|actor| actor.name == name)
            .with_context(|| format!("{name} has not joined"))
    }

    fn body(&self, who: usize) -> Result<Body> {
        let Actor { id, name, .. } = self.actors[who];
        self.host
            .state()
            .player(id)
            .and_then(|player| player.body)
            .ok_or_else(|| self.unmet(&format!("{name} has no body")))
    }

    fn check(&self, what: &str, actual: u32, expected: u32) -> Result<()> {
        if actual == expected {
            Ok(())
        } else {
            Err(self.unmet(&format!("expected {expected} {what}, but it is {actual}")))
        }
    }

    fn unmet(&self, what: &str) -> anyhow::Error {
        Unmet(format!("at tick {}, {what}", self.host.state().tick)).into()
    }
}

impl Actor {
    fn next_controls(&mut self, body: &Body) -> Controls {
        let aim = self.aim.take().unwrap_or(body.aim);
        let mut controls =
            Controls { aim, crouch: self.crouches, ..std::mem::take(&mut self.controls) };
        self.course.take_if(|(to, _)| to.is_within(THERE, body.motion.position.flat()));
        if let Some((to, walks)) = self.course {
            // Easing off over the last metre stops it on the spot.
            controls.head((to - body.motion.position).flat().at_most(Fx::ONE));
            controls.walk = walks;
        }
        controls
    }
}
