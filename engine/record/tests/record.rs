//! Recordings of the example game: whole, cut, damaged and forged.

#[path = "../examples/coins/game.rs"]
mod game;

use std::io::{self, Cursor, Write};
use std::num::NonZeroUsize;
use std::sync::Arc;

use ph_lockstep::{Runner, Simulation, Tick, TickHash};
use ph_math::Fx;
use ph_record::{
    BackgroundWriter, Channel, Error, Format, Header, Live, Playback, Recorder, Recording, Samples,
    Writer, cut, diff, verify,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::value::RawValue;

use game::{Coins, State, Took, Yard, head_for_the_coin};

type Input = <Coins as Simulation>::Input;

const SOURCE: &str = "20";
const CHUNK_TICKS: u32 = 53;

/// The example game with one thing wrong with it.
struct Flawed<const FLAW: u8>;
const BY_ONE_BIT: u8 = 0;
const IN_THE_TRACK: u8 = 1;
const IN_THE_EVENTS: u8 = 2;
const NEW_RULES: u8 = 3;
const VERY_FAST: u8 = 4;

impl<const FLAW: u8> Simulation for Flawed<FLAW> {
    const NAME: &str = Coins::NAME;
    const RULES: u32 = Coins::RULES + (FLAW == NEW_RULES) as u32;
    const TICK_RATE: u32 = if FLAW == VERY_FAST { 10_000 } else { Coins::TICK_RATE };
    type Content = Yard;
    type State = State;
    type Memory = ();
    type Input = <Coins as Simulation>::Input;
    type Event = Took;

    fn start(yard: &Yard) -> State {
        Coins::start(yard)
    }

    fn step(
        yard: &Yard,
        state: &mut State,
        (): &mut (),
        input: &Self::Input,
        events: &mut Vec<Took>,
    ) {
        Coins::step(yard, state, &mut (), input, events);
        match FLAW {
            BY_ONE_BIT if coins(state) == 5 => state.runners[1].position.x += Fx::from_bits(1),
            IN_THE_EVENTS if coins(state) == 5 => events.clear(),
            _ => {}
        }
    }
}

impl<const FLAW: u8> Format for Flawed<FLAW> {
    type Game = Self;
    const CHANNELS: &[Channel<&str>] = Coins::CHANNELS;

    fn load_content(source: &str) -> Result<Yard, String> {
        Coins::load_content(source)
    }

    fn sample(state: &State, samples: &mut Samples) {
        let mut state = state.clone();
        if FLAW == IN_THE_TRACK && coins(&state) == 5 {
            state.runners[0].position.x += Fx::milli(25);
        }
        Coins::sample(&state, samples);
    }
}

fn coins(state: &State) -> u32 {
    state.scores.iter().sum()
}

fn header() -> Header {
    Header::new::<Coins>(RawValue::from_string(SOURCE.into()).unwrap())
}

/// A recorded run, and its hash and state at every tick.
fn play(ticks: u32) -> (Recorder<Coins>, Vec<(TickHash, State)>) {
    let yard = Arc::new(Coins::load_content(SOURCE).unwrap());
    let mut recorder = Recorder::new(Runner::start(yard, SOURCE.as_bytes()));
    let mut history = Vec::new();
    for tick in 0..=ticks {
        let now: &ph_lockstep::Checkpoint<Coins> = recorder.runner().now();
        history.push((now.hash, now.state.clone()));
        if tick < ticks {
            recorder.step(head_for_the_coin(&now.state));
        }
    }
    recorder.end_batch();
    (recorder, history)
}

fn record(ticks: u32) -> (Vec<u8>, Vec<(TickHash, State)>) {
    let (mut recorder, history) = play(ticks);
    let writer = BackgroundWriter::spawn(Writer::new(Vec::new(), &header()).unwrap()).unwrap();
    (writer.send(recorder.take_batches()).unwrap().finish().unwrap(), history)
}

fn open(bytes: &[u8]) -> Result<Arc<Recording>, Error> {
    Recording::open(Cursor::new(bytes.to_vec())).map(Arc::new)
}

fn check<F: Format>(recording: &Recording, jobs: usize) -> Result<(), Error> {
    verify::<F>(recording, Tick(0)..=Tick(u32::MAX), NonZeroUsize::new(jobs).unwrap())
}

#[test]
fn a_recording_verifies_and_ends_on_the_runs_hash() {
    let (bytes, history) = record(1000);
    let recording = open(&bytes).unwrap();
    assert!(recording.is_complete());
    assert_eq!(recording.final_hash().unwrap(), Some(history[1000].0));
    check::<Coins>(&recording, 1).unwrap();
    check::<Coins>(&recording, 3).unwrap();
}

#[test]
fn a_flaw_is_named_at_its_exact_first_tick_by_any_number_of_jobs() {
    let (bytes, history) = record(1500);
    let recording = open(&bytes).unwrap();
    let first = history.iter().position(|(_, state)| coins(state) == 5).unwrap() as u32;
    for jobs in [1, 4] {
        for (result, cause) in [
            (check::<Flawed<BY_ONE_BIT>>(&recording, jobs), "hash"),
            (check::<Flawed<IN_THE_TRACK>>(&recording, jobs), "track"),
            (check::<Flawed<IN_THE_EVENTS>>(&recording, jobs), "events"),
        ] {
            let Err(Error::Diverged { tick, what, keyframe }) = result else {
                panic!("{cause} passed")
            };
            assert_eq!(tick, Tick(first));
            assert!(what.contains(cause), "{what}");
            let mut fields = keyframe.iter().flat_map(|keyframe| &keyframe.fields);
            let named = fields.any(|field| field.path == "runners[1].position.x");
            assert_eq!(named, cause == "hash");
        }
    }
}

#[test]
fn under_other_rules_the_track_and_events_can_still_be_read() {
    let (bytes, history) = record(600);
    let recording = open(&bytes).unwrap();
    let refusal = check::<Flawed<NEW_RULES>>(&recording, 1);
    assert!(matches!(refusal, Err(Error::OtherRules { recorded: 1, ours: 2 })));

    let track: Vec<Samples> =
        recording.chunks().iter().flat_map(|entry| recording.track(entry).unwrap()).collect();
    assert_eq!(track.len(), 600);
    for (samples, (_, state)) in track.iter().zip(&history[1..]) {
        assert_eq!(samples.iter().count(), game::RUNNERS);
        for (runner, values) in samples.iter() {
            let position = state.runners[runner as usize].position;
            assert!(values[0].abs_diff(position.x.to_milli()) <= 10);
            assert!(values[1].abs_diff(position.z.to_milli()) <= 10);
        }
    }
    let notes = recording.chunks().iter().flat_map(|entry| recording.notes(entry).unwrap());
    assert_eq!(notes.count() as u32, coins(&history[600].1));
}

#[test]
fn a_file_cut_at_any_byte_plays_to_its_last_whole_chunk_and_says_so() {
    let (bytes, _) = record(3 * CHUNK_TICKS);
    let mut lengths = Vec::new();
    for cut in 0..bytes.len() {
        let Ok(recording) = open(&bytes[..cut]) else {
            assert!(lengths.is_empty(), "unreadable when cut at {cut}");
            continue;
        };
        assert!(!recording.is_complete());
        check::<Coins>(&recording, 1).unwrap();
        Playback::<Coins>::new(recording.clone()).unwrap().seek(recording.last_tick()).unwrap();
        lengths.push(recording.last_tick().0);
    }
    lengths.dedup();
    assert_eq!(lengths, [0, 1, 2, 3].map(|chunks| chunks * CHUNK_TICKS));
}

#[test]
fn a_flipped_bit_anywhere_is_noticed_and_costs_only_its_own_span() {
    let (bytes, history) = record(6 * CHUNK_TICKS);
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        let Ok(recording) = open(&flipped) else { continue };
        let error = check::<Coins>(&recording, 1).expect_err("the flip went unnoticed");
        assert_eq!(
            check::<Flawed<NEW_RULES>>(&recording, 1).unwrap_err().first_bad_tick(),
            error.first_bad_tick()
        );
        if at >= bytes.len() - 22 {
            assert!(
                matches!(error, Error::DamagedEnd { last_sound, .. } if last_sound.0 == 6 * CHUNK_TICKS)
            );
            continue;
        }
        let Error::Damaged { first, last, .. } = error else { panic!("{error}") };
        assert_eq!(last.since(first) + 1, CHUNK_TICKS);
        let in_the_other_span = if first.0 > 5 * CHUNK_TICKS { 100 } else { 5 * CHUNK_TICKS + 9 };
        let mut playback = Playback::<Coins>::new(recording).unwrap();
        playback.seek(Tick(in_the_other_span)).unwrap();
        assert_eq!(playback.runner().now().hash, history[in_the_other_span as usize].0);
    }
}

