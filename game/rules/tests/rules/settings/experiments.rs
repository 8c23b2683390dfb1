//! Small games, each played under one setting. Each says what it saw.

use std::collections::BTreeSet;

use crate::rounds::draws;
use crate::yard::*;

/// No experiment waits for longer than this.
const PATIENCE_TICKS: u32 = 20 * TICK_RATE;
const WHISTLE: Action = Action::Taunt(Some(TauntId(0)));

/// How long it takes, to a tenth of a second, while `tick` is called for each tick.
fn time_of(yard: &mut Yard, tick: impl Fn(&mut Yard), is_over: impl Fn(&Yard) -> bool) -> String {
    let taken = (1..=PATIENCE_TICKS).find(|_| {
        tick(yard);
        is_over(yard)
    });
    taken
        .map_or("never".into(), |ticks| format!("{:.1} s", f64::from(ticks) / f64::from(TICK_RATE)))
}

fn time_until(yard: &mut Yard, is_over: impl Fn(&Yard) -> bool) -> String {
    time_of(yard, |yard| yard.wait(1), is_over)
}

fn has_a_taunt(yard: &Yard) -> bool {
    yard.events.iter().any(|event| matches!(event.what, What::Taunted { .. }))
}

fn has_a_pulse(yard: &Yard) -> bool {
    yard.events.iter().any(|event| matches!(event.what, What::Beacon { .. }))
}

fn points_of_ann(yard: &Yard) -> String {
    format!("{} points", yard.player(ANN).points)
}

fn short_rounds(wishes: &[Wish], setting: &str) -> Yard {
    Yard::warm_up(arena(&[], &[], &format!("round_seconds=1 {setting}")), wishes)
}

fn after_a_short_round(setting: &str) -> Yard {
    let mut yard = Yard::seek(2, &format!("round_seconds=1 {setting}"));
    yard.wait(TICK_RATE);
    yard
}

/// Bob, with half his health, has shot Ann, and Cat is still in.
fn after_a_find(settings: &str) -> Yard {
    let mut yard = Yard::seek(3, settings);
    yard.body_mut(BOB).health = Health(Fx::HALF);
    [(ANN, v(0.0, 0.0, 0.0)), (BOB, v(0.0, 0.0, 5.0)), (CAT, v(20.0, 0.0, 0.0))]
        .into_iter()
        .for_each(|(player, feet)| yard.put(player, feet));
    (0..10).for_each(|_| yard.shoot(BOB, v(0.0, 1.2, 0.0)));
    yard
}

fn as_a_chair(settings: &str) -> Yard {
    let mut yard = Yard::seek(2, settings);
    yard.wear(ANN, CHAIR);
    yard
}

/// Ann shows her face for so long, and then hides it again.
fn show_face(yard: &mut Yard, seconds: u32) {
    yard.press(ANN, Action::ToggleFace);
    yard.wait(seconds * TICK_RATE);
    yard.press(ANN, Action::ToggleFace);
}

// Rounds.

pub(super) fn length_of_the_warm_up(setting: &str) -> String {
    time_until(&mut short_rounds(&[Wish::Any; 2], setting), |yard| yard.state.is_round_due())
}

pub(super) fn length_of_the_hide(setting: &str) -> String {
    time_until(&mut Yard::hide(arena(&[], &[], setting), 2), |yard| yard.state.phase == Phase::Seek)
}

pub(super) fn length_of_the_seek(setting: &str) -> String {
    time_until(&mut Yard::seek(2, setting), |yard| yard.state.phase != Phase::Seek)
}

pub(super) fn length_of_the_result(setting: &str) -> String {
    time_until(&mut after_a_short_round(setting), |yard| yard.state.is_round_due())
}

pub(super) fn rounds_played(setting: &str) -> String {
    let mut yard = short_rounds(&[Wish::Any; 2], setting);
    (0..PATIENCE_TICKS).for_each(|_| yard.acts([Act::StartRound([1; 32])]));
    format!("{} played", yard.count(|what| matches!(what, What::RoundEnded { .. })))
}

pub(super) fn winner_at_the_bell(setting: &str) -> String {
    format!("{:?}", after_a_short_round(setting).state.phase)
}

pub(super) fn hunters_among_twelve(setting: &str) -> String {
    format!("{} hunt", draws(&[Wish::Any; 12], setting, 1)[0].len())
}

pub(super) fn hunters_in_three_rounds(setting: &str) -> String {
    let rounds = draws(&[Wish::Any; 6], setting, 3);
    let counts: Vec<usize> = rounds.iter().map(Vec::len).collect();
    format!("{counts:?}, {} in all", BTreeSet::from_iter(rounds.concat()).len())
}

