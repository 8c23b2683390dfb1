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
    /// It differed only because the controls or the surroundings did. Playing the ticks again as they
    /// were predicted gives the prediction's bits, and as the host says it played them, the host's.
    Explained,
    /// A fault in this program or the host's. The text has the ticks, the inputs and both bodies.
    Unexplained(String),
}

/// One tick as it was predicted.
struct Step {
    controls: Controls,
    surroundings: Surroundings,
    body: Option<Body>,
}

#[derive(Default)]
pub(crate) struct Prediction {
    /// The host's word on the body, and the tick of that.
    known: Option<(Tick, Body)>,
    /// Each tick since.
    sent: BTreeMap<Tick, Step>,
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
        let surroundings = self.body.map_or_default(|body| Surroundings::of(arena, latest, &body));
        let fires = self.body.as_mut().is_some_and(|body| {
            let fires =
                !latest.is_frozen() && body.work_weapon(arena, tick, latest.phase, &controls);
            body.predict(arena, &controls, &surroundings);
            fires
        });
        self.sent.insert(tick, Step { controls, surroundings, body: self.body });
        // Without its first step, a prediction cannot be played again to check it.
        self.known.take_if(|_| self.sent.len() > MAX_TICKS_KEPT);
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
        for (tick, step) in std::mem::take(&mut self.sent).split_off(&(view.tick + 1)) {
            self.advance(arena, view, tick, step.controls);
        }
        check
    }

    fn check(&self, arena: &Arena, now: Tick, truth: &Body) -> Option<Check> {
        let ((then, mut body), predicted) = (self.known?, self.sent.get(&now)?.body?);
        let hull = |body: &Body| (body.motion, body.hull(arena));
        // Damage is not predicted, so health is wrong only if it changed without any.
        let is_health_right = self.was_hurt || truth.health == predicted.health;
        if hull(&predicted) == hull(truth) && is_health_right {
            return Some(Check::Agreed);
        }

        let mut again = body;
        for (_, step) in self.sent.range(..=now) {
            again.predict(arena, &step.controls, &step.surroundings);
        }
        if hull(&again) != hull(&predicted) {
            return Some(Check::Unexplained(format!(
                "from tick {then} to {now}, {predicted:?} was predicted, but its own inputs give {again:?}"
            )));
        }

        let mut inputs = Vec::new();
        for tick in (then.0 + 1..=now.0).map(Tick) {
            let controls =
                self.applied.get(&tick).or(self.sent.get(&tick).map(|step| &step.controls))?;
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

#[cfg(test)]
mod tests {
    use std::assert_matches;

    use ph_content::{Content, DEFAULT_MAP, load_map};
    use ph_host::{Host, Secret};
    use ph_math::Fx;
    use ph_rules::Wish;

    use super::*;

    /// Predicts a run of four ticks. `slip` gets at the body, and the host applies `applied` first.
    fn check(slip: fn(&mut Body), applied: Option<Controls>) -> Option<Check> {
        let content = Content::new(load_map(DEFAULT_MAP.as_ref()).unwrap().map, &[]).unwrap();
        let mut host = Host::new(content, Secret::from_number(1));
        let me = host.join("Ann".parse().unwrap(), Wish::Any);
        host.tick();
        let (arena, start) = (host.arena().clone(), host.view(me));
        let run = Controls { forward: 127, ..Controls::default() };
        let mut prediction = Prediction::default();
        prediction.reconcile(&arena, &start, true);
        if let Some(applied) = applied {
            prediction.learn(&start, start.tick + 1, &Note::Applied(applied));
        }
        for nth in 1..=4 {
            if nth == 4 {
                slip(prediction.body.as_mut().unwrap());
            }
            prediction.advance(&arena, &start, start.tick + nth, run);
            host.control(me, applied.filter(|_| nth == 1).unwrap_or(run));
            host.tick();
        }
        prediction.reconcile(&arena, &host.view(me), true)
    }

    #[test]
    fn a_correction_is_explained_only_by_what_really_differed() {
        let by_one_bit = |body: &mut Body| body.motion.position.x += Fx::from_bits(1);
        let late = Some(Controls::default());
        assert_eq!(check(|_| {}, None), Some(Check::Agreed));
        assert_eq!(check(|_| {}, late), Some(Check::Explained));
        assert_matches!(check(by_one_bit, None), Some(Check::Unexplained(_)));
        assert_matches!(check(by_one_bit, late), Some(Check::Unexplained(_)));
    }
}