/// A run of any version of the game, on the sound version's inputs.
fn record_as<F: Format<Game: Simulation<Content = Yard, State = State, Input = Input>>>(
    ticks: u32,
) -> Arc<Recording> {
    let yard = Arc::new(Coins::load_content(SOURCE).unwrap());
    let mut recorder = Recorder::<F>::new(Runner::start(yard, SOURCE.as_bytes()));
    play(ticks - 1).1.iter().for_each(|(_, state)| recorder.step(head_for_the_coin(state)));
    recorder.end_batch();
    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    recorder.take_batches().for_each(|batch| writer.append(&batch).unwrap());
    open(&writer.finish().unwrap()).unwrap()
}

#[test]
fn two_builds_that_are_a_bit_apart_are_told_apart_at_the_exact_tick_whichever_this_is() {
    let first = play(1500).1.iter().position(|(_, state)| coins(state) == 5).unwrap() as u32;
    let sound = record_as::<Coins>(1500);
    let flawed = record_as::<Flawed<BY_ONE_BIT>>(1500);
    for pair in [[&sound, &flawed], [&flawed, &sound]] {
        let parting = diff::<Coins>(pair, Tick(1)..=Tick(1500), Tick(1)).unwrap();
        assert_eq!((parting.input, parting.state_tick), (None, Some(Tick(first))));
        let keyframe = parting.state.unwrap();
        assert_eq!(keyframe.tick.0, first.next_multiple_of(5 * CHUNK_TICKS));
        assert_eq!(keyframe.fields[0].path, "runners[1].position.x");
        let [a, b] = keyframe.fields[0].bits.unwrap();
        assert!((1..300).contains(&a.abs_diff(b)));
    }
    let same = diff::<Coins>([&flawed, &flawed], Tick(1)..=Tick(1500), Tick(1)).unwrap();
    assert_eq!((same.input, same.state_tick), (None, None));
}

