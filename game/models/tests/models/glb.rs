use glam::Vec3;
use ph_models::{Detail, Finish, GlbError, Measured, measure_glb, misfits, prop};
use serde_json::{Value, json};

/// A file in the making: one node with one mesh.
#[derive(Clone)]
struct Glb {
    json: Value,
    binary: Vec<u8>,
}

impl Glb {
    fn of(id: &str) -> Self {
        let mesh = prop(id).unwrap().mesh(Detail::Near);
        let json = json!({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
            "materials": [{}], "buffers": [{"byteLength": 0}], "bufferViews": [], "accessors": [],
        });
        let mut glb = Self { json, binary: Vec::new() };
        let positions = mesh.vertices.iter().flat_map(|vertex| vertex.position.to_array());
        glb.accessor(positions.map(f32::to_le_bytes), 5126, "VEC3", mesh.vertices.len());
        let indices = mesh.triangles.as_flattened();
        glb.accessor(
            indices.iter().map(|index| index.to_le_bytes()),
            5125,
            "SCALAR",
            indices.len(),
        );
        glb
    }

    fn table() -> Self {
        Self::of("furniture_table")
    }

    fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len()});
        self.binary.extend(bytes);
        self.push("bufferViews", view)
    }

    fn accessor(
        &mut self,
        words: impl Iterator<Item = [u8; 4]>,
        component: u32,
        kind: &str,
        count: usize,
    ) -> usize {
        let view = self.view(&words.flatten().collect::<Vec<u8>>());
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": component, "type": kind, "count": count}),
        )
    }

    /// Gives every vertex the same value of an attribute.
    fn attribute(mut self, name: &str, value: &[f32]) -> Self {
        let count = self.json["accessors"][0]["count"].as_u64().unwrap() as usize;
        let words = value.repeat(count).into_iter().map(f32::to_le_bytes);
        let accessor = self.accessor(words, 5126, &format!("VEC{}", value.len()), count);
        self.json["meshes"][0]["primitives"][0]["attributes"][name] = accessor.into();
        self
    }

    /// Lays on a texture that is black on the left and orange on the right, and reads the right.
    fn textured(mut self, width: u32, height: u32) -> Self {
        let row =
            [[0, 0, 0], [200, 100, 50]].map(|pixel| pixel.repeat(width as usize / 2)).concat();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&row.repeat(height as usize)).unwrap();
        self.json["images"] = json!([{"bufferView": self.view(&bytes), "mimeType": "image/png"}]);
        self.json["textures"] = json!([{"source": 0}]);
        self.with(
            "/materials/0",
            json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}),
        )
        .attribute("TEXCOORD_0", &[0.75, 0.5])
    }

    fn with(mut self, pointer: &str, value: Value) -> Self {
        *self.json.pointer_mut(pointer).unwrap() = value;
        self
    }

    fn bytes(&self) -> Vec<u8> {
        let sized =
            |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
        let chunks =
            [sized(b"JSON", self.json.to_string().as_bytes()), sized(b"BIN\0", &self.binary)]
                .concat();
        [b"glTF\x02\0\0\0", &(chunks.len() as u32 + 12).to_le_bytes()[..], &chunks].concat()
    }

    fn measure(&self) -> Measured {
        measure_glb(&self.bytes()).unwrap()
    }

    fn refusal(&self) -> GlbError {
        measure_glb(&self.bytes()).map(|measured| measured.size).unwrap_err()
    }
}

#[test]
fn a_table_keeps_the_gap_between_its_legs() {
    let Measured { size, solids, .. } = Glb::table().measure();
    let is_solid =
        |at: Vec3| solids.iter().any(|[min, max]| at.cmpge(*min).all() && at.cmple(*max).all());
    assert!(size.abs_diff_eq(prop("furniture_table").unwrap().size, 0.005));
    assert!(is_solid(Vec3::Y * 0.73) && is_solid(Vec3::new(0.865, 0.3, 0.42)));
    assert!(
        [Vec3::ZERO, Vec3::X * 0.86, Vec3::Z * 0.42].iter().all(|at| !is_solid(at.with_y(0.3)))
    );
}

#[test]
fn the_solids_that_are_found_fit_the_model() {
    for id in ["furniture_chair", "furniture_bear", "furniture_bookcase_open", "nature_tree_oak"] {
        let Measured { size, solids, mesh } = Glb::of(id).measure();
        assert!(solids.len() <= 12, "{id}");
        assert_eq!(misfits(&mesh, size, &solids), [""; 0], "{id}");
    }
}

