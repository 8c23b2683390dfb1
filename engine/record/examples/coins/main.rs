//! A whole game on the engine: play it, record it, verify the recording, and seek in it.
//!
//! `cargo run -p ph-record --example coins`

mod game;

use std::io::Cursor;
use std::num::NonZeroUsize;
use std::sync::Arc;

use ph_lockstep::{Runner, Tick};
use ph_record::{Format, Header, Playback, Recorder, Recording, Writer, verify};
use serde_json::value::RawValue;

use game::{Coins, head_for_the_coin};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let source = "20";
    let yard = Arc::new(Coins::load_content(source)?);
    let mut recorder = Recorder::<Coins>::new(Runner::start(yard, source.as_bytes()));
    for _ in 0..1800 {
        recorder.step(head_for_the_coin(&recorder.runner().now().state));
    }

    let header = Header::new::<Coins>(RawValue::from_string(source.into())?);
    let mut writer = Writer::new(Vec::new(), &header)?;
    recorder.end_batch();
    recorder.take_batches().try_for_each(|batch| writer.append(&batch))?;
    let bytes = writer.finish()?;
    println!("a minute is {} bytes, and ends on {}", bytes.len(), recorder.runner().now().hash);

    let recording = Arc::new(Recording::open(Cursor::new(bytes))?);
    verify::<Coins>(&recording, Tick(0)..=recording.last_tick(), NonZeroUsize::MIN)?;
    let mut playback = Playback::<Coins>::new(recording)?;
    for tick in [1800, 900] {
        playback.seek(Tick(tick))?;
        println!("the scores at tick {tick} were {:?}", playback.runner().now().state.scores);
    }
    Ok(())
}
