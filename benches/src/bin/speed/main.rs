//! Measures the game against its aims. `docs/performance.md` has the method and the figures.

mod frame;
mod motor;
mod network;
mod rapier;
mod recording;
mod table;
mod tick;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{Parser, ValueEnum};

use table::{Aim, Table};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

/// Print a table of speeds and sizes. It exits 1 if an aim is missed.
#[derive(Parser)]
#[command(name = "cargo xtask speed")]
struct Args {
    /// [default: all but build]
    parts: Vec<Part>,
    /// A built-in map's id, or a map file's path
    #[arg(long, default_value = ph_benches::DEFAULT_MAP)]
    map: PathBuf,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Motor,
    Tick,
    Recording,
    Network,
    Frame,
    Download,
    /// Two clean builds, which take ten minutes
    Build,
}

fn main() -> Result<ExitCode> {
    let Args { mut parts, map: source } = Args::parse();
    if parts.is_empty() {
        parts.extend(Part::value_variants().iter().filter(|part| **part != Part::Build));
    }
    let map = ph_benches::load_map(&source).map_err(anyhow::Error::msg)?;
    let table = &mut Table::begin();
    for part in parts {
        match part {
            Part::Motor => motor::measure(&map, table),
            Part::Tick => tick::measure(&map, table),
            Part::Recording => recording::measure(&map, table)?,
            Part::Network => network::measure(&source, table)?,
            Part::Frame => frame::measure(&map, table)?,
            Part::Download => download(table)?,
            Part::Build => builds(table)?,
        }
    }
    Ok(u8::from(table.misses > 0).into())
}

fn download(table: &mut Table) -> Result<()> {
    let (work, folder) = ("The browser's download", Path::new(ROOT).join("game/server/browser"));
    if !folder.join("index.html").exists() {
        table.skip(work, "`cargo xtask web` has not been run");
        return Ok(());
    }
    let sizes = folder.read_dir()?.map(|file| Ok(file?.metadata()?.len()));
    table.row(work, sizes.sum::<Result<u64>>()? as f64 / 1e6, "MB", Aim::AtMost(4.0));
    Ok(())
}

fn builds(table: &mut Table) -> Result<()> {
    for (package, most) in [("ph-client", 8.0), ("ph-server", 2.5)] {
        let (folder, start) = (tempfile::tempdir()?, Instant::now());
        let mut cargo = Command::new("cargo");
        cargo.args(["build", "--quiet", "--release", "--jobs", "2", "--package", package]);
        let status = cargo.arg("--target-dir").arg(folder.path()).current_dir(ROOT).status()?;
        ensure!(status.success(), "the build failed");
        let minutes = start.elapsed().as_secs_f64() / 60.0;
        table.row(&format!("A clean build of {package}"), minutes, "minutes", Aim::AtMost(most));
    }
    Ok(())
}
