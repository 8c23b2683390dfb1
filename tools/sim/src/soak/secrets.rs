//! What the hunters' side must not learn, stated apart from the filter that keeps it from them.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use ph_content::{Settings, SpectateCamera};
use ph_rules::{Event, Phase, PlayerId, Shape, Side, TICK_RATE, View, What};

/// A client shows the others a little in the past, so what it rightly knew lingers.
const VIEWS_TO_FORGET: u32 = 2 * TICK_RATE;

/// Follows one viewer through one match.
#[derive(Default)]
pub struct Secrets {
    /// That of the last view.
    round: Option<u32>,
    /// Over a network, the last round's events may come after the next has begun.
    views_of_old_events: u32,
    views_to_forget: u32,
    points: BTreeMap<PlayerId, u32>,
}

impl Secrets {
    /// Call this with each view in order. It says whether there was anything to keep from this one.
    pub fn check(&mut self, settings: &Settings, view: &View) -> Result<bool> {
        if self.round != Some(view.round) {
            // One who is first seen having changed sides may still be told what they knew as a prop.
            let is_turned = view.me.and_then(|me| view.standing(me)).is_some_and(|me| me.is_turned);
            self.views_to_forget = if is_turned { VIEWS_TO_FORGET } else { 0 };
            // A late arrival may never be told of the round's start.
            self.views_of_old_events =
                if self.round.is_none() { VIEWS_TO_FORGET } else { u32::MAX };
            self.round = Some(view.round);
            self.points.clear();
        }
        if may_know_all(settings, view) {
            (self.views_to_forget, self.points) = (VIEWS_TO_FORGET, BTreeMap::new());
        }
        let is_guarded = self.views_to_forget == 0;
        self.views_to_forget = self.views_to_forget.saturating_sub(1);
        self.views_of_old_events = self.views_of_old_events.saturating_sub(1);
        for event in &view.events {
            if event.what == (What::RoundStarted { round: view.round }) {
                self.views_of_old_events = 0;
            }
            let is_a_leak = is_guarded && self.views_of_old_events == 0 && gives_away(view, event);
            ensure!(!is_a_leak, "the hunters' side is told {event:?}");
        }
        if is_guarded {
            self.check_props(view)?;
        }
        Ok(is_guarded)
    }

    fn check_props(&mut self, view: &View) -> Result<()> {
        for seen in view.sightings.iter().filter(|seen| seen.side == Side::Props) {
            let is_named =
                matches!(seen.figure.shape, Shape::Prop { .. }) && seen.identity.is_some();
            ensure!(view.phase == Phase::Seek && !is_named, "the hunters' side is shown {seen:?}");
        }
        for prop in view.standings.iter().filter(|each| each.side == Some(Side::Props)) {
            let known = *self.points.entry(prop.id).or_insert(prop.points);
            let is_own = view.me == Some(prop.id);
            ensure!(known == prop.points || is_own, "the hunters' side sees {} score", prop.name);
        }
        Ok(())
    }
}

fn may_know_all(settings: &Settings, view: &View) -> bool {
    // In a crowd, a player's own standing may not fit into their first snapshots.
    let Some(me) = view.me.and_then(|me| view.standing(me)) else { return true };
    // Nor into a round's first, so it may still have the last round's side. Their body always fits.
    let sides = [me.side, view.body.map(|body| body.side())];
    let is_out = me.side.is_some() && !me.is_in;
    !view.phase.is_in_play()
        || sides.contains(&Some(Side::Props))
        || (is_out && settings.spectate_camera == SpectateCamera::Anybody)
}

fn gives_away(view: &View, event: &Event) -> bool {
    let side = event.player.and_then(|player| view.standing(player)?.side);
    match event.what {
        _ if event.player == view.me => false,
        What::Disguised { .. }
        | What::ShowedFace { .. }
        | What::Taunted { .. }
        | What::Beacon { .. } => view.phase == Phase::Hide || event.player.is_some(),
        What::Cloned { .. } | What::Refused { .. } => true,
        What::Hurt { .. } | What::Scored { .. } => side == Some(Side::Props),
        _ => false,
    }
}
