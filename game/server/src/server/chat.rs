//! What players say, and what the server says to them.

use std::time::Duration;

use ph_host::Level;
use ph_net::Address;
use ph_protocol::{Line, Notice, ToPlayer, tidy_words};

use super::commands::Caller;
use super::{Present, Server};
use crate::allowance::take_turn;

const BETWEEN_LINES: Duration = Duration::from_millis(400);
/// Commands may come in a burst of a few, and then at this pace.
const BETWEEN_COMMANDS: Duration = Duration::from_millis(250);
const COMMANDS_AT_ONCE: u32 = 8;
/// A peer who is this far behind is told nothing more for now, or it would pile up.
const MAX_BACKLOG_FOR_NOTICES: usize = 1 << 20;

/// When a peer's allowances are next whole.
#[derive(Default)]
pub(super) struct Pace {
    line: Duration,
    commands: Duration,
    scolding: Duration,
    pub speech: Duration,
}

impl Server {
    /// A line that was typed at the server's own terminal.
    pub fn console(&mut self, typed: &str) {
        if !tidy_words(typed).is_empty() {
            self.command(Caller::Console, typed.trim().trim_start_matches(['/', '!']));
        }
    }

    pub(super) fn hear_player(&mut self, address: Address, typed: &str) {
        let (text, speaker) =
            (tidy_words(typed), self.present().find(|present| present.address == address));
        let (Some(speaker), Some(peer), false) =
            (speaker, self.peers.get_mut(&address), text.is_empty())
        else {
            return;
        };
        // "!!!" is only a shout.
        let command = typed
            .trim()
            .strip_prefix(['/', '!'])
            .filter(|rest| rest.starts_with(char::is_alphabetic));
        let is_in_time = match command {
            Some(_) => {
                take_turn(&mut peer.pace.commands, self.now, BETWEEN_COMMANDS, COMMANDS_AT_ONCE)
            }
            None => take_turn(&mut peer.pace.line, self.now, BETWEEN_LINES, 1),
        };
        match command {
            _ if !is_in_time && take_turn(&mut peer.pace.scolding, self.now, BETWEEN_LINES, 1) => {
                self.whisper(address, "Too fast: that was not sent")
            }
            _ if !is_in_time => {}
            Some(command) => self.command(Caller::Player(speaker), command),
            None => self.pass_on(speaker, text),
        }
    }

    fn pass_on(&mut self, speaker: Present, text: String) {
        if self.is_muted(speaker) {
            return self.whisper(speaker.address, "An admin has muted you");
        }
        self.log.add(Level::Chat, format!("<{}> {text}", speaker.name));
        let listens = |present: &Present| !self.ignores(*present, speaker);
        for Present { address, .. } in self.present().filter(listens).collect::<Vec<_>>() {
            self.notify(
                address,
                Notice::Line(Line { from: Some(speaker.name), text: text.clone() }),
            );
        }
    }

    pub(super) fn is_muted(&self, speaker: Present) -> bool {
        self.people.get(speaker.key).is_some_and(|person| person.details.is_muted)
    }

    pub(super) fn ignores(&self, listener: Present, speaker: Present) -> bool {
        self.people
            .get(listener.key)
            .is_some_and(|person| person.details.ignores.contains(&speaker.key))
    }

    /// In the server's own voice, to everybody.
    pub(super) fn announce(&mut self, text: &str) {
        self.present()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|present| self.whisper(present.address, text));
    }

    pub(super) fn tell_admins(&mut self, level: Level, text: &str) {
        self.log.add(level, text);
        let admins: Vec<Present> =
            self.present().filter(|present| self.is_admin(present.key)).collect();
        admins.into_iter().for_each(|admin| self.whisper(admin.address, text));
    }

    pub(super) fn whisper(&mut self, address: Address, text: &str) {
        self.notify(address, Notice::Line(Line { from: None, text: text.into() }));
    }

    pub(super) fn notify(&mut self, address: Address, notice: Notice) {
        let backlog = self.listener.link(address).map_or(0, |link| link.backlog());
        if backlog < MAX_BACKLOG_FOR_NOTICES + self.packed_content.1.len() {
            self.tell(address, &ToPlayer::Notice(notice));
        }
    }
}
