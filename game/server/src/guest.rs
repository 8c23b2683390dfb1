//! A player on the network, in one match.

use std::collections::VecDeque;

use ph_host::Host;
use ph_lockstep::Tick;
use ph_math::Fx;
use ph_net::InputQueue;
use ph_protocol::{Heard, Note, SharedRows, SnapshotWriter};
use ph_rules::{Action, Controls, Lag, PlayerId, Surroundings, View, Viewer, What};

/// For so many ticks without an input, the keys that were held stay held.
const HOLD_TICKS: u32 = 15;
const MAX_LATE_ACTIONS: usize = 32;

pub(crate) struct Guest {
    pub id: PlayerId,
    pub has_asked_for_content: bool,
    inputs: InputQueue<Controls>,
    /// The last input that came, and the last tick that had one.
    last: (Controls, Tick),
    late_actions: VecDeque<Action>,
    /// What they sent for the tick in hand, and what was made of it.
    sent: Option<Controls>,
    applied: Controls,
    snapshots: SnapshotWriter,
    view: View,
}

impl Guest {
    pub(crate) fn new(id: PlayerId) -> Self {
        Self {
            id,
            has_asked_for_content: false,
            inputs: Default::default(),
            last: Default::default(),
            late_actions: Default::default(),
            sent: None,
            applied: Default::default(),
            snapshots: Default::default(),
            view: Default::default(),
        }
    }

    /// Takes in the player's acknowledgement and inputs, if they are for match `number`.
    pub(crate) fn receive(&mut self, number: u8, now: Tick, state: &[u8]) {
        if let Some((heard, inputs)) = Heard::read(state)
            && heard.number == number
        {
            if let Some(tick) = heard.latest {
                self.snapshots.acknowledge(tick);
            }
            self.inputs.read(now, inputs);
        }
    }

    /// Gives the host this player's controls for the next tick. A key press that came late is
    /// applied now, once.
    pub(crate) fn before_tick(&mut self, host: &mut Host) {
        let (tick, body) = (host.state().tick + 1, self.view.body);
        let (late, sent) = self.inputs.take(tick);
        let mut controls = match sent.or(late.last().map(|(_, newest)| *newest)) {
            Some(newest) => newest,
            None if self.last.1 > Tick(0) && tick.since(self.last.1) < HOLD_TICKS => self.last.0,
            None => Controls::idle(body.map(|body| body.aim).unwrap_or_default()),
        };
        for (meant_for, late) in &late {
            let before = std::mem::replace(&mut self.last, (*late, tick)).0;
            controls.jump |= late.jump && !before.jump;
            if late.fire && !before.fire {
                // The shot keeps its own aim, and is judged as much further back as it is late.
                let lag =
                    Lag::from_ticks(late.lag.ticks() + Fx::int(tick.since(*meant_for) as i32));
                (controls.fire, controls.aim, controls.lag) = (true, late.aim, lag);
            }
        }
        self.last = sent.map_or(self.last, |sent| (sent, tick));
        self.late_actions
            .extend(late.iter().map(|(_, late)| late).chain(&sent).filter_map(|each| each.action));
        self.late_actions.truncate(MAX_LATE_ACTIONS);
        controls.action = self.late_actions.pop_front();

        (self.sent, self.applied) = (sent, controls);
        if body.is_some() || controls.action.is_some() {
            host.control(self.id, controls);
        }
        let surroundings =
            body.map(|body| Surroundings::of(host.arena(), &self.view, &body)).unwrap_or_default();
        self.snapshots.surround(tick, surroundings);
    }

    /// Notes all that the player may know of the tick just played.
    pub(crate) fn after_tick(&mut self, host: &Host) {
        let had_a_body = self.view.body.is_some();
        self.view.update(
            host.arena(),
            host.state(),
            host.runner().events(),
            Viewer::Player(self.id),
        );
        let tick = self.view.tick;
        if self.sent != Some(self.applied) && had_a_body {
            self.snapshots.note(tick, &Note::Applied(self.applied));
        }
        self.view.events.iter().for_each(|event| self.snapshots.note(tick, &Note::Event(*event)));
        let is_new = !had_a_body
            || self.view.events.iter().any(|event| {
                event.player == Some(self.id) && matches!(event.what, What::Spawned { .. })
            });
        if let Some(body) = self.view.body.filter(|_| is_new) {
            self.snapshots.note(tick, &Note::Faced(body.aim));
        }
    }

    pub(crate) fn snapshot(&mut self, number: u8, shared: &mut SharedRows) -> Vec<u8> {
        self.snapshots.write(number, &self.view, self.inputs.newest(), shared)
    }
}
