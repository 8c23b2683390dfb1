use std::fs;
use std::path::{Path, PathBuf};

use ph_content::{DEFAULT_MAP, built_in_maps, load_map};

use crate::Folder;

fn asset(id: &str, extension: &str) -> PathBuf {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../game/content/assets/maps");
    maps.join(id).with_extension(extension)
}

/// The practice map has no plan.
fn planned() -> impl Iterator<Item = &'static str> {
    built_in_maps().filter(|id| *id != DEFAULT_MAP)
}

#[test]
fn each_built_in_map_is_what_its_plan_builds() {
    assert_eq!(planned().count(), 5);
    for id in planned() {
        let folder = Folder::new();
        assert_eq!(folder.build(fs::read(asset(id, "plan")).unwrap()).err, "");
        let is_fresh = folder.read("a.json") == fs::read_to_string(asset(id, "json")).unwrap();
        assert!(is_fresh, "in game/content/assets/maps, run: ph-map build {id}.plan -o {id}.json");
    }
}

#[test]
fn check_finds_nothing_in_any_built_in_map() {
    for id in built_in_maps() {
        let outcome = Folder::new().run(&["check", id]);
        assert!(outcome.out.ends_with("; 0 errors, 0 warnings\n"), "{}", outcome.out);
        assert_eq!(outcome.code, 0);
    }
}

#[test]
fn each_planned_map_is_furnished_and_has_spawns_for_a_full_game() {
    for id in planned() {
        let map = load_map(Path::new(id)).unwrap().map;
        assert!(map.props.len() >= 220 && map.boxes.len() <= 1000, "{id}");
        assert!(map.spawns.props.len() >= 12 && map.spawns.hunters.len() >= 4, "{id}");
    }
}
