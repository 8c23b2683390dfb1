use std::path::Path;

use ph_content::{Content, DEFAULT_MAP, Material, built_in_maps, load_map, parse_map};
use ph_math::{Angle, Fx, Vec3};
use serde_json::{Value, json};

fn small_map() -> Value {
    json!({
        "format": 1, "kind": "prophunt_map", "id": "small", "name": "Café",
        "boxes": [{"at": [0, -0.5, 0], "size": [20, 1, 20], "mat": "grass"}],
        "props": [{"id": "furniture_chair", "at": [1.00049, 0, 25e-1], "yaw": 450}],
        "lights": [{"at": [0, 2, 0]}],
        "spawns": {"props": [{"at": [0, 0, 0]}], "hunters": [{"at": [2, 0, 0], "yaw": 90}]},
    })
}

fn changed(pointer: &str, value: Value) -> String {
    let mut map = small_map();
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    map.pointer_mut(parent).unwrap()[key] = value;
    map.to_string()
}

fn load_bytes(bytes: &[u8]) -> Result<ph_content::Map, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    std::fs::write(&path, bytes).unwrap();
    load_map(&path).map(|loaded| loaded.map).map_err(|error| error.to_string())
}

#[test]
fn built_in_maps_load_without_a_warning() {
    for id in built_in_maps() {
        let loaded = load_map(Path::new(id)).unwrap();
        assert_eq!((loaded.map.id.as_str(), loaded.warnings), (id, vec![]));
    }
}

#[test]
fn lengths_are_rounded_to_the_millimetre_and_the_rest_has_defaults() {
    let map = parse_map(&changed("/boxes/0/tint", json!("#FF8000"))).unwrap().map;
    assert_eq!((map.props[0].at, map.props[0].yaw), (Vec3::milli(1000, 0, 2500), Angle::QUARTER));
    assert_eq!(map.boxes[0].tint.0, [1000, 502, 0].map(Fx::milli));
    assert_eq!((map.kill_y, map.lights[0].range), (Fx::int(-30), Fx::int(8)));
    assert!(map.boxes[0].solid && map.boxes[0].visible);
}

#[test]
fn a_map_loads_the_same_however_it_was_saved() {
    let clean = format!("{:#}", small_map());
    let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    let utf16 =
        |order: fn(u16) -> [u8; 2]| windows.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let expected = load_bytes(clean.as_bytes()).unwrap();
    for saved in [windows.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        assert_eq!(load_bytes(&saved).unwrap(), expected);
    }
    let latin1: Vec<u8> = clean.chars().map(|letter| letter as u8).collect();
    assert!(load_bytes(&latin1).unwrap_err().contains("mine.json: line 5: this is not UTF-8"));
}

#[test]
fn each_unknown_thing_gets_one_warning_and_the_map_still_loads() {
    let mut map = small_map();
    map["boxes"] =
        json!(vec![json!({"at": [0, 0, 0], "size": [1, 1, 1], "mat": "lava", "glow": 1}); 3]);
    map["props"] = json!([{"id": "ufo\u{1b}[2J", "at": [0, 0, 0]}, {"id": "furniture_chair", "at": [0, 0, 0]}]);
    let loaded = parse_map(&map.to_string()).unwrap();
    let warnings: Vec<String> = loaded.warnings.iter().map(ToString::to_string).collect();
    assert_eq!(
        warnings,
        [
            r#"boxes[0].glow and 2 more: the unknown key "glow" is ignored"#,
            r#"boxes[0].mat and 2 more: the unknown material "lava" is drawn as flat"#,
            r#"props[0].id: the unknown prop "ufo\u{1b}[2J" is left out"#,
        ]
    );
    assert_eq!((loaded.map.boxes[0].mat, loaded.map.props.len()), (Material::Flat, 1));
}

