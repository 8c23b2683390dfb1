//! Maps, settings and the catalogue, as people write them.

mod catalogue;
mod maps;
mod settings;