#[test]
fn a_cut_from_any_tick_verifies_by_itself_and_keeps_its_hashes() {
    let (bytes, history) = record(700);
    let whole = open(&bytes).unwrap();
    for (first, last) in [(1, 700), (1, 1), (100, 400), (266, 530), (265, 266), (700, 700)] {
        let mut part = Vec::new();
        cut::<Coins>(&whole, Tick(first)..=Tick(last), &mut part).unwrap();
        let part = open(&part).unwrap();
        check::<Coins>(&part, 2).unwrap();
        assert_eq!((part.first_tick(), part.last_tick()), (Tick(first - 1), Tick(last)));
        assert_eq!(part.final_hash().unwrap(), Some(history[last as usize].0));
    }
}

#[test]
fn a_live_check_takes_pieces_of_any_size_and_names_the_first_bad_tick() {
    let (bytes, history) = record(1500);
    for size in [1, 100, bytes.len()] {
        let mut live = Live::<Coins>::default();
        let notes = bytes.chunks(size).flat_map(|piece| live.feed(piece).unwrap()).count();
        assert_eq!(notes as u32, coins(&history[1500].1));
        assert!(live.is_complete() && live.runner().unwrap().now().hash == history[1500].0);
    }
    let first = history.iter().position(|(_, state)| coins(state) == 5).unwrap() as u32;
    let fault = Live::<Flawed<BY_ONE_BIT>>::default().feed(&bytes).unwrap_err();
    assert_eq!(fault.first_bad_tick(), Some(Tick(first)));

    let (short, _) = record(2 * CHUNK_TICKS);
    for at in 0..short.len() {
        let mut flipped = short.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(Live::<Coins>::default().feed(&flipped).is_err(), "byte {at}");
    }
}

#[test]
fn a_keyframe_that_was_edited_and_given_sound_checksums_is_caught() {
    let (mut recorder, _) = play(5 * CHUNK_TICKS);
    let mut writer = Writer::new(Vec::new(), &header()).unwrap();
    recorder.take_batches().for_each(|batch| writer.append(&batch).unwrap());
    let mut edited = recorder.runner().now().clone();
    edited.state.scores[0] += 1;
    let mut cheat =
        Recorder::<Coins>::new(Runner::resume(recorder.runner().content().clone(), edited));
    cheat.step([None; game::RUNNERS]);
    cheat.end_batch();
    cheat.take_batches().for_each(|batch| writer.append(&batch).unwrap());

    let Err(Error::Diverged { tick, keyframe: Some(keyframe), .. }) =
        check::<Coins>(&open(&writer.finish().unwrap()).unwrap(), 2)
    else {
        panic!("it passed")
    };
    assert_eq!((tick.0, keyframe.fields[0].path.as_str()), (5 * CHUNK_TICKS, "scores[0]"));
}

