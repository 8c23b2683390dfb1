//! Reviewing the sample match, and one that was recorded under earlier rules.

use std::io::Cursor;
use std::sync::Arc;

use ph_lockstep::{Simulation, Tick};
use ph_math::{Fx, Vec3};
use ph_record::{Playback, Recording};
use ph_recording::MatchFormat;
use ph_review::{Control, Layer, MarkKind, Review, Tape, Way};
use ph_rules::{Phase, PlayerId, PropHunt, Side, View, Viewer, What};

const SAMPLE: &[u8] = include_bytes!("../../../replays/match.rec");
const OF_RULES_1: &[u8] = include_bytes!("../../../golden/archive/rules-1.rec");
/// The true feet at every 23rd tick, from the build that made the recording.
const POSES_OF_RULES_1: &str = include_str!("../../../golden/archive/rules-1.poses.jsonl");

fn open(bytes: &[u8]) -> Arc<Recording> {
    Arc::new(Recording::open(Cursor::new(bytes.to_vec())).unwrap())
}

fn review(bytes: &[u8]) -> Review {
    let recording = Recording::open(Cursor::new(bytes.to_vec())).unwrap();
    Review::new(Tape::of(recording).unwrap(), Tick(0)).unwrap()
}

/// The sample match as a later build, with other rules, would see it.
fn under_other_rules(bytes: &[u8]) -> Vec<u8> {
    let mut header: ph_record::Header =
        serde_json::from_str(&serde_json::to_string(open(bytes).header()).unwrap()).unwrap();
    header.rules += 1;
    let mut edited = Vec::new();
    ph_record::Writer::new(&mut edited, &header).unwrap();
    let header_bytes = 34 + u32::from_le_bytes(bytes[22..26].try_into().unwrap()) as usize;
    [&edited, &bytes[header_bytes..]].concat()
}

#[test]
fn a_recording_from_before_the_states_types_changed_plays_within_two_centimetres() {
    let mut review = review(OF_RULES_1);
    assert!(review.tape.recording.header().rules < PropHunt::RULES);
    assert!(review.tape.notice(Tick(1)).unwrap().contains("from the track"));
    let mut compared = 0;
    for line in POSES_OF_RULES_1.lines() {
        let (tick, poses): (Tick, Vec<(PlayerId, Vec3)>) = serde_json::from_str(line).unwrap();
        review.go_to(tick);
        assert_eq!(review.view().sightings.len(), poses.len());
        for (player, feet) in poses {
            let shown = review.view().sighting_of(player).unwrap().figure.feet;
            assert!(shown.is_within(Fx::milli(20), feet), "{player:?} at {tick}");
            compared += 1;
        }
    }
    assert!(compared > 400);
}

#[test]
fn the_track_has_the_clones_and_the_shuffle() {
    for bytes in [
        &include_bytes!("../../../golden/party.rec")[..],
        include_bytes!("../../../golden/shuffle.rec"),
    ] {
        let mut played = review(bytes);
        let mut tracked = review(&under_other_rules(bytes));
        let mut differed = false;
        for tick in (1..played.summary().last_tick.0).step_by(7).map(Tick) {
            let [a, b] = [&mut played, &mut tracked].map(|review| {
                review.go_to(tick);
                let clones = review.view().sightings.iter().filter(|each| each.identity.is_none());
                let figures = clones.map(|clone| clone.figure);
                let rounded =
                    figures.map(|it| (it.feet.to_array().map(Fx::round), it.shape, it.yaw));
                (review.view().shuffle, rounded.collect::<Vec<_>>())
            });
            assert_eq!(a, b, "at {tick}");
            differed |= a != Default::default();
        }
        assert!(differed);
    }
}

