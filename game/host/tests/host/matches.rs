use std::collections::BTreeSet;

use ph_lockstep::{Runner, Tick};
use ph_math::{Angle, Rng};
use ph_record::{Format, Playback};
use ph_recording::{MatchFormat, Summary};
use ph_rules::{Act, Action, Aim, Controls, Lag, Phase, PlayerId, PropHunt, TickInput, What, Wish};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const BRISK: &str = "minimum_players=8 warmup_seconds=1 hide_seconds=6 round_seconds=25 intermission_seconds=1 rounds_per_map=2";

fn bots(host: &Host) -> usize {
    host.state().players.iter().filter(|player| player.is_bot).count()
}

#[test]
fn the_same_seed_plays_the_same_match_and_another_does_not() {
    let final_hash = |seed| {
        let mut host = host(practice_house(), seed, BRISK);
        play(&mut host, |_| {});
        host.runner().now().hash
    };
    assert_eq!(final_hash(1), final_hash(1));
    assert_ne!(final_hash(1), final_hash(2));
}

#[test]
fn each_round_has_a_fresh_seed_and_a_keyframe_just_before_it() {
    let mut host = host(practice_house(), 1, BRISK);
    play(&mut host, |_| {});
    let recording = recording_of(&mut host);
    let mut seeds = BTreeSet::new();
    for round in Summary::read(&recording).unwrap().rounds {
        let entry = recording.chunk_at(round.first_tick).unwrap();
        assert!(entry.has_keyframe() && entry.start() + 1 == round.first_tick);
        let [Act::StartRound(seed)] = recording.inputs::<MatchFormat>(entry).unwrap()[0].acts[..]
        else {
            panic!()
        };
        seeds.insert(seed);
    }
    assert_eq!(seeds.len(), 2);
}

#[test]
fn bots_fill_the_match_and_a_spare_one_leaves_only_between_rounds() {
    let mut host = host(
        practice_house(),
        1,
        "warmup_seconds=0 hide_seconds=1 round_seconds=1 intermission_seconds=1",
    );
    (0..5).for_each(|_| host.tick());
    assert_eq!((host.state().phase, bots(&host)), (Phase::Hide, 4));
    let ann = host.join("Ann".parse().unwrap(), Wish::Any);
    while !host.state().is_round_due() {
        host.tick();
        assert_eq!(bots(&host), 4);
    }
    (0..2).for_each(|_| host.tick());
    assert_eq!((host.state().round, bots(&host)), (2, 3));
    host.act(Act::Leave(ann));
    (0..2).for_each(|_| host.tick());
    assert_eq!(bots(&host), 4);
}

#[test]
fn a_player_who_sends_an_act_every_tick_holds_nothing_up() {
    let mut host = host(practice_house(), 1, "warmup_seconds=0.1");
    let ann = host.join("Ann".parse().unwrap(), Wish::Any);
    for _ in 0..10 {
        host.act(Act::Wish(ann, Wish::Prop));
        host.tick();
    }
    assert_eq!((host.state().phase, bots(&host)), (Phase::Hide, 3));
}

#[test]
fn controls_are_kept_when_a_leaver_stops_the_round_from_starting() {
    let mut host = host(practice_house(), 1, "minimum_players=0 warmup_seconds=0.1");
    let [ann, bob] = ["Ann", "Bob"].map(|name| host.join(name.parse().unwrap(), Wish::Any));
    while !host.state().is_round_due() {
        host.tick();
    }
    let aim = Aim { yaw: Angle::degrees(77), pitch: Angle::ZERO };
    host.control(ann, Controls::idle(aim));
    host.act(Act::Leave(bob));
    host.tick();
    assert_eq!((host.state().phase, host.view(ann).body.unwrap().aim), (Phase::WarmUp, aim));
}

#[test]
fn controls_from_more_people_than_there_are_seats_leave_the_recording_readable() {
    let mut host = host(practice_house(), 1, "minimum_players=0");
    let crowd = [(); 70].map(|()| host.join("Ann".parse().unwrap(), Wish::Any));
    host.tick();
    crowd.into_iter().for_each(|player| host.control(player, Controls::default()));
    host.tick();
    let recording = recording_of(&mut host);
    let inputs = recording.inputs::<MatchFormat>(&recording.chunks()[0]).unwrap();
    assert_eq!(inputs[1].controls.len(), 64);
}

#[test]
fn a_tick_allocates_nothing() {
    for players in [16, 64] {
        let mut host = host(practice_house(), 1, &format!("{BRISK} minimum_players={players}"));
        play(&mut host, |_| {});
        let recording = recording_of(&mut host);
        let inputs: Vec<TickInput> = recording
            .chunks()
            .iter()
            .flat_map(|entry| recording.inputs::<MatchFormat>(entry).unwrap())
            .collect();
        let mut runner = Runner::<PropHunt>::start(host.arena().clone(), b"");
        let mut finds = 0;
        let counted = allocation_counter::measure(|| {
            for input in &inputs {
                runner.step(input);
                finds += runner
                    .events()
                    .iter()
                    .filter(|event| matches!(event.what, What::Out { .. }))
                    .count();
            }
        });
        assert_eq!(counted.count_total, 0, "with {players} players");
        assert!(finds > 0);
    }
}

