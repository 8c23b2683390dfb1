use glam::Vec3;

use super::Library;
use crate::{Detail, Model};

const PAINTS: &str = "paint red #ff0000\npaint blue #0000ff\n";

fn model(text: &str) -> Model {
    Library::read(&[("paints", PAINTS), ("test", text)]).unwrap().props.remove(0)
}

#[test]
fn spans_mix_percent_and_centimetres() {
    let table = model(
        "prop table \"A table\" 2 1 1 fixed # a comment
           box * 100-5cm..100 * red
           box 10~8cm 0..95 ~50 red mirror=x",
    );
    assert_eq!((table.title.as_str(), table.is_wearable), ("A table", false));
    assert_eq!(
        table.solids(),
        [
            [Vec3::new(-1.0, 0.95, -0.5), Vec3::new(1.0, 1.0, 0.5)],
            [Vec3::new(-0.84, 0.0, -0.25), Vec3::new(-0.76, 0.95, 0.25)],
            [Vec3::new(0.76, 0.0, -0.25), Vec3::new(0.84, 0.95, 0.25)],
        ]
    );
}

#[test]
fn a_form_takes_its_users_paints_and_shades_them() {
    let cube =
        model("form cube main=red\n box * * * main-\nprop a \"A\" 1 1 1\n use cube main=blue");
    assert!(cube.mesh(Detail::Near).vertices.iter().all(|vertex| vertex.colour == [0, 0, 222]));
}

#[test]
fn a_face_pressed_against_another_part_is_left_out() {
    let pair = model("prop a \"A\" 1 1 1\n box * 0..50 * red\n box * 50..100 * blue");
    assert_eq!(pair.mesh(Detail::Far).triangles.len(), 20);
}

#[test]
fn every_shape_faces_outwards_however_it_is_pointed_or_mirrored() {
    let shapes = ["box", "soft", "pillow", "cyl", "ball", "rock"];
    let boxed = shapes.map(|shape| format!("{shape} * * * red"));
    for part in boxed.into_iter().chain(["rod 50,0,50 50,100,50 red width=50".into()]) {
        for options in ["", "axis=-x", "facing=x turn=z30", "mirror=x"] {
            let model = model(&format!("prop a \"A\" 1 1 1\n {part} {options}"));
            for [a, b, c] in
                [Detail::Near, Detail::Far].map(|d| model.mesh(d)).iter().flat_map(|m| m.corners())
            {
                assert!((b - a).cross(c - a).dot(a - Vec3::Y / 2.0) > 0.0, "{part} {options}");
            }
        }
    }
}

#[test]
fn a_mistake_is_named_with_its_file_and_line() {
    for (part, cause) in [
        ("blob * * * red", "`blob` is not a shape"),
        ("box * * red", "a box needs three spans"),
        ("box * * *", "a part needs a paint"),
        ("box * * * mauve", "`mauve` is not a paint"),
        ("box * 9..1 * red", "`9..1` runs backwards"),
        ("box * 1..x * red", "`x` is not a number"),
        ("box * 5 * red", "a box cannot be flat"),
        ("patch * * * red", "a patch must be flat on one axis"),
        ("box * * * red sides=6", "`sides=6` is not an option here"),
        ("cyl * * * red sides=2", "`2` is not a count from 3 to 64"),
        ("box * * * red mirror=q", "`q` is not x, y or z"),
        ("rod 0,0,0 red width=2", "a rod needs two points or more, and a leaf three"),
        ("use loop", "no form `loop` comes before this"),
    ] {
        let text = format!("# Line one.\nform loop\n  {part}");
        let error = Library::read(&[("paints", PAINTS), ("test", &text)]).unwrap_err();
        assert_eq!(error.to_string(), format!("test:3: {cause}"));
    }
}

#[test]
fn a_name_is_declared_once() {
    let error = Library::read(&[("a", PAINTS), ("b", PAINTS)]).unwrap_err();
    assert_eq!(error.to_string(), "b:1: `red` is declared twice");
}
