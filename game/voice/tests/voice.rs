//! A mouth and an ear, with the packets put through whatever may befall them.

use ph_math::Rng;
use ph_voice::{Ear, Mouth, RATE};

const FRAME: usize = RATE as usize / 50;

/// A second of a buzzing note.
fn packets() -> Vec<Vec<u8>> {
    let note: Vec<f32> = (0..RATE).map(|nth| (nth % 300) as f32 / 600.0 - 0.25).collect();
    let mut mouth = Mouth::default();
    note.chunks(700).flat_map(|samples| mouth.say(samples)).collect()
}

/// What is heard when, in each 20 ms, the packets with these places arrive.
fn hear(arrivals: impl Fn(usize) -> Vec<usize>) -> (Vec<f32>, Ear) {
    let packets = packets();
    let mut ear = Ear::default();
    let mut heard = Vec::new();
    for turn in 0..70 {
        arrivals(turn)
            .into_iter()
            .filter_map(|place| packets.get(place))
            .for_each(|packet| ear.take(packet));
        heard.extend((0..FRAME).map(|_| ear.sample()));
    }
    (heard, ear)
}

fn strength(heard: &[f32], turn: usize) -> f32 {
    (heard[turn * FRAME..][..FRAME].iter().map(|sample| sample * sample).sum::<f32>()
        / FRAME as f32)
        .sqrt()
}

#[test]
fn packets_that_come_in_bunches_out_of_order_and_twice_sound_as_those_that_come_in_turn() {
    let (steady, ear) = hear(|turn| vec![turn]);
    assert!(strength(&steady, 20) > 0.08 && strength(&steady, 60) == 0.0 && !ear.is_hearing());
    assert!(
        hear(|turn| if turn % 3 == 0 { vec![turn + 2, turn, turn + 1, turn] } else { vec![] }).0
            == steady
    );
}

#[test]
fn a_lost_packet_leaves_no_hole_and_moves_nothing() {
    let (steady, whole) = hear(|turn| vec![turn]);
    let (heard, ear) = hear(|turn| if turn == 20 { vec![] } else { vec![turn] });
    assert_eq!(ear.concealed, whole.concealed + 1);
    assert!(strength(&heard, 23) > 0.5 * strength(&steady, 23));
    assert_eq!(
        heard.iter().rposition(|sample| *sample != 0.0),
        steady.iter().rposition(|sample| *sample != 0.0)
    );
}

#[test]
fn packets_that_keep_coming_late_are_given_more_time() {
    let slower = |turn: usize| {
        [(turn.is_multiple_of(2)).then_some(turn), (turn % 2 == 1 && turn > 4).then(|| turn - 4)]
            .into_iter()
            .flatten()
            .collect()
    };
    assert!((5..10).contains(&hear(slower).1.concealed), "{}", hear(slower).1.concealed);
}

#[test]
fn a_stall_does_not_become_a_lasting_delay() {
    let end = |heard: Vec<f32>| heard.iter().rposition(|sample| *sample != 0.0).unwrap() / FRAME;
    let stalled = hear(|turn| match turn {
        10..30 => vec![],
        30 => (10..=30).collect(),
        _ => vec![turn],
    });
    assert!(end(stalled.0) <= end(hear(|turn| vec![turn]).0) + 3);
}

#[test]
fn no_bytes_can_break_an_ear_or_make_it_louder_than_full() {
    let mut ear = Ear::default();
    let mut rng = Rng::from_number(1);
    let sound = packets();
    for nth in 0..20_000_u32 {
        let mut packet: Vec<u8> = if nth % 2 == 0 {
            (0..rng.below(40)).map(|_| rng.bits() as u8).collect()
        } else {
            sound[nth as usize % 50].clone()
        };
        if let Some(number) = packet.first_mut()
            && nth % 97 > 0
        {
            *number = nth as u8;
        }
        ear.take(&packet);
        assert!((0..FRAME).all(|_| ear.sample().abs() <= 1.0));
    }
}

#[test]
fn packets_that_count_backwards_pile_nothing_up() {
    let (mut ear, mut packet) = (Ear::default(), packets().remove(5));
    for back in [0, 48, 48, 48, 48, 48, 18] {
        packet[0] = packet[0].wrapping_sub(back);
        ear.take(&packet);
    }
    (0..20 * FRAME).for_each(|_| _ = ear.sample());
    assert!(!ear.is_hearing());
}
