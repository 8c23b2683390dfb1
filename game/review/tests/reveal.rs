//! The reveal of the round that `golden/reveal.scene` tells of.

use ph_review::{Exhibit, Reveal};
use ph_rules::{Cause, PlayerId, TICK_RATE, What};

const ROUND: &[u8] = include_bytes!("../../../golden/reveal.rec");
const ANN: PlayerId = PlayerId(0);
const CAT: PlayerId = PlayerId(1);
const DOT: PlayerId = PlayerId(2);
const BOB: PlayerId = PlayerId(3);

/// Each exhibit in turn, and the number of times that a find is seen.
fn programme(seconds: u32) -> (Vec<Exhibit>, usize) {
    let mut reveal = Reveal::new(ROUND, 1, seconds * TICK_RATE).unwrap();
    let moments: Vec<_> = (0..).map_while(|tick| reveal.at(tick)).collect();
    assert!(moments.len() <= (seconds * TICK_RATE) as usize);
    let events = moments.iter().flat_map(|(.., view)| &view.events);
    let finds =
        events.filter(|event| matches!(event.what, What::Out { cause: Cause::Found, .. })).count();
    (moments.iter().filter(|(_, age, _)| *age == 0).map(|(exhibit, ..)| *exhibit).collect(), finds)
}

#[test]
fn it_shows_the_last_find_and_then_each_survivor_that_there_is_time_for() {
    let find = Exhibit::LastFind { hunter: BOB, prop: CAT };
    let [ann, dot] = [ANN, DOT].map(Exhibit::Survivor);
    assert_eq!(programme(8), (vec![find, ann, dot], 1));
    assert_eq!(programme(4), (vec![find, ann], 1));
    assert_eq!(programme(2), (vec![ann, dot], 0));
    assert_eq!(programme(0), (vec![], 0));
}

#[test]
fn the_awards_go_to_who_was_stared_at_who_was_brushed_past_and_who_shot_the_table() {
    let awards = Reveal::new(ROUND, 1, 0).unwrap().awards;
    let told: Vec<_> =
        awards.iter().map(|award| (award.title, award.player, award.reason.as_str())).collect();
    assert_eq!(
        told,
        [
            ("Boldest spot", ANN, "6 s in plain sight"),
            ("Closest call", DOT, "a hunter 1.0 m away"),
            ("Most furniture harmed", BOB, "3 innocent hits")
        ]
    );
}

#[test]
fn there_is_none_until_the_rounds_end_has_come() {
    assert!(
        [0, 100, ROUND.len() / 2]
            .into_iter()
            .all(|length| Reveal::new(&ROUND[..length], 1, 480).is_none())
    );
    assert!(Reveal::new(ROUND, 2, 480).is_none());
}
