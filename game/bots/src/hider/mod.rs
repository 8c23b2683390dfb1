//! A bot that is a prop: hide where its shape belongs, keep still, and know when to move.

mod danger;
mod fidget;
mod flight;
mod gun;
mod poses;
mod rest;
mod spot;
mod trip;

use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_rules::{Action, Aim, PERSON, Phase, TICK_RATE, What};

use crate::bot::{Intention, Senses};
use crate::breath::Breath;
use crate::thing::pieces_near;
use danger::Danger;
use fidget::Fidget;
use gun::Gun;
use rest::{Rest, may_clone};
use spot::{Choice, Range};
use trip::{Progress, Trip};

/// It first looks for a spot round a room that it can run to in this share of the hide, within limits.
const SHARE_OF_THE_HIDE: Fx = Fx::milli(300);
const FURTHEST_ROOM: Fx = Fx::int(45);
const ROUND_A_ROOM: Fx = Fx::int(9);
/// How far it goes to empty the taunt meter, or to hide where it has run to.
const SHIFT: Fx = Fx::int(5);
/// What has just gone wrong where it stands would go wrong again.
const ELSEWHERE: Fx = Fx::milli(1500);
/// Up or down, for a spot on this floor and for one on any.
const THIS_FLOOR: Fx = Fx::milli(1200);
const ANY_FLOOR: Fx = Fx::int(8);

/// With this long of the hide left, it takes whatever is in reach rather than be caught as a person.
const LAST_CALL_TICKS: u32 = 3 * TICK_RATE;

#[derive(Default)]
pub(crate) struct Hider {
    plan: Plan,
    danger: Danger,
    breath: Breath,
    gun: Gun,
    /// The choices and trips that have come to nothing since it was last hidden.
    failures: i32,
    /// When it will react to a hit, and when it last did.
    flinch_at: Option<Tick>,
    fled_at: Option<Tick>,
    /// Whether the plan is only to get away, and hide afterwards.
    is_fleeing: bool,
}

#[derive(Default)]
enum Plan {
    #[default]
    Start,
    Choose(Choice),
    Go(Trip),
    Fidget(Fidget),
    Rest(Rest),
}

impl Hider {
    pub(crate) fn think(&mut self, senses: &mut Senses) -> Intention {
        let was_resting = matches!(self.plan, Plan::Rest(_));
        let mut intention = self.hide(senses);
        // A spot that was good enough to hide in is good enough for a clone.
        if was_resting && matches!(self.plan, Plan::Choose(_)) && may_clone(senses) {
            intention.action = Some(Action::Clone);
        }
        intention.look = self.gun.point(senses).or(intention.look);
        intention
    }

    pub(crate) fn pulls_trigger(&self, senses: &Senses, aim: Aim) -> bool {
        self.gun.pulls_trigger(senses, aim)
    }

    fn hide(&mut self, senses: &mut Senses) -> Intention {
        self.danger.update(senses);
        if self.takes_fright(senses) {
            self.bolt(senses);
        }
        let is_unseen_yet = senses.body.worn().is_some()
            && !(self.is_panicked(senses) || self.is_fleeing || senses.view.is_beacon_lit);
        if is_unseen_yet && self.danger.is_watched {
            self.note_taunts(senses);
            return Intention::default();
        }
        let mut intention = self.follow_plan(senses);
        let has_a_way = matches!(&self.plan, Plan::Go(trip) if !trip.is_waiting());
        if self.is_fleeing && !has_a_way {
            intention.go = self.away(senses);
        }
        intention.walk |= self.breath.draw(self.is_fleeing, || senses.knack.stamina_ticks);
        intention.action = last_call(senses).or(intention.action);
        intention
    }

