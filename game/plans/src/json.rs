//! Writing a map with one box, prop or light on each line, so that a change makes a small diff.

use ph_content::{Colour, Environment, Light, MapBox, Placement, Spawn, Spawns};
use ph_math::{Angle, Vec3};
use serde_json::Value;

use crate::draft::{Draft, degrees_of, rounded};
use crate::header::Header;

pub(crate) fn write(header: &Header, draft: &Draft, spawns: &Spawns) -> String {
    let mut keys = vec![r#""format": 1"#.to_owned(), r#""kind": "prophunt_map""#.to_owned()];
    let Header { id, name, author, blurb, numbers, environment } = header;
    for (key, text) in [("id", id), ("name", name), ("author", author), ("blurb", blurb)] {
        if !text.is_empty() {
            keys.push(format!(r#""{key}": {}"#, Value::from(text.as_str())));
        }
    }
    keys.extend(numbers.iter().map(|(key, number)| format!(r#""{key}": {number}"#)));
    keys.push(format!(r#""environment": {}"#, sky(environment)));
    keys.push(list("boxes", 1, draft.boxes.iter().map(|(each, _)| map_box(each))));
    keys.push(list("props", 1, draft.pieces.iter().map(|piece| prop(&piece.placement))));
    keys.push(list("lights", 1, draft.lights.iter().map(light)));
    let props = list("props", 2, spawns.props.iter().map(spawn));
    let hunters = list("hunters", 2, spawns.hunters.iter().map(spawn));
    keys.push(format!("\"spawns\": {{\n    {props},\n    {hunters}\n  }}"));
    format!("{{\n  {}\n}}\n", keys.join(",\n  "))
}

/// Whether a file that starts so was laid out by [`write`], as one that was typed or that another
/// program wrote is not.
pub fn is_built(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let mut lines = text.lines();
    lines.by_ref().take(3).eq(["{", r#"  "format": 1,"#, r#"  "kind": "prophunt_map","#])
        && lines.any(|line| line.starts_with(r#"  "environment": {"sky_top": ["#))
}

fn list(key: &str, depth: usize, items: impl Iterator<Item = String>) -> String {
    let indent = "  ".repeat(depth);
    let lines: Vec<_> = items.map(|item| format!("\n{indent}  {{{item}}}")).collect();
    format!("\"{key}\": [{}\n{indent}]", lines.join(","))
}

fn sky(sky: &Environment) -> String {
    let colours = [
        ("sky_top", sky.sky_top),
        ("sky_horizon", sky.sky_horizon),
        ("ground", sky.ground),
        ("sun_colour", sky.sun_colour),
        ("ambient", sky.ambient),
    ];
    let numbers = [
        ("sun_pitch", degrees_of(sky.sun_pitch)),
        ("sun_yaw", degrees_of(sky.sun_yaw)),
        ("sun_energy", sky.sun_energy),
        ("ambient_energy", sky.ambient_energy),
        ("fog", sky.fog),
    ];
    let colours = colours.map(|(key, value)| format!(r#""{key}": {}"#, colour(value)));
    let numbers = numbers.map(|(key, value)| format!(r#""{key}": {value}"#));
    format!("{{{}, {}}}", colours.join(", "), numbers.join(", "))
}

fn map_box(each: &MapBox) -> String {
    let at = triple(each.at);
    let size = triple(each.size);
    let yaw = turn(each.yaw);
    let mat = serde_json::json!(each.mat);
    let mut text = format!(r#""at": {at}, "size": {size}{yaw}, "mat": {mat}"#);
    if each.tint != Colour::WHITE {
        text += &format!(r#", "tint": {}"#, colour(each.tint));
    }
    text += if each.solid { "" } else { r#", "solid": false"# };
    text + if each.visible { "" } else { r#", "visible": false"# }
}

fn prop(each: &Placement) -> String {
    format!(r#""id": "{}", "at": {}{}"#, each.id, triple(each.at), turn(each.yaw))
}

fn light(Light { at, range, energy, colour: hue }: &Light) -> String {
    let (at, hue) = (triple(*at), colour(*hue));
    format!(r#""at": {at}, "range": {range}, "energy": {energy}, "colour": {hue}"#)
}

fn spawn(each: &Spawn) -> String {
    format!(r#""at": {}{}"#, triple(each.at), turn(each.yaw))
}

fn turn(yaw: Angle) -> String {
    if yaw == Angle::ZERO { String::new() } else { format!(r#", "yaw": {}"#, degrees_of(yaw)) }
}

fn colour(colour: Colour) -> String {
    triple(rounded(colour.0.into()))
}

fn triple(Vec3 { x, y, z }: Vec3) -> String {
    format!("[{x}, {y}, {z}]")
}
