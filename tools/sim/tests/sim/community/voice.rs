use ph_voice::{Ear, Mouth, RATE};

use super::*;

const SAMPLES_PER_TICK: usize = (RATE / TICK_RATE) as usize;
const CAT: usize = 3;

/// Eight seconds of syllables at uneven times, or the file that `PH_TEST_SPEECH` names: raw, mono, 48 kHz, 16 bits.
fn speech() -> Vec<f32> {
    if let Some(path) = std::env::var_os("PH_TEST_SPEECH") {
        return fs::read(path)
            .unwrap()
            .as_chunks()
            .0
            .iter()
            .map(|bytes| f32::from(i16::from_le_bytes(*bytes)) / 32_768.0)
            .collect();
    }
    let (mut rng, mut samples) = (Rng::from_number(1), Vec::new());
    while samples.len() < 8 * RATE as usize {
        let [length, gap, period] =
            [4000 + rng.below(9000), 1000 + rng.below(5000), 220 + rng.below(200)];
        let swell = |nth: u32| (std::f32::consts::PI * nth as f32 / length as f32).sin();
        let buzz = |nth: u32| {
            (1..8)
                .map(|part| {
                    (std::f32::consts::TAU * (part * nth) as f32 / period as f32).sin()
                        / part as f32
                })
                .sum::<f32>()
        };
        samples.extend(
            (0..length).map(|nth| 0.25 * swell(nth) * buzz(nth)).chain((0..gap).map(|_| 0.0)),
        );
    }
    samples
}

/// The strength of each 5 ms, over the 20 about it.
fn envelope(samples: &[f32]) -> Vec<f32> {
    samples
        .windows(960)
        .step_by(240)
        .map(|part| part.iter().map(|sample| sample * sample).sum::<f32>().sqrt())
        .collect()
}

fn likeness(a: &[f32], b: &[f32]) -> f32 {
    let product = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    product(a, b) / (product(a, a) * product(&b[..a.len()], b)).sqrt()
}

/// Those who get any of a packet that `who` sends.
fn audience(club: &mut Club, who: usize) -> Vec<usize> {
    club.network.nodes[club.nodes[who]].client.speak(vec![7; 31]);
    wait(&mut club.network, 20);
    [ANN, BOB, 2, CAT]
        .into_iter()
        .filter(|other| club.network.nodes[club.nodes[*other]].client.speech.drain(..).count() > 0)
        .collect()
}

#[test]
fn speech_at_100_ms_and_5_percent_loss_comes_out_whole_and_soon_and_only_on_its_own_side() {
    let said = speech();
    for phase in 0..4 {
        let mut club = Club::open(json!({}));
        wait(&mut club.network, phase);
        club.join(CAT);
        wait_for(&mut club.network, Phase::Hide);
        (club.network.up.conditions, club.network.down.conditions) =
            (conditions(100, 0, 0.05), conditions(100, 0, 0.05));
        let traffic = |club: &Club| {
            [BOB, CAT].map(|who| club.network.nodes[club.nodes[who]].client.stats().traffic)
        };
        let ticks = said.len().div_ceil(SAMPLES_PER_TICK) as u32;
        let quiet_from = traffic(&club);
        wait(&mut club.network, ticks + phase);
        let from = traffic(&club);

        let (mut mouth, mut ear, mut heard) = (Mouth::default(), Ear::default(), Vec::new());
        for samples in said.chunks(SAMPLES_PER_TICK).chain([&[][..]; 30]) {
            // A microphone gives a tick's samples when the tick is over.
            wait(&mut club.network, 1);
            heard.extend((0..SAMPLES_PER_TICK).map(|_| ear.sample()));
            mouth
                .say(samples)
                .into_iter()
                .for_each(|packet| club.network.nodes[club.nodes[BOB]].client.speak(packet));
            club.network.nodes[club.nodes[CAT]]
                .client
                .speech
                .drain(..)
                .for_each(|speech| ear.take(&speech.packet));
        }
        assert!(
            [ANN, BOB]
                .iter()
                .all(|who| club.network.nodes[club.nodes[*who]].client.speech.is_empty())
        );

        // Each second must be there, and none may be late.
        let (said, heard) = (envelope(&said), envelope(&heard));
        let matches =
            said.as_chunks::<200>().0.iter().zip((0..).step_by(200)).map(|(second, start)| {
                (0..80)
                    .map(|late| (likeness(second, &heard[start + late..]), 5 * late))
                    .max_by(|a, b| a.0.total_cmp(&b.0))
                    .unwrap()
            });
        let (least_alike, latest) = matches
            .fold((1.0_f32, 0), |(least, most), (alike, late)| (least.min(alike), most.max(late)));
        let to = traffic(&club);
        let more = |bytes: fn(&ph_net::Traffic) -> u64, nth: usize| {
            (bytes(&to[nth]) + bytes(&quiet_from[nth]) - 2 * bytes(&from[nth]))
                * u64::from(TICK_RATE)
                / u64::from(ticks)
        };
        let (up, down) = (
            more(|traffic| traffic.bytes_sent, 0),
            more(|traffic| traffic.bytes_received, 1) * 100 / 95,
        );
        println!(
            "{least_alike:.3} alike, {latest} ms late, {} frames concealed, {up} B/s up and {down} down",
            ear.concealed
        );
        // One frame that is lost at the start of a syllable takes its second down to about 0.94.
        assert!(least_alike > 0.9 && ear.concealed * 40 < u64::from(ticks) * 5 / 6);
        assert!(latest <= 250 && up.max(down) <= 4000);
    }
}

