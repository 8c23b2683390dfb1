//! What a round is remembered for, beside who won it.

use std::collections::BTreeMap;

use ph_lockstep::Tick;
use ph_math::{Fx, Vec3};
use ph_physics::Ray;
use ph_recording::RoundSummary;
use ph_rules::{Arena, Body, PlayerId, Side, State, Surface, TICK_RATE, What};

use crate::Tape;

const TICKS_BETWEEN_LOOKS: u32 = 10;
/// Of a longer round only the end is judged, so that there is no wait.
const LONGEST: u32 = 600 * TICK_RATE;
const SIGHT: Fx = Fx::int(10);
/// Within 45° of the crosshair.
const AHEAD: Fx = Fx::milli(707);
const CLOSE: Fx = Fx::int(4);
/// It was no escape unless the prop lasted this much longer.
const ESCAPE_TICKS: u32 = 5 * TICK_RATE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Award {
    pub title: &'static str,
    pub player: PlayerId,
    pub reason: String,
}

#[derive(Default)]
struct Deeds {
    ticks_in_sight: u32,
    /// How near a hunter was, and when.
    calls: Vec<(Fx, Tick)>,
    decoys: u32,
    went_out: Option<Tick>,
}

/// Each goes to one player, and only if somebody has earned it.
pub(crate) fn awards(tape: &Tape, round: &RoundSummary) -> Vec<Award> {
    let Some((start, end)) = round.seek_tick.zip(round.result_tick) else { return Vec::new() };
    let ticks = start.max(end - LONGEST)..=end;
    let mut all = BTreeMap::new();
    let arena = tape.arena().under(round.shuffle);
    tape.track.look_through(&tape.recording, &tape.summary, &ticks, TICKS_BETWEEN_LOOKS, |state| {
        look(&arena, state, &mut all)
    });
    for (tick, event) in tape.events(&ticks) {
        let Some(player) = event.player else { continue };
        let deeds = all.entry(player).or_default();
        match event.what {
            What::Decoy { .. } => deeds.decoys += 1,
            What::Out { .. } => _ = deeds.went_out.get_or_insert(tick),
            _ => {}
        }
    }

    let most = |count: fn(&Deeds) -> u32| {
        all.iter()
            .map(|(player, deeds)| (count(deeds), *player))
            .filter(|(count, _)| *count > 0)
            .max()
    };
    let escapes = all.iter().flat_map(|(player, deeds)| {
        let got_away = |(_, when): &&(Fx, Tick)| {
            deeds.went_out.is_none_or(|out| out.since(*when) >= ESCAPE_TICKS)
        };
        deeds.calls.iter().filter(got_away).map(|(gap, _)| (*gap, *player))
    });
    let mut awards = Vec::new();
    let mut give = |title, player, reason| awards.push(Award { title, player, reason });
    if let Some((seconds, player)) = most(|deeds| deeds.ticks_in_sight / TICK_RATE) {
        give("Boldest spot", player, format!("{seconds} s in plain sight"));
    }
    if let Some((gap, player)) = escapes.min() {
        give("Closest call", player, format!("a hunter {:.1} m away", gap.to_f32()));
    }
    if let Some((hits, player)) = most(|deeds| deeds.decoys) {
        let plural = if hits == 1 { "" } else { "s" };
        give("Most furniture harmed", player, format!("{hits} innocent hit{plural}"));
    }
    awards
}

fn look(arena: &Arena, state: &State, all: &mut BTreeMap<PlayerId, Deeds>) {
    let bodies =
        || state.players.iter().filter_map(|player| Some((player.id, player.body.as_ref()?)));
    for (player, prop) in bodies().filter(|(_, body)| body.worn().is_some()) {
        let middle = prop.motion.position + Vec3::up(prop.hull(arena).height.half());
        let is_open_to = |hunter: &Body, keep: fn(&Surface) -> bool| {
            arena.world().only(keep).cast(&Ray::between(hunter.eye(arena), middle)).is_none()
        };
        let deeds = all.entry(player).or_default();
        let mut is_seen = false;
        for (_, hunter) in bodies().filter(|(_, body)| body.side() == Side::Hunters) {
            let eye = hunter.eye(arena);
            if !eye.is_within(SIGHT, middle) {
                continue;
            }
            let is_ahead = (middle - eye).normalized().dot(hunter.aim.direction()) > AHEAD;
            is_seen |= is_ahead && is_open_to(hunter, Surface::stops_sight);
            let gap = (prop.motion.position - hunter.motion.position).length();
            if gap < CLOSE && is_open_to(hunter, Surface::is_wall) {
                deeds.calls.push((gap, state.tick));
            }
        }
        deeds.ticks_in_sight += u32::from(is_seen) * TICKS_BETWEEN_LOOKS;
    }
}
