//! Lighting a map, and drawing frames of a match on it. A frame's time is a distribution over the
//! match, with the processor's part apart from the whole, so this prints its own table.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ph_benches::{Match, map};
use ph_lockstep::Tick;
use ph_recording::Summary;
use ph_review::{Review, Source, Tape};
use ph_view::{Camera, Frame, Offscreen, Quality, Reel};

const RUNS: u32 = 40;
const FRAMES_IN_A_RUN: u32 = 6;

fn main() {
    let recording = Arc::new(Match::play(map(), 16, 1).open());
    let summary = Arc::new(Summary::read(&recording).unwrap());
    let mut review =
        Review::new(Tape::new(recording, summary, Source::Recorded).unwrap(), Tick(0)).unwrap();
    let frames = frames(&mut review);

    for (quality, size) in [(Quality::Low, [1280, 720]), (Quality::High, [1920, 1080])] {
        let start = Instant::now();
        let mut studio = Offscreen::new(review.arena().clone(), quality).unwrap();
        studio.draw(&frames[0], size).unwrap();
        println!(
            "{quality:?}, {size:?}, on {}: {:.0?} to the first picture",
            studio.adapter,
            start.elapsed()
        );
        if quality == Quality::High && studio.adapter.contains("llvmpipe") {
            continue;
        }
        let time = |frame| {
            let start = Instant::now();
            studio.render(Some(frame), size);
            let submitted = start.elapsed();
            studio.wait().unwrap();
            (submitted, start.elapsed())
        };
        // The first time through compiles the shaders.
        let (processor, whole): (Vec<_>, Vec<_>) = frames
            .iter()
            .chain(&frames)
            .map(time)
            .collect::<Vec<_>>()
            .split_off(frames.len())
            .into_iter()
            .unzip();
        print("until it is submitted", processor);
        print("until it is drawn", whole);
    }
}

/// Short runs, evenly over the round, each as another of the players saw it.
fn frames(review: &mut Review) -> Vec<Frame> {
    let round = review.summary().rounds[0];
    let between_runs = round.result_tick.unwrap().since(round.first_tick) / RUNS;
    let moments = (0..RUNS).flat_map(|run| {
        (0..FRAMES_IN_A_RUN).map(move |nth| (run, round.first_tick + run * between_runs + nth))
    });
    let frames = moments.map(|(run, tick)| {
        review.go_to(tick);
        let (reel, bodies) = (Reel::of(review.recent(), 1.0), &review.view().sightings);
        let body = reel.subject(bodies[run as usize % bodies.len()].handle).unwrap();
        let is_a_hunter = body.sighting.side == ph_rules::Side::Hunters;
        let camera = if is_a_hunter { Camera::first_person } else { Camera::chase };
        Frame {
            seen_from: is_a_hunter.then_some(body.sighting.handle),
            ..reel.frame(camera(review.arena(), &body.sighting.figure, body.look))
        }
    });
    frames.collect()
}

fn print(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let mean = times.iter().sum::<Duration>() / times.len() as u32;
    println!(
        "  {what}: mean {mean:.2?}, 95% within {:.2?}, worst {:.2?}",
        times[times.len() * 95 / 100],
        times[times.len() - 1]
    );
}