pub(super) fn rounds_hunted_by_wish(setting: &str) -> String {
    let rounds = draws(&[Wish::Hunter, Wish::Prop], setting, 2);
    format!("{} of 2", rounds.iter().filter(|hunters| hunters.contains(&ANN.0)).count())
}

pub(super) fn wait_for_a_dropped_player(setting: &str) -> String {
    let mut yard = Yard::seek(3, setting);
    yard.acts([Act::Drop(ANN)]);
    time_until(&mut yard, |yard| yard.state.player(ANN).is_none())
}

pub(super) fn sight_of_a_found_prop(setting: &str) -> String {
    let known =
        after_a_find(setting).view(ANN).sightings.into_iter().filter_map(|body| body.identity);
    format!("may follow {}", known.filter(|who| who.may_follow).count())
}

// Moving.

pub(super) fn a_seconds_run(setting: &str) -> String {
    let mut yard = Yard::seek(2, setting);
    yard.run(ANN, Vec3::X, TICK_RATE);
    let [start, ..] = yard.feet(ANN);
    yard.run(ANN, Vec3::X, TICK_RATE);
    format!("{:.1} m", yard.feet(ANN)[0] - start)
}

pub(super) fn a_jump(setting: &str) -> String {
    let mut yard = Yard::seek(2, setting);
    yard.control(&[(ANN, Controls { jump: true, ..Controls::default() })]);
    let time = time_until(&mut yard.clone(), is_on_the_floor);
    let heights = (0..TICK_RATE).map(|_| (yard.wait(1), yard.feet(ANN)[1]).1);
    format!("{:.1} m for {time}", heights.fold(0.0, f64::max))
}

pub(super) fn a_fall_of_ten_metres(setting: &str) -> String {
    let mut yard = Yard::seek(2, setting);
    yard.put(ANN, v(0.0, 10.0, 0.0));
    time_until(&mut yard, is_on_the_floor)
}

fn is_on_the_floor(yard: &Yard) -> bool {
    yard.feet(ANN)[1] < 0.01
}

// Disguises.

pub(super) fn becoming_a_far_chair(setting: &str) -> String {
    let mut yard = Yard::seek(2, setting);
    let (chair, placed) = yard.piece(CHAIR);
    yard.put(ANN, placed.origin + v(0.0, 0.0, 5.0));
    yard.press(ANN, Action::Become(chair));
    assert_eq!(yard.body(ANN).worn().is_some(), yard.refusal().is_none());
    format!("{:?}", yard.refusal())
}

fn wearing_each<T>(setting: &str, see: impl Fn(&Yard) -> T) -> [T; 3] {
    [BOOKS, CHAIR, SOFA].map(|kind| {
        let mut yard = Yard::seek(2, setting);
        yard.wear(ANN, kind);
        see(&yard)
    })
}

pub(super) fn what_can_be_worn(setting: &str) -> String {
    let outcome = |yard: &Yard| match yard.body(ANN).worn() {
        Some(worn) => yard.arena.kind(worn.kind).prop.title.to_lowercase(),
        None => format!("{:?}", yard.refusal().unwrap()),
    };
    wearing_each(setting, outcome).join(", ")
}

pub(super) fn health_of_disguises(setting: &str) -> String {
    format!("{:?}", wearing_each(setting, |yard| yard.health(ANN)))
}

pub(super) fn tilt_after_four_presses(setting: &str) -> String {
    let mut yard = as_a_chair(setting);
    for action in [Action::Tilt(Way::More), Action::Lean(Way::Less)].repeat(4) {
        yard.press(ANN, action);
    }
    let worn = yard.body(ANN).worn().unwrap();
    format!("{} and {}", worn.tilt, worn.lean)
}

pub(super) fn pay_for_a_face(setting: &str) -> String {
    let mut yard = as_a_chair(setting);
    show_face(&mut yard, 5);
    points_of_ann(&yard)
}

/// With three seconds in disguise between.
pub(super) fn pay_for_a_face_twice(setting: &str) -> String {
    let mut yard = as_a_chair(&format!("reveal_paid_seconds=2 {setting}"));
    show_face(&mut yard, 2);
    yard.wait(3 * TICK_RATE);
    show_face(&mut yard, 2);
    points_of_ann(&yard)
}

// Hunting.

pub(super) fn health_after_a_wrong_shot(setting: &str) -> String {
    let mut yard = Yard::seek(2, setting);
    let sofa = yard.piece(SOFA).1.origin;
    yard.put(BOB, sofa + v(0.0, 0.0, 3.0));
    yard.shoot(BOB, sofa + v(0.0, 0.3, 0.0));
    format!("{} left", yard.health(BOB))
}

/// After asking for each in turn.
pub(super) fn weapons_held(setting: &str) -> String {
    let mut yard = Yard::seek(2, setting);
    let held = [Weapon::Smg, Weapon::Shotgun, Weapon::Hatchet].map(|weapon| {
        yard.press(BOB, Action::Hold(weapon));
        yard.body(BOB).arms().unwrap().held
    });
    format!("{held:?}")
}

