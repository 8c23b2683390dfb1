//! Building the browser client.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

use crate::cargo::{WASM, built, cargo, output_of, require_target};

const PAGE: &str = "game/client/page";
pub(crate) const OUT: &str = "game/server/browser";

pub(crate) fn build() -> Result<()> {
    require_target(WASM)?;
    output_of(&mut cargo("build --profile web --package ph-client --bin ph", WASM))?;
    let (built, page, out) = (built(WASM, "web"), Path::new(PAGE), Path::new(OUT));
    let bound = built.join("bound");
    Bindgen::new()
        .input_path(built.join("ph.wasm"))
        .web(true)?
        .remove_name_section(true)
        .generate(&bound)?;

    let mut packer = GzEncoder::new(Vec::new(), Compression::best());
    packer.write_all(&fs::read(bound.join("ph_bg.wasm"))?)?;
    let packed = packer.finish()?;
    let index =
        fs::read_to_string(page.join("index.html"))?.replace("{bytes}", &packed.len().to_string());
    let files = [
        ("index.html", index.into()),
        ("page.js", fs::read(page.join("page.js"))?),
        ("recordings.js", fs::read(page.join("recordings.js"))?),
        ("ph.js", fs::read(bound.join("ph.js"))?),
        ("ph.packed", packed),
    ];
    files.iter().try_for_each(|(name, bytes)| fs::write(out.join(name), bytes))?;
    println!(
        "{OUT} has the client, in {} kB. Build the server again to embed it.",
        files.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() / 1000
    );
    Ok(())
}
