use ph_content::{Clip, Content, DEFAULT_MAP, Library, PropKind, catalogue, load_map, parse_map};

const MAP: &str = r#"{"format": 1, "kind": "prophunt_map", "id": "lawn",
    "boxes": [{"at": [0, -0.5, 0], "size": [9, 1, 9]}],
    "props": [{"id": "gnome", "at": [1, 0, 1]}],
    "spawns": {"props": [{"at": [0, 0, 0]}], "hunters": [{"at": [0, 0, 2]}]}}"#;

#[test]
fn an_added_prop_can_be_placed_and_banned_and_an_unknown_one_cannot() {
    let mut library = Library::default();
    let chair = catalogue()["furniture_chair"].clone();
    library.add_prop(PropKind { id: "gnome".into(), model: Some("AAAA".into()), ..chair });
    let banning = |id: &str| {
        let ban = format!("banned_props={id}").parse().unwrap();
        library.content(library.parse_map(MAP).unwrap().map, &[ban])
    };
    let content = Content::from_json(&banning("gnome").unwrap().to_json()).unwrap();
    assert_eq!(content.props[0].model.as_deref(), Some("AAAA"));
    assert!(banning("gnom").unwrap_err().to_string().ends_with("the nearest is gnome"));
    assert_eq!(parse_map(MAP).unwrap().map.props, []);
}

#[test]
fn built_in_content_says_nothing_of_models_or_clips() {
    let json = Content::new(load_map(DEFAULT_MAP.as_ref()).unwrap().map, &[]).unwrap().to_json();
    assert!(!json.contains("\"model\"") && !json.contains("\"clip\""));
}

#[test]
fn a_clip_keeps_every_sample_within_a_thirtieth_and_is_at_most_eight_seconds() {
    let clip = Clip::from_samples(i16::MIN..=i16::MAX).unwrap();
    for (was, is) in (-32_768_i32..).zip(clip.samples()) {
        assert!((was - i32::from(is)).abs() <= 8 + was.abs() / 30, "{was} became {is}");
    }
    assert_eq!(clip.seconds().to_milli(), 2973);
    assert!(Clip::from_bytes(&vec![0; 176_400]).is_some());
    assert!(Clip::from_bytes(&vec![0; 176_401]).is_none() && Clip::from_bytes(&[]).is_none());
}

#[test]
fn no_two_built_in_taunts_are_of_one_length_so_a_renamed_one_keeps_its_sound() {
    let library = Library::default();
    let lengths: std::collections::BTreeSet<_> =
        library.taunts().iter().map(|taunt| taunt.seconds).collect();
    assert_eq!(lengths.len(), library.taunts().len());
}
