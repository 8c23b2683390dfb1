//! What the hash chain covers, and what a diff names.

use std::sync::Arc;

use ph_lockstep::{Runner, Simulation, TickHash, differences};
use serde_json::json;

/// Appends the content to a list, as many times as the input says.
struct Tally;

impl Simulation for Tally {
    const NAME: &str = "tally";
    const RULES: u32 = 1;
    const TICK_RATE: u32 = 1;
    type Content = u64;
    type State = Vec<u64>;
    type Memory = ();
    type Input = (u64, bool);
    type Event = ();

    fn start(_: &u64) -> Vec<u64> {
        Vec::new()
    }

    fn step(scale: &u64, kept: &mut Vec<u64>, (): &mut (), input: &(u64, bool), _: &mut Vec<()>) {
        kept.extend(std::iter::repeat_n(*scale, input.0 as usize));
    }
}

fn final_hash(scale: u64, source: &str, inputs: &[(u64, bool)]) -> TickHash {
    let mut runner = Runner::<Tally>::start(Arc::new(scale), source.as_bytes());
    inputs.iter().for_each(|input| runner.step(input));
    runner.now().hash
}

#[test]
fn the_hash_covers_the_content_the_state_and_every_earlier_input() {
    let inputs = [(1, false), (2, false)];
    let hash = final_hash(1, "map", &inputs);
    assert_eq!(hash, final_hash(1, "map", &inputs));
    assert_ne!(hash, final_hash(1, "other map", &inputs));
    assert_ne!(hash, final_hash(2, "map", &inputs));
    assert_ne!(hash, final_hash(1, "map", &[(1, true), (2, false)]));
}

#[test]
fn the_hash_is_blake3_of_one_buffer_however_large_the_state() {
    let input = (100_000, false);
    let previous = final_hash(7, "map", &[]);
    let encoded = postcard::to_allocvec(&(previous, input, vec![7u64; 100_000])).unwrap();
    assert_eq!(final_hash(7, "map", &[input]).0, *blake3::hash(&encoded).as_bytes());
}

#[test]
fn a_diff_names_each_field_by_its_path() {
    let a = json!({"same": 1, "list": [{"x": 1}, {"x": 2}]});
    let b = json!({"same": 1, "list": [{"x": 1}, {"x": 3}, 4], "new": true});
    let lines: Vec<String> = differences(&a, &b).iter().map(ToString::to_string).collect();
    assert_eq!(
        lines,
        ["list[1].x: 2 against 3", "list[2]: null against 4", "new: null against true"]
    );
}
