use ph_content::{Weapon, Winner};
use ph_sound::Effect;

use super::*;

fn sound_of(effect: Effect) -> Frames {
    let mut stage = Stage::new();
    stage.speakers.play(effect);
    stage.listen(&[], 120)
}

#[test]
fn every_effect_is_audible_and_over_within_two_seconds() {
    for &effect in Effect::ALL {
        let frames = sound_of(effect);
        assert!(peak(&frames) > 0.03 && peak(&frames[90_000..]) == 0.0, "{effect:?}");
    }
}

#[test]
fn a_shotguns_pellets_are_one_bang() {
    let heard =
        |pellets| Stage::new().listen(&vec![shot(1, Weapon::Shotgun, at(0, -9)); pellets], 60);
    assert!(peak(&heard(1)) > 0.1 && heard(8) == heard(1));
}

#[test]
fn only_ones_own_hurt_and_refusal_are_heard() {
    for (what, effect) in [
        (What::Hurt { damage: 9 }, Effect::Hurt),
        (What::Refused { reason: Refusal::Banned }, Effect::Refusal),
    ] {
        let heard = |player| Stage::new().listen(&[Event { player: Some(player), what }], 120);
        assert!(heard(ME) == sound_of(effect) && peak(&heard(PlayerId(1))) == 0.0, "{what:?}");
    }
}

#[test]
fn a_round_ends_with_the_tune_for_ones_own_side() {
    for (winner, effect) in [
        (Winner::Props, Effect::Win),
        (Winner::Hunters, Effect::Lose),
        (Winner::Draw, Effect::Draw),
    ] {
        let mut stage = Stage::new();
        stage.view.standings.push(Standing {
            is_frozen: false,
            is_turned: false,
            id: ME,
            name: "Ann".parse().unwrap(),
            outfit: Outfit::default(),
            is_bot: false,
            is_dropped: false,
            side: Some(Side::Props),
            is_in: true,
            points: 0,
        });
        let end = Event { player: None, what: What::RoundEnded { round: 1, winner } };
        assert!(stage.listen(&[end], 120) == sound_of(effect), "{winner}");
    }
}

#[test]
fn the_last_seconds_of_the_hide_and_the_seek_are_counted() {
    for (phase, counts) in [(Phase::Hide, 5), (Phase::Seek, 10), (Phase::WarmUp, 0)] {
        let mut stage = Stage::new();
        (stage.view.phase, stage.view.phase_ends) = (phase, Tick(12 * TICK_RATE));
        assert_eq!(onsets(&stage.listen(&[], 13 * TICK_RATE)), counts, "{phase:?}");
    }
}

#[test]
fn ones_own_reload_and_change_of_weapon_are_heard() {
    let holding = |weapon, reloaded_at| {
        let mut arms = Arms::holding(weapon);
        arms.reloaded_at = reloaded_at;
        let (motion, aim) = Default::default();
        let (stance, health, role) = (Stance::Standing, Health(Fx::ONE), Role::Hunter(arms));
        Some(Body { handle: Handle(0), motion, aim, stance, health, role })
    };
    let (ready, reloading) = (holding(Weapon::Smg, None), holding(Weapon::Smg, Some(Tick(96))));
    for (before, after, effect) in [
        (ready, reloading, Effect::MagazineOut),
        (reloading, ready, Effect::MagazineIn),
        (reloading, holding(Weapon::Hatchet, None), Effect::WeaponSwitch),
    ] {
        let mut stage = Stage::new();
        stage.view.body = before;
        stage.tick(&[]);
        stage.view.body = after;
        assert!(stage.listen(&[], 120) == sound_of(effect), "{effect:?}");
    }
}