/// A block with sound checksums round any payload.
fn forged_block(flags: u8, ticks: u16, payload: &[u8]) -> Vec<u8> {
    let sizes = [payload.len() as u32, crc32fast::hash(payload)].map(u32::to_le_bytes).concat();
    let head = [b"\xb1ok".as_slice(), &[flags, 0, 0, 0, 0], &ticks.to_le_bytes(), &sizes].concat();
    [&head, crc32fast::hash(&head).to_le_bytes().as_slice(), payload].concat()
}

#[test]
fn what_is_no_recording_or_a_later_one_or_inflates_without_end_is_refused_by_name() {
    let (mut bytes, _) = record(1);
    let refusal = |bytes: &[u8]| open(bytes).err().unwrap().to_string();
    assert!(refusal(b"").contains("not a recording"));
    assert!(refusal(b"{\"format\": 1, \"kind\": \"map\"}").contains("not a recording"));

    let mut bomb = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![b' '; 65 << 20]).unwrap();
    let bomb = [&bytes[..12], &forged_block(1, 0, &bomb.finish().unwrap())].concat();
    assert!(refusal(&bomb).contains("64 MiB"));

    bytes[10] = 2;
    assert!(refusal(&bytes).contains("has format 2"));
}

#[test]
fn a_full_disk_is_reported_to_the_recording_thread() {
    struct Disk(usize);
    impl Write for Disk {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 = self.0.checked_sub(bytes.len()).ok_or(io::ErrorKind::StorageFull)?;
            Ok(bytes.len())
        }
        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let writer = BackgroundWriter::spawn(Writer::new(Disk(1000), &header()).unwrap()).unwrap();
    let sent = writer.send(play(150 * CHUNK_TICKS).0.take_batches());
    assert_eq!(sent.err().unwrap().kind(), io::ErrorKind::StorageFull);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 32,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn seeking_to_any_tick_equals_playing_up_to_it(ticks in prop::collection::vec(0..=1000u32, 40)) {
        let (bytes, history) = record(1000);
        let mut playback = Playback::<Coins>::new(open(&bytes).unwrap()).unwrap();
        for tick in ticks.into_iter().chain([0, 1000, 264, 265, 266, 265]) {
            playback.seek(Tick(tick)).unwrap();
            let now = playback.runner().now();
            prop_assert_eq!(&(now.hash, now.state.clone()), &history[tick as usize]);
        }
        let past_the_end = matches!(playback.seek(Tick(1001)), Err(Error::NoSuchTick { .. }));
        prop_assert!(past_the_end);
    }

    #[test]
    fn a_forged_chunk_with_sound_checksums_is_refused(payload in prop::collection::vec(any::<u8>(), 0..400), ticks in 1..4u16) {
        let (mut bytes, _) = record(0);
        bytes.truncate(bytes.len() - 22);
        bytes.extend(forged_block(4, ticks, &payload));
        let is_damaged = matches!(check::<Coins>(&open(&bytes).unwrap(), 1), Err(Error::Damaged { .. }));
        prop_assert!(is_damaged);
    }
}

#[test]
fn a_game_of_any_tick_rate_gets_chunks_that_can_be_read() {
    type Fast = Flawed<VERY_FAST>;
    let yard = Arc::new(Coins::load_content(SOURCE).unwrap());
    let mut recorder = Recorder::<Fast>::new(Runner::start(yard, SOURCE.as_bytes()));
    for _ in 0..10_000 {
        recorder.step(head_for_the_coin(&recorder.runner().now().state));
    }
    recorder.end_batch();
    let mut writer = Writer::new(Vec::new(), &Header::new::<Fast>(header().content)).unwrap();
    recorder.take_batches().try_for_each(|batch| writer.append(&batch)).unwrap();
    let recording = open(&writer.finish().unwrap()).unwrap();
    assert_eq!(recording.last_tick(), Tick(10_000));
    check::<Fast>(&recording, 1).unwrap();
}
