//! The events that a scene waits for or expects.

use std::fmt;

use anyhow::{Context, Result, bail, ensure};
use ph_content::hint;
use ph_rules::{Name, PlayerId, What};
use serde_json::Value;

use super::line::value;

/// An event by its name, perhaps a player's, with some of its fields.
pub(super) struct Pattern {
    pub player: Option<Name>,
    event: String,
    fields: Vec<(String, String)>,
}

impl Pattern {
    pub(super) fn new(words: &[&str]) -> Result<Self> {
        let head_length = words.iter().take_while(|word| !word.contains('=')).count();
        let (head, pairs) = words.split_at(head_length);
        let (player, event) = match *head {
            [event] => (None, event),
            [name, event] => (Some(value(name)?), event),
            _ => bail!("give an event, or a player and an event, and then any KEY=VALUE"),
        };
        // With a mistyped name, `expect no` could never fail.
        ensure!(
            What::NAMES.contains(&event),
            "there is no event {event:?}{}",
            hint(event, What::NAMES.iter().copied())
        );
        let mut fields = Vec::new();
        for pair in pairs {
            let (key, value) =
                pair.split_once('=').context("after the event comes only KEY=VALUE")?;
            fields.push((key.into(), value.into()));
        }
        Ok(Self { player, event: event.into(), fields })
    }

    /// `player` is the id of the one that it names. A field that the event lacks is a mistake.
    pub(super) fn matches(&self, event: &Value, player: Option<PlayerId>) -> Result<bool> {
        if event["event"] != *self.event || player.is_some_and(|id| event["player"] != id.0) {
            return Ok(false);
        }
        let mut holds = true;
        for (key, wanted) in &self.fields {
            let value =
                event.get(key).with_context(|| format!("there is no field {key:?} in {event}"))?;
            holds &= value.to_string().trim_matches('"') == wanted;
        }
        Ok(holds)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(name) = self.player {
            write!(f, "{name} ")?;
        }
        f.write_str(&self.event)?;
        self.fields.iter().try_for_each(|(key, value)| write!(f, " {key}={value}"))
    }
}
