//! Maps, settings and the catalogue, as people write them.

mod catalogue;
mod library;
mod maps;
mod settings;
