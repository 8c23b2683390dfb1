//! Showing that other processors get the same bits, and that other systems would build.

use std::fs;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use wasm_bindgen_cli_support::Bindgen;

use crate::cargo::{WASM, built, cargo, output_of, require_target};
use crate::wine;

const NODE: u32 = 26;
const ARM_LINKER: &str = "aarch64-linux-gnu-gcc";
/// blake3's own assembly would need each target's C compiler.
const HASHER: &str = "build --release --package ph-hash --features blake3/pure";
const IN_NODE: &str = "const [module, ...paths] = process.argv.slice(1);
for (const path of paths) console.log(`${require(module).final_hash(require('fs').readFileSync(path))}  ${path}`);";

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Check {
    X86,
    Arm,
    Wasm,
    Windows,
    Macos,
    Wine,
}

pub(crate) fn run(chosen: &[Check]) -> ExitCode {
    let outcome = |check: &Check| match check.require().map(|()| check.run()) {
        Ok(Ok(what)) => (0, format!("passed: {what}")),
        Ok(Err(why)) => (1, format!("FAILED: {why:#}")),
        Err(why) => (2, format!("not run: {why:#}")),
    };
    let checks = if chosen.is_empty() { Check::value_variants() } else { chosen };
    let outcomes: Vec<(u8, String)> = checks.iter().map(outcome).collect();
    checks
        .iter()
        .zip(&outcomes)
        .for_each(|(check, (_, words))| println!("{:28}{words}", check.target()));
    outcomes.iter().map(|(code, _)| *code).filter(|code| *code > 0).min().unwrap_or(0).into()
}

impl Check {
    fn target(self) -> &'static str {
        match self {
            Self::X86 => "x86_64-unknown-linux-gnu",
            Self::Arm => "aarch64-unknown-linux-gnu",
            Self::Wasm => WASM,
            Self::Windows => "x86_64-pc-windows-msvc",
            Self::Macos => "aarch64-apple-darwin",
            Self::Wine => wine::TARGET,
        }
    }

    fn require(self) -> Result<()> {
        require_target(self.target())?;
        let programs: &[&str] = match self {
            Self::X86 if !cfg!(all(target_arch = "x86_64", target_os = "linux")) => {
                anyhow::bail!("this is another kind of machine")
            }
            Self::Arm => &[ARM_LINKER, "qemu-aarch64"],
            Self::Wasm => &["node"],
            Self::Wine => &[wine::COMPILER, "wine"],
            _ => &[],
        };
        for program in programs {
            let version =
                output_of(Command::new(program).arg("--version").env("WINEDEBUG", "-all"))?;
            let major = version.trim_prefix('v').split('.').next().and_then(|it| it.parse().ok());
            ensure!(*program != "node" || major >= Some(NODE), "it needs Node.js {NODE} or later");
        }
        Ok(())
    }

    fn run(self) -> Result<String> {
        if let Self::Wine = self {
            return wine::check();
        }
        if matches!(self, Self::Windows | Self::Macos) {
            output_of(&mut cargo(
                "check --workspace --exclude xtask --exclude ph-benches --exclude ph-fuzz --features blake3/pure",
                self.target(),
            ))?;
            return Ok("the programs type-check".into());
        }
        output_of(
            cargo(HASHER, self.target())
                .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", ARM_LINKER),
        )?;
        let hasher = std::path::absolute(built(self.target(), "release").join("ph-hash"))?;
        let mut command = Command::new(&hasher);
        if let Self::Arm = self {
            command = Command::new("qemu-aarch64");
            command.args(["-L", "/usr/aarch64-linux-gnu"]).arg(&hasher);
        } else if let Self::Wasm = self {
            let bound = hasher.with_file_name("bound");
            Bindgen::new()
                .input_path(hasher.with_extension("wasm"))
                .out_name("hash")
                .nodejs(true)?
                .generate(&bound)?;
            command = Command::new("node");
            command.args(["--eval", IN_NODE]).arg(bound.join("hash.js"));
        }
        let expected = fs::read_to_string("golden/hashes.txt")?;
        let names = expected.lines().map(|line| {
            line.split_once("  ")
                .map(|(_, name)| name)
                .context("golden/hashes.txt has a line with no name")
        });
        let found =
            output_of(command.args(names.collect::<Result<Vec<_>>>()?).current_dir("golden"))?;
        let wrong: Vec<&str> =
            found.lines().filter(|line| !expected.lines().any(|right| right == *line)).collect();
        ensure!(
            !expected.is_empty() && found.lines().eq(expected.lines()),
            "these are not the golden hashes:\n{}",
            wrong.join("\n")
        );
        Ok(format!("{} goldens have the same hashes", expected.lines().count()))
    }
}
