//! Recording, verifying, opening and seeking.

use std::num::NonZeroUsize;
use std::sync::Arc;

use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use ph_benches::{Match, map, record};
use ph_lockstep::Tick;
use ph_record::{Playback, verify};
use ph_recording::{MatchFormat, Summary};

fn recording(criterion: &mut Criterion) {
    let (small, played) = (Match::play(map(), 8, 4), Match::play(map(), 16, 4));
    let (recording, ticks) = (Arc::new(played.open()), played.inputs.len());
    println!("{} bytes for a player-minute", played.bytes.len() * 3600 / 16 / ticks);

    let mut group = criterion.benchmark_group("recording");
    group.sample_size(10).sampling_mode(SamplingMode::Flat);
    group.throughput(Throughput::Elements(small.inputs.len() as u64));
    group.bench_function("record 8 bots", |bencher| bencher.iter(|| record(small.content.clone())));

    group.throughput(Throughput::Elements(ticks as u64));
    for jobs in [NonZeroUsize::MIN, NonZeroUsize::MIN.saturating_add(1)] {
        let check =
            || verify::<MatchFormat>(&recording, Tick(0)..=recording.last_tick(), jobs).unwrap();
        group.bench_function(format!("verify, {jobs} jobs"), |bencher| bencher.iter(check));
    }

    group.throughput(Throughput::Elements(1));
    group.bench_function("open", |bencher| {
        bencher.iter(|| {
            let recording = Arc::new(played.open());
            (Summary::read(&recording).unwrap(), Playback::<MatchFormat>::new(recording).unwrap())
        });
    });
    // The tick before a keyframe is the furthest from the one before it.
    let mut furthest = recording
        .chunks()
        .iter()
        .filter(|entry| entry.has_keyframe())
        .map(|entry| entry.start() - 1)
        .rev()
        .cycle();
    let mut playback = Playback::<MatchFormat>::new(recording.clone()).unwrap();
    group.bench_function("seek to the end of a span", |bencher| {
        bencher.iter(|| playback.seek(furthest.next().unwrap()).unwrap())
    });
}

criterion_group!(benches, recording);
criterion_main!(benches);
