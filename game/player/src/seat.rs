//! A player's place in one match: snapshots in, a view for every tick out.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use ph_lockstep::Tick;
use ph_math::Fx;
use ph_net::{Clocks, InputSender, MAX_STATE_BYTES, SnapshotReceiver};
use ph_physics::Ray;
use ph_protocol::{Heard, Note, encode, read_note, read_view};
use ph_rules::{
    Aim, Arena, Body, Controls, Event, Identity, Lag, PlayerId, Sighting, TICK_RATE, View,
    WeaponSpec, What,
};

use crate::others::Others;
use crate::prediction::{Check, Prediction};

/// After a longer stall than this, the ticks that were missed are skipped.
const MAX_TICKS_AT_ONCE: u32 = 30;
/// Leaves a tick of the host's limit for the picture's own smoothing.
const MAX_DELAY_TICKS: f64 = Lag::MAX_TICKS as f64 - 1.0;
const MAX_EVENTS_WAITING: usize = 1024;

pub(crate) struct Seat {
    pub number: u8,
    pub arena: Arc<Arena>,
    pub clocks: Clocks,
    me: PlayerId,
    receiver: SnapshotReceiver,
    next_note: u32,
    inputs: InputSender,
    /// When each input that is not yet acknowledged was made.
    made: BTreeMap<Tick, Duration>,
    prediction: Prediction,
    others: Others,
    events: Vec<Event>,
    /// The way that a new body faces, until a view has shown it.
    faced: Option<Aim>,
    /// The last view given out, and how far behind its tick the others are in it.
    shown: Option<(View, f64)>,
}

impl Seat {
    pub(crate) fn new(number: u8, me: PlayerId, arena: Arc<Arena>) -> Self {
        let clocks = Clocks::new(TICK_RATE, MAX_DELAY_TICKS);
        Self {
            number,
            arena,
            clocks,
            me,
            receiver: Default::default(),
            next_note: 0,
            inputs: Default::default(),
            made: Default::default(),
            prediction: Default::default(),
            others: Default::default(),
            events: Default::default(),
            faced: None,
            shown: None,
        }
    }

    pub(crate) fn receive(&mut self, now: Duration, snapshot: &[u8]) -> Option<Check> {
        let (tick, table) = self.receiver.read(snapshot)?;
        let (head, view) = read_view(*tick, table, self.me)?;

        let has_lost_notes = self.next_note < head.notes.start;
        self.next_note = self.next_note.max(head.notes.start);
        while let Some((tick, note)) = read_note(table, self.next_note) {
            self.next_note += 1;
            self.prediction.learn(&view, tick, &note);
            match note {
                // The player's own shots were shown when they were fired.
                Note::Event(Event { player, what: What::Fired { .. } }) if player == view.me => {}
                Note::Event(event) if self.events.len() < MAX_EVENTS_WAITING => {
                    self.events.push(event)
                }
                Note::Faced(aim) => self.faced = Some(aim),
                _ => {}
            }
        }

        let newest = Tick(view.tick.0.saturating_add_signed(head.input_lead));
        self.inputs.acknowledge(newest);
        self.made = self.made.split_off(&newest);
        self.clocks.observe(now, view.tick, self.made.get(&newest).map(|made| (newest, *made)));
        let check = self.prediction.reconcile(
            &self.arena,
            &view,
            !has_lost_notes && self.next_note >= head.notes.end,
        );
        self.others.push(view);
        check
    }

    /// Plays the ticks that are due. `controls` is shown each view, and gives the controls for the
    /// tick after it. The result is how far the present is into the next tick.
    pub(crate) fn advance(
        &mut self,
        now: Duration,
        mut controls: impl FnMut(&View) -> Option<Controls>,
        views: &mut Vec<View>,
    ) -> f32 {
        let Some((time, delay)) = self.clocks.read(now) else { return 0.0 };
        let due = Tick(time as u32);
        let is_in_step =
            self.shown.as_ref().is_some_and(|(view, _)| due <= view.tick + MAX_TICKS_AT_ONCE);
        if !is_in_step {
            views.extend(self.show(due, delay, None));
        }
        while let Some((view, seen_delay)) = self.shown.take_if(|(view, _)| view.tick < due) {
            let (tick, mut controls) = (
                view.tick + 1,
                controls(&view)
                    .unwrap_or(Controls::idle(view.body.map(|body| body.aim).unwrap_or_default())),
            );
            if controls.fire {
                controls.lag = Lag::from_ticks(
                    controls.lag.ticks() + Fx::from_f64(seen_delay).unwrap_or_default(),
                );
            }
            self.inputs.push(tick, &controls);
            self.made.insert(tick, now);
            let fires = self
                .others
                .latest()
                .is_some_and(|latest| self.prediction.advance(&self.arena, latest, tick, controls));
            let shot = fires.then(|| self.shot(&view, controls.aim)).flatten();
            views.extend(self.show(tick, delay, shot));
        }
        self.shown
            .as_ref()
            .map_or(0.0, |(view, _)| (time - f64::from(view.tick.0)).clamp(0.0, 1.0) as f32)
    }

    pub(crate) fn host_tick(&self) -> Tick {
        self.receiver.latest().unwrap_or_default()
    }

    /// What goes to the host: the match, the latest snapshot that came, and the inputs.
    pub(crate) fn state(&self) -> Vec<u8> {
        let mut out = encode(&Heard { number: self.number, latest: self.receiver.latest() });
        self.inputs.write(MAX_STATE_BYTES, &mut out);
        out
    }

    /// The latest snapshot, but with the player's own body at `tick` and the others `delay` before.
    fn show(&mut self, tick: Tick, delay: f64, shot: Option<Event>) -> Option<View> {
        let mut view = View {
            tick,
            sightings: self.others.at(f64::from(tick.0) - delay),
            ..self.others.latest()?.clone()
        };
        view.events = shot.into_iter().chain(self.events.drain(..)).collect();
        view.body = self
            .prediction
            .body
            .map(|body| Body { aim: self.faced.take().unwrap_or(body.aim), ..body });
        if let Some(body) = view.body {
            let identity = Some(Identity {
                player: self.me,
                aim: body.aim,
                weapon: body.arms().map(|arms| arms.held),
                may_follow: true,
            });
            view.sightings.push(Sighting {
                handle: body.handle,
                side: body.side(),
                figure: body.figure(),
                is_at_rest: body.motion.is_at_rest(),
                identity,
            });
            view.sightings.sort_by_key(|sighting| sighting.handle);
        }
        self.shown = Some((view.clone(), delay));
        Some(view)
    }

    /// The player's own shot, as far as their own picture shows it going.
    fn shot(&self, view: &View, aim: Aim) -> Option<Event> {
        let (body, weapon) = (view.body?, self.prediction.body?.arms()?.held);
        let ray = Ray {
            origin: body.eye(&self.arena),
            direction: aim.direction(),
            length: WeaponSpec::of(weapon).range,
        };
        let foes = view.sightings.iter().filter(|each| each.side != body.side());
        let hit = self
            .arena
            .under(view.shuffle)
            .trace(&ray, foes.map(|each| (each.handle, &each.figure)));
        let to = ray.at(hit.map_or(ray.length, |hit| hit.distance));
        Some(Event { player: view.me, what: What::Fired { weapon, from: ray.origin, to } })
    }
}
