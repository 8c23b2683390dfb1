//! Lighting a map, and drawing frames of a match on it.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use ph_content::Map;
use ph_lockstep::Tick;
use ph_recording::Summary;
use ph_review::{Review, Source, Tape};
use ph_view::{Camera, Frame, Offscreen, Quality, Reel};

use crate::table::{Aim, Table};
use ph_benches::Match;

const RUNS: u32 = 40;
const FRAMES_IN_A_RUN: u32 = 6;

pub(crate) fn measure(map: &Map, table: &mut Table) -> Result<()> {
    let recording = Arc::new(Match::play(map.clone(), 16, 1).open());
    let summary = Arc::new(Summary::read(&recording)?);
    let mut review = Review::new(Tape::new(recording, summary, Source::Recorded)?, Tick(0))?;
    let frames = frames(&mut review);

    let (start, size) = (Instant::now(), [1280, 720]);
    let mut studio = Offscreen::new(review.arena().clone(), Quality::Low)?;
    studio.draw(&frames[0], size)?;
    let work = "Lighting the map, and its first picture";
    table.row(work, start.elapsed().as_secs_f64(), "s", Aim::AtMost(1.0));
    let [_, drawn] = mean_milliseconds(&mut studio, &frames, size)?;
    table.row(
        &format!("A frame, low, 720p, on {}", studio.adapter),
        drawn,
        "ms",
        Aim::AtMost(50.0),
    );

    if studio.adapter.contains("llvmpipe") {
        table.skip("A frame, high, 1080p", "there is no graphics card");
        return Ok(());
    }
    let mut studio = Offscreen::new(review.arena().clone(), Quality::High)?;
    let [submitted, drawn] = mean_milliseconds(&mut studio, &frames, [1920, 1080])?;
    table.row("A frame, high, 1080p: the processor's part", submitted, "ms", Aim::AtMost(1.0));
    table.row("The same, until it is drawn", drawn, "ms", Aim::AtMost(2.0));
    Ok(())
}

/// Until a frame is submitted, and until it is drawn.
fn mean_milliseconds(studio: &mut Offscreen, frames: &[Frame], size: [u32; 2]) -> Result<[f64; 2]> {
    let mut pass = || {
        let (mut submitted, mut drawn) = (0.0, 0.0);
        for frame in frames {
            let start = Instant::now();
            studio.render(Some(frame), size);
            submitted += start.elapsed().as_secs_f64();
            studio.wait()?;
            drawn += start.elapsed().as_secs_f64();
        }
        Ok([submitted, drawn].map(|seconds| seconds * 1e3 / frames.len() as f64))
    };
    // The first time through compiles the shaders.
    pass().and_then(|_| pass())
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
