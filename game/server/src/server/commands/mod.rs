//! The commands. One table serves chat, the console and `help`.

mod everybody;
mod find;
mod length;
mod moderation;
mod running;
mod settings;

use ph_content::hint;
use ph_host::Level;
use ph_protocol::tidy_words;

use super::{Present, Server};
use crate::{Chore, Reply};

#[derive(Clone, Copy)]
pub(super) enum Caller {
    Console,
    Player(Present),
}

/// What to tell the caller. An error means that nothing was done.
type Outcome = Result<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Anybody,
    /// An admin's, which only shows something.
    Looks,
    /// An admin's, which is logged with who did it.
    Acts,
}

pub struct Command {
    pub name: &'static str,
    /// What is in brackets may be left out.
    pub arguments: &'static str,
    pub help: &'static str,
    pub access: Access,
    run: fn(&mut Server, Caller, &str) -> Outcome,
}

macro_rules! commands {
    ($($access:ident $name:literal $arguments:literal $help:literal => $run:expr;)*) => {
        pub const COMMANDS: &[Command] = &[$(Command { name: $name, arguments: $arguments, help: $help, access: Access::$access, run: $run }),*];
    };
}

commands! {
    Anybody "help" "[COMMAND]" "lists the commands, or explains one" => help;
    Anybody "players" "" "says who is on" => everybody::players;
    Anybody "rules" "[KEY]" "gives the rules that are not the defaults, or one rule" => everybody::rules;
    Anybody "hunter" "" "asks to hunt" => |server, caller, _| everybody::wish(server, caller, ph_rules::Wish::Hunter);
    Anybody "prop" "" "asks to hide" => |server, caller, _| everybody::wish(server, caller, ph_rules::Wish::Prop);
    Anybody "any" "" "takes whichever side is drawn" => |server, caller, _| everybody::wish(server, caller, ph_rules::Wish::Any);
    Anybody "rtv" "" "asks for a vote on the map now, which opens when most have asked" => everybody::rock_the_vote;
    Anybody "nominate" "[MAP]" "puts a map on the next vote, or lists them" => everybody::nominate;
    Anybody "vote" "NUMBER|MAP" "votes for the next map" => everybody::vote;
    Anybody "stats" "[PLAYER]" "gives your statistics, or somebody's" => everybody::stats;
    Anybody "top" "[STATISTIC]" "lists the best five, by rounds won or by another statistic" => everybody::top;
    Anybody "ignore" "PLAYER" "shuts out a player's chat and voice, or lets them in again" => everybody::ignore;
    Anybody "claim" "CODE" "makes you the first admin, with the code from the server's log" => moderation::claim;

    Looks "status" "" "gives the match, tick times, traffic and the disk that recordings use" => running::status;
    Looks "net" "" "gives each player's id, loss and traffic" => running::net;
    Looks "maps" "" "lists the maps, and those that were refused with why" => running::maps;
    Looks "taunts" "" "lists the taunts" => running::taunts;
    Looks "bans" "" "lists the latest bans" => moderation::bans;
    Acts "map" "MAP" "changes the map now" => running::map;
    Acts "restart" "" "starts the match again" => running::restart;
    Acts "reload" "" "reads the maps, props and taunts again, for the next match" => running::reload;
    Acts "set" "KEY [VALUE]" "changes a rule or a key of server.json, or shows it" => settings::set;
    Acts "say" "TEXT" "speaks as the server" => running::say;
    Acts "save" "" "writes whatever is not yet saved" => running::save;
    Acts "backup" "" "makes a backup" => running::backup;
    Acts "stop" "" "saves everything and stops the server, from its console only" => running::stop;
    Acts "kick" "PLAYER [REASON]" "puts a player off the server" => moderation::kick;
    Acts "ban" "PLAYER [LENGTH] [REASON]" "keeps a player out, for a length such as 30m, 12h or 7d, or for good" => moderation::ban;
    Acts "unban" "PLAYER" "lifts a ban" => moderation::unban;
    Acts "allow" "PLAYER" "adds to the allowlist, which once it has anybody keeps all others out" => moderation::allow;
    Acts "unallow" "PLAYER" "takes a player off the allowlist" => moderation::unallow;
    Acts "observer" "PLAYER" "lets a player follow matches live" => moderation::observer;
    Acts "unobserver" "PLAYER" "stops that" => moderation::unobserver;
    Acts "admin" "PLAYER" "makes an admin" => moderation::admin;
    Acts "unadmin" "PLAYER" "unmakes one" => moderation::unadmin;
    Acts "mute" "PLAYER" "keeps a player from chat and voice" => |server, _, words| moderation::mute(server, words, true);
    Acts "unmute" "PLAYER" "lets them speak again" => |server, _, words| moderation::mute(server, words, false);
    Acts "rename" "PLAYER NAME" "gives a player a name, which they keep until it is released" => moderation::rename;
    Acts "release-name" "NAME" "frees a name for anybody to take" => moderation::release_name;
    Acts "forget" "PLAYER" "deletes what the server knows of a player who is not on" => moderation::forget;
    Acts "slay" "PLAYER" "puts a player out of the round" => running::slay;
    Acts "freeze" "PLAYER" "holds a player still for the round, or lets them go" => running::freeze;
    Acts "respawn" "PLAYER" "gives a player a new body" => running::respawn;
    Acts "beacon" "" "lights the beacon" => running::beacon;
}

