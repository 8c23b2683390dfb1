//! Lists the browser client's files, if they have been built, for `pages.rs` to embed.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=browser");
    let mut files = String::new();
    for entry in fs::read_dir(env::current_dir()?.join("browser"))? {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        if !name.as_encoded_bytes().starts_with(b".") {
            files += &format!("({name:?}, include_bytes!({path:?})),");
        }
    }
    fs::write(
        Path::new(&env::var_os("OUT_DIR").expect("cargo sets this")).join("browser.rs"),
        format!("&[{files}]"),
    )
}
