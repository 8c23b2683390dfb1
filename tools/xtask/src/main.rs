//! `cargo xtask`: the builds and checks that take more than one cargo command.

mod cargo;
mod cross;
mod web;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Build the browser client into game/server/browser, for the next build of the server to embed
    Web,
    /// Verify the goldens on other processors, and type-check for other systems. Exits 1 if a check
    /// fails, and else 2 if one could not be run
    Cross {
        /// [default: all of them]
        checks: Vec<cross::Check>,
    },
}

fn main() -> ExitCode {
    let done = std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .map_err(Into::into)
        .and_then(|()| match Task::parse() {
            Task::Web => web::build().map(|()| ExitCode::SUCCESS),
            Task::Cross { checks } => Ok(cross::run(&checks)),
        });
    done.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(2)
    })
}
