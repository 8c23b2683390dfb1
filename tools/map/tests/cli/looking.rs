use serde_json::{Value, json};

use super::*;

/// A binary glTF file of a pyramid on a triangle, a metre each way.
fn pyramid() -> Vec<u8> {
    let corners: [[f32; 3]; 4] =
        [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]];
    let points = [0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2].map(|corner| corners[corner]);
    let data: Vec<u8> = points.as_flattened().iter().flat_map(|part| part.to_le_bytes()).collect();
    let mut text = json!({
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 12, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": data.len()}], "buffers": [{"byteLength": data.len()}],
    })
    .to_string()
    .into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let head =
        [*b"glTF", length(2), length(28 + text.len() + data.len()), length(text.len()), *b"JSON"];
    [head.as_flattened(), &text, &length(data.len()), b"BIN\0", &data].concat()
}

fn folder_with_a_pyramid() -> Folder {
    let folder = Folder::new();
    fs::create_dir(folder.path("props")).unwrap();
    folder.write("props/pyramid.glb", pyramid());
    folder
}

#[test]
fn the_list_of_props_has_their_sizes_and_health_and_the_owners_too() {
    let list: Vec<Value> =
        serde_json::from_str(&folder_with_a_pyramid().run(&["props", "--json"]).out).unwrap();
    let facts = |id: &str| {
        let prop = list.iter().find(|prop| prop["id"] == id).unwrap();
        json!([prop["size"], prop["wearable"], prop["health"]])
    };
    assert_eq!(list.len(), 164);
    assert_eq!(facts("furniture_chair"), json!([[0.46, 1.081, 0.46], true, 98]));
    assert_eq!(facts("pyramid"), json!([[1, 1, 1], true, 190]));
    assert_eq!(facts("furniture_ceiling_fan")[1], false);
}

#[test]
fn every_model_fits_its_size_and_solids_and_a_file_is_measured_or_refused_by_name() {
    let folder = folder_with_a_pyramid();
    let all = folder.run(&["measure", "--check"]);
    assert_eq!((all.code, all.out.as_str()), (0, "164 fit, 0 do not\n"));
    let own = folder.run(&["measure", "props/pyramid.glb"]).out;
    assert!(
        own.starts_with("props/pyramid.glb: [1.000, 1.000, 1.000] m, 4 triangles")
            && own.contains("a solid from"),
        "{own}"
    );
    let broken = folder.write("broken.glb", &pyramid()[..90]).run(&["measure", "broken.glb"]);
    assert!(broken.code == 2 && broken.err.starts_with("error: broken.glb: "), "{}", broken.err);
}

#[cfg(feature = "pictures")]
#[test]
fn a_room_or_a_storey_past_the_last_is_refused() {
    let folder = Folder::new();
    folder.write("a.plan", format!("{LAWN}put chair 0 0\n"));
    for (view, told) in [("room", "no room 2; this map has 1"), ("overview", "no storey 2")] {
        let shot = folder.run(&["shot", "a.plan", "--view", view, "--number", "2", "-o", "a.png"]);
        assert!(shot.code == 2 && shot.err.contains(told), "{}", shot.err);
    }
}

#[cfg(feature = "pictures")]
#[test]
#[ignore = "needs a graphics driver"]
fn each_view_is_a_picture_of_its_own_and_an_owners_model_is_drawn() {
    let folder = folder_with_a_pyramid();
    folder.write("a.plan", format!("{LAWN}put pyramid 0 0\nput chair -13 13\n"));
    let shot = |flags: [&str; 2]| {
        let outcome =
            folder.run(&["shot", "a.plan", flags[0], flags[1], "--size", "160x90", "-o", "a.png"]);
        assert_eq!(outcome.code, 0, "{}", outcome.err);
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(fs::read(folder.path("a.png")).unwrap()))
                .read_info()
                .unwrap();
        let mut pixels = vec![0; 160 * 90 * 4];
        reader.next_frame(&mut pixels).unwrap();
        pixels
    };
    let views = ["overview", "room", "prop", "hunter", "blindfold", "scoreboard"]
        .map(|view| shot(["--view", view]));
    assert_eq!(views.iter().collect::<std::collections::BTreeSet<_>>().len(), 6);
    let dark = |pixels: &[u8]| pixels.chunks(4).filter(|pixel| pixel[1] < 30).count();
    assert!(dark(&views[4]) > 160 * 90 / 2 && dark(&views[3]) < 160 * 90 / 4);
    let magenta = shot(["--from", "0,0.5,2,0,0"])
        .chunks(4)
        .filter(|pixel| pixel[0] > 100 && pixel[1] < 20 && pixel[2] > 100)
        .count();
    assert!(magenta > 200, "{magenta}");
}
