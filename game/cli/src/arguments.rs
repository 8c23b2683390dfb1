//! Reading a program's command line.

use std::io::Write;

use clap::{Arg, Parser, value_parser};
use clap_complete::Shell;

use crate::{Verdict, unless_closed};

const FLAG: &str = "completions";

/// As `T::parse`, with a flag that prints a shell's completions and exits.
pub fn arguments<T: Parser>() -> T {
    let flag = Arg::new(FLAG).long(FLAG).value_name("SHELL").value_parser(value_parser!(Shell));
    let mut command = T::command().arg(flag.exclusive(true).help("Print completions for a shell"));
    let alone = command.clone().subcommand_required(false).try_get_matches();
    let Some(shell) = alone.ok().and_then(|matches| matches.get_one::<Shell>(FLAG).copied()) else {
        return T::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit());
    };
    // The generator panics on a closed pipe.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    let written = unless_closed(std::io::stdout().write_all(&script));
    let verdict = written.map_or_else(|error| Verdict::report(&error.into()), |()| Verdict::Fine);
    std::process::exit(verdict.code().into())
}
