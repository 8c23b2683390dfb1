use serde_json::{Value, json};

use crate::{Folder, LAWN};

/// The exit code, errors and warnings for a yard with these boxes, props and prop spawn.
fn check(boxes: &[Value], props: Value, spawn: [f32; 3]) -> (i32, Vec<String>, Vec<String>) {
    let ground = json!({"at": [0, -0.5, 0], "size": [20, 1, 20], "mat": "grass"});
    let map = json!({
        "format": 1, "kind": "prophunt_map", "id": "yard",
        "boxes": ([&[ground], boxes].concat()), "props": props,
        "spawns": {"props": [{"at": spawn}], "hunters": [{"at": [8, 0, 8]}]},
    });
    let outcome =
        Folder::new().write("a.json", map.to_string()).run(&["check", "a.json", "--json"]);
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    let list = |key: &str| serde_json::from_value(report[key].clone()).unwrap();
    (outcome.code, list("errors"), list("warnings"))
}

/// The warnings for the lawn with these lines, which start at line 5.
fn warnings_of(lines: &str) -> Vec<String> {
    let plan = format!("{LAWN}{lines}");
    let outcome = Folder::new().write("a.plan", plan).run(&["check", "a.plan", "--json"]);
    assert_eq!((outcome.code, outcome.err.as_str()), (0, ""));
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    serde_json::from_value(report["warnings"].clone()).unwrap()
}

const CLEAR: [f32; 3] = [-8.0, 0.0, 8.0];

fn block(at: [f32; 3], size: [f32; 3]) -> Value {
    json!({"at": at, "size": size})
}

fn one(id: &str, at: [f32; 3]) -> Value {
    json!([{"id": id, "at": at}])
}

fn warning(text: &str) -> (i32, Vec<String>, Vec<String>) {
    (0, vec![], vec![text.into()])
}

/// A closed hut with a slot of this height under its south wall, and a baffle behind the slot.
fn hut(slot: f32) -> Vec<Value> {
    vec![
        block([0.0, 3.1, 0.0], [6.2, 0.2, 6.2]),
        block([0.0, 1.5, -3.0], [6.0, 3.0, 0.2]),
        block([-3.0, 1.5, 0.0], [0.2, 3.0, 6.0]),
        block([3.0, 1.5, 0.0], [0.2, 3.0, 6.0]),
        block([0.0, 1.5 + slot / 2.0, 3.0], [6.0, 3.0 - slot, 0.2]),
        block([-0.75, 1.5, 1.5], [4.5, 3.0, 0.2]),
    ]
}

#[test]
fn a_spawn_in_a_box_or_over_nothing_is_an_error() {
    let wall = [block([0.0, 1.0, 0.0], [2.0; 3])];
    let inside = "spawns.props[0] at [0, 0, 0]: a person here is inside a solid box";
    assert_eq!(check(&wall, json!([]), [0.0; 3]), (1, vec![inside.into()], vec![]));
    let void =
        "spawns.props[0] at [30, 0, 0]: there is nothing to stand on between here and kill_y";
    assert_eq!(check(&[], json!([]), [30.0, 0.0, 0.0]), (1, vec![void.into()], vec![]));
    assert_eq!(check(&[], json!([]), [0.0, 5.0, 0.0]), (0, vec![], vec![]), "dropping in is fine");
}

#[test]
fn a_spawn_in_furniture_is_a_warning() {
    assert_eq!(
        check(&[], one("furniture_kitchen_fridge", [0.0; 3]), [0.0; 3]),
        warning(
            "spawns.props[0] at [0, 0, 0]: a person here is inside furniture, and will be moved aside"
        )
    );
}

#[test]
fn floating_and_sunken_furniture_are_warnings() {
    assert_eq!(
        check(&[], one("furniture_chair", [1.0, 0.5, 2.0]), CLEAR),
        warning("props[0] at [1, 0.5, 2]: furniture_chair floats 0.5 m above what is under it")
    );
    assert_eq!(
        check(&[], one("furniture_chair", [1.0, -0.3, 2.0]), CLEAR),
        warning("props[0] at [1, -0.3, 2]: furniture_chair is sunk 0.3 m into a box")
    );
}

