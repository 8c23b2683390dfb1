use ph_content::catalogue;
use ph_math::{Fx, Vec3};

#[test]
fn the_catalogue_has_every_prop_that_maps_use() {
    assert_eq!(catalogue().len(), 163);
    assert_eq!(catalogue()["furniture_chair"].size, Vec3::milli(460, 1081, 460));
    assert!(!catalogue()["furniture_ceiling_fan"].wearable);
}

#[test]
fn every_props_solids_fill_its_size_and_no_more() {
    for kind in catalogue().values() {
        let min = kind.solids.iter().map(|part| part.min).reduce(|a, b| a.zip(b, Fx::min)).unwrap();
        let max = kind.solids.iter().map(|part| part.max).reduce(|a, b| a.zip(b, Fx::max)).unwrap();
        let half = kind.size.flat() * Fx::HALF;
        assert!(min.is_within(Fx::milli(1), -half) && min.y == Fx::ZERO, "{}", kind.id);
        assert!(max.is_within(Fx::milli(1), half + Vec3::up(kind.size.y)), "{}", kind.id);
        for part in &kind.solids {
            assert!(
                (part.max - part.min).to_array().iter().all(|side| *side > Fx::ZERO),
                "{}",
                kind.id
            );
        }
    }
}

#[test]
fn tables_and_chairs_stand_on_legs_and_trees_on_trunks() {
    for id in ["furniture_table", "furniture_chair", "furniture_desk", "nature_tree_oak"] {
        let kind = &catalogue()[id];
        let low = kind.solids.iter().filter(|part| part.min.y < Fx::milli(320));
        let footprint = low.fold(Fx::ZERO, |sum, part| {
            sum + (part.max.x - part.min.x) * (part.max.z - part.min.z)
        });
        assert!(footprint < kind.size.x * kind.size.z / 2, "{id}");
    }
}
