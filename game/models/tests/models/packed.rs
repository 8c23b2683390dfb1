use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use ph_models::{Detail, Mesh, prop, props};

#[test]
fn a_packed_mesh_comes_back_within_a_millimetre_and_a_degree() {
    for model in props() {
        let mesh = model.mesh(Detail::Far);
        let back = Mesh::unpack(&mesh.pack()).expect(&model.id);
        assert_eq!((&back.triangles, back.vertices.len()), (&mesh.triangles, mesh.vertices.len()));
        for (was, is) in mesh.vertices.iter().zip(&back.vertices) {
            assert!(was.position.distance(is.position) < 0.001, "{}", model.id);
            assert!(was.normal.dot(is.normal) > 1f32.to_radians().cos(), "{}", model.id);
            assert_eq!((was.colour, was.finish), (is.colour, is.finish));
        }
    }
}

#[test]
fn a_forged_mesh_is_refused() {
    let mesh = prop("furniture_chair").unwrap().mesh(Detail::Far);
    let sound = STANDARD.decode(mesh.pack()).unwrap();
    let with = |at: usize, patch: &[u8]| {
        let mut bytes = sound.clone();
        bytes[at..at + patch.len()].copy_from_slice(patch);
        STANDARD.encode(bytes)
    };
    let one_too_far = (mesh.vertices.len() as u16).to_le_bytes();
    for (fault, text) in [
        ("nothing", String::new()),
        ("not base64", "¡hola!".into()),
        ("cut short", STANDARD.encode(&sound[..sound.len() - 1])),
        ("missing vertices", with(0, &[255, 255])),
        ("not finite", with(2, &f32::NAN.to_le_bytes())),
        ("huge", with(2, &1f32.to_le_bytes())),
        ("an unknown finish", with(18, &[3])),
        ("a missing vertex", with(sound.len() - 2, &one_too_far)),
        ("no triangles", Mesh { triangles: Vec::new(), ..mesh.clone() }.pack()),
        ("too many", Mesh { triangles: vec![[0, 1, 2]; 20_001], ..mesh.clone() }.pack()),
    ] {
        assert!(Mesh::unpack(&text).is_none(), "{fault}");
    }
}
