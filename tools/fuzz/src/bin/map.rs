//! A map's file, and the start of a match on any that is accepted.
#![no_main]

use ph_content::{Content, Override, parse_map};
use ph_fuzz::{YARD, sow};
use ph_host::{Host, Secret};

const WITH_EVERY_KEY: &str = r#"{"format": 1, "kind": "prophunt_map", "id": "a", "name": "A",
"round_seconds": 9, "hide_seconds": 1, "players_per_hunter": 2, "kill_y": -9,
"environment": {"sun_pitch": -50, "fog": 0.01, "sky_top": [0.1, 0.2, 0.3]},
"boxes": [{"at": [0, -1, 0], "size": [9, 2, 9], "yaw": 9, "mat": "glass", "solid": true, "visible": true}],
"props": [{"id": "furniture_chair", "at": [1, 0, 1], "yaw": 1, "pitch": 2, "roll": 3}],
"lights": [{"at": [0, 2, 0], "range": 8, "energy": 1}],
"spawns": {"props": [{"at": [0, 0, 0], "yaw": 90}], "hunters": [{"at": [2, 0, 2]}]}}"#;

libfuzzer_sys::fuzz_target!(init: sow("map", [YARD, WITH_EVERY_KEY]), |text: &str| {
    let Ok(loaded) = parse_map(text) else { return };
    let quick = [("warmup_seconds", "0"), ("hide_seconds", "0.05"), ("preset", "party")];
    let content = Content::new(loaded.map, &quick.map(|(key, value)| Override::new(key, value)));
    let content = content.expect("a map that loads can be played");
    let sent = Content::from_json(&content.to_json()).expect("players can load it too");
    assert!(sent == content, "players would have another map than the host");
    let mut host = Host::new(content, Secret::from_number(1));
    (0..8).for_each(|_| host.tick());
});
