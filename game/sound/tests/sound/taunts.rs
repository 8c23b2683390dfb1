use std::f32::consts::TAU;

use ph_content::{Clip, Taunt, loudness};

use super::*;

fn preview(content: Content, taunt: u8) -> Vec<f32> {
    let mut stage = Stage::of(content);
    stage.speakers.set_volumes(Volumes::default());
    stage.speakers.preview_taunt(&stage.arena, TauntId(taunt));
    stage.listen(&[], 180).iter().map(|frame| frame[0]).collect()
}

fn built_in() -> Vec<(Taunt, Vec<f32>)> {
    content(&[]).taunts.into_iter().zip((0..).map(|nth| preview(content(&[]), nth))).collect()
}

/// The strength of one pitch.
fn strength(samples: &[f32], hertz: f32) -> f32 {
    let turn = glam::Vec2::from_angle(TAU * hertz / Tap::RATE as f32);
    let sum = |sum: glam::Vec2, sample: &f32| sum.rotate(turn) + glam::Vec2::X * *sample;
    samples.iter().fold(glam::Vec2::ZERO, sum).length()
}

/// Coarse, as the ear is: 20 pitches in each twentieth of a second. It has a length of one.
fn spectrogram(samples: &[f32]) -> Vec<f32> {
    let cells = samples.chunks(2400).flat_map(|slice| {
        (1..=20).map(|nth| slice.chunks(240).map(|bit| strength(bit, 200.0 * nth as f32)).sum())
    });
    let cells: Vec<f32> = cells.collect();
    let length = cells.iter().map(|cell| cell * cell).sum::<f32>().sqrt();
    cells.iter().map(|cell| cell / length).collect()
}

#[test]
fn each_taunt_fills_its_stated_length_and_no_more() {
    for (taunt, samples) in built_in() {
        let last = |floor| samples.iter().rposition(|sample| sample.abs() > floor).unwrap();
        let [audible, any] = [0.003, 0.0].map(|floor| last(floor) as f32 / Tap::RATE as f32);
        let stated = taunt.seconds.to_f32();
        assert!(audible > 0.95 * stated && any < stated + 0.005, "{taunt:?}: {audible} {any}");
    }
}

#[test]
fn the_taunts_are_within_a_decibel_of_one_another() {
    let taunts = built_in();
    let levels = taunts.iter().map(|(_, samples)| 20.0 * loudness(samples, Tap::RATE).log10());
    let mut levels: Vec<f32> = levels.collect();
    levels.sort_by(f32::total_cmp);
    println!("loudness: {:.1} to {:.1} dB", levels[0], levels[15]);
    assert!(levels[15] - levels[0] < 1.0, "{levels:?}");
}

#[test]
fn no_two_taunts_are_alike() {
    let pictures: Vec<_> = built_in()
        .into_iter()
        .map(|(taunt, samples)| (taunt.title, spectrogram(&samples)))
        .collect();
    assert_eq!(pictures.len(), 16);
    for (nth, (title, one)) in pictures.iter().enumerate() {
        for (other_title, other) in &pictures[..nth] {
            let likeness: f32 = one.iter().zip(other).map(|(a, b)| a * b).sum();
            assert!(likeness < 0.75, "{title} and {other_title}: {likeness}");
        }
    }
}

#[test]
fn the_tunes_have_their_notes() {
    let taunts = built_in();
    for (title, notes) in [
        ("Doorbell", &[(0.2, 659.3), (0.8, 523.3)][..]),
        ("Sad trombone", &[(0.15, 293.7), (0.6, 277.2), (1.05, 261.6), (1.5, 246.9)]),
        ("Kazoo fanfare", &[(0.05, 196.0), (0.22, 261.6), (0.39, 329.6), (0.56, 392.0)]),
    ] {
        let (_, samples) = taunts.iter().find(|(taunt, _)| taunt.title == title).unwrap();
        for (start, hertz) in notes {
            let note = &samples[(start * Tap::RATE as f32) as usize..][..4400];
            let [flat, true_, sharp] =
                [0.944, 1.0, 1.059].map(|ratio| strength(note, hertz * ratio));
            assert!(true_ > 2.0 * flat.max(sharp), "{title} at {start} s");
        }
    }
}

#[test]
fn an_owners_clip_is_played_and_without_it_the_taunt_nearest_in_length_stands_in() {
    let with = |clip| {
        let mut content = content(&[]);
        content.taunts.push(Taunt { title: "Mine".into(), seconds: Fx::milli(1020), clip });
        preview(content, 16)
    };
    let tone = (0..22_491).map(|nth| (6000.0 * (TAU * 500.0 * nth as f32 / 22_050.0).sin()) as i16);
    let played = with(Clip::from_samples(tone));
    assert!(strength(&played, 500.0) > 20.0 * strength(&played, 510.0));
    assert!(with(None) == preview(content(&[]), 5), "the meow lasts a second");
    assert!(preview(content(&[]), 16).iter().all(|sample| *sample == 0.0));
}