#[test]
fn the_track_shows_the_beacon_lit_for_just_as_long_as_it_was() {
    for bytes in [SAMPLE, include_bytes!("../../../golden/admin.rec")] {
        let (played, tracked) = (review(bytes), review(&under_other_rules(bytes)));
        let [lit, shown] = [played, tracked].map(|mut review| {
            let is_lit = |tick: &u32| {
                review.go_to(Tick(*tick));
                review.view().is_beacon_lit
            };
            (1..=open(bytes).last_tick().0).filter(is_lit).collect::<Vec<_>>()
        });
        assert!(!lit.is_empty());
        assert_eq!(lit, shown);
    }
}

#[test]
fn a_body_in_the_track_keeps_its_handle_when_others_come_and_go() {
    let bytes = under_other_rules(include_bytes!("../../../golden/coming-and-going.rec"));
    let (mut review, mut handles) = (review(&bytes), std::collections::BTreeMap::new());
    for tick in 1..=review.summary().last_tick.0 {
        review.go_to(Tick(tick));
        for body in &review.view().sightings {
            let player = body.identity.unwrap().player;
            assert_eq!(*handles.entry(player).or_insert(body.handle), body.handle, "at {tick}");
        }
    }
    assert!(handles.len() > 3);
}

#[test]
fn the_track_tells_the_same_story_as_the_simulation_of_a_whole_match_or_a_cut() {
    let mut part = Vec::new();
    ph_record::cut::<MatchFormat>(&open(SAMPLE), Tick(1000)..=Tick(1500), &mut part).unwrap();
    for bytes in [SAMPLE, &part] {
        let (mut played, mut tracked) = (review(bytes), review(&under_other_rules(bytes)));
        for tick in played.tick().0..=played.summary().last_tick.0 {
            played.go_to(Tick(tick));
            tracked.go_to(Tick(tick));
            let outline = |view: &View| {
                let kinds = view
                    .events
                    .iter()
                    .map(|event| (event.player, std::mem::discriminant(&event.what)));
                let ends = view.phase.is_in_play().then_some(view.phase_ends);
                (view.round, view.phase, ends, view.standings.clone(), kinds.collect::<Vec<_>>())
            };
            assert_eq!(outline(played.view()), outline(tracked.view()), "at {tick}");
            for body in &played.view().sightings {
                let shown = tracked.view().sighting_of(body.identity.unwrap().player).unwrap();
                assert_eq!((shown.side, shown.figure.shape), (body.side, body.figure.shape));
                assert!(shown.figure.feet.is_within(Fx::milli(20), body.figure.feet));
                assert!((shown.figure.yaw - body.figure.yaw).steps().abs() <= 60);
            }
        }
    }
}

#[test]
fn playing_backwards_at_any_speed_shows_the_views_of_playing_forwards() {
    let mut playback = Playback::<MatchFormat>::new(open(SAMPLE)).unwrap();
    let mut review = review(SAMPLE);
    review.apply(Control::Reverse);
    assert_eq!(review.tick(), review.summary().last_tick);
    (0..9).for_each(|_| review.apply(Control::Speed(Way::On)));
    assert_eq!(review.speed(), -16.0);
    while review.is_playing {
        review.play(0.13);
        playback.seek(review.tick()).unwrap();
        let runner = playback.runner();
        let expected =
            View::new(runner.content(), &runner.now().state, runner.events(), Viewer::Reviewer);
        assert!(*review.view() == expected);
    }
    assert_eq!(review.tick(), Tick(1));
}

#[test]
fn a_hunter_knew_nothing_of_the_props_during_the_hide_and_no_names_after_it() {
    for bytes in [SAMPLE, &under_other_rules(SAMPLE)] {
        let mut review = review(bytes);
        let seek = review.summary().rounds[0].seek_tick.unwrap();
        review.go_to(seek - 1);
        let hunter = review.view().standings.iter().find(|each| each.side == Some(Side::Hunters));
        review.choose(hunter.unwrap().id);
        let props = |review: &Review| {
            let props = review.view().sightings.iter().filter(|body| body.side == Side::Props);
            props.map(|body| body.identity.is_some()).collect::<Vec<_>>()
        };
        assert_eq!(props(&review), [true; 4]);
        review.apply(Control::Toggle(Layer::Knowledge));
        assert_eq!(props(&review), [true; 0]);
        review.apply(Control::Step(Way::On));
        assert_eq!((review.view().phase, props(&review)), (Phase::Seek, vec![false; 4]));
    }
}

