//! A match's file in a site's storage. The page's `recordings.js` is the other side of this.

use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = ["page", "recordings"])]
extern "C" {
    /// Gives a name that no other has.
    fn begin(map_id: &str) -> String;
    /// Gives why the last pieces are not kept, if they are not.
    fn append(name: &str, bytes: &[u8]) -> Option<String>;
    /// Those that are kept, the latest first.
    #[wasm_bindgen(js_name = names)]
    pub fn stored_names() -> Vec<String>;
    /// `None` until it has been fetched, which the first call begins.
    #[wasm_bindgen(js_name = read)]
    pub fn read_stored_match(name: &str) -> Option<Vec<u8>>;
}

/// A match's file, named for the time and the map. A browser has no folders.
pub struct MatchFile(PathBuf);

impl MatchFile {
    pub fn new(_: &Path, map_id: &str) -> Self {
        Self(begin(map_id).into())
    }

    pub fn path(&self) -> Option<&Path> {
        Some(&self.0)
    }

    pub fn append(&mut self, bytes: &[u8]) -> io::Result<()> {
        append(&self.0.to_string_lossy(), bytes).map_or(Ok(()), |why| Err(io::Error::other(why)))
    }
}