#[test]
fn a_refusal_names_the_file_the_place_and_the_cause() {
    let many = |count| json!(vec![json!({}); count]);
    for (pointer, value, expected) in [
        ("/format", json!(2), "format: this map has format 2"),
        ("/kind", json!("plan"), "kind: a map's kind is"),
        ("/id", json!("../Up"), "id: an id is"),
        ("/name", json!("n".repeat(1001)), "name: it is longer"),
        ("/round_seconds", json!(-5), "round_seconds: round_seconds cannot be"),
        ("/boxes", json!([]), "boxes: there is no solid box"),
        ("/boxes/0/size", json!([1, 0, 1]), "boxes[0].size: a side must be over 0"),
        ("/boxes/0/at", json!([1, 2]), "boxes[0].at: invalid length 2, expected three numbers"),
        ("/boxes/0/at", json!([1, "2", 3]), "boxes[0].at[1]: invalid type: string"),
        ("/boxes/0/at", json!([1995, 0, 0]), "boxes[0]: it reaches more than 2000 m"),
        ("/boxes/0/tint", json!("#12345"), "boxes[0].tint: invalid value"),
        ("/props/0/at", json!([0, 2001, 0]), "props[0].at: 2001 is more than 2000 m"),
        ("/props/0/yaw", json!(1e300), "props[0].yaw: 1e300 is too large"),
        ("/lights/0/range", json!(-1), "lights[0].range: -1 is below 0"),
        ("/spawns/hunters", json!([]), "spawns.hunters: each side needs"),
        ("/kill_y", json!(1), "spawns.props[0]: it is below kill_y"),
        ("/boxes", many(60_001), "boxes: there are 60001, and the limit is 60000"),
        ("/props", many(20_001), "props: there are 20001"),
        ("/lights", many(1025), "lights: there are 1025"),
    ] {
        let message = load_bytes(changed(pointer, value).as_bytes()).unwrap_err();
        assert!(message.contains(&format!("mine.json: {expected}")), "{message}");
    }
    assert!(load_bytes(&vec![b' '; 32_000_001]).unwrap_err().contains("limit of 32 MB"));
    assert!(load_bytes(b"{\"format\": 1,\n\"kind\" 2}").unwrap_err().contains("line 2"));
    assert!(load_map(Path::new("ph_practise")).unwrap_err().to_string().contains(DEFAULT_MAP));
}

#[test]
fn a_map_cut_anywhere_or_nested_without_end_is_refused() {
    let text = small_map().to_string();
    assert!((0..text.len()).filter_map(|cut| text.get(..cut)).all(|cut| parse_map(cut).is_err()));
    assert!(parse_map(&format!("{{\"notes\": {}", "[".repeat(1_000_000))).is_err());
}

#[test]
fn content_comes_back_from_its_json_exactly() {
    let content = Content::new(load_map(Path::new(DEFAULT_MAP)).unwrap().map, &[]).unwrap();
    assert!(Content::from_json(&content.to_json()).unwrap() == content);
    let forged = content.to_json().replace("\"hunter_health\":100", "\"hunter_health\":0");
    assert_eq!(Content::from_json(&forged).unwrap_err().place, "settings.hunter_health");
}

#[test]
fn the_owners_value_wins_over_the_maps_and_that_over_the_default() {
    let mut map = small_map();
    (map["round_seconds"], map["hide_seconds"], map["players_per_hunter"]) =
        (json!(90.5), json!(10), json!(0));
    let map = parse_map(&map.to_string()).unwrap().map;
    let settings = Content::new(map, &["hide_seconds=30".parse().unwrap()]).unwrap().settings;
    let in_force = [settings.round_seconds, settings.hide_seconds, settings.players_per_hunter];
    assert_eq!(in_force, [90_500, 30_000, 3000].map(Fx::milli));
}

#[test]
fn a_plan_is_told_from_a_map_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in
        [("den.plan", "room a 0 0 4 4"), ("den.txt", "# Mine\r\nmap den"), ("den.json", "map den")]
    {
        let plan = folder.path().join(name);
        std::fs::write(&plan, text).unwrap();
        std::assert_matches!(load_map(&plan), Err(ph_content::MapError::Plan(_)));
    }
}
