//! How hard a hunter tries. It reads the clock, the scoreboard and its own health.

use ph_math::Fx;
use ph_rules::{Health, Side, WeaponSpec, ticks};

use crate::bot::Senses;

/// With less health than this it makes no more guesses.
const CAUTIOUS_BELOW: Health = Health(Fx::milli(400));
/// It keeps this much more back at the start, and less as time goes, for guesses that have a reason.
const RESERVE: Fx = Fx::milli(400);
/// It means to find props at an even pace, and to leave so many for each hunter to the beacon.
const LEFT_FOR_EACH_HUNTER: Fx = Fx::milli(1250);
/// It means to be closing on the last one as the bell goes.
const LEFT_AT_THE_BELL: Fx = Fx::ONE;
/// How much keener it is for each share of the props that it is behind that pace.
const KEENNESS_PER_SHARE: Fx = Fx::int(6);
const LEAST_KEEN: Fx = Fx::milli(200);
const MOST_KEEN: Fx = Fx::int(3);
const LEAST_FOCUS: Fx = Fx::HALF;
/// Less keen than this, it strolls from room to room.
const STROLLS_BELOW: Fx = Fx::milli(550);

/// 1 while the hunt goes to plan, more as it falls behind, and less when it is ahead.
pub(super) fn keenness(senses: &Senses) -> Fx {
    let standings = senses.view.standings.iter();
    let props = standings.filter(|each| each.side == Some(Side::Props) || each.is_turned);
    let all = Fx::int(props.clone().count().max(1) as i32);
    let left = Fx::int(props.filter(|each| each.is_in && !each.is_turned).count() as i32);
    let hunters = 1 + senses.others(Side::Hunters).count() as i32;
    let for_the_finish = (LEFT_FOR_EACH_HUNTER * hunters).min(all - Fx::HALF);

    let settings = senses.arena.settings();
    let finish = (settings.beacon_seconds_left / settings.round_seconds).min(Fx::HALF);
    let planned = match time_left(senses) {
        time if time < finish => {
            LEFT_AT_THE_BELL.min(for_the_finish).lerp(for_the_finish, time / finish)
        }
        time => for_the_finish.lerp(all, (time - finish) / (Fx::ONE - finish)),
    };
    (Fx::ONE + (left - planned) / all * KEENNESS_PER_SHARE).clamp(LEAST_KEEN, MOST_KEEN)
}

/// Keenness as far as it can sharpen or dull eyes, hands and legs.
pub(super) fn focus(senses: &Senses) -> Fx {
    keenness(senses).sqrt().max(LEAST_FOCUS)
}

/// Whether it can afford a shot that lands on real furniture.
pub(super) fn may_guess(senses: &Senses) -> bool {
    let Some(arms) = senses.body.arms() else { return false };
    let settings = senses.arena.settings();
    let spec = WeaponSpec::of(arms.held);
    let each = (settings.decoy_penalty * spec.damage as i32).max(settings.decoy_penalty_min);
    let points = senses.body.health.0 * settings.hunter_health as i32;
    senses.body.health >= CAUTIOUS_BELOW && points > each * spec.pellets.len() as i32 + Fx::HALF
}

/// Whether it can afford one on a mere hunch.
pub(super) fn has_health_to_spare(senses: &Senses) -> bool {
    may_guess(senses) && senses.body.health.0 >= CAUTIOUS_BELOW.0 + RESERVE * time_left(senses)
}

fn time_left(senses: &Senses) -> Fx {
    let whole = ticks(senses.arena.settings().round_seconds).max(1);
    Fx::ratio(senses.view.phase_ends.since(senses.view.tick).min(whole) as i32, whole as i32)
}

pub(super) fn strolls(senses: &Senses) -> bool {
    !senses.view.is_beacon_lit && keenness(senses) < STROLLS_BELOW
}

pub(super) fn stamina_ticks(senses: &Senses) -> u32 {
    (keenness(senses).max(LEAST_FOCUS) * senses.knack.stamina_ticks as i32).floor() as u32
}