#[test]
fn furniture_inside_other_furniture_is_a_warning_with_both_places() {
    assert_eq!(
        warnings_of("put table 1 0\naround chair 4\non books\nput chair 1 0"),
        ["line 8 at [1, 0, 0]: furniture_chair is inside furniture_table (line 5)"]
    );
    let chair = json!({"id": "furniture_chair", "at": [0, 0, 0]});
    assert_eq!(
        check(&[], json!([chair, chair]), CLEAR),
        warning("props[1] at [0, 0, 0]: furniture_chair is inside furniture_chair (props[0])")
    );
    let tucked_in = "put rug_rectangle 0 0\nput table 0 0\naround chair 4 gap=-0.15";
    assert_eq!(warnings_of(tucked_in), [""; 0]);
}

#[test]
fn a_door_or_a_window_onto_something_solid_is_a_warning_with_its_line() {
    for (lines, place) in [
        ("room b 4.1 -3 8 3\ndoor west 0", Some("line 7: the door at 4.1 0")),
        ("room b 4.5 -3 8 3\nopening west 0", Some("line 7: the door at 4.5 0")),
        ("room b 4.1 -3 8 3\nwindow west 0", Some("line 7: the window at 4.1 0")),
        ("door east 0\nroom b 4 -3 8 0\nroom c 4 0 8 3", Some("line 6: the door at 4 0")),
        ("door east 0\nhedge 4.7 -3 4.7 3", Some("line 6: the door at 4 0")),
        ("door east 0\nroom b 4 -3 5 3\ndoor west 0\nwindow east 0", None),
    ] {
        let lines = format!("room a -4 -3 4 3\n{lines}");
        let warnings = warnings_of(&lines);
        let places: Vec<_> =
            warnings.iter().filter_map(|each| each.split(" opens onto").next()).collect();
        assert_eq!(places, Vec::from_iter(place), "{lines}");
        let said = Folder::new().build(format!("{LAWN}{lines}")).err;
        assert_eq!(said.lines().count(), places.len());
        assert!(said.contains(place.unwrap_or_default()), "{said}");
    }
}

#[test]
fn a_sun_below_the_horizon_is_a_warning_unless_it_is_off() {
    let warning = "environment.sun_pitch: the sun is below the horizon and gives no light";
    assert!(warnings_of("sun pitch=30")[0].starts_with(warning));
    for sun in ["sun pitch=30 energy=0", "sun pitch=0", "sun pitch=-120"] {
        assert_eq!(warnings_of(sun), [""; 0]);
    }
}

#[test]
fn the_manuals_example_checks_clean() {
    let manual = include_str!("../../../../docs/plans.md");
    let example =
        manual.split("```").find(|part| part.trim_start().starts_with("map den")).unwrap();
    let outcome = Folder::new().write("a.plan", example).run(&["check", "a.plan"]);
    assert!(outcome.out.ends_with("; 0 errors, 0 warnings\n"), "{}", outcome.out);
}

#[test]
fn a_wall_holds_up_a_cupboard_but_not_a_chair() {
    let wall = [block([0.0, 1.5, -0.35], [4.0, 3.0, 0.2])];
    let warnings = |id, z| check(&wall, one(id, [0.0, 1.5, z]), CLEAR).2.len();
    assert_eq!(warnings("furniture_kitchen_cabinet_upper", 0.0), 0);
    assert_eq!(warnings("furniture_kitchen_cabinet_upper", 1.0), 1);
    assert_eq!(warnings("furniture_chair", -0.02), 1);
}