#[test]
fn nodes_place_the_mesh_and_the_origin_moves_to_the_middle_of_its_base() {
    let nodes = json!([
        {"children": [1], "translation": [9, 9, 9], "rotation": [0, 1, 0, 1]},
        {"mesh": 0, "scale": [-2, 1, 1]},
    ]);
    let Measured { size, solids, mesh } = Glb::table().with("/nodes", nodes).measure();
    assert!(size.abs_diff_eq(Vec3::new(1.029, 0.751, 3.87), 0.01), "{size}");
    assert_eq!(misfits(&mesh, size, &solids), [""; 0]);
    let highest = mesh.vertices.iter().filter(|vertex| vertex.position.y > size.y - 0.001);
    assert!(highest.map(|vertex| vertex.normal.y).all(|up| up > 0.0), "a mirrored mesh faces out");
}

#[test]
fn colour_is_the_factor_times_the_vertex_colour() {
    let material = json!({"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 1, 1]}});
    let glb = Glb::table().with("/materials/0", material).attribute("COLOR_0", &[1.0, 1.0, 0.0]);
    assert_eq!(glb.measure().mesh.vertices[0].colour, [255, 188, 0]);
}

#[test]
fn a_palette_texture_colours_the_vertices() {
    assert_eq!(Glb::table().textured(2, 1).measure().mesh.vertices[0].colour, [200, 100, 50]);
}

#[test]
fn emissive_glows_and_blended_is_glass() {
    for (material, finish) in [
        (json!({}), Finish::Matte),
        (json!({"emissiveFactor": [1, 0, 0]}), Finish::Glow),
        (json!({"alphaMode": "BLEND"}), Finish::Glass),
    ] {
        assert_eq!(
            Glb::table().with("/materials/0", material).measure().mesh.vertices[0].finish,
            finish
        );
    }
}

#[test]
fn each_limit_is_refused_by_name() {
    let with = |pointer, value| Glb::table().with(pointer, value).refusal();
    let scaled = |scale: f32| with("/nodes/0", json!({"mesh": 0, "scale": [scale, 1, 1]}));
    assert_eq!(measure_glb(&vec![0; (8 << 20) + 1]).unwrap_err(), GlbError::TooLarge);
    assert_eq!(measure_glb(b"{}").unwrap_err(), GlbError::NotGlb);
    assert!(matches!((scaled(11.0), scaled(0.005)), (GlbError::Size(_), GlbError::Size(_))));
    assert_eq!(Glb::table().attribute("POSITION", &[f32::NAN; 3]).refusal(), GlbError::NotFinite);
    assert_eq!(with("/nodes/0", json!({})), GlbError::Empty);
    assert_eq!(with("/asset/version", " ".repeat(1 << 20).into()), GlbError::TooMuchJson);
    let outside = json!({"byteLength": 9, "uri": "table.bin"});
    assert_eq!(with("/buffers/0", outside), GlbError::External("table.bin".into()));
    assert_eq!(Glb::table().textured(2050, 2048).refusal(), GlbError::TooManyPixels);
    let primitive = json!({"attributes": {"POSITION": 0}, "indices": 1});
    assert_eq!(
        with("/meshes/0/primitives", vec![primitive; 200].into()),
        GlbError::TooManyTriangles
    );
    assert_eq!(
        with("/nodes", (1..99).map(|next| json!({"children": [next]})).collect()),
        GlbError::TooDeep
    );
    assert!(with("/nodes/0", json!({"children": [0]})).to_string().contains("contains itself"));
}

/// The JSON pointer of every number and string under `value`.
fn leaves(value: &Value, at: String) -> Vec<String> {
    match value {
        Value::Object(map) => {
            map.iter().flat_map(|(key, item)| leaves(item, format!("{at}/{key}"))).collect()
        }
        Value::Array(list) => {
            (0..list.len()).flat_map(|n| leaves(&list[n], format!("{at}/{n}"))).collect()
        }
        _ => vec![at],
    }
}

#[test]
fn no_broken_file_panics() {
    let glb = Glb::of("furniture_kitchen_bar_end").textured(2, 1);
    for pointer in leaves(&glb.json, String::new()) {
        for value in [
            json!(0),
            json!(2),
            json!(5120),
            json!(u32::MAX),
            json!(u64::MAX),
            json!("MAT4"),
            json!(null),
        ] {
            let _ = measure_glb(&glb.clone().with(&pointer, value).bytes());
        }
    }
    let bytes = glb.bytes();
    for at in (0..24).chain((24..bytes.len()).step_by(29)) {
        assert!(measure_glb(&bytes[..at]).is_err());
        for byte in [0, 0x7f] {
            let mut damaged = bytes.clone();
            damaged[at] = byte;
            let _ = measure_glb(&damaged);
        }
    }
}
