//! A bot that is a hunter: search room by room, follow sounds, and shoot at what it suspects.

mod fight;
mod lead;
mod memory;
mod mood;
mod notice;
mod patrol;

use ph_lockstep::Tick;
use ph_math::{Angle, Fx, Rng, Vec3};
use ph_rules::{Action, Aim, Surface, TICK_RATE, WeaponSpec, What};

use crate::bot::{Intention, Senses};
use crate::breath::Breath;
use crate::nav::Goal;
use crate::walker::Walker;
use fight::Quarry;
use lead::{Lead, Stage};
use memory::Memory;
pub(crate) use patrol::Searched;

/// Movement is caught at a glance. Looking the furniture over takes longer.
const TICKS_BETWEEN_GLANCES: u32 = 10;
const TICKS_BETWEEN_SURVEYS: u32 = 2 * TICKS_BETWEEN_GLANCES;
/// How long it looks round a room, and round the place of a sound.
const ROOM_TICKS: u32 = TICK_RATE * 2 / 3;
const LINGER_TICKS: u32 = 2 * TICK_RATE;
/// It looks round by turning its head this far to each side in turn, and a little down.
const HEAD_TURN: Angle = Angle::degrees(65);
const HEAD_TURN_TICKS: u32 = TICK_RATE * 2 / 3;
const HEAD_PITCH: Angle = Angle::degrees(-12);
/// It walks to this near a lead, and has got there if it ends up this near.
const LEAD_GOAL: Fx = Fx::int(2);
const AT_THE_LEAD: Fx = Fx::int(5);
/// A prop that has just slipped out of sight may be this far from where it was.
const LOST_ERROR: Fx = Fx::int(2);
/// It tries another room rather than stand for longer than this while a way is found.
const PATIENCE_TICKS: u32 = 2 * TICK_RATE;

pub(crate) struct Hunter {
    memory: Memory,
    quarry: Option<Quarry>,
    lead: Option<Lead>,
    /// The room that it is on its way to.
    room: Option<Goal>,
    walker: Walker,
    breath: Breath,
    /// When it last stopped or set out, and the way that it faced when it stopped.
    since: Tick,
    facing: Angle,
}

impl Hunter {
    pub(crate) fn new(rng: &mut Rng) -> Self {
        Self {
            memory: Memory::new(rng),
            quarry: None,
            lead: None,
            room: None,
            walker: Walker::Idle,
            breath: Breath::default(),
            since: Tick(0),
            facing: Angle::ZERO,
        }
    }

    pub(crate) fn think(&mut self, senses: &mut Senses) -> Intention {
        self.learn(senses);
        self.listen(senses);
        self.track(senses);
        self.look(senses);
        let mut intention = match &mut self.quarry {
            Some(quarry) => quarry.engage(senses, &mut self.walker),
            None => self.search(senses),
        };
        let is_chasing = self.quarry.map_or(self.lead.is_some(), |quarry| quarry.is_sure());
        let is_running = is_chasing && intention.go != Vec3::ZERO;
        intention.walk |= self.breath.draw(is_running, || mood::stamina_ticks(senses));
        intention
    }

    /// Whether to fire, now that the hand has brought the aim to `aim`.
    pub(crate) fn pulls_trigger(&self, senses: &Senses, aim: Aim) -> bool {
        self.quarry.is_some_and(|quarry| quarry.pulls_trigger(senses, aim))
    }

    /// Learns from what came of its side's shots.
    fn learn(&mut self, senses: &mut Senses) {
        for event in &senses.view.events {
            match event.what {
                What::Decoy { piece, .. } => {
                    if let Some(piece) = senses.arena.piece(piece) {
                        self.memory.clear(&piece.placed);
                    }
                    if self.quarry.is_some_and(|quarry| quarry.surface == Surface::Piece(piece)) {
                        self.turn_to(None);
                    }
                }
                What::Hit { .. } if event.player == Some(senses.me) => {
                    if let Some(Quarry { surface: Surface::Figure(_), guess, .. }) =
                        &mut self.quarry
                    {
                        *guess = None;
                    }
                }
                What::SeekStarted => senses.navigator.searched.forget(),
                What::Out { at, .. } => {
                    self.lead.take_if(|lead| lead.point.is_within(lead.radius() * 2, at));
                }
                _ => {}
            }
        }
    }

    fn listen(&mut self, senses: &mut Senses) {
        self.lead.take_if(|lead| senses.view.tick > lead.until);
        // A long search for the way would never end if each chime began it again.
        let is_planning = self.lead.is_some() && self.walker.is_waiting();
        if !is_planning && let Some(lead) = Lead::hear(senses, self.lead.as_ref()) {
            self.lead = Some(lead);
        }
    }