#[test]
fn the_track_has_every_pose_within_two_centimetres() {
    let mut host = host(practice_house(), 1, BRISK);
    let mut states = Vec::new();
    play(&mut host, |host| {
        states.push(host.state().players.iter().map(|player| player.body).collect::<Vec<_>>())
    });
    let recording = recording_of(&mut host);
    let channel = |name: &str| {
        recording.header().channels.iter().position(|channel| channel.name == name).unwrap()
    };
    let track: Vec<_> =
        recording.chunks().iter().flat_map(|entry| recording.track(entry).unwrap()).collect();
    assert_eq!(track.len(), states.len());
    for (samples, bodies) in track.iter().zip(states) {
        assert_eq!(samples.iter().count(), bodies.len());
        for ((_, values), body) in samples.iter().zip(bodies) {
            assert_eq!(values[channel("side")] >= 0, body.is_some());
            let Some(body) = body else { continue };
            let [x, y, z] = ["x", "y", "z"].map(|name| values[channel(name)]);
            assert!(
                ph_math::Vec3::milli(x, y, z)
                    .is_within(ph_math::Fx::milli(20), body.motion.position)
            );
            assert_eq!(values[channel("prop")], body.worn().map_or(-1, |worn| worn.kind.0.into()));
        }
    }
}

fn any_input(rng: &mut Rng) -> TickInput {
    let first = rng.below(20) / 19;
    let mut controls = |id| {
        let [yaw, pitch] = [(); 2].map(|()| Angle::from_steps(rng.bits() as i32));
        let [jump, crouch, walk, fire, acts] = [(); 5].map(|()| rng.below(2) == 0);
        let (forward, right, lag) = (rng.bits() as i8, rng.bits() as i8, Lag(rng.bits() as u16));
        (
            PlayerId(id),
            Controls {
                forward,
                right,
                aim: Aim { yaw, pitch },
                jump,
                crouch,
                walk,
                fire,
                lag,
                action: acts.then_some(Action::Reload),
            },
        )
    };
    let controls = (first..3).map(&mut controls).collect();
    TickInput {
        controls,
        acts: (rng.below(20) == 0).then_some(Act::Leave(PlayerId(1))).into_iter().collect(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn seeking_to_any_tick_of_a_match_equals_playing_up_to_it(seed: u64, picks in prop::collection::vec(any::<prop::sample::Index>(), 30)) {
        let mut host = host(practice_house(), seed, BRISK);
        let mut history = vec![(host.runner().now().hash, host.runner().now().memory.clone())];
        play(&mut host, |host| history.push((host.runner().now().hash, host.runner().now().memory.clone())));
        let mut playback = Playback::<MatchFormat>::new(recording_of(&mut host)).unwrap();
        for tick in picks.iter().map(|pick| pick.index(history.len())) {
            playback.seek(Tick(tick as u32)).unwrap();
            let now = playback.runner().now();
            prop_assert!((now.hash, &now.memory) == (history[tick].0, &history[tick].1), "at tick {}", tick);
        }
    }

    #[test]
    fn any_inputs_come_back_from_packing_and_no_damage_to_them_panics(seed: u64) {
        let mut rng = Rng::from_number(seed);
        let inputs: Vec<TickInput> = (0..105).map(|_| any_input(&mut rng)).collect();
        let mut packed = MatchFormat::pack_inputs(&inputs).unwrap();
        prop_assert_eq!(MatchFormat::unpack_inputs(&packed, 105), Some(inputs));
        for at in 0..packed.len() {
            let sound = std::mem::replace(&mut packed[at], rng.bits() as u8);
            prop_assert!(MatchFormat::unpack_inputs(&packed, 105).is_none_or(|inputs| inputs.len() <= 105));
            packed[at] = sound;
        }
    }

    /// Checksums keep accidents out, but somebody could write any state into a keyframe.
    #[test]
    fn no_forged_state_makes_the_rules_panic(seed: u64) {
        let mut host = host(practice_house(), seed, BRISK);
        (0..900).for_each(|_| host.tick());
        let (mut rng, sound) = (Rng::from_number(seed), serde_json::json!(host.runner().now()));
        let mut played = 0;
        for _ in 0..400 {
            let mut forged = sound.clone();
            push_to_extremes(&mut forged["state"], &mut rng);
            let Ok(checkpoint) = serde_json::from_value(forged) else { continue };
            let mut runner = Runner::<PropHunt>::resume(host.arena().clone(), checkpoint);
            for _ in 0..10 {
                let mut input = any_input(&mut rng);
                input.acts.push(Act::StartRound([1; 32]));
                runner.step(&input);
                MatchFormat::sample(&runner.now().state, &mut Default::default());
            }
            played += 1;
        }
        prop_assert!(played > 40);
    }
}

fn push_to_extremes(value: &mut serde_json::Value, rng: &mut Rng) {
    match value {
        serde_json::Value::Object(fields) => {
            fields.values_mut().for_each(|field| push_to_extremes(field, rng))
        }
        serde_json::Value::Array(items) => {
            items.iter_mut().for_each(|item| push_to_extremes(item, rng))
        }
        serde_json::Value::Number(_) if rng.below(60) == 0 => {
            *value = (*rng
                .pick(&[
                    0,
                    255,
                    65_535,
                    i64::from(i32::MAX),
                    i64::from(i32::MIN),
                    i64::from(u32::MAX),
                ])
                .unwrap())
            .into();
        }
        _ => {}
    }
}
