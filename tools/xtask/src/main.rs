//! `cargo xtask`: the builds and checks that take more than one cargo command.

mod cargo;
mod cross;
mod dist;
mod licences;
mod manual;
mod process;
mod web;
mod wine;

use std::ffi::OsString;
use std::process::{Command, ExitCode};

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Build the browser client into game/server/browser, for the next build of the server to embed
    Web,
    /// Verify the goldens on other processors, type-check for other systems, and run the Windows
    /// server under Wine. Exits 1 if a check fails, and else 2 if one could not be run
    Cross {
        /// [default: all of them]
        checks: Vec<cross::Check>,
    },
    /// Make this system's archive, in target/dist
    Dist,
    /// Check the manual's reference and links, and run its examples
    Manual {
        /// Write the reference afresh first
        #[arg(long)]
        write: bool,
    },
    /// Print the table of speeds and sizes
    #[command(disable_help_flag = true)]
    Speed {
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
}

fn speed(arguments: &[OsString]) -> anyhow::Result<ExitCode> {
    let built = cargo::build_programs("release", &["ph-server", "ph-sim"])?;
    let table = "build --locked --release --package ph-benches --features speed";
    cargo::output_of(&mut cargo::cargo_here(table))?;
    let status = Command::new(built.join("ph-benches")).args(arguments).status()?;
    Ok(status.code().map_or(ExitCode::FAILURE, |code| (code as u8).into()))
}

fn main() -> ExitCode {
    let done = std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .map_err(Into::into)
        .and_then(|()| match Task::parse() {
            Task::Web => web::build().map(|()| ExitCode::SUCCESS),
            Task::Cross { checks } => Ok(cross::run(&checks)),
            Task::Dist => dist::build().map(|()| ExitCode::SUCCESS),
            Task::Manual { write } => manual::check(write).map(|()| ExitCode::SUCCESS),
            Task::Speed { arguments } => speed(&arguments),
        });
    done.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
