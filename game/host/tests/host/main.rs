//! Whole matches on the real host.

mod bots;
mod matches;

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use ph_content::{Content, DEFAULT_MAP, Map, Override, load_map};
use ph_host::{Host, Secret};
use ph_record::{Recording, Writer};

fn practice_house() -> Map {
    load_map(Path::new(DEFAULT_MAP)).unwrap().map
}

fn host(map: Map, seed: u64, settings: &str) -> Host {
    let overrides: Vec<Override> =
        settings.split_whitespace().map(|text| text.parse().unwrap()).collect();
    Host::new(Content::new(map, &overrides).unwrap(), Secret::from_number(seed))
}

/// Plays to the end of the match, and shows `watch` every tick.
fn play(host: &mut Host, mut watch: impl FnMut(&Host)) {
    while !host.is_over() {
        host.tick();
        watch(host);
    }
}

fn recording_of(host: &mut Host) -> Arc<Recording> {
    let mut writer = Writer::new(Vec::new(), host.header()).unwrap();
    host.take_last_batches().for_each(|batch| writer.append(&batch).unwrap());
    Arc::new(Recording::open(Cursor::new(writer.finish().unwrap())).unwrap())
}
