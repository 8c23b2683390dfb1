//! A bot that is a prop: hide where its shape belongs, keep still, and know when to move.

mod danger;
mod fidget;
mod gun;
mod spot;
mod trip;

use ph_lockstep::Tick;
use ph_math::{Angle, Fx, Rotation, Vec3};
use ph_rules::{Action, Aim, PERSON, Phase, TICK_RATE, What};

use crate::bot::{Intention, Senses};
use crate::breath::Breath;
use crate::thing::pieces_near;
use danger::Danger;
use fidget::Fidget;
use gun::Gun;
use spot::{Choice, Range};
use trip::{Progress, Trip};

/// It first looks for a spot round a room that it can run to in this share of the hide, within limits.
const SHARE_OF_THE_HIDE: Fx = Fx::milli(300);
const FURTHEST_ROOM: Fx = Fx::int(45);
const ROUND_A_ROOM: Fx = Fx::int(9);
/// How far it goes: to empty the taunt meter, to leave a place that it has given away, and to flee.
const SHIFT: Fx = Fx::int(5);
const MOVE_ON: [Fx; 2] = [Fx::int(6), Fx::int(14)];
const FLIGHT: [Fx; 2] = [Fx::int(9), Fx::int(22)];
/// What has just gone wrong where it stands would go wrong again.
const ELSEWHERE: Fx = Fx::milli(1500);
/// Up or down, for a spot on this floor and for one on any.
const THIS_FLOOR: Fx = Fx::milli(1200);
const ANY_FLOOR: Fx = Fx::int(8);

/// It is done with a disguise this soon in the warm-up, to show people how it goes.
const WARM_UP_TICKS: u32 = 2 * TICK_RATE;
/// With this long of the hide left, it takes whatever is in reach rather than be caught as a person.
const LAST_CALL_TICKS: u32 = 3 * TICK_RATE;
/// With this long of the hide left, it leaves a clone and finds another spot.
const TICKS_TO_HIDE_AGAIN: u32 = 9 * TICK_RATE;
/// Fleeing is slower if it stops to think again at every hit.
const TICKS_BETWEEN_FRIGHTS: u32 = 2 * TICK_RATE;
/// For so long after a fright it runs on even if it is watched.
const PANIC_TICKS: u32 = 5 * TICK_RATE;
/// Under the beacon it runs from a hunter this near. Otherwise it waits for one to be this far off
/// before it stirs, or the second if it must.
const BOLT_WITHIN: Fx = Fx::int(13);
const WARY_WITHIN: Fx = Fx::int(4);
/// It starts to look for a chance to move when the meter is somewhere between these.
const WORRYING_METER: [Fx; 2] = [Fx::milli(550), Fx::milli(850)];
const DESPERATE_METER: Fx = Fx::milli(900);
/// The chance that it then takes a new spot, if no hunter is about, rather than step out and back.
const WANDERLUST: Fx = Fx::milli(400);
/// With no hunter about for this long, it taunts for the points instead.
const BORED_TICKS: u32 = 50 * TICK_RATE;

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

