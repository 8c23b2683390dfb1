//! `ph-hash FILE...` plays each recording through, checking every tick, and prints its final hash as
//! `golden/hashes.txt` has it. `cargo xtask cross` runs it on other processors.

use std::io::Cursor;
use std::num::NonZeroUsize;

use ph_lockstep::Tick;
use ph_record::{Error, Recording};
use ph_recording::MatchFormat;

/// The hash, or what is wrong.
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
#[allow(unreachable_pub)]
pub fn final_hash(bytes: Vec<u8>) -> String {
    let verify = || {
        let recording = Recording::open(Cursor::new(bytes))?;
        ph_record::verify::<MatchFormat>(&recording, Tick(0)..=Tick(u32::MAX), NonZeroUsize::MIN)?;
        recording.final_hash()
    };
    verify().map_or_else(
        |error: Error| error.to_string(),
        |hash| hash.map_or("it is empty".into(), |hash| hash.to_string()),
    )
}

fn main() {
    for path in std::env::args().skip(1) {
        println!(
            "{}  {path}",
            std::fs::read(&path).map_or_else(|error| error.to_string(), final_hash)
        );
    }
}
