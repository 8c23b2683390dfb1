//! Matches between bots, and their recordings.

use std::num::NonZeroUsize;
use std::sync::Arc;

use ph_content::{Content, Map, Override};
use ph_host::{Host, Secret};
use ph_lockstep::{Runner, Tick};
use ph_math::{Fx, Vec3};
use ph_record::{Playback, Recording, Writer};
use ph_recording::MatchFormat;
use ph_rules::{Arena, Phase, PropHunt, TickInput};

/// So many copies of a map, side by side. The first keeps its place and its spawns.
pub fn repeated(map: &Map, copies: i32) -> Map {
    let bounds = arena(map.clone()).world().bounds();
    let size = bounds.max - bounds.min + Vec3::splat(Fx::ONE);
    let mut all = map.clone();
    for copy in 1..copies {
        let offset = Vec3::new(size.x * (copy % 3), Fx::ZERO, size.z * (copy / 3));
        all.boxes.extend(
            map.boxes
                .iter()
                .map(|each| ph_content::MapBox { at: each.at + offset, ..each.clone() }),
        );
        all.props.extend(
            map.props
                .iter()
                .map(|each| ph_content::Placement { at: each.at + offset, ..each.clone() }),
        );
    }
    all
}

pub fn arena(map: Map) -> Arena {
    Arena::new(Content::new(map, &[]).expect("the defaults are allowed"))
}

/// A whole match between bots, played in advance.
pub struct Match {
    pub content: Content,
    pub bytes: Arc<[u8]>,
    pub inputs: Vec<TickInput>,
}

impl Match {
    pub fn play(map: Map, bots: u32, rounds: u32) -> Self {
        let settings =
            [Override::new("minimum_players", bots), Override::new("rounds_per_map", rounds)];
        let content = Content::new(map, &settings).expect("these settings are allowed");
        let mut played =
            Self { bytes: record(content.clone()).into(), content, inputs: Vec::new() };
        let recording = played.open();
        let inputs =
            |entry| recording.inputs::<MatchFormat>(entry).expect("a fresh recording is sound");
        played.inputs = recording.chunks().iter().flat_map(inputs).collect();
        played
    }

    pub fn open(&self) -> Recording {
        Recording::open(std::io::Cursor::new(self.bytes.clone()))
            .expect("a fresh recording is sound")
    }

    /// Gives a function that plays these inputs on a map, which may be a larger one than they came from.
    pub fn replay_on(&self, map: Map) -> impl Fn() -> Runner<PropHunt> {
        let arena = Arc::new(Arena::new(Content { map, ..self.content.clone() }));
        move || {
            let mut runner = Runner::start(arena.clone(), b"");
            self.inputs.iter().for_each(|input| runner.step(input));
            runner
        }
    }

    /// The run at the first tick of the first seek, and the inputs from there on.
    pub fn at_the_seek(&self) -> (Runner<PropHunt>, &[TickInput]) {
        let mut runner = Runner::<PropHunt>::start(Arc::new(Arena::new(self.content.clone())), b"");
        let mut inputs = self.inputs.iter();
        while runner.now().state.phase != Phase::Seek {
            runner.step(inputs.next().expect("a match has a seek"));
        }
        (runner, inputs.as_slice())
    }
}

pub fn verify(recording: &Recording, jobs: NonZeroUsize) {
    let all = Tick(0)..=recording.last_tick();
    ph_record::verify::<MatchFormat>(recording, all, jobs).expect("a fresh recording is sound");
}

/// The tick before a keyframe is the furthest from the one before it.
pub fn furthest_seeks(recording: &Recording) -> Vec<Tick> {
    let keyframes = recording.chunks().iter().filter(|entry| entry.has_keyframe()).skip(1);
    keyframes.map(|entry| entry.start() - 1).collect()
}

/// From the start, so that nothing of the last seek is of use.
pub fn seek(playback: &mut Playback<MatchFormat>, tick: Tick) {
    playback.seek(Tick(1)).and_then(|()| playback.seek(tick)).expect("a fresh recording is sound");
}

/// Plays a match to its end, and encodes it on the same thread.
pub fn record(content: Content) -> Vec<u8> {
    let mut host = Host::new(content, Secret::from_number(1));
    let mut write = || {
        let mut writer = Writer::new(Vec::new(), host.header())?;
        while !host.is_over() {
            host.tick();
            host.take_batches().try_for_each(|batch| writer.append(&batch))?;
        }
        host.take_last_batches().try_for_each(|batch| writer.append(&batch))?;
        writer.finish()
    };
    write().expect("memory can be written to")
}
