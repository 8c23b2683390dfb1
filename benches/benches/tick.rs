//! A whole tick, hash included and bots not, over a whole match; and how that grows.

use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ph_benches::{Match, map, repeated};

const ROUNDS: u32 = 4;

fn tick(criterion: &mut Criterion) {
    let (few, many) = (Match::play(map(), 16, ROUNDS), Match::play(map(), 64, ROUNDS));
    let mut group = criterion.benchmark_group("tick");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    for (name, played, map) in [
        ("16 players", &few, map()),
        ("64 players", &many, map()),
        ("16 players, ten times the map", &few, repeated(&map(), 10)),
    ] {
        let new_runner = played.runner_on(map);
        group.throughput(Throughput::Elements(played.inputs.len() as u64)).bench_function(
            name,
            |bencher| {
                bencher.iter_batched_ref(
                    &new_runner,
                    |runner| played.inputs.iter().for_each(|input| runner.step(input)),
                    BatchSize::PerIteration,
                );
            },
        );
    }
}

criterion_group!(benches, tick);
criterion_main!(benches);