#[test]
fn a_room_that_only_a_small_prop_can_enter_is_one_error() {
    let books = || one("furniture_books", [6.0, 0.0, 0.0]);
    let (code, errors, _) = check(&hut(0.5), books(), CLEAR);
    assert_eq!((code, errors.len()), (1, 1), "{errors:?}");
    assert!(errors[0].starts_with("a hiding place at ["));
    assert!(errors[0].ends_with("furniture_books can get here, and no hunter can shoot it"));

    assert_eq!(check(&hut(1.0), books(), CLEAR).0, 0, "a hunter can crouch in");
    assert_eq!(check(&hut(0.2), books(), CLEAR).0, 0, "nobody gets in");
    let chair = one("furniture_chair", [6.0, 0.0, 0.0]);
    assert_eq!(check(&hut(0.5), chair, CLEAR).0, 0, "no prop is small enough");
}

#[test]
fn a_hole_that_takes_a_jump_to_reach_is_found() {
    let with_step = |height: f32| {
        let mut boxes = hut(height + 0.5);
        boxes.push(block([0.0, height / 2.0, 3.0], [6.0, height, 0.2]));
        check(&boxes, one("furniture_books", [6.0, 0.0, 0.0]), CLEAR).0
    };
    assert_eq!([1.0, 2.2].map(with_step), [1, 0]);
}

#[test]
fn the_inside_of_a_box_that_is_not_solid_is_a_warning() {
    let fog = [json!({"at": [0, 1, 0], "size": [1.5, 2.2, 1.5], "solid": false})];
    let (code, _, warnings) = check(&fog, one("furniture_books", [6.0, 0.0, 0.0]), CLEAR);
    assert_eq!((code, warnings.len()), (0, 1));
    assert!(warnings[0].ends_with("no hunter can see it"));
}

#[test]
fn faces_in_one_plane_are_a_warning_unless_they_are_covered() {
    let patch = block([2.0, -0.1, 0.0], [1.0, 0.2, 1.0]);
    let (_, _, warnings) = check(std::slice::from_ref(&patch), json!([]), CLEAR);
    assert!(warnings[0].ends_with("in the same plane as boxes[0], which flickers"), "{warnings:?}");
    let lid = block([2.0, 0.1, 0.0], [2.0, 0.2, 2.0]);
    assert_eq!(check(&[patch, lid], json!([]), CLEAR), (0, vec![], vec![]));
}

#[test]
fn a_map_with_no_bounds_is_not_searched_for_ever() {
    let plain = [block([0.0, -1.5, 0.0], [2000.0, 1.0, 2000.0])];
    let (code, _, warnings) = check(&plain, json!([]), CLEAR);
    assert_eq!((code, warnings.len()), (0, 1));
    assert!(warnings[0].contains("more than 25000 square metres"));
}

#[test]
fn a_boundary_that_only_a_small_prop_gets_under_is_an_error() {
    let fenced = |slot: f32| {
        let y = 5.0 + slot;
        let sides = [-9.5, 9.5].into_iter().flat_map(|at| {
            [block([at, y, 0.0], [1.0, 10.0, 20.0]), block([0.0, y, at], [20.0, 10.0, 1.0])]
        });
        let plain = block([0.0, -1.5, 0.0], [2000.0, 1.0, 2000.0]);
        let boxes: Vec<_> = sides.chain([plain]).collect();
        check(&boxes, one("furniture_books", [0.0; 3]), CLEAR)
    };
    assert_eq!(fenced(0.0), (0, vec![], vec![]));
    let (code, errors, _) = fenced(0.6);
    assert!(code == 1 && errors[0].contains("a gap in the boundary"), "{errors:?}");
}

#[test]
fn a_heap_of_boxes_is_named_and_not_searched() {
    let heap: Vec<_> = (0..1000).map(|n| block([0.0, n as f32 / 100.0, 0.0], [1.0; 3])).collect();
    let (code, _, warnings) = check(&heap, json!([]), CLEAR);
    assert_eq!((code, warnings.len()), (0, 1));
    assert!(warnings[0].contains("1001 solids in one spot"), "{warnings:?}");
}
