//! The player's own body: predicted at once, then checked against the host's bit for bit.

use std::collections::BTreeMap;

use ph_lockstep::Tick;
use ph_protocol::Note;
use ph_rules::{Arena, Body, Controls, Surroundings, View, What};

const MAX_TICKS_KEPT: usize = 600;

/// How a prediction compared with the host's body.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Check {
    Agreed,
    /// It differed, but playing the ticks again as the host says it did gives the host's bits.
    Explained,
    /// A fault in this program or the host's. The text has the ticks, the inputs and both bodies.
    Unexplained(String),
}

#[derive(Default)]
pub(crate) struct Prediction {
    /// The host's word on the body, and the tick of that.
    known: Option<(Tick, Body)>,
    /// For each tick since: the controls sent, and the body predicted.
    sent: BTreeMap<Tick, (Controls, Option<Body>)>,
    /// What the host says of those ticks.
    applied: BTreeMap<Tick, Controls>,
    surroundings: BTreeMap<Tick, Surroundings>,
    was_hurt: bool,
    pub body: Option<Body>,
}

impl Prediction {
    /// Predicts one tick from the latest view, and says whether the weapon fires.
    pub(crate) fn advance(
        &mut self,
        arena: &Arena,
        latest: &View,
        tick: Tick,
        controls: Controls,
    ) -> bool {
        let fires = self.body.as_mut().is_some_and(|body| {
            let fires =
                !latest.is_frozen() && body.work_weapon(arena, tick, latest.phase, &controls);
            body.predict(arena, &controls, &Surroundings::of(arena, latest, body));
            fires
        });
        self.sent.insert(tick, (controls, self.body));
        trim(&mut self.sent);
        fires
    }

    pub(crate) fn learn(&mut self, view: &View, tick: Tick, note: &Note) {
        match note {
            Note::Applied(controls) => self.applied.extend([(tick, *controls)]),
            Note::Surroundings(surroundings) => {
                self.surroundings.extend([(tick, surroundings.clone())])
            }
            // A new body follows from nothing that was predicted.
            Note::Faced(_) => self.known = None,
            Note::Event(event) => {
                self.was_hurt |= event.player == view.me
                    && matches!(
                        event.what,
                        What::Hurt { .. }
                            | What::Decoy { .. }
                            | What::Popped { .. }
                            | What::Healed { .. }
                    )
            }
        }
        trim(&mut self.applied);
        trim(&mut self.surroundings);
    }

    /// Takes the host's body, and predicts the ticks after it again. There is no check unless
    /// `has_all_notes`, since the missing ones might explain a difference.
    pub(crate) fn reconcile(
        &mut self,
        arena: &Arena,
        view: &View,
        has_all_notes: bool,
    ) -> Option<Check> {
        let check = view
            .body
            .filter(|_| has_all_notes)
            .and_then(|truth| self.check(arena, view.tick, &truth));
        (self.known, self.body, self.was_hurt) =
            (view.body.filter(|_| has_all_notes).map(|body| (view.tick, body)), view.body, false);

        self.applied = self.applied.split_off(&(view.tick + 1));
        let in_force =
            self.surroundings.range(..=view.tick).next_back().map_or(Tick(0), |(tick, _)| *tick);
        self.surroundings = self.surroundings.split_off(&in_force);
        for (tick, (controls, _)) in std::mem::take(&mut self.sent).split_off(&(view.tick + 1)) {
            self.advance(arena, view, tick, controls);
        }
        check
    }

    fn check(&self, arena: &Arena, now: Tick, truth: &Body) -> Option<Check> {
        let ((then, mut body), predicted) = (self.known?, self.sent.get(&now)?.1?);
        let hull = |body: &Body| (body.motion, body.hull(arena));
        // Damage is not predicted, so health is wrong only if it changed without any.
        let is_health_right = self.was_hurt || truth.health == predicted.health;
        if hull(&predicted) == hull(truth) && is_health_right {
            return Some(Check::Agreed);
        }

        let mut inputs = Vec::new();
        for tick in (then.0 + 1..=now.0).map(Tick) {
            let controls =
                self.applied.get(&tick).or(self.sent.get(&tick).map(|(controls, _)| controls))?;
            let surroundings =
                self.surroundings.range(..=tick).next_back().map(|(_, surroundings)| surroundings);
            body.predict(arena, controls, surroundings.unwrap_or(&Surroundings::default()));
            inputs.push(controls);
        }
        Some(match hull(&body) == hull(truth) && is_health_right {
            true => Check::Explained,
            false => Check::Unexplained(format!(
                "from tick {then} to {now}, with {inputs:?}: here {body:?}, but the host has {truth:?}"
            )),
        })
    }
}

fn trim<T>(by_tick: &mut BTreeMap<Tick, T>) {
    if by_tick.len() > MAX_TICKS_KEPT {
        by_tick.pop_first();
    }
}
