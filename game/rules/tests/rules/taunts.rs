use crate::yard::*;

const QUACK: Action = Action::Taunt(Some(TauntId(1)));
/// The quack's 0.6 seconds and the cooldown's 2.
const QUACK_TICKS: u32 = 156;

fn is_a_taunt(what: &What) -> bool {
    matches!(what, What::Taunted { .. })
}

fn is_a_pulse(what: &What) -> bool {
    matches!(what, What::Beacon { .. })
}

#[test]
fn there_are_no_taunts_before_the_seek_and_none_from_hunters() {
    let mut yard = Yard::hide(arena(&[], &[], "hide_seconds=3 auto_taunt_seconds=1"), 2);
    (0..170).for_each(|_| yard.press(ANN, QUACK));
    assert_eq!(yard.count(is_a_taunt), 0);
    yard.wait_for_the_seek();
    yard.press(BOB, QUACK);
    assert_eq!(yard.count(is_a_taunt), 0);
}

#[test]
fn a_taunt_pays_and_the_next_waits_its_length_and_the_cooldown_whatever_the_prop_does() {
    let mut yard = Yard::seek(2, "");
    yard.press(ANN, QUACK);
    yard.wear(ANN, CHAIR);
    yard.press(ANN, Action::ToggleFace);
    yard.wear(ANN, BOOKS);
    yard.acts([Act::Drop(ANN), Act::Return(ANN)]);
    (5..QUACK_TICKS).for_each(|_| yard.press(ANN, QUACK));
    assert_eq!((yard.count(is_a_taunt), yard.player(ANN).points), (1, 2));
    yard.press(ANN, Action::Taunt(Some(TauntId(200))));
    assert_eq!((yard.count(is_a_taunt), yard.player(ANN).points), (1, 4));
}

#[test]
fn staying_put_forces_a_taunt_that_pays_nothing_and_changing_shape_does_not_put_it_off() {
    let mut yard = Yard::seek(2, "");
    let (chair, placed) = yard.piece(CHAIR);
    yard.put(ANN, placed.origin + v(0.0, 0.0, 2.0));
    for tick in 1..45 * 60 {
        yard.press(ANN, if tick % 2 == 0 { Action::Become(chair) } else { Action::Upright });
    }
    assert_eq!(yard.count(is_a_taunt), 0);
    assert!(yard.body(ANN).hider().unwrap().taunts.meter(yard.arena.settings()) > Fx::milli(999));
    yard.wait(1);
    assert_eq!(yard.count(|what| matches!(what, What::Taunted { is_forced: true, .. })), 1);
    assert_eq!(yard.player(ANN).points, 0);
}

#[test]
fn moving_away_or_taunting_empties_the_meter_and_shuffling_about_does_not() {
    let meter_after = |act: &dyn Fn(&mut Yard)| {
        let mut yard = Yard::seek(2, "auto_taunt_seconds=10");
        yard.wait(300);
        act(&mut yard);
        yard.wait(1);
        yard.body(ANN).hider().unwrap().taunts.meter(yard.arena.settings()).to_f64()
    };
    assert!(meter_after(&|yard| yard.put(ANN, v(1.4, 0.0, 0.0))) > 0.5);
    assert!(meter_after(&|yard| yard.put(ANN, v(1.6, 0.0, 0.0))) < 0.01);
    assert!(meter_after(&|yard| yard.press(ANN, QUACK)) < 0.01);
}

#[test]
fn a_shown_face_pays_for_twenty_seconds_and_again_only_after_ten_in_disguise() {
    let mut yard = Yard::seek(2, "auto_taunt_seconds=0");
    yard.wait(120);
    assert_eq!(yard.player(ANN).points, 0, "never having had a disguise pays nothing");
    yard.wear(ANN, CHAIR);
    let show = |yard: &mut Yard, shown_ticks: u32, hidden_ticks: u32| {
        for ticks in [shown_ticks, hidden_ticks] {
            yard.press(ANN, Action::ToggleFace);
            yard.wait(ticks - 1);
        }
        yard.player(ANN).points
    };
    assert_eq!(show(&mut yard, 15 * 60, 1), 15);
    assert_eq!(show(&mut yard, 15 * 60, 599), 20);
    assert_eq!(show(&mut yard, 5 * 60, 600), 20);
    assert_eq!(show(&mut yard, 5 * 60, 1), 25);
}

#[test]
fn the_beacon_pulses_for_every_prop_through_the_last_thirty_seconds() {
    let mut yard = Yard::seek(3, "round_seconds=40");
    yard.wait(599);
    assert_eq!(yard.count(is_a_pulse), 0);
    yard.wait(1);
    assert_eq!(yard.count(is_a_pulse), 2);
    yard.wait(3000);
    assert_eq!(yard.count(is_a_pulse), 2 * 14);
}

#[test]
fn the_beacon_lights_for_the_last_prop_however_and_whenever_the_others_went() {
    let mut left_in_the_hide = Yard::hide(arena(&[], &[], ""), 3);
    left_in_the_hide.acts([Act::Leave(CAT)]);
    assert!(left_in_the_hide.state.next_beacon.is_none());
    left_in_the_hide.wait_for_the_seek();
    assert!(left_in_the_hide.state.next_beacon.is_some());

    let mut fell = Yard::seek(3, "");
    fell.put(CAT, v(0.0, -40.0, 0.0));
    fell.wait(1);
    assert_eq!(fell.count(is_a_pulse), 1);
}

#[test]
fn there_is_no_early_beacon_in_a_duel_and_none_at_all_when_it_is_turned_off() {
    let mut duel = Yard::seek(2, "");
    duel.wait(600);
    let mut off = Yard::seek(3, "beacon_props_left=0 beacon_seconds_left=0 round_seconds=5");
    off.acts([Act::Leave(CAT)]);
    off.wait(400);
    assert_eq!((duel.count(is_a_pulse), off.count(is_a_pulse)), (0, 0));
}

#[test]
fn a_visitor_during_the_hide_does_not_light_a_duels_beacon() {
    let mut yard = Yard::hide(arena(&[], &[], ""), 2);
    yard.acts([joining(CAT, Wish::Any)]);
    yard.acts([Act::Leave(CAT)]);
    yard.wait(300);
    assert_eq!(yard.count(is_a_pulse), 0);
}
