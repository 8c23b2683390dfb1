//! Every built-in sound in turn: `audition OUT.wav` writes them, and `audition` alone plays them.

use std::error::Error;
use std::time::{Duration, Instant};

use ph_content::{Content, DEFAULT_MAP, load_map};
use ph_rules::{Arena, TauntId};
use ph_sound::{Effect, Speakers, Tap};

const TAUNT_SECONDS: u32 = 3;
const EFFECT_SECONDS: u32 = 2;

fn main() -> Result<(), Box<dyn Error>> {
    let arena = Arena::new(Content::new(load_map(DEFAULT_MAP.as_ref())?.map, &[])?);
    let Some(path) = std::env::args_os().nth(1) else {
        let (mut speakers, trouble) = Speakers::open();
        if let Some(trouble) = trouble {
            return Err(trouble.into());
        }
        perform(&arena, &mut speakers, |seconds| {
            std::thread::sleep(Duration::from_secs(seconds.into()))
        });
        return Ok(());
    };
    let (mut speakers, mut tap) = Speakers::offline();
    let (mut sound, mut bytes) = (Vec::new(), Vec::new());
    perform(&arena, &mut speakers, |seconds| {
        tap.draw_bytes((seconds * Tap::RATE) as usize, &mut bytes);
        sound.append(&mut bytes);
    });
    Ok(std::fs::write(path, wav(&sound))?)
}

/// Lists when each sound starts, and how long it took to synthesise.
fn perform(arena: &Arena, speakers: &mut Speakers, mut wait: impl FnMut(u32)) {
    let (mut clock, mut total) = (0, Duration::ZERO);
    let mut turn = |name: &str, seconds: u32, play: &mut dyn FnMut()| {
        let began = Instant::now();
        play();
        let took = began.elapsed();
        println!("{clock:4} s  {name:16} made in {took:.1?}");
        wait(seconds);
        (clock, total) = (clock + seconds, total + took);
    };
    for (id, taunt) in (0..).map(TauntId).zip(&arena.content().taunts) {
        turn(&taunt.title, TAUNT_SECONDS, &mut || speakers.preview_taunt(arena, id));
    }
    for &effect in Effect::ALL {
        turn(&format!("{effect:?}"), EFFECT_SECONDS, &mut || speakers.play(effect));
    }
    println!("All were made in {total:.0?}.");
}

/// Stereo, in 16 bits.
fn wav(sound: &[u8]) -> Vec<u8> {
    let length = sound.len() as u32;
    let parts: [&[u8]; 8] = [
        b"RIFF",
        &(36 + length).to_le_bytes(),
        b"WAVEfmt \x10\0\0\0\x01\0\x02\0",
        &Tap::RATE.to_le_bytes(),
        &(Tap::RATE * 4).to_le_bytes(),
        b"\x04\0\x10\0data",
        &length.to_le_bytes(),
        sound,
    ];
    parts.concat()
}