    fn follow_plan(&mut self, senses: &mut Senses) -> Intention {
        match &mut self.plan {
            Plan::Start => self.plan = Plan::Choose(first_choice(senses)),
            Plan::Choose(choice) if !choice.is_made() => choice.weigh_another(senses, &self.danger),
            Plan::Choose(choice) => match choice.best() {
                Some(spot) => {
                    let shun = self.danger.nearest(senses.eye);
                    self.plan = Plan::Go(Trip::new(senses, spot, shun, self.is_fleeing));
                }
                None => self.try_again(senses),
            },
            Plan::Go(trip) => {
                let progress = trip.step(senses);
                return self.carry_on(senses, progress);
            }
            Plan::Fidget(fidget) => {
                let progress = fidget.step(senses);
                return self.carry_on(senses, progress);
            }
            Plan::Rest(_) => {
                return Intention { action: self.rest(senses), ..Intention::default() };
            }
        }
        Intention::default()
    }

    fn carry_on(&mut self, senses: &mut Senses, progress: Progress) -> Intention {
        match progress {
            Progress::Going(intention) => return intention,
            Progress::GotAway => self.arrive(senses),
            Progress::Hidden => self.come_to_rest(senses),
            Progress::Failed => self.try_again(senses),
        }
        Intention::default()
    }

    fn choose(&mut self, senses: &mut Senses, [least, most]: [Fx; 2]) {
        let range = Range {
            centre: senses.feet(),
            least,
            most,
            height: THIS_FLOOR,
            is_this_room: most <= SHIFT,
        };
        self.plan = Plan::Choose(Choice::new(senses, range));
    }

    /// Looks nearby first, and then further and further afield. On a bare map it gives up for a while.
    fn try_again(&mut self, senses: &mut Senses) {
        const MOST_FAILURES: i32 = 8;
        self.failures += 1;
        self.is_fleeing = false;
        if self.failures > MOST_FAILURES {
            return self.come_to_rest(senses);
        }
        let height = if self.failures > MOST_FAILURES / 2 { ANY_FLOOR } else { THIS_FLOOR };
        let most = SHIFT + Fx::int(self.failures * self.failures);
        let range =
            Range { centre: senses.feet(), least: ELSEWHERE, most, height, is_this_room: true };
        self.plan = Plan::Choose(Choice::new(senses, range));
    }
}

/// Round any room that there is time to get to, so that props spread over the map.
fn first_choice(senses: &mut Senses) -> Choice {
    let (view, feet) = (senses.view, senses.feet());
    let seconds =
        if view.phase == Phase::Hide { view.phase_ends.since(view.tick) / TICK_RATE } else { 0 };
    let run = senses.arena.settings().run_speed * SHARE_OF_THE_HIDE * seconds as i32;
    let mut rooms = senses.navigator.atlas.rooms.clone();
    rooms.retain(|room| room.is_within(run.min(FURTHEST_ROOM), feet));
    let centre = senses.rng.pick(&rooms).map_or(feet, |room| *room - Vec3::up(Fx::HALF));
    let range = Range {
        centre,
        least: Fx::ZERO,
        most: ROUND_A_ROOM,
        height: THIS_FLOOR,
        is_this_room: false,
    };
    Choice::new(senses, range)
}

fn last_call(senses: &Senses) -> Option<Action> {
    let (arena, view) = (senses.arena, senses.view);
    let is_late = view.phase == Phase::Hide && view.phase_ends.since(view.tick) < LAST_CALL_TICKS;
    if !is_late || senses.body.worn().is_some() || !senses.every(TICK_RATE / 6) {
        return None;
    }
    let reach = arena.settings().disguise_reach;
    let mut pieces = pieces_near(arena, senses.eye, reach, reach).into_iter();
    let is_slim = |kind| arena.kind(kind).hull.radius <= PERSON.radius;
    pieces
        .find(|piece| senses.body.may_become(arena, *piece).is_ok_and(is_slim))
        .map(Action::Become)
}

/// Whether something has happened to this bot on this tick.
fn has_had(senses: &Senses, is_it: impl Fn(&What) -> bool) -> bool {
    senses.view.events.iter().any(|event| event.player == Some(senses.me) && is_it(&event.what))
}
