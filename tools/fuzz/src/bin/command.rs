//! Lines of chat and commands, from an admin, another player and the console.
#![no_main]

use ph_content::Settings;
use ph_fuzz::{Table, sow};
use ph_net::PeerEvent;
use ph_protocol::{ToHost, encode};
use ph_server::{COMMANDS, KEYS};

const MOST_LINES: usize = 12;
const WORDS: [(&str, &str); 8] = [
    ("PLAYER", "\"Bob Lee\""),
    ("NAME", "Cat"),
    ("LENGTH", "30m"),
    ("NUMBER|", ""),
    ("MAP", "yard"),
    ("STATISTIC", "finds"),
    ("KEY", "gravity"),
    ("COMMAND", "ban"),
];

libfuzzer_sys::fuzz_target!(init: sow("command", seeds()), |text: &str| {
    let mut table = Table::default();
    for line in text.split('\n').take(MOST_LINES) {
        let (peer, line) = line.strip_prefix('>').map_or((0, line), |line| (1, line));
        let typed = line.strip_prefix('$').inspect(|typed| table.server.console(typed));
        let said = ToHost::Say(if typed.is_some() { "" } else { line }.into());
        table.hear(peer, PeerEvent::Message(encode(&said)));
    }
    for (_, line) in table.server.log.take() {
        assert!(!line.contains(char::is_control), "the log has a control character: {line:?}");
    }
});

fn seeds() -> impl Iterator<Item = String> {
    let commands = COMMANDS.iter().map(|command| {
        let usage = format!("{} {}", command.name, command.arguments.replace(['[', ']'], ""));
        let line = WORDS.iter().fold(usage, |line, (word, example)| line.replace(word, example));
        format!(">/{line}\n/{line}\n${line}")
    });
    let rules = Settings::list().into_iter().map(|rule| (rule.key, rule.default));
    let keys = KEYS.iter().map(|(key, _)| (*key, "1"));
    commands.chain(rules.chain(keys).map(|(key, value)| format!("/set {key} {value}\n/restart")))
}
