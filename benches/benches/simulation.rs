//! `cargo bench`. `docs/performance.md` has the method. `PH_MAP` names another map.

use std::hint::black_box;
use std::num::NonZeroUsize;
use std::sync::Arc;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ph_benches::{DEFAULT_MAP, Match, Runs, Views, furthest_seeks, load_map, seek, verify};
use ph_record::Playback;

/// Times work that does a thing `count` times, so that the throughput is that thing's.
fn time<T>(criterion: &mut Criterion, name: &str, count: usize, mut work: impl FnMut() -> T) {
    let mut group = criterion.benchmark_group("prop_hunt");
    group.sampling_mode(SamplingMode::Flat).sample_size(10);
    group.throughput(Throughput::Elements(count as u64));
    group.bench_function(name, |bencher| bencher.iter(&mut work));
}

fn simulation(criterion: &mut Criterion) {
    let map = std::env::var_os("PH_MAP").unwrap_or(DEFAULT_MAP.into());
    let map = load_map(map.as_ref()).unwrap_or_else(|why| panic!("PH_MAP: {why}"));
    let runs = Runs::on(map.clone());
    time(criterion, "motor", Runs::MOVES as usize, || runs.play());

    let played = Match::play(map.clone(), 16, 1);
    time(criterion, "tick", played.inputs.len(), played.replay_on(map));

    let (mut runner, inputs) = played.at_the_seek();
    time(criterion, "hash", 1, || runner.hash_with(black_box(&inputs[0])));

    let views = Views::of(&played);
    time(criterion, "snapshot", views.count(), || views.write());

    let recording = Arc::new(played.open());
    time(criterion, "verify", played.inputs.len(), || verify(&recording, NonZeroUsize::MIN));

    let ticks = furthest_seeks(&recording);
    let mut playback = Playback::new(recording).expect("a fresh recording is sound");
    time(criterion, "seek", ticks.len(), || {
        ticks.iter().for_each(|tick| seek(&mut playback, *tick))
    });
}

criterion_group!(benches, simulation);
criterion_main!(benches);
