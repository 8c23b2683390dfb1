//! `ph`: the game.

use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};
use ph_client::{SoloSetup, run_game};
use ph_rules::Wish;
use ph_server::MatchOptions;

/// Prop Hunt: hide as furniture, or find those who do. With no command, the title screen opens.
#[derive(Parser)]
#[command(name = "ph", version)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play against bots
    Solo {
        #[command(flatten)]
        options: MatchOptions,
        /// The side to play [default: whichever is drawn]
        #[arg(long, ignore_case = true)]
        side: Option<Side>,
        /// How many bots play [default: enough for the minimum_players setting]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=63))]
        bots: Option<u32>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Prop,
    Hunter,
}

fn main() -> ExitCode {
    let solo = Args::parse().command.map(|Command::Solo { options, side, bots }| {
        let wish = side.map_or(Wish::Any, |side| match side {
            Side::Prop => Wish::Prop,
            Side::Hunter => Wish::Hunter,
        });
        SoloSetup { options, wish, bots }
    });
    match run_game(solo, |notice| eprintln!("{notice}")) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}
