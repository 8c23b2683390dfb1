//! The work that the benchmarks share.

use std::sync::Arc;

use ph_content::{Content, Map, Override};
use ph_host::{Host, Secret};
use ph_lockstep::Runner;
use ph_math::{Fx, Vec3};
use ph_record::{Recording, Writer};
use ph_recording::MatchFormat;
use ph_rules::{Arena, PropHunt, TickInput};

/// So many copies of a map, side by side. The first keeps its place and its spawns.
pub(crate) fn repeated(map: &Map, copies: i32) -> Map {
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

pub(crate) fn arena(map: Map) -> Arena {
    Arena::new(Content::new(map, &[]).expect("the defaults are allowed"))
}

/// A whole match between bots, played in advance.
pub(crate) struct Match {
    pub content: Content,
    pub bytes: Arc<[u8]>,
    pub inputs: Vec<TickInput>,
}

impl Match {
    pub(crate) fn play(map: Map, bots: u32, rounds: u32) -> Self {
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

    pub(crate) fn open(&self) -> Recording {
        Recording::open(std::io::Cursor::new(self.bytes.clone()))
            .expect("a fresh recording is sound")
    }

    /// What is needed to play these inputs on a map, which may be a larger one than they came from.
    pub(crate) fn runner_on(&self, map: Map) -> impl Fn() -> Runner<PropHunt> + use<> {
        let arena = Arc::new(Arena::new(Content { map, ..self.content.clone() }));
        move || Runner::start(arena.clone(), b"")
    }
}

/// Plays a match to its end, and encodes it on the same thread.
pub(crate) fn record(content: Content) -> Vec<u8> {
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