impl Caller {
    fn player(self) -> Result<Present, String> {
        if let Self::Player(player) = self {
            Ok(player)
        } else {
            Err("only a player can do that".into())
        }
    }
}

impl Command {
    fn usage(&self) -> String {
        format!("/{} {}", self.name, self.arguments).trim_end().to_owned() + ": " + self.help
    }
}

fn command_named(name: &str) -> Result<&'static Command, String> {
    let unknown = || {
        if ["quit", "exit"].contains(&name) {
            return "stop at its console stops a server, and Esc opens the game's menu".into();
        }
        format!(
            "there is no command {name:?}{}",
            hint(name, COMMANDS.iter().map(|command| command.name))
        )
    };
    COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name)).ok_or_else(unknown)
}

impl Server {
    /// `typed` is without its `/` or `!`.
    pub(super) fn command(&mut self, caller: Caller, typed: &str) {
        let chores_before = self.chores.len();
        let to = caller.player().ok().map(|player| player.key);
        let reply = match self.run(caller, typed) {
            Ok((answer, heading)) => Reply { to, answer, heading },
            Err(why) => Reply { to, answer: format!("Not done: {why}"), heading: None },
        };
        let is_kept = |chore: &Chore| {
            matches!(chore, Chore::Edit(_) | Chore::Remember(..) | Chore::Forget(_))
        };
        // Nobody hears that a change is made until it would outlast a crash.
        if self.chores[chores_before..].iter().any(is_kept) {
            self.chores.push(Chore::Confirm(reply));
        } else {
            self.reply(reply, None);
        }
    }

    /// Gives the answer, and for a command that is logged, who used it.
    fn run(&mut self, caller: Caller, typed: &str) -> Result<(String, Option<String>), String> {
        let (name, exact) = typed.split_once(char::is_whitespace).unwrap_or((typed, ""));
        let command = command_named(&tidy_words(name))?;
        if !self.may_use(caller, command) {
            return Err(format!("only an admin can use {}", command.name));
        }
        // A value such as a password must be kept letter for letter.
        let words = if command.name == "set" { exact.trim() } else { &tidy_words(exact) };
        let needs_words = !(command.arguments.is_empty() || command.arguments.starts_with('['));
        if (needs_words && words.is_empty()) || (command.arguments.is_empty() && !words.is_empty())
        {
            return Err(command.usage());
        }
        let answer = (command.run)(self, caller, words)?;
        let only_shows = command.name == "set" && settings::key_and_value(words).1.is_empty();
        let who = caller
            .player()
            .map_or("The console".into(), |admin| format!("{} ({})", admin.name, admin.key));
        let is_logged = command.access == Access::Acts && !only_shows;
        Ok((answer, is_logged.then(|| format!("{who} used {}", command.name))))
    }

    /// `unsaved` is why the change is not on the disk, if it is not.
    pub(super) fn reply(&mut self, Reply { to, answer, heading }: Reply, unsaved: Option<String>) {
        let answer = match unsaved {
            Some(why) => format!("Not saved: {why}. It holds for now: {answer}"),
            None => answer,
        };
        if let Some(heading) = &heading {
            // The answer says what was done, and unlike the line it never holds a password.
            self.log.add(Level::Admin, format!("{heading}: {answer}"));
        }
        match to.map(|key| self.present_as(key)) {
            Some(Some(player)) => {
                answer.lines().for_each(|line| self.whisper(player.address, line))
            }
            None if heading.is_none() => answer.lines().for_each(|line| self.log.info(line)),
            _ => {}
        }
    }

    fn may_use(&self, caller: Caller, command: &Command) -> bool {
        command.access == Access::Anybody
            || caller.player().ok().is_none_or(|player| self.is_admin(player.key))
    }
}

fn help(server: &mut Server, caller: Caller, words: &str) -> Outcome {
    if !words.is_empty() {
        return command_named(words.trim_start_matches(['/', '!'])).map(Command::usage);
    }
    let names: Vec<&str> = COMMANDS
        .iter()
        .filter(|command| server.may_use(caller, command))
        .map(|command| command.name)
        .collect();
    Ok(format!("{}\n/help COMMAND explains one", find::in_lines(names)))
}
