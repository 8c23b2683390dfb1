//! Every setting has an effect, and this is it.

mod experiments;

use std::collections::BTreeSet;
use std::path::Path;

use ph_content::Settings;

use experiments::*;

/// It is given `KEY=VALUE`, plays a little, and says what it saw.
type Experiment = fn(&str) -> String;

/// A value, and what must come of it.
type Case = (&'static str, &'static str);

#[rustfmt::skip]
const TABLE: &[(&str, Experiment, [Case; 2])] = &[
    ("warmup_seconds",           length_of_the_warm_up,     [("1", "1.0 s"), ("3", "3.0 s")]),
    ("hide_seconds",             length_of_the_hide,        [("2", "2.0 s"), ("5", "5.0 s")]),
    ("round_seconds",            length_of_the_seek,        [("2", "2.0 s"), ("7", "7.0 s")]),
    ("intermission_seconds",     length_of_the_result,      [("1", "1.0 s"), ("4", "4.0 s")]),
    ("rounds_per_map",           rounds_played,             [("1", "1 played"), ("3", "3 played")]),
    ("timeout_winner",           winner_at_the_bell,        [("hunters", "Result(Hunters)"), ("draw", "Result(Draw)")]),
    ("players_per_hunter",       hunters_among_twelve,      [("2", "6 hunt"), ("6", "2 hunt")]),
    ("min_hunters",              hunters_among_twelve,      [("1", "4 hunt"), ("7", "7 hunt")]),
    ("max_hunters",              hunters_among_twelve,      [("8", "4 hunt"), ("3", "3 hunt")]),
    ("hunter_pick",              hunters_in_three_rounds,   [("queue", "[2, 2, 2], 6 in all"), ("swap", "[2, 4, 2], 6 in all")]),
    ("allow_side_choice",        rounds_hunted_by_wish,     [("true", "2 of 2"), ("false", "1 of 2")]),
    ("reconnect_seconds",        wait_for_a_dropped_player, [("1", "1.0 s"), ("4", "4.0 s")]),
    ("spectate_camera",          sight_of_a_found_prop,     [("anybody", "may follow 2"), ("own_side", "may follow 1")]),

    ("run_speed",                a_seconds_run,             [("3", "3.0 m"), ("10", "10.0 m")]),
    ("jump_height",              a_jump,                    [("0.4", "0.4 m for 0.4 s"), ("2.5", "2.5 m for 1.0 s")]),
    ("gravity",                  a_fall_of_ten_metres,      [("5", "2.0 s"), ("20", "1.0 s")]),

    ("disguise_reach",           becoming_a_far_chair,      [("3", "Some(OutOfReach)"), ("6", "None")]),
    ("prop_min_dimension",       what_can_be_worn,          [("0.3", "books, chair, sofa"), ("0.4", "TooSmall, chair, sofa")]),
    ("prop_max_volume",          what_can_be_worn,          [("2.3", "books, chair, sofa"), ("2.2", "books, chair, TooBig")]),
    ("banned_props",             what_can_be_worn,          [("furniture_books", "Banned, chair, sofa"), ("furniture_chair", "books, Banned, sofa")]),
    // The three are of 0.018, 0.229 and 2.249 cubic metres.
    ("prop_health_scale",        health_of_disguises,       [("190", "[31, 98, 200]"), ("100", "[16, 51, 144]")]),
    ("prop_health_exponent",     health_of_disguises,       [("0", "[190, 190, 190]"), ("1", "[10, 43, 200]")]),
    ("prop_health_min",          health_of_disguises,       [("50", "[50, 98, 200]"), ("120", "[120, 120, 200]")]),
    ("prop_health_max",          health_of_disguises,       [("50", "[31, 50, 50]"), ("500", "[31, 98, 274]")]),
    ("tilt_step",                tilt_after_four_presses,   [("5", "20 and -20"), ("20", "80 and -80")]),
    ("max_tilt",                 tilt_after_four_presses,   [("25", "25 and -25"), ("180", "60 and -60")]),
    ("reveal_points_per_second", pay_for_a_face,            [("1", "5 points"), ("7", "35 points")]),
    ("reveal_paid_seconds",      pay_for_a_face,            [("2", "2 points"), ("4", "4 points")]),
    ("reveal_cooldown",          pay_for_a_face_twice,      [("2", "4 points"), ("4", "2 points")]),

    ("hunter_health",            health_after_a_wrong_shot, [("100", "98 left"), ("30", "28 left")]),
    ("hunter_weapons",           weapons_held,              [("smg,hatchet", "[Smg, Smg, Hatchet]"), ("shotgun", "[Shotgun, Shotgun, Shotgun]")]),
    ("decoy_penalty",            health_after_a_wrong_shot, [("0.5", "95 left"), ("3", "70 left")]),
    ("decoy_penalty_min",        health_after_a_wrong_shot, [("0", "98 left"), ("15", "85 left")]),

    ("taunt_range",              a_taunt_from_twenty_metres, [("19", "0 heard"), ("21", "1 heard")]),
    ("taunt_points",             pay_for_a_taunt,           [("0", "0 points"), ("9", "9 points")]),
    ("taunt_cooldown",           gap_between_whistles,      [("0", "1.2 s"), ("3", "4.2 s")]),
    ("auto_taunt_radius",        forced_taunts_of_a_pacer,  [("1", "0 forced"), ("5", "1 forced")]),
    ("auto_taunt_seconds",       wait_for_a_forced_taunt,   [("3", "3.0 s"), ("0", "never")]),
    ("forced_taunt_points",      pay_for_a_forced_taunt,    [("0", "0 points"), ("4", "4 points")]),
    ("beacon_seconds_left",      wait_for_the_beacon,       [("4", "6.0 s"), ("0", "never")]),
    ("beacon_props_left",        props_left_at_the_beacon,  [("1", "1 left"), ("3", "3 left")]),
    ("beacon_period",            gap_between_pulses,        [("0.5", "0.5 s"), ("3", "3.0 s")]),

    // One prop is found, and the other lasts.
    ("winner_points",            points_after_a_round,      [("0", "found 0, hunter 5, survivor 5"), ("30", "found 30, hunter 5, survivor 35")]),
    ("find_points",              points_after_a_round,      [("0", "found 10, hunter 0, survivor 15"), ("8", "found 10, hunter 8, survivor 15")]),
    ("survive_points",           points_after_a_round,      [("0", "found 10, hunter 5, survivor 10"), ("7", "found 10, hunter 5, survivor 17")]),

    ("preset",                   clones_left,               [("classic", "0 seen"), ("party", "2 seen")]),
    ("clones_per_round",         clones_left,               [("1", "1 seen"), ("3", "3 seen")]),
    ("heal_on_find",             health_after_a_find,       [("0", "50 left"), ("30", "80 left")]),
    ("found_props_hunt",         side_of_a_found_prop,      [("false", "None"), ("true", "Some(Hunters)")]),
    ("last_prop_weapon",         shot_of_the_last_prop,     [("none", "100 left"), ("smg", "90 left")]),
    ("furniture_shuffle",        a_shot_at_the_books,       [("0", "1 hit"), ("1", "0 hit")]),
];

