//! The real mixer, drawn from offline, and its devices. `--nocapture` shows the figures.

#[cfg(target_os = "linux")]
mod devices;
mod events;
mod footsteps;
mod mixing;
mod placing;
#[cfg(target_os = "linux")]
mod sandbox;
mod taunts;

use ph_content::{Content, parse_map};
use ph_lockstep::Tick;
use ph_math::{Angle, Fx, Vec3};
use ph_rules::*;
use ph_sound::{Ears, Speakers, Tap, Volumes};

const FULL: Volumes = Volumes { master: 1.0, effects: 1.0, taunts: 1.0, voices: 1.0 };
const KAZOO: TauntId = TauntId(11);
const ME: PlayerId = PlayerId(0);

type Frames = Vec<[f32; 2]>;

/// A wide floor, with the ears at the origin, looking along -z.
struct Stage {
    arena: Arena,
    view: View,
    ears: Ears,
    speakers: Speakers,
    tap: Tap,
}

/// Each box is a middle and a size.
fn content(boxes: &[[[f32; 3]; 2]]) -> Content {
    let boxes: String =
        boxes.iter().map(|[at, size]| format!(r#", {{"at": {at:?}, "size": {size:?}}}"#)).collect();
    let map = format!(
        r#"{{"format": 1, "kind": "prophunt_map", "id": "stage",
        "boxes": [{{"at": [0, -0.5, 0], "size": [200, 1, 200]}}{boxes}],
        "props": [{{"id": "furniture_table", "at": [90, 0, 90]}}],
        "spawns": {{"props": [{{"at": [0, 0, 0]}}], "hunters": [{{"at": [0, 0, 0]}}]}}}}"#
    );
    Content::new(parse_map(&map).unwrap().map, &[]).unwrap()
}

impl Stage {
    fn new() -> Self {
        Self::of(content(&[]))
    }

    fn of(content: Content) -> Self {
        let (mut speakers, tap) = Speakers::offline();
        speakers.set_volumes(FULL);
        let (phase, phase_ends) = (Phase::Seek, Tick(100_000));
        let view = View { phase, phase_ends, me: Some(ME), ..View::default() };
        let ears = Ears { position: glam::Vec3::Y * 1.6, yaw: 0.0 };
        Self { arena: Arena::new(content), view, ears, speakers, tap }
    }

    fn tick(&mut self, events: &[Event]) -> Frames {
        self.view.tick = self.view.tick + 1;
        self.speakers.hear(&self.arena, &self.view, events, self.ears);
        let mut frames = vec![[0.0; 2]; (Tap::RATE / TICK_RATE) as usize];
        self.tap.draw(&mut frames);
        frames
    }

    /// What is heard for so many ticks from these events on.
    fn listen(&mut self, events: &[Event], ticks: u32) -> Frames {
        (0..ticks).flat_map(|nth| self.tick(if nth == 0 { events } else { &[] })).collect()
    }
}

fn at(x: i32, z: i32) -> Vec3 {
    Vec3::milli(x * 1000, 0, z * 1000)
}

fn taunt(taunt: TauntId, at: Vec3) -> Event {
    Event { player: None, what: What::Taunted { taunt, is_forced: false, at } }
}

fn shot(player: u32, weapon: ph_content::Weapon, from: Vec3) -> Event {
    let (from, to) = (from + Vec3::up(Fx::ONE), from + Vec3::up(Fx::int(300)));
    Event { player: Some(PlayerId(player)), what: What::Fired { weapon, from, to } }
}

fn decibels(samples: impl ExactSizeIterator<Item = f32>) -> f32 {
    let count = samples.len() as f32;
    10.0 * (samples.map(|sample| sample * sample).sum::<f32>() / count).log10()
}

fn each_ear(frames: &[[f32; 2]]) -> [f32; 2] {
    [0, 1].map(|side| decibels(frames.iter().map(|frame| frame[side])))
}

fn level(frames: &[[f32; 2]]) -> f32 {
    decibels(frames.as_flattened().iter().copied())
}

fn peak(frames: &[[f32; 2]]) -> f32 {
    assert!(frames.as_flattened().iter().all(|sample| sample.is_finite()));
    frames.as_flattened().iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// How many sounds start out of silence.
fn onsets(frames: &[[f32; 2]]) -> usize {
    let sounding: Vec<bool> = frames.chunks(800).map(|tick| peak(tick) > 0.0).collect();
    sounding.chunk_by(|a, b| a == b).filter(|run| run[0]).count()
}