    fn track(&mut self, senses: &mut Senses) {
        let Some(quarry) = &mut self.quarry else { return };
        if matches!(quarry.surface, Surface::Figure(it) if senses.view.sighting(it).is_none()) {
            self.turn_to(None);
        } else if !quarry.track(senses) {
            match &quarry.guess {
                Some(placed) => self.memory.clear(placed),
                None => self.lead = Some(Lead::new(senses, quarry.mark, LOST_ERROR)),
            }
            self.turn_to(None);
        }
    }

    fn look(&mut self, senses: &mut Senses) {
        if senses.every(TICK_RATE) {
            patrol::note_visits(senses);
        }
        if self.quarry.is_some_and(|quarry| quarry.is_sure()) {
            return;
        }
        let mut found = notice::ring(senses);
        if found.is_none() && senses.every(TICKS_BETWEEN_GLANCES) {
            found = notice::movement(senses).or_else(|| self.guess(senses));
        }
        if found.is_some() {
            self.turn_to(found);
        }
    }

    fn guess(&mut self, senses: &mut Senses) -> Option<Quarry> {
        if self.quarry.is_some() || !mood::may_guess(senses) {
            return None;
        }
        match &mut self.lead {
            Some(lead) if lead.stage == Stage::There && lead.guesses_left > 0 => {
                let quarry = notice::likeliest(senses, &self.memory, lead)?;
                lead.guesses_left -= 1;
                lead.until = senses.view.tick + LINGER_TICKS;
                Some(quarry)
            }
            _ if self.walker.is_blocked() => notice::in_the_way(senses, &self.memory),
            // With the beacon to go by, nobody stops for a hunch.
            _ if senses.view.is_beacon_lit => None,
            _ if senses.every(TICKS_BETWEEN_SURVEYS) => {
                notice::something_odd(senses, &mut self.memory)
            }
            _ => None,
        }
    }

    /// Takes up a quarry or drops one. Either way, the route that it was on is over.
    fn turn_to(&mut self, quarry: Option<Quarry>) {
        self.quarry = quarry;
        self.walker = Walker::Idle;
        self.since = Tick(0);
        if let Some(lead) = self.lead.as_mut().filter(|lead| lead.stage == Stage::Going) {
            lead.stage = Stage::New;
        }
    }

    fn search(&mut self, senses: &mut Senses) -> Intention {
        let was_walking = !self.walker.is_done();
        let mut intention = self.walker.step(senses);
        if was_walking && self.walker.is_done() {
            self.stop(senses);
        }
        let waited = senses.view.tick.since(self.since);
        match self.lead.as_mut() {
            Some(lead) if lead.stage == Stage::New => {
                lead.stage = Stage::Going;
                let goal = Goal::near(lead.point, LEAD_GOAL);
                self.room = None;
                self.set_out(senses, goal);
            }
            Some(_) => {}
            None if self.walker.is_waiting() && waited > PATIENCE_TICKS => {
                self.room = Some(patrol::next_room(senses, true));
                self.walker = Walker::Idle;
            }
            None if self.walker.is_done() && waited >= ROOM_TICKS => {
                let goal = *self.room.get_or_insert_with(|| patrol::next_room(senses, false));
                self.set_out(senses, goal);
            }
            None => {}
        }
        if self.walker.is_done() {
            intention.look = Some(self.look_round(senses));
        }
        let is_low = senses.body.arms().is_some_and(|arms| {
            arms.loaded().is_some_and(|loaded| loaded < WeaponSpec::of(arms.held).magazine / 2)
                && arms.reloaded_at.is_none()
        });
        intention.walk = self.lead.is_none() && mood::strolls(senses);
        Intention { action: is_low.then_some(Action::Reload), ..intention }
    }

    fn set_out(&mut self, senses: &mut Senses, goal: Goal) {
        self.walker.set_out(senses, goal);
        self.since = senses.view.tick;
    }

    /// The walk is over, whether or not it got there.
    fn stop(&mut self, senses: &Senses) {
        // A walk that went nowhere has shown it nothing new to look at.
        let has_walked = senses.view.tick.since(self.since) > ROOM_TICKS / 2;
        self.since = if has_walked { senses.view.tick } else { Tick(0) };
        self.room = None;
        self.facing = senses.body.aim.yaw;
        self.lead.take_if(|lead| !lead.point.is_within(AT_THE_LEAD, senses.eye));
        if let Some(lead) = self.lead.as_mut().filter(|lead| lead.stage == Stage::Going) {
            lead.stage = Stage::There;
            lead.until = senses.view.tick + LINGER_TICKS;
            self.facing = (lead.point - senses.eye).yaw();
        }
    }

    fn look_round(&self, senses: &Senses) -> Vec3 {
        let is_left = (senses.view.tick.0 / HEAD_TURN_TICKS).is_multiple_of(2);
        let turn = if is_left { HEAD_TURN } else { -HEAD_TURN };
        Vec3::looking(self.facing + turn, HEAD_PITCH)
    }
}