/// What only the host acts on, each with the file and the test that show it.
const ELSEWHERE: &[(&str, &str, &str)] = &[(
    "minimum_players",
    "tools/sim/tests/sim/coming_and_going.rs",
    "an_empty_server_stands_still_and_a_lobby_waits_for_its_host",
)];

#[test]
fn each_setting_has_its_effect_at_two_values() {
    let mut wrong = Vec::new();
    for (key, experiment, cases) in TABLE {
        assert_ne!(cases[0].1, cases[1].1, "{key} must make a difference");
        for (value, expected) in cases {
            let seen = experiment(&format!("{key}={value}"));
            if seen != *expected {
                wrong.push(format!("{key}={value} gave {seen}, and not {expected}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_setting_is_in_the_table_or_names_its_test_elsewhere() {
    for (key, file, test) in ELSEWHERE {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(file);
        let source = std::fs::read_to_string(path).unwrap();
        let body = source.split("#[test]").find(|body| body.contains(&format!("fn {test}()")));
        assert!(
            body.is_some_and(|body| body.contains(key)),
            "{file} has no {test} that sets {key}"
        );
    }
    let tested: BTreeSet<&str> =
        TABLE.iter().map(|row| row.0).chain(ELSEWHERE.iter().map(|row| row.0)).collect();
    let all: BTreeSet<&str> = Settings::list().iter().map(|setting| setting.key).collect();
    assert_eq!(Vec::from_iter(all.symmetric_difference(&tested)), [&""; 0]);
}
