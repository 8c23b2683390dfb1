use ph_host::MatchOptions;
use serde_json::{Value, json};

use super::*;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../game/extras/tests/folder");

/// The yard, with one of the owner's pyramids in it.
fn owners_content() -> Content {
    let mut yard: Value = serde_json::from_str(&std::fs::read_to_string(YARD).unwrap()).unwrap();
    yard["props"].as_array_mut().unwrap().push(json!({"id": "pyramid", "at": [3, 0, 3]}));
    let map = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&map, yard.to_string()).unwrap();
    let set = "warmup_seconds=2 hide_seconds=1 round_seconds=1 banned_props=pyramid";
    let set = set.split(' ').map(|text| text.parse().unwrap()).collect();
    let options = MatchOptions { map: map.path().into(), set, folder: Some(FOLDER.into()) };
    let (content, warnings) = options.load([]).unwrap();
    assert_eq!(warnings, [""; 0]);
    content
}

#[test]
fn a_player_gets_an_owners_model_and_taunt_and_the_recording_has_all_but_the_sound() {
    let hosted = owners_content();
    let mut network = serve(&hosted, conditions(100, 30, 0.05), 1, |_| {});
    network.connect(Keypair::generate(), BotPlayer::join(0));
    wait_for(&mut network, Phase::Seek);
    wait(&mut network, 5 * TICK_RATE);

    let arena = network.nodes[0].arena.as_ref().unwrap();
    assert!(*arena.content() == hosted);
    let pyramid = arena.kind(KindId(hosted.kind_index("pyramid").unwrap() as u16));
    assert!(pyramid.prop.model.is_some() && pyramid.refusal == Some(Refusal::Banned));
    let taunt = &arena.content().taunts[16];
    assert_eq!(taunt.title, "Two notes");
    assert!((22_000..23_000).contains(&taunt.clip.as_ref().unwrap().bytes().len()));

    let recording = verified(&network.nodes[0].recordings[0]);
    let json = recording.header().content.get();
    assert_eq!(Content::from_json(json).unwrap().props, hosted.props);
    let recorded: Value = serde_json::from_str(json).unwrap();
    assert_eq!(recorded["taunts"][16], json!({"title": "Two notes", "seconds": taunt.seconds}));
}
