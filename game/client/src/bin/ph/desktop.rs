//! On a desktop, from the command line.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};
use ph_cli::{Verdict, say};
use ph_client::{Choices, Next, SoloSetup, export_profile, import_profile, run_game};
use ph_host::{MatchOptions, Skill};
use ph_protocol::Invite;
use ph_rules::{Name, Wish};
use ph_server::{ListenOptions, Setting};
use serde::Deserialize;
use serde::de::IntoDeserializer;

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
        #[command(flatten)]
        skill: BotSkill,
    },
    /// Open a lobby for friends to join, and play in it
    Host {
        /// A built-in map's id, or the path of a map or a plan
        #[arg(long, default_value = ph_content::DEFAULT_MAP)]
        map: PathBuf,
        /// Change a rule or any key of server.json; may be given many times
        #[arg(long, value_name = "KEY=VALUE")]
        set: Vec<Setting>,
        #[command(flatten)]
        listen: ListenOptions,
        #[command(flatten)]
        skill: BotSkill,
    },
    /// Join a game
    Join {
        #[arg(value_name = "ADDRESS|INVITE")]
        invite: Invite,
        /// [default: the name in your profile]
        #[arg(long)]
        name: Option<Name>,
        #[arg(long, value_name = "P")]
        password: Option<String>,
    },
    /// Put your key, name and look in a file, to take to another machine or a browser
    ExportProfile {
        #[arg(value_name = "OUT.json")]
        file: PathBuf,
    },
    /// Become the player in such a file. Another who was here is kept
    ImportProfile { file: PathBuf },
}

#[derive(clap::Args)]
struct BotSkill {
    /// How well bots play: easy, normal or hard [default: normal, or a host's bot_skill]
    #[arg(long, value_name = "SKILL", value_parser = skill)]
    bot_skill: Option<Skill>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    Prop,
    Hunter,
}

fn skill(typed: &str) -> Result<Skill, serde::de::value::Error> {
    Skill::deserialize(typed.to_lowercase().into_deserializer())
}

fn tell(outcome: anyhow::Result<String>) -> ExitCode {
    Verdict::of(|out| Ok(writeln!(out, "{}", outcome?).map(|()| Verdict::Fine)?))
}

pub(crate) fn main() -> ExitCode {
    let mut choices = Choices::default();
    let first = match ph_cli::arguments::<Args>().command {
        None => Next::Title,
        Some(Command::Solo { options, side, bots, skill }) => {
            let wish = side.map_or(Wish::Any, |side| match side {
                Side::Prop => Wish::Prop,
                Side::Hunter => Wish::Hunter,
            });
            choices.solo = SoloSetup { options, wish, bots, skill: skill.bot_skill };
            Next::Solo
        }
        Some(Command::Host { map, set, listen, skill }) => {
            choices.solo.options.map = map;
            choices.solo.skill = skill.bot_skill;
            for setting in set {
                match setting {
                    Setting::Rule(rule) => choices.solo.options.set.push(rule),
                    key => choices.server_keys.push(key),
                }
            }
            choices.password = listen.password.clone().unwrap_or_default();
            choices.listen = listen;
            Next::Host
        }
        Some(Command::Join { invite, name, password }) => {
            choices.address = invite.to_string();
            choices.name = name;
            choices.password = password.unwrap_or_default();
            Next::Join
        }
        Some(Command::ExportProfile { file }) => return tell(export_profile(&file)),
        Some(Command::ImportProfile { file }) => return tell(import_profile(&file)),
    };
    choices.solo.options.folder = ph_recording::home_folder().ok();
    let played = run_game(choices, first, |notice| say!("{notice}"));
    played.map_or_else(|error| Verdict::report(&error), |()| Verdict::Fine).into()
}