#[test]
fn the_found_speak_only_to_the_found_and_nobody_hears_whom_they_ignore_or_who_is_muted() {
    let mut club = Club::open(json!({"warmup_seconds": 6}));
    assert_eq!([club.join(2), club.join(CAT)], [None, None]);
    assert_eq!(audience(&mut club, BOB), [ANN, 2, CAT]);
    wait_for(&mut club.network, Phase::Hide);
    assert_eq!([audience(&mut club, BOB), audience(&mut club, ANN)], [vec![2, CAT], vec![]]);
    club.does(ANN, "/slay cat", "is out");
    assert_eq!([audience(&mut club, BOB), audience(&mut club, CAT)], [vec![2, CAT], vec![]]);
    club.does(ANN, "/set voice everybody", "everybody");
    club.does(ANN, "/slay bobby", "is out");
    assert_eq!([audience(&mut club, BOB), audience(&mut club, CAT)], [vec![ANN, 2, CAT], vec![2]]);

    club.does(CAT, "/ignore bob", "no longer");
    assert_eq!(audience(&mut club, BOB), [ANN, 2]);
    let may_talk = |club: &Club, who| {
        club.notices(who).rfind(|notice| matches!(notice, Notice::MayTalk(_)))
            == Some(&Notice::MayTalk(true))
    };
    club.does(ANN, "/mute bob", "muted");
    assert!(audience(&mut club, BOB).is_empty() && !may_talk(&club, BOB) && may_talk(&club, ANN));
    club.does(ANN, "/set voice off", "off");
    assert!(audience(&mut club, ANN).is_empty() && !may_talk(&club, ANN));
}

#[test]
fn a_late_arrival_hears_the_hunters_but_no_prop_in_or_out() {
    let mut club = Club::open(json!({"hide_seconds": 3}));
    club.join(CAT);
    wait_for(&mut club.network, Phase::Seek);
    club.join(2);
    club.does(ANN, "/slay cat", "is out");
    assert_eq!(
        [ANN, BOB, CAT, 2].map(|who| audience(&mut club, who)),
        [vec![2], vec![CAT], vec![], vec![CAT]]
    );
}

#[test]
fn speech_is_limited_in_size_and_rate_and_leaves_no_trace_in_the_recording() {
    let play = |size: usize| {
        let (mut club, mut heard) = (Club::open(json!({"warmup_seconds": 60})), 0);
        for _ in 0..2 * TICK_RATE {
            (0..10).for_each(|_| club.network.nodes[BOB].client.speak(vec![7; size]));
            wait(&mut club.network, 1);
            heard += club.network.nodes[ANN].client.speech.drain(..).count();
        }
        club.network.server.close(club.network.now());
        (heard, club.network.server.archive.released().to_vec())
    };
    let ((fitting, with), (oversized, without)) = (play(40), play(41));
    assert!((100..130).contains(&fitting) && oversized == 0 && with == without, "{fitting}");
}