pub(super) fn points_after_a_round(setting: &str) -> String {
    let mut yard = after_a_find(&format!("round_seconds=3 {setting}"));
    yard.wait(3 * TICK_RATE);
    let [found, hunter, survivor] = [ANN, BOB, CAT].map(|player| yard.player(player).points);
    format!("found {found}, hunter {hunter}, survivor {survivor}")
}

// Taunts and the beacon.

pub(super) fn a_taunt_from_twenty_metres(setting: &str) -> String {
    let mut yard = Yard::seek(2, setting);
    yard.put(ANN, v(0.0, 0.0, 0.0));
    yard.put(BOB, v(20.0, 0.0, 0.0));
    yard.press(ANN, WHISTLE);
    let heard = yard.view(BOB).events.into_iter();
    format!("{} heard", heard.filter(|event| matches!(event.what, What::Taunted { .. })).count())
}

pub(super) fn pay_for_a_taunt(setting: &str) -> String {
    let mut yard = as_a_chair(setting);
    yard.press(ANN, WHISTLE);
    points_of_ann(&yard)
}

pub(super) fn gap_between_whistles(setting: &str) -> String {
    let mut yard = Yard::seek(2, setting);
    yard.press(ANN, WHISTLE);
    time_of(&mut yard, |yard| yard.press(ANN, WHISTLE), has_a_taunt)
}

/// Ann runs about three metres to and fro, for a little longer than she may stay in one place.
pub(super) fn forced_taunts_of_a_pacer(setting: &str) -> String {
    let mut yard = Yard::seek(2, &format!("auto_taunt_seconds=3 {setting}"));
    for way in [Vec3::X, -Vec3::X].repeat(4) {
        yard.run(ANN, way, TICK_RATE / 2);
    }
    format!("{} forced", yard.count(|what| matches!(what, What::Taunted { is_forced: true, .. })))
}

pub(super) fn wait_for_a_forced_taunt(setting: &str) -> String {
    time_until(&mut Yard::seek(2, setting), has_a_taunt)
}

pub(super) fn pay_for_a_forced_taunt(setting: &str) -> String {
    let mut yard = as_a_chair(&format!("auto_taunt_seconds=1 {setting}"));
    assert_eq!(time_until(&mut yard, has_a_taunt), "1.0 s");
    points_of_ann(&yard)
}

/// In a seek of ten seconds.
pub(super) fn wait_for_the_beacon(setting: &str) -> String {
    time_until(&mut Yard::seek(2, &format!("round_seconds=10 {setting}")), has_a_pulse)
}

/// Five props leave, one by one.
pub(super) fn props_left_at_the_beacon(setting: &str) -> String {
    let mut yard = Yard::seek(6, &format!("max_hunters=1 {setting}"));
    for id in 2..6 {
        if !has_a_pulse(&yard) {
            yard.acts([Act::Leave(PlayerId(id))]);
        }
    }
    assert!(has_a_pulse(&yard));
    format!("{} left", yard.state.alive(Side::Props))
}

pub(super) fn gap_between_pulses(setting: &str) -> String {
    let mut yard = Yard::seek(2, &format!("beacon_seconds_left=299 {setting}"));
    assert_eq!(time_until(&mut yard, has_a_pulse), "1.0 s");
    time_until(&mut yard, has_a_pulse)
}

// The party's rules.

/// Ann tries five times, and Bob counts.
pub(super) fn clones_left(setting: &str) -> String {
    let mut yard = as_a_chair(setting);
    let before = yard.view(BOB).sightings.len();
    (0..5).for_each(|_| yard.press(ANN, Action::Clone));
    format!("{} seen", yard.view(BOB).sightings.len() - before)
}

pub(super) fn health_after_a_find(setting: &str) -> String {
    format!("{} left", after_a_find(setting).health(BOB))
}

pub(super) fn side_of_a_found_prop(setting: &str) -> String {
    format!("{:?}", after_a_find(setting).player(ANN).body.map(|body| body.side()))
}

pub(super) fn shot_of_the_last_prop(setting: &str) -> String {
    let mut yard = after_a_find(setting);
    yard.body_mut(BOB).health = Health::FULL;
    yard.shoot(CAT, v(0.0, 1.2, 5.0));
    format!("{} left", yard.health(BOB))
}

pub(super) fn a_shot_at_the_books(setting: &str) -> String {
    let mut yard = Yard::seek(2, setting);
    let books = yard.piece(BOOKS).1.origin;
    yard.put(BOB, books + v(0.0, 0.0, 3.0));
    yard.shoot(BOB, books + v(0.0, 0.1, 0.0));
    format!("{} hit", yard.count(|what| matches!(what, What::Decoy { .. })))
}
