//! The language itself is tested through `ph-map`.

use ph_content::{Library, PropKind};

#[test]
fn a_plan_may_place_only_the_props_of_the_library_that_it_is_given() {
    let plan = "map lawn\nground grass -9 -9 9 9\nput gnome 0 0\n\
                spawn props -5 5\nspawn hunters 5 5";
    let mut library = Library::default();
    let refusal = ph_plans::build(plan, &library).err().unwrap();
    assert!(format!("{refusal:#}").starts_with("line 3: \"gnome\" is no known prop"));

    let chair = library.prop("furniture_chair").unwrap().clone();
    library.add_prop(PropKind { id: "gnome".into(), ..chair });
    let built = ph_plans::build(plan, &library).unwrap();
    assert_eq!(built.map.props[0].id, "gnome");
    assert_eq!(built.lines_of_pieces, [3]);
}
