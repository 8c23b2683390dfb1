//! The built-in models.

use std::sync::LazyLock;

use crate::Model;
use crate::text::Library;

macro_rules! files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../assets/", $name)))),*] };
}

static LIBRARY: LazyLock<Library> = LazyLock::new(|| {
    // In order: a file may use the paints and forms of those before it.
    let files = files![
        "palette.models",
        "fittings.models",
        "seating.models",
        "tables.models",
        "storage.models",
        "bedroom.models",
        "kitchen.models",
        "bathroom.models",
        "electrical.models",
        "garden.models",
        "trees.models",
        "gear.models"
    ];
    Library::read(&files).unwrap_or_else(|error| panic!("the built-in models are tested: {error}"))
});

/// Every built-in prop, in order of id.
pub fn props() -> &'static [Model] {
    &LIBRARY.props
}

pub fn prop(id: &str) -> Option<&'static Model> {
    find(&LIBRARY.props, id)
}

/// A part of a person, or a weapon.
pub fn gear(id: &str) -> Option<&'static Model> {
    find(&LIBRARY.gear, id)
}

fn find<'a>(models: &'a [Model], id: &str) -> Option<&'a Model> {
    models.binary_search_by(|model| model.id.as_str().cmp(id)).ok().map(|index| &models[index])
}
