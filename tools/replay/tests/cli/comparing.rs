use std::sync::Arc;

use ph_lockstep::{Runner, Simulation, Tick};
use ph_math::{Angle, Fx};
use ph_record::{Channel, Format, Header, Recorder, Samples, Writer};
use ph_recording::MatchFormat;
use ph_rules::{Arena, Event, Past, PropHunt, State, TickInput};
use serde_json::json;

use super::*;

/// In the first round's hide, while the props run about.
const TICK: u32 = 200;

/// The real rules, or with `IS_FLAWED` ones that take one bit of health from the first body on one tick.
struct Build<const IS_FLAWED: bool>;

impl<const IS_FLAWED: bool> Simulation for Build<IS_FLAWED> {
    const NAME: &str = PropHunt::NAME;
    const RULES: u32 = PropHunt::RULES;
    const TICK_RATE: u32 = PropHunt::TICK_RATE;
    type Content = Arena;
    type State = State;
    type Memory = Past;
    type Input = TickInput;
    type Event = Event;

    fn start(arena: &Arena) -> State {
        PropHunt::start(arena)
    }

    fn step(
        arena: &Arena,
        state: &mut State,
        past: &mut Past,
        input: &TickInput,
        events: &mut Vec<Event>,
    ) {
        PropHunt::step(arena, state, past, input, events);
        if IS_FLAWED && state.tick == Tick(TICK) {
            state.players[0].body.as_mut().unwrap().health.0 -= Fx::from_bits(1);
        }
    }
}

impl<const IS_FLAWED: bool> Format for Build<IS_FLAWED> {
    type Game = Self;
    const CHANNELS: &[Channel<&str>] = MatchFormat::CHANNELS;

    fn load_content(source: &str) -> Result<Arena, String> {
        MatchFormat::load_content(source)
    }

    fn sample(state: &State, samples: &mut Samples) {
        MatchFormat::sample(state, samples);
    }

    fn note(event: &Event) -> Value {
        MatchFormat::note(event)
    }

    fn is_landmark(event: &Event) -> bool {
        MatchFormat::is_landmark(event)
    }

    fn needs_keyframe(input: &TickInput) -> bool {
        MatchFormat::needs_keyframe(input)
    }

    fn pack_inputs(inputs: &[TickInput]) -> postcard::Result<Vec<u8>> {
        MatchFormat::pack_inputs(inputs)
    }
}

/// Records the sample match's inputs again as `b.rec`, with those of one tick edited.
fn record_again<const IS_FLAWED: bool>(desk: &Desk, edit: impl Fn(&mut TickInput)) {
    let sample = ph_recording::open(&desk.path("match.rec")).unwrap();
    let (source, arena): (_, Arc<Arena>) =
        (&sample.header().content, sample.header().load_content::<MatchFormat>().unwrap());
    let mut recorder =
        Recorder::<Build<IS_FLAWED>>::new(Runner::start(arena, source.get().as_bytes()));
    let inputs =
        sample.chunks().iter().flat_map(|entry| sample.inputs::<MatchFormat>(entry).unwrap());
    for (tick, mut input) in (1..).zip(inputs) {
        if tick == TICK {
            edit(&mut input);
        }
        recorder.step(input);
    }
    recorder.end_batch();
    let mut writer = Writer::new(Vec::new(), &Header::new::<MatchFormat>(source.clone())).unwrap();
    recorder.take_batches().for_each(|batch| writer.append(&batch).unwrap());
    desk.write("b.rec", writer.finish().unwrap());
}

#[test]
fn a_recording_agrees_with_itself_and_with_this_build() {
    let desk = Desk::new();
    record_again::<false>(&desk, |_| {});
    for line in ["diff match.rec b.rec", "diff match.rec", "diff match.rec b.rec --round 2"] {
        desk.run(line).says(0, "agree at every tick");
        let found = desk.run(&format!("{line} --json")).json(0);
        let keys = ["same", "first_input_tick", "first_state_tick", "fields"]
            .map(|key| found[key].clone());
        assert_eq!(keys, [json!(true), Value::Null, Value::Null, json!([])]);
    }
}

