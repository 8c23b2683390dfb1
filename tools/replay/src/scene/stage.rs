//! Acting a scene out. Its players have only the controls that people have.

use anyhow::{Context, Result, bail, ensure};
use ph_host::Host;
use ph_math::{Angle, Vec3};
use ph_record::Format;
use ph_recording::MatchFormat;
use ph_rules::{Act, Action, Aim, Body, Event, Lag, MAX_PLAYERS, Name, PlayerId, TICK_RATE, What};
use serde_json::Value;

use super::Unmet;
use super::actor::{Actor, THERE};
use super::line::{Deed, Step};
use super::pattern::Pattern;

const MAX_TICKS: u32 = 3600 * TICK_RATE;
const TICKS_TO_GET_THERE: u32 = 30 * TICK_RATE;
const TICKS_TO_FIRE: u32 = 5 * TICK_RATE;
const TICKS_TO_WAIT: u32 = 600 * TICK_RATE;
/// When an expected event has not come, so many of the latest are shown.
const EVENTS_SHOWN: usize = 6;

pub(super) struct Stage {
    pub host: Host,
    pub actors: Vec<Actor>,
    /// The events after the last one that the scene matched.
    unread: Vec<Value>,
}

impl Stage {
    pub(super) fn new(host: Host) -> Self {
        Self { host, actors: Vec::new(), unread: Vec::new() }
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
                self.tick_until(TICKS_TO_WAIT, &failure, |stage| stage.read_up_to(pattern))
            }
            Step::Expect(pattern) => self.expect(pattern),
            Step::ExpectNo(pattern) => self.expect_no(pattern),
            Step::LightTheBeacon => self.act(Act::LightTheBeacon),
            Step::Player(name, deed) => self.act_out(*name, deed),
        }
    }

    fn act_out(&mut self, name: Name, deed: &Deed) -> Result<()> {
        if matches!(deed, Deed::Join { .. }) && self.actor(name).is_err() {
            self.actors.push(Actor::new(name, self.host.new_id()));
        }
        let who = self.actor(name)?;
        let id = self.actors[who].id;
        match *deed {
            Deed::Join { .. } if self.actors.len() > MAX_PLAYERS => {
                bail!("a scene has at most {MAX_PLAYERS} players")
            }
            Deed::Join { wish, is_bot } => self.act(Act::Join { player: id, name, is_bot, wish }),
            Deed::Drop => self.act(Act::Drop(id)),
            Deed::Return => self.act(Act::Return(id)),
            Deed::Leave => self.act(Act::Leave(id)),
            Deed::Wish(wish) => self.act(Act::Wish(id, wish)),
            Deed::Suffer(decree) => self.act(Act::Decree(id, decree)),
            Deed::Jump => self.control(who, |actor| actor.controls.jump = true),
            Deed::Crouch(crouches) => self.control(who, |actor| actor.crouches = crouches),
            Deed::Look(yaw) => {
                self.control(who, |actor| actor.aim = Some(Aim { yaw, pitch: Angle::ZERO }))
            }
            Deed::Press(action) => self.control(who, |actor| actor.controls.action = Some(action)),
            Deed::Become(ref kind) => {
                let action = Action::Become(self.nearest_piece(who, kind)?);
                self.control(who, |actor| actor.controls.action = Some(action))
            }
            Deed::Go { to, walks, waits } => {
                self.actors[who].course = Some((to, walks));
                if waits { self.wait_for_arrival(who) } else { Ok(()) }
            }
            Deed::Shoot { ref target, times, lag } => {
                (0..times).try_for_each(|_| self.shoot(who, target, lag))
            }
            Deed::HasHealth(expected) => {
                let body = self.body(who)?;
                let health = body.health.points(body.max_health(self.host.arena()));
                self.check("health", health, expected)
            }
            Deed::HasPoints(expected) => {
                let points = self.host.state().player(id).map_or(0, |player| player.points);
                self.check("points", points, expected)
            }
            Deed::IsAt(place) => self.check_place(who, place),
        }
    }

    /// An act waits for the next tick, so that several can fall on the same one.
    fn act(&mut self, act: Act) -> Result<()> {
        self.host.act(act);
        Ok(())
    }

    /// A touch of the controls takes a tick.
    fn control(&mut self, who: usize, touch: impl FnOnce(&mut Actor)) -> Result<()> {
        touch(&mut self.actors[who]);
        self.tick()
    }

    fn wait_for_arrival(&mut self, who: usize) -> Result<()> {
        self.tick_until(TICKS_TO_GET_THERE, "the player never got there", |stage| {
            Ok(stage.actors[who].course.is_none() && stage.body(who)?.motion.is_at_rest())
        })
    }

    fn shoot(&mut self, who: usize, target: &str, lag: Lag) -> Result<()> {
        let id = self.actors[who].id;
        let start = self.host.state().tick;
        let is_the_shot =
            |event: &Event| event.player == Some(id) && matches!(event.what, What::Fired { .. });
        self.tick_until(TICKS_TO_FIRE, "the player could not fire", |stage| {
            let host = &stage.host;
            if host.state().tick > start && host.runner().events().iter().any(is_the_shot) {
                return Ok(true);
            }
            let aim = stage.aim_at(who, target, lag)?;
            let actor = &mut stage.actors[who];
            actor.aim = Some(aim);
            actor.controls.fire = true;
            actor.controls.lag = lag;
            Ok(false)
        })
    }

    fn tick(&mut self) -> Result<()> {
        ensure!(self.host.state().tick.0 < MAX_TICKS, "a scene may last at most an hour");
        for actor in &mut self.actors {
            if let Some(body) = body_of(&self.host, actor.id) {
                self.host.control(actor.id, actor.next_controls(&body));
            }
        }
        self.host.tick();
        self.unread.extend(self.host.runner().events().iter().map(MatchFormat::note));
        for actor in &mut self.actors {
            actor.observe(body_of(&self.host, actor.id));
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

    fn expect(&mut self, pattern: &Pattern) -> Result<()> {
        if self.read_up_to(pattern)? {
            return Ok(());
        }
        let latest = Value::from(&self.unread[self.unread.len().saturating_sub(EVENTS_SHOWN)..]);
        Err(self.unmet(&format!("expected `{pattern}`, but the events were: {latest}")))
    }

    fn expect_no(&self, pattern: &Pattern) -> Result<()> {
        let Some(place) = self.find(pattern)? else { return Ok(()) };
        Err(self.unmet(&format!("expected no `{pattern}`, but there was {}", self.unread[place])))
    }

    /// Reads the events up to one that matches, if one does.
    fn read_up_to(&mut self, pattern: &Pattern) -> Result<bool> {
        let Some(place) = self.find(pattern)? else { return Ok(false) };
        self.unread.drain(..=place);
        Ok(true)
    }

    fn find(&self, pattern: &Pattern) -> Result<Option<usize>> {
        let who = pattern.player.map(|name| self.actor(name)).transpose()?;
        let player = who.map(|who| self.actors[who].id);
        for (place, event) in self.unread.iter().enumerate() {
            if pattern.matches(event, player)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn check(&self, what: &str, actual: u32, expected: u32) -> Result<()> {
        if actual != expected {
            return Err(self.unmet(&format!("expected {expected} {what}, but it is {actual}")));
        }
        Ok(())
    }

    fn check_place(&self, who: usize, place: Vec3) -> Result<()> {
        let feet = self.body(who)?.motion.position;
        if !feet.is_within(THERE * 2, place) {
            return Err(self.unmet(&format!("the player is at {:?}", feet.to_array())));
        }
        Ok(())
    }

    fn actor(&self, name: Name) -> Result<usize> {
        let who = self.actors.iter().position(|actor| actor.name == name);
        who.with_context(|| format!("{name} has not joined"))
    }

    pub(super) fn body(&self, who: usize) -> Result<Body> {
        let Actor { id, name, .. } = self.actors[who];
        body_of(&self.host, id).ok_or_else(|| self.unmet(&format!("{name} has no body")))
    }

    pub(super) fn unmet(&self, what: &str) -> anyhow::Error {
        Unmet(format!("at tick {}, {what}", self.host.state().tick)).into()
    }
}

fn body_of(host: &Host, id: PlayerId) -> Option<Body> {
    host.state().player(id)?.body
}