#[test]
fn the_event_keys_stop_at_each_find_and_choose_the_finder() {
    let mut review = review(SAMPLE);
    review.apply(Control::PlayOrPause);
    while review.read_marks() {}
    let finds = review.marks.all().iter().filter(|mark| mark.kind == MarkKind::Find).count();
    let mut seen = 0;
    for _ in review.marks.all().to_vec() {
        let before = review.tick();
        review.apply(Control::Mark(Way::On));
        for event in review.view().events.iter().filter(|_| review.tick() > before) {
            if let What::Out { by: Some(finder), .. } = event.what {
                assert_eq!(review.chosen, Some(finder));
                seen += 1;
            }
        }
    }
    assert!(finds > 0 && seen == finds);
}

#[test]
fn a_flipped_bit_costs_one_chunk_and_the_track_shows_the_rest_of_its_span() {
    let whole = open(SAMPLE);
    let damaged = whole.chunks().iter().filter(|entry| entry.has_keyframe()).nth(3).unwrap();
    let mut bytes = SAMPLE.to_vec();
    let is_its_head =
        |head: &[u8]| head.starts_with(b"\xb1ok") && head[4..] == damaged.start().0.to_le_bytes();
    let head = bytes.windows(8).position(is_its_head).unwrap();
    bytes[head + 200] ^= 1;

    let mut review = review(&bytes);
    let mut at = |tick| {
        review.go_to(tick);
        (review.view().sightings.is_empty(), review.tape.notice(tick).unwrap_or_default())
    };
    assert_eq!(at(damaged.start()), (false, String::new()));
    let (is_empty, notice) = at(damaged.last());
    assert!(
        is_empty
            && notice.starts_with(&format!("ticks {} to {}", damaged.start() + 1, damaged.last()))
    );
    let (is_empty, notice) = at(damaged.last() + 1);
    assert!(!is_empty && notice.starts_with("shown from the track"));
    assert_eq!(at(damaged.start() + 526), (false, String::new()));
}

#[test]
fn after_a_click_on_a_find_the_first_to_be_followed_is_the_finder() {
    let mut review = review(SAMPLE);
    while review.read_marks() {}
    let find = *review.marks.all().iter().find(|mark| mark.kind == MarkKind::Find).unwrap();
    let What::Out { by, .. } = find.event.what else { panic!("{find:?}") };
    review.go_to_mark(find);
    review.apply(Control::Follow(Way::On));
    assert_eq!(review.followed().and_then(|body| Some(body.identity?.player)), by);
    review.apply(Control::Follow(Way::On));
    assert_ne!(review.chosen, by);
}

#[test]
fn damage_in_the_middle_is_told_at_the_start() {
    let mut bytes = SAMPLE.to_vec();
    bytes.drain(SAMPLE.len() / 2..SAMPLE.len() / 2 + 5000);
    assert!(review(SAMPLE).damage().is_none() && review(&bytes).damage().is_some());
}

#[test]
fn a_match_that_is_saved_while_it_is_played_is_not_incomplete() {
    let saved = ph_recording::ended_here(&SAMPLE[..SAMPLE.len() / 2]).unwrap();
    let recording = open(&saved);
    assert!(
        recording.is_complete()
            && recording.last_tick() == open(&SAMPLE[..SAMPLE.len() / 2]).last_tick()
    );
    ph_record::verify::<MatchFormat>(
        &recording,
        Tick(0)..=Tick(u32::MAX),
        std::num::NonZero::<usize>::MIN,
    )
    .unwrap();
    assert_eq!(ph_recording::ended_here(SAMPLE).unwrap(), SAMPLE);
}
