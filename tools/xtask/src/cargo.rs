//! Running whichever Rust toolchain is first on the path.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

pub(crate) const WASM: &str = "wasm32-unknown-unknown";

/// What a command prints, if it succeeds.
pub(crate) fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .with_context(|| format!("{program} cannot be run"))?;
    ensure!(output.status.success(), "{program} failed");
    Ok(String::from_utf8(output.stdout)?)
}

pub(crate) fn require_target(target: &str) -> Result<()> {
    let folder =
        output_of(Command::new("rustc").args(["--print", "target-libdir", "--target", target]))?;
    ensure!(
        Path::new(folder.trim_end()).is_dir(),
        "the target is not installed; `rustup target add {target}` gets it"
    );
    Ok(())
}

/// `words` are cargo's own.
pub(crate) fn cargo_here(words: &str) -> Command {
    let mut command = Command::new("cargo");
    command.args(words.split(' '));
    // `cargo run` sets these for xtask. ring watches them, and would be built again at each change.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

pub(crate) fn cargo(words: &str, target: &str) -> Command {
    let mut command = cargo_here(words);
    command.args(["--locked", "--target", target]);
    command
}

/// Where cargo puts what it builds.
pub(crate) fn built(target: &str, profile: &str) -> PathBuf {
    target_folder().join(target).join(profile)
}

pub(crate) fn target_folder() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()).into()
}

/// Builds for this machine, and gives the folder that the programs are in.
pub(crate) fn build_programs(profile: &str, packages: &[&str]) -> Result<PathBuf> {
    let mut command = cargo_here(&format!("build --locked --profile {profile}"));
    output_of(command.args(packages.iter().flat_map(|package| ["--package", package])))?;
    Ok(target_folder().join(if profile == "dev" { "debug" } else { profile }))
}