struct Rest {
    since: Tick,
    /// How full the meter has to be for it to act. Above 1, it has forgotten the meter.
    worry: Fx,
    is_given_away: bool,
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
            (self.fled_at, self.failures) = (Some(senses.view.tick), 0);
            self.danger.look(senses);
            self.choose(senses, FLIGHT);
            self.is_fleeing = true;
        }
        let is_panicked =
            self.fled_at.is_some_and(|then| senses.view.tick.since(then) < PANIC_TICKS);
        let is_unseen_yet = senses.body.worn().is_some()
            && !(is_panicked || self.is_fleeing || senses.view.is_beacon_lit);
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

    fn takes_fright(&mut self, senses: &Senses) -> bool {
        let (now, feet) = (senses.view.tick, senses.feet());
        if has_had(senses, |what| matches!(what, What::Hurt { .. })) {
            self.flinch_at.get_or_insert(now + senses.knack.reaction_ticks / 2);
        }
        let is_hit = self.flinch_at.take_if(|then| now >= *then).is_some();
        // Once the beacon gives it away, keeping still is no use against a hunter who is closing in.
        let is_exposed = senses.view.is_beacon_lit && self.danger.is_within(BOLT_WITHIN, feet);
        let is_getting_away = self.is_fleeing
            && matches!(&self.plan, Plan::Go(trip) if !self.danger.is_within(BOLT_WITHIN, trip.place()));
        let is_calm = self.fled_at.is_none_or(|then| now.since(then) > TICKS_BETWEEN_FRIGHTS);
        is_calm && (is_hit || (is_exposed && !is_getting_away))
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

    /// Hides where it has run to, unless it has been followed.
    fn arrive(&mut self, senses: &mut Senses) {
        let is_followed =
            self.danger.is_watched && self.danger.is_within(BOLT_WITHIN, senses.feet());
        self.is_fleeing = is_followed;
        self.choose(senses, if is_followed { FLIGHT } else { [Fx::ZERO, SHIFT] });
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
        (self.failures, self.is_fleeing) = (self.failures + 1, false);
        if self.failures > MOST_FAILURES {
            return self.come_to_rest(senses);
        }
        let height = if self.failures > MOST_FAILURES / 2 { ANY_FLOOR } else { THIS_FLOOR };
        let most = SHIFT + Fx::int(self.failures * self.failures);
        let range =
            Range { centre: senses.feet(), least: ELSEWHERE, most, height, is_this_room: true };
        self.plan = Plan::Choose(Choice::new(senses, range));
    }

    fn come_to_rest(&mut self, senses: &mut Senses) {
        let [low, high] = WORRYING_METER;
        let is_mindful = senses.rng.chance(senses.knack.foresight);
        let worry = if is_mindful { senses.rng.between(low, high) } else { Fx::MAX };
        self.plan = Plan::Rest(Rest { since: senses.view.tick, worry, is_given_away: false });
        self.failures = 0;
    }

    fn note_taunts(&mut self, senses: &Senses) {
        if let Plan::Rest(rest) = &mut self.plan {
            rest.is_given_away |= has_had(senses, |what| matches!(what, What::Taunted { .. }));
        }
    }

    fn rest(&mut self, senses: &mut Senses) -> Option<Action> {
        self.note_taunts(senses);
        let (now, settings, Plan::Rest(rest)) =
            (senses.view.tick, senses.arena.settings(), &self.plan)
        else {
            return None;
        };
        let is_restless = senses.view.phase == Phase::WarmUp || senses.body.worn().is_none();
        let meter = senses.body.hider()?.taunts.meter(settings);
        let (is_worried, is_desperate) = (meter > rest.worry, meter > DESPERATE_METER);
        let wary = if is_desperate || rest.is_given_away { WARY_WITHIN } else { BOLT_WITHIN };
        let is_safe = !self.danger.is_within(wary, senses.feet());
        if is_restless && now.since(rest.since) > WARM_UP_TICKS {
            self.choose(senses, [Fx::ZERO, ROUND_A_ROOM]);
        } else if senses.view.phase == Phase::Hide
            && senses.view.phase_ends.since(now) > TICKS_TO_HIDE_AGAIN
            && may_clone(senses)
        {
            self.choose(senses, MOVE_ON);
        } else if senses.view.is_beacon_lit || !is_safe {
            return None;
        } else if rest.is_given_away {
            if senses.rng.chance(senses.knack.foresight) {
                self.choose(senses, MOVE_ON);
            } else {
                self.come_to_rest(senses);
            }
        } else if is_worried && now.since(self.danger.last_at) > BORED_TICKS {
            self.come_to_rest(senses);
            return Some(Action::Taunt(None));
        } else if is_worried {
            let is_alone = self.danger.nearest(senses.feet()).is_none();
            let moves_on = is_alone && senses.rng.chance(WANDERLUST);
            match Fidget::new(senses).filter(|_| !moves_on) {
                Some(fidget) => self.plan = Plan::Fidget(fidget),
                None => self.choose(senses, [settings.auto_taunt_radius * 2, SHIFT]),
            }
        }
        None
    }

    /// Straight away from the nearest hunter, for the moment that it takes to think of somewhere.
    fn away(&self, senses: &Senses) -> Vec3 {
        let (feet, hull) = (senses.feet(), senses.body.hull(senses.arena));
        let Some(hunter) = self.danger.nearest(feet) else { return Vec3::ZERO };
        let (away, space) = ((feet - hunter).flat().normalized(), senses.arena.for_bodies());
        let ways =
            [0, 50, -50, 90, -90].map(|turn| Rotation::from_yaw(Angle::degrees(turn)).apply(away));
        let is_open = |way: &Vec3| {
            space.sweep(&hull, feet, *way) == Fx::ONE
                && space.land(&hull, feet + *way, Fx::HALF).is_some()
        };
        ways.into_iter().find(is_open).unwrap_or(Vec3::ZERO)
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
    Choice::new(
        senses,
        Range {
            centre,
            least: Fx::ZERO,
            most: ROUND_A_ROOM,
            height: THIS_FLOOR,
            is_this_room: false,
        },
    )
}

fn may_clone(senses: &Senses) -> bool {
    senses.view.phase.is_in_play()
        && senses.body.may_clone(senses.arena.settings().clones_per_round).is_ok()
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