#[test]
fn one_changed_input_is_named_by_its_tick_and_field_in_decimals_and_bits() {
    let desk = Desk::new();
    let players = desk.run(&format!("state match.rec --tick {TICK}")).json(0)["players"].clone();
    let seat =
        players.as_array().unwrap().iter().position(|player| player["side"] == "props").unwrap();
    record_again::<false>(&desk, |input| {
        let (_, controls) =
            input.controls.iter_mut().find(|(id, _)| id.0 == players[seat]["id"]).unwrap();
        controls.aim.pitch = controls.aim.pitch + Angle::from_steps(1);
    });
    let found = desk.run("diff match.rec b.rec --json").json(1);
    assert_eq!([&found["first_input_tick"], &found["first_state_tick"]], [TICK; 2]);
    assert!(found["input_fields"][0]["path"].as_str().unwrap().ends_with("aim.pitch"));
    let [field] = &found["fields"].as_array().unwrap()[..] else { panic!("{found}") };
    assert_eq!(field["path"], format!("players[{seat}].body.aim.pitch"));
    assert_eq!(field["a"], players[seat]["body"]["aim"]["pitch"]);
    assert_eq!(field["bits"][1].as_i64().unwrap() - field["bits"][0].as_i64().unwrap(), 1);
    desk.run("diff match.rec b.rec")
        .says(1, "the inputs first differ at tick 200 (0:03)")
        .says(1, "(bits ");
    // The next input puts the aim right again, so only the hashes remember it.
    desk.run("diff match.rec b.rec --round 2").says(0, "agree");
}

#[test]
fn a_rule_that_is_wrong_by_one_bit_is_named_at_its_exact_tick() {
    let desk = Desk::new();
    record_again::<true>(&desk, |_| {});
    for line in ["diff b.rec --json", "diff b.rec match.rec --json"] {
        let found = desk.run(line).json(1);
        assert_eq!(
            (&found["first_input_tick"], &found["first_state_tick"]),
            (&Value::Null, &json!(TICK))
        );
        assert_eq!(found["fields"][0]["path"], "players[0].body.health");
        assert_eq!(found["fields"][0]["bits"], json!([(1_i64 << 32) - 1, 1_i64 << 32]));
        assert!(found["fields_tick"].as_u64().unwrap() > u64::from(TICK));
    }
    let told = desk
        .run("diff b.rec")
        .says(1, "tick 200 differs")
        .says(1, "the track there:\n    players[0], Acorn: ");
    assert_eq!(desk.run("verify b.rec").says(1, "").out, told.out);

    fs::create_dir(desk.path("golden")).unwrap();
    desk.write("golden/b.rec", desk.read("b.rec"));
    desk.run("golden").says(1, &told.out);
    desk.run("view b.rec --at 4").says(0, "shown from the track, since tick 200 differs");
}

#[test]
fn other_maps_and_settings_are_named_first() {
    let desk = Desk::new();
    let short = "--bots 2 --rounds 1 --seed 1 \
                 --set warmup_seconds=0 --set hide_seconds=2 --set round_seconds=1";
    desk.run(&format!("record a.rec {short}")).says(0, "");
    desk.run(&format!("record b.rec {short} --set run_speed=6")).says(0, "");
    let told = desk.run("diff a.rec b.rec").says(1, "the states first differ").out;
    assert!(
        told.starts_with(
            "the settings differ\n  a.rec against b.rec:\n    settings.run_speed: 6.5 against 6\n"
        ),
        "{told}"
    );

    desk.write("yard.json", fs::read(repository().join("golden/yard.json")).unwrap());
    desk.run(&format!("record b.rec {short} --map yard.json")).says(0, "");
    assert!(desk.run("diff a.rec b.rec").says(1, "").out.starts_with("the maps differ"));
}

#[test]
fn a_round_that_is_the_same_but_starts_later_has_no_state_that_differs() {
    let desk = Desk::new();
    desk.write("yard.json", fs::read(repository().join("golden/yard.json")).unwrap());
    for (name, seconds) in [("a", 1), ("b", 3)] {
        let play = "ann joins as prop\nbob joins as hunter\nwait for round_started\n\
                    ann jumps\nwait for match_ended";
        desk.write(
            "a.scene",
            format!(
                "map yard.json\nset hide_seconds=1 round_seconds=1 warmup_seconds={seconds}\n{play}"
            ),
        );
        desk.run(&format!("record {name}.rec --scene a.scene")).says(0, "");
    }
    let found = desk.run("diff a.rec b.rec --round 1 --json").json(1);
    assert_eq!(
        (&found["content"][0]["path"], &found["first_state_tick"]),
        (&json!("settings.warmup_seconds"), &Value::Null),
        "{found}"
    );
}

#[test]
fn many_files_are_verified_together_and_reported_in_order() {
    let desk = Desk::new();
    record_again::<true>(&desk, |_| {});
    desk.run("cut match.rec --to 5 -o short.rec").says(0, "");
    let lines = desk.run("verify match.rec short.rec b.rec short.rec --json --jobs 3").lines(1);
    let told: Vec<_> = lines
        .iter()
        .map(|line| (line["file"].as_str().unwrap(), line["first_bad_tick"].as_u64()))
        .collect();
    assert_eq!(
        told,
        [("match.rec", None), ("short.rec", None), ("b.rec", Some(200)), ("short.rec", None)]
    );
}
